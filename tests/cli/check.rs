//! `check`, and the starter project that must pass it.

use std::fs;

use serde_json::json;

use crate::{
    builder::{Level, project},
    sandbox::Sandbox,
};

#[test]
fn a_sound_level_passes() {
    Sandbox::of_rows("S.G").run("check").exits(0).says("0 faults, 0 warnings; 1 level checked");
}

#[test]
fn each_fault_is_named_with_its_level_and_node() {
    let level = |rows| Level::new("A", rows);
    let cases = [
        (level("S#G"), "A:2,0  Goal cannot be reached from Player at 0,0"),
        (level("#.G").entity("Player", 0, 0), "A:0,0  Player is in a wall"),
        (level("S.#").entity("Goal", 2, 0), "A:2,0  Goal is in a wall"),
        (level("S.G").entity("Goal", 7, 0), "A:7,0  Goal is out of bounds"),
        (level("S.G").entity("TopRight", 1, 0), "A:1,0  the marker TopRight is alone"),
        (
            level("S./.G").entity("BottomLeft", 0, 0).entity("TopRight", 1, 1),
            "A:0,0  the markers are swapped",
        ),
    ];
    for (level, fault) in cases {
        Sandbox::of([level]).run("check").exits(1).says(fault).says("1 fault,");
    }
}

#[test]
fn the_rules_decide_what_is_reachable() {
    let game = Sandbox::of_rows("S#/#G");
    game.run("check").exits(1);
    game.run("check --corners squeeze")
        .exits(0)
        .says("walls at 1,0 and 0,1 touch only at a corner");
    Sandbox::of_rows("S#/.G").run("check --corners squeeze").says("0 warnings");
}

#[test]
fn reach_adds_entities_that_must_be_reachable() {
    let game = Sandbox::of([Level::new("A", "SG#..").entity("Chest", 4, 0)]);
    game.run("check").exits(0).says("A:3,0  sealed-off floor, 2 nodes");
    game.run("check --reach chests").exits(1).says("A:4,0  Chest cannot be reached");
    game.run("check --reach Coin").refuses(&["Coin", "Chest"]);
}

#[test]
fn levels_without_a_player_are_checked_from_the_worlds() {
    let home = Level::new("Home", "S..").link("Portal", 1, 0, "Cave:0,0");
    let levels = [
        home,
        Level::new("Next", ".G#G").at(3, 0),
        Level::new("Cave", ".G").at(0, 900).entity("Pad", 0, 0),
        Level::new("Askew", "G").with(json!({"worldX": 5, "worldY": 16})),
    ];
    let game = Sandbox::of(levels);
    let lines = game.run("check --json").exits(1).json_lines();
    let faults = lines.iter().filter(|line| line["kind"] == "fault");
    let faults: Vec<_> = faults.map(|line| json!([line["level"], line["node"]])).collect();
    assert_eq!(faults, [json!(["Next", [3, 0]]), json!(["Askew", [0, 0]])]);
    game.run("check").says("touches Askew, but their nodes do not line up");
    game.run("check --level Cave").exits(0).says("1 level checked");
}

#[test]
fn skipped_levels_are_named_and_checking_nothing_never_passes() {
    let mut json = project([Level::new("A", "SG"), Level::new("Menu", ".G")]);
    json["worldLayout"] = "LinearVertical".into();
    let game = Sandbox::of_json(&json);
    game.run("check").exits(0).says("skipped Menu  it has no player");
    game.run("check --level Menu").refuses(&["nothing was checked", "Menu"]);
    Sandbox::of_rows("..G").run("check").refuses(&["nothing was checked", "Player"]);
}

#[test]
fn a_new_project_passes_and_is_found_from_its_folder() {
    let folder = Sandbox::empty();
    folder.run("new .").exits(0);
    folder.run("check levels/demo.ldtk").exits(0).says("0 faults, 0 warnings; 1 level checked");
    folder.run("check").exits(0).says("1 level checked");
}

#[test]
fn the_built_in_levels_pass() {
    Sandbox::empty().run("check").exits(0).says("1 accepted");
}

#[test]
fn new_overwrites_nothing() {
    let folder = Sandbox::empty().with("game/assets/tiles.png", "mine");
    folder.run("new game").refuses(&["tiles.png", "exists"]);
    assert_eq!(fs::read(folder.path("game/assets/tiles.png")).unwrap(), b"mine");
    assert!(!folder.path("game/levels").exists());
}
