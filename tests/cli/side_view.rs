//! Side views, hazards and bodies, through the commands.

use serde_json::{Value, json};

use crate::{builder::Level, sandbox::Sandbox};

fn game(rows: &str) -> Sandbox {
    Sandbox::of([Level::game("A", rows)])
}

fn kinds(route: &Value) -> String {
    let moves = route["moves"].as_array().unwrap().iter();
    Vec::from_iter(moves.map(|made| made["kind"].as_str().unwrap())).join(" ")
}

#[test]
fn the_view_is_side_only_on_evidence() {
    let view = |level| Sandbox::of([level]).run("grid --json").json()["view"].take();
    assert_eq!(view(Level::game("A", "..H../S.H.G/#####")), "side");
    assert_eq!(view(Level::game("A", "...../S...G/#####")), "top");
    assert_eq!(view(Level::game("A", "#####/S.H.G/#####")), "top");
    let names = ["Mob", "Chest", "Sign", "Mob", "Sign"].iter().zip(1..);
    assert_eq!(
        view(names.fold(Level::new("A", "......./S.....G/#######"), |it, (name, x)| {
            it.entity(name, x, 1)
        })),
        "side"
    );
    let field = json!({"__identifier": "View", "__type": "String", "__value": "Side"});
    assert_eq!(view(Level::new("A", "SG").with(json!({"fieldInstances": [field]}))), "side");
}

#[test]
fn names_mean_other_things_from_the_side() {
    let level = Level::blank("A", 6, 1).values(
        "Map",
        &["Wall", "Ground", "Platform", "Rope", "Water", "Lava"],
        "123456",
    );
    assert_eq!(Sandbox::of([level.clone()]).rows("--view side"), "##=HH^");
    assert_eq!(Sandbox::of([level]).rows("--view top"), "#...^^");
}

#[test]
fn a_route_jumps_climbs_and_drops_and_gives_its_arcs() {
    let route = game("......../......../S......G/###^^###").route("--view side");
    assert_eq!(
        (&route["view"], &route["cost"], kinds(&route)),
        (&json!("side"), &json!(7.0), "walk jump walk".to_owned())
    );
    let jump = &route["moves"][1];
    assert_eq!(jump["arc"][0], json!([0.0, jump["from"][0].as_f64().unwrap() + 0.5, 3.0]));
    assert_eq!(
        kinds(&game(".G/H#/H./H./HS/##").route("--view side --jump 0,0")),
        "walk climb walk"
    );
    assert_eq!(kinds(&game("S/=/./G/#").route("--view side")), "drop");
    game("......../......../S......G/###^^###")
        .run("route --view side")
        .says("J")
        .says("in the air");
}

#[test]
fn with_no_route_why_names_a_jump_that_does() {
    let game = game("...../....G/....#/....#/....#/S...#/#####");
    let why = game.route("--view side --jump 2,2")["why"].take();
    let jump = why.as_str().unwrap().split(' ').find(|word| word.contains(',')).unwrap();
    assert_eq!(game.route(&format!("--view side --jump {jump}"))["status"], "reached");
    assert_eq!(game.route("--view side --fly")["status"], "reached");
}

#[test]
fn a_fall_crosses_into_the_level_below_and_never_into_a_pit() {
    let levels = [Level::game("A", "S./#."), Level::game("B", "../.G/##").at(0, 2)];
    let game = Sandbox::of(levels);
    assert_eq!(
        game.route("--view side --to B:Goal")["levels"].as_array().unwrap().last().unwrap(),
        "B"
    );
    assert_eq!(game.route("--view side --jump 0,0 --to 1,1")["status"], "unreachable");
}

#[test]
fn a_hazard_is_entered_only_at_a_cost_or_over_a_bridge() {
    assert_eq!(game("S^G").route("")["status"], "unreachable");
    assert_eq!(game("S^G").route("--cost spikes=5")["cost"], 6.0);
    let bridged = Level::new("A", "SwG").values("Props", &["Bridge"], ".1.");
    assert_eq!(Sandbox::of([bridged]).route("")["cost"], 2.0);
}

#[test]
fn all_of_a_body_must_fit() {
    assert_eq!(game("....../....../S.##G.").route("--body 2,2 --no-diagonal")["cost"], 6.0);
    let tunnel = game("..#../S...G/#####");
    assert_eq!(tunnel.route("--view side")["cost"], 4.0);
    assert_eq!(tunnel.route("--view side --body 1,2")["status"], "unreachable");
}

#[test]
fn what_is_wrong_or_has_no_meaning_is_said() {
    let game = game("S.G/###");
    for (flags, cause) in [
        ("--jump 3", "H,L"),
        ("--jump -1,2", "32"),
        ("--jump 99,1", "32"),
        ("--body 0,1", "16"),
        ("--body 1,17", "16"),
    ] {
        game.run(&format!("route {flags}")).refuses(&[cause]);
    }
    game.run("route --view side --smooth").refuses(&["side view"]);
    for (line, note) in [
        ("route --view side --no-diagonal", "no effect with --view side: diagonal\n"),
        ("grid --json --jump 1,1", "no effect with --view top: jump\n"),
    ] {
        assert_eq!(game.run(line).err, note);
    }
    let game = game.with("game.tilepath.toml", "smooth = true");
    assert_eq!(game.run("route --view side").err, "");
}

#[test]
fn check_finds_the_smallest_jumps_and_judges_only_by_one_that_is_given() {
    let game = game("...../...../....G/...##/...##/...##/...##/...##/S..##/#####");
    let summary = game.run("check --view side --json").exits(0).json_lines().pop().unwrap();
    assert_eq!(summary["smallest_jumps"][0]["jumps"][0][0], 6);
    game.run("check --view side --jump 3,4").exits(1).says("a jump of 3,4 is too small");
}

#[test]
fn a_drop_with_no_way_back_is_a_trap_and_a_pit_is_none() {
    let deep = |bottom| format!("......./S.....G/###.###/{}{bottom}", "###.###/".repeat(4));
    let check = |bottom| game(&deep(bottom)).run("check --view side --jump 2,3").exits(0);
    check("#######").says("a trap: after the drop from").says("[trap]");
    check("###.###").says("0 warnings");
    check("###^###").says("0 warnings");
}
