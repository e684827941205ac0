//! Routes across levels and through teleporters.

use serde_json::json;

use crate::{
    builder::{Level, project},
    sandbox::Sandbox,
};

fn west_and(east: Level) -> Sandbox {
    Sandbox::of([Level::new("West", "S./#."), east])
}

#[test]
fn a_route_crosses_a_seam_and_names_the_level_of_each_node() {
    let route = west_and(Level::new("East", ".G").at(2, 1)).route("--to east:1,0");
    assert_eq!(route["path"], json!([[0, 0], [1, 0], [1, 1], [0, 0], [1, 0]]));
    assert_eq!(route["levels"], json!(["West", "West", "West", "East", "East"]));
    assert_eq!((&route["level"], &route["cost"]), (&json!("West"), &json!(4.0)));
}

#[test]
fn a_route_leaves_its_level_only_if_an_end_names_one() {
    let game = Sandbox::of([Level::new("A", "S#G").at(-7, -3), Level::new("B", "...").at(-7, -2)]);
    assert_eq!(game.route("")["status"], "unreachable");
    assert_eq!(game.route("--from A:0,0")["cost"], 4.0);
    game.run("route --from A:0,0").says("A > B > A");
}

#[test]
fn levels_join_only_if_they_touch_at_one_depth_with_their_nodes_in_line() {
    for place in [
        json!({"worldX": 48}),
        json!({"worldX": 32, "worldY": 3}),
        json!({"worldX": 32, "worldDepth": 1}),
        json!({"worldX": 2_000_000_000}),
        json!({"worldX": 0}),
    ] {
        let game = west_and(Level::new("East", "../..").with(place.clone()));
        for policy in ["fail", "dig"] {
            let route =
                game.route(&format!("--to East:1,1 --corners squeeze --unreachable {policy}"));
            assert_eq!(route["status"], "unreachable", "{place} {policy}");
        }
    }
    let mut linear = project([Level::new("West", "S."), Level::new("East", "..").at(2, 0)]);
    linear["worldLayout"] = "LinearHorizontal".into();
    assert_eq!(Sandbox::of_json(&linear).route("--to East:0,0")["status"], "unreachable");
}

#[test]
fn nearest_goes_by_the_true_place_of_a_level_that_does_not_touch() {
    let game = Sandbox::of([Level::new("A", "..S.."), Level::new("B", ".").at(-4, 0)]);
    assert_eq!(game.route("--to B:0,0 --unreachable nearest")["path"][2], json!([0, 0]));
}

#[test]
fn clearance_reaches_across_a_seam() {
    let room = |name| Level::new(name, ".../.../...");
    let game = Sandbox::of([room("A"), room("B").at(3, 0)]);
    assert_eq!(game.route("--from A:1,1 --to B:1,1 --radius 1.5")["cost"], 3.0);
    assert_eq!(game.route("--from 1,1 --to 2,1 --radius 1")["status"], "unreachable");
}

#[test]
fn a_teleporter_leads_one_way_at_no_cost() {
    let level = Level::new("A", ".S.#.G.").link("Portal", 0, 0, "A:6,0").entity("Pad", 6, 0);
    let game = Sandbox::of([level]);
    let route = game.route("");
    assert_eq!(
        (&route["path"], &route["cost"]),
        (&json!([[1, 0], [0, 0], [6, 0], [5, 0]]), &json!(2.0))
    );
    assert_eq!(game.route("--from 5,0 --to 1,0")["status"], "unreachable");
}

#[test]
fn other_references_are_no_teleporters() {
    let level = || Level::new("A", "S.#.G");
    let button = level().link("Button", 1, 0, "A:3,0").entity("Door", 3, 0);
    let to_its_lever = level().link("Teleporter", 1, 0, "A:3,0").entity("Lever", 3, 0);
    for level in [button, to_its_lever, level().link("Teleporter", 1, 0, "gone")] {
        assert_eq!(Sandbox::of([level]).route("")["status"], "unreachable");
    }
}

#[test]
fn a_teleporter_leads_to_another_world_where_names_may_repeat() {
    let here = Level::new("Room", "S.").link("Teleporter", 1, 0, "far:0,0");
    let there = Level::new("Room", "..").with(json!({"iid": "far"})).entity("Pad", 0, 0);
    let mut json = project([here, there]);
    let levels = std::mem::replace(&mut json["levels"], json!([]));
    let world = |name, at: usize| json!({"identifier": name, "worldLayout": "Free", "levels": [levels[at]]});
    json["worlds"] = json!([world("Earth", 0), world("Moon", 1)]);
    let game = Sandbox::of_json(&json);
    assert_eq!(game.route("--from Earth/Room:0,0 --to moon/room:1,0")["cost"], 2.0);
    game.run("grid --level Room").refuses(&["Earth/Room", "Moon/Room"]);
}

/// However a level is cut into a world, routes cost what they did.
#[test]
fn a_world_gives_the_routes_of_the_level_that_it_was_cut_from() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..12 {
        let mut row = |_| {
            (0..9).map(|_| rng.choice("......m#".as_bytes()).map(|&c| c as char).unwrap()).collect()
        };
        let mut rows: Vec<String> = (0..9).map(&mut row).collect();
        rows[0].replace_range(..1, ".");
        rows[8].replace_range(8.., ".");
        let (x, y) = (rng.usize(1..9), rng.usize(1..9));
        let part = |name, columns: std::ops::Range<usize>, lines: std::ops::Range<usize>| {
            let text: Vec<_> =
                rows[lines.clone()].iter().map(|row| &row[columns.clone()]).collect();
            Level::new(name, &text.join("/")).at(columns.start as i64 - 5, lines.start as i64 - 5)
        };
        let parts = [part("C", x..9, y..9), part("A", 0..x, 0..9), part("B", x..9, 0..y)];
        let flags = format!(
            "--cost Mud=2.5 --unreachable dig --corners {}",
            ["avoid", "cut", "squeeze"][round % 3]
        );
        let whole =
            Sandbox::of_rows(&rows.join("/")).route(&format!("{flags} --from 0,0 --to 8,8"));
        let world =
            Sandbox::of(parts).route(&format!("{flags} --from A:0,0 --to C:{},{}", 8 - x, 8 - y));
        assert_eq!(world["cost"], whole["cost"], "{rows:?} cut at {x},{y}");
    }
}
