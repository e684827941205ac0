//! What `route` prints and draws.

use std::{fs, process::Stdio};

use serde_json::json;

use crate::{
    builder::Level,
    sandbox::{GAME, Sandbox},
};

/// Heading straight for the goal is dearer here than going round.
const MUDDY: &str = "SmmmG/.....";

#[test]
fn json_holds_the_level_the_status_the_cost_and_every_node() {
    let route = Sandbox::of_rows("S.#./#.../###G").route("--corners cut");
    assert_eq!((&route["level"], &route["status"]), (&json!("A"), &json!("reached")));
    assert_eq!(route["cost"], 3.828427);
    assert_eq!(route["path"].as_array().unwrap().len(), 4);
    assert!(route["expanded"].is_u64() && route.get("levels").is_none());
}

#[test]
fn each_no_route_policy_has_its_status() {
    let game = Sandbox::of_rows("S.#G");
    let route = game.route("");
    assert_eq!((&route["cost"], &route["path"]), (&json!(null), &json!([])));
    game.run("route").exits(1).says("sealed off");
    assert_eq!(game.route("--unreachable nearest")["path"], json!([[0, 0], [1, 0]]));
    assert_eq!(game.route("--unreachable DIG")["status"], "dug");
    let from_a_wall = Sandbox::of_rows("#.G").route("--from 0,0 --unreachable dig");
    assert_eq!(from_a_wall["status"], "dug");
    game.run("route --unreachable dig").exits(0).says("S*xG");
}

#[test]
fn the_drawing_shows_the_route_without_colour_in_a_pipe() {
    let ran = Sandbox::of_rows("S#G/.#./...").run("route").exits(0);
    let ran = ran.says("0 S#G\n1 *#*\n2 ***\n").says("cost 6, 6 steps");
    assert!(!ran.out.contains('\x1b'));
}

#[test]
fn the_drawing_has_colour_where_it_is_asked_for() {
    let game = Sandbox::of_rows("S.G");
    let output = game
        .command()
        .args(["route", GAME])
        .env_remove("NO_COLOR")
        .env("CLICOLOR_FORCE", "1")
        .output()
        .unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("\x1b[91m*\x1b[0m"));
}

#[test]
fn a_missing_end_is_asked_for() {
    Sandbox::of_rows("..G").run("route").refuses(&["no player", "--from"]);
    Sandbox::of_rows("S..").run("route").refuses(&["no goal", "--to"]);
    assert_eq!(Sandbox::of_rows("...").route("--from 2,0 --to 0,0")["cost"], 2.0);
}

#[test]
fn a_search_that_gives_up_the_shortest_route_says_by_how_much() {
    let game = Sandbox::of_rows(MUDDY);
    let flags = "--cost Mud=3 --no-diagonal";
    game.run(&format!("route {flags} --algorithm greedy")).says("missed by 4 (66.7%)");
    game.run(&format!("route {flags} --weight 1.01")).says("here it did");
    assert_eq!(game.route(&format!("{flags} --algorithm bfs"))["shortest_cost"], 6.0);
    assert!(!game.run(&format!("route {flags}")).out.contains("shortest"));
}

#[test]
fn smoothing_leaves_the_turning_points() {
    let route = Sandbox::of_rows("S..../....G").route("--smooth");
    assert_eq!((&route["path"], &route["cost"]), (&json!([[0, 0], [4, 1]]), &json!(4.123106)));
}

#[test]
fn compare_runs_every_algorithm() {
    let game = Sandbox::of_rows(MUDDY);
    let lines = game.run("route --compare --json --cost Mud=3 --no-diagonal").exits(0).json_lines();
    let cost = |name: &str| &lines.iter().find(|line| line["algorithm"] == name).unwrap()["cost"];
    assert_eq!((lines.len(), cost("jps"), cost("greedy")), (9, &json!(6.0), &json!(10.0)));
    game.run("route --compare --cost Mud=3").exits(0).says("bidirectional").says("missed by");
    Sandbox::of_rows("S#G").run("route --compare").exits(1).says("No route");
}

#[test]
fn the_image_shows_walls_and_the_route() {
    let game = Sandbox::of_rows("S.G/###");
    game.run("route --image out.png").exits(0);
    let (width, pixels) = game.png("out.png");
    let scale = width / 3;
    let at = |x, y| pixels[(y * scale + scale / 2) * width + x * scale + scale / 2];
    assert!(matches!(at(1, 0), [200..=255, 0..80, 0..80, 255]), "the route is red");
    assert!(at(1, 1)[..3].iter().all(|&it| it < 110), "the wall is dark");

    let before = fs::read(game.path(GAME)).unwrap();
    game.run("route --image game.ldtk").refuses(&[".png"]);
    assert_eq!(fs::read(game.path(GAME)).unwrap(), before);
}

fn open_map(side: usize) -> Sandbox {
    let rows = format!("{}\n", ".".repeat(side)).repeat(side);
    Sandbox::empty()
        .with("big.map", format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}"))
}

#[test]
fn a_huge_level_is_drawn_small() {
    let ran = open_map(600).run("route big.map --from 0,0 --to 599,599").exits(0).says("6×6 nodes");
    assert!(ran.out.lines().count() < 120);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let folder = open_map(600);
    let mut command = folder.command();
    let mut child = command
        .args(["grid", "big.map"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(0), &[][..]));
}

#[test]
fn a_name_from_a_file_stays_text() {
    let name = "a\"b\u{1b}[2J\n";
    let game = Sandbox::of([Level::new(name, "SG")]);
    assert_eq!(game.route("")["level"], name);
    game.run("route").says(r#"a"b\u{1b}[2J\n"#);
}
