//! What is taken for wall, floor, player and goal, and when the user is asked.

use serde_json::json;
use tilepath::level::{Scope, Settings};

use crate::{
    builder::{Level, project},
    sandbox::{Sandbox, reader},
};

/// A level with an empty cell, then one cell of each value.
fn each_value(layer: &str, names: &[&str]) -> Level {
    let row = &"0123456789"[..=names.len()];
    Level::blank("A", row.len() as i64, 1).values(layer, names, row)
}

#[test]
fn int_grid_values_block_by_their_names_before_their_layers() {
    let cases: &[(&str, &[&str], &str)] = &[
        ("Collisions", &["walls"], ".#"),
        ("IntGrid", &["Ground", "Wall"], "..#"),
        ("Colliders", &["Solid", ""], ".##"),
        ("Walls", &[""], ".#"),
        ("SolidColliders", &[""], ".#"),
        ("Level", &["Wall", "Platform"], ".#."),
        ("Collisions", &["dirt", "ladder", "stone", "water"], ".#.#^"),
        ("Collision", &["WALKABLE"], "#."),
        ("Collision", &["Solid", "One_way", "SemiSolid", "NoCollision"], ".#..."),
        ("Map", &["NotWalkable", "BackgroundWall", "wall_top", "WallLadder"], ".#.#."),
        ("Map", &["STONEWALL", "Tree", "Street"], ".##."),
        ("Map", &["Floor", "Wall", "Door", "Pit", "Empty"], "_.#.^_"),
        ("Floors", &["Wood", "", "Wall"], "_..#"),
    ];
    for (layer, names, rows) in cases {
        assert_eq!(Sandbox::of([each_value(layer, names)]).rows(""), *rows, "{layer}{names:?}");
    }
}

#[test]
fn tiles_block_by_their_tags_and_their_layer() {
    let level = |name, kind| Level::blank("A", 4, 1).tiles(name, kind, ".012");
    assert_eq!(Sandbox::of([level("Art", "Tiles")]).rows(""), "..#.");
    assert_eq!(Sandbox::of([level("Walls", "Tiles")]).rows(""), ".##.", "a door is no wall");
    assert_eq!(Sandbox::of([level("Walls", "AutoLayer")]).rows(""), "..#.", "only its tags count");
}

#[test]
fn only_a_floor_named_just_so_makes_void() {
    let rows = |name, kind, flags| {
        Sandbox::of([Level::new("A", "#..").tiles(name, kind, ".0.")]).rows(flags)
    };
    assert_eq!(rows("FLOOR", "Tiles", ""), "#._");
    assert_eq!(rows("Floor", "Tiles", "--floor none"), "#..");
    assert_eq!(rows("Floor", "AutoLayer", ""), "#..");
    assert_eq!(rows("Custom_floor", "Tiles", ""), "#..");
    assert_eq!(rows("Ground", "Tiles", ""), "#..");
    assert_eq!(rows("Ground", "Tiles", "--floor ground"), "#._");
    let unpainted = Level::new("A", "#..").tiles("Floor", "Tiles", "...");
    assert_eq!(Sandbox::of([unpainted]).rows(""), "#..");
}

#[test]
fn entities_block_only_if_they_are_walls_themselves() {
    let names = ["StoneWall", "WallJump", "Tree", "Wall_2", "CameraBounds"];
    let level =
        (names.iter().zip(0..)).fold(Level::blank("A", 5, 1), |l, (name, x)| l.entity(name, x, 0));
    assert_eq!(Sandbox::of([level]).rows(""), "#..#.");
}

#[test]
fn unclear_names_are_asked_about_and_any_answer_settles_them() {
    let lone = Sandbox::of([each_value("Stuff", &[""])]);
    for command in ["grid", "route", "check"] {
        lone.run(command).refuses(&["--walls Stuff:1", "Stuff:0"]);
    }
    assert_eq!(lone.rows("--walls Stuff:1"), ".#");
    assert_eq!(lone.rows("--walls stuff"), ".#");
    assert_eq!(lone.rows("--walls Stuff:0"), "#.");
    assert_eq!(lone.rows("--floor Stuff"), "_.");
    assert_eq!(lone.rows("--walls none"), "..");

    let garden = Sandbox::of([each_value("Tiles", &["Flower", "Fence"]).entity("PushBlock", 0, 0)]);
    garden.run("grid").refuses(&["Tiles:Fence, Tiles:Flower", "PushBlock"]);
    let maze = Sandbox::of([Level::blank("A", 2, 1).tiles("Maze", "Tiles", "0.")]);
    maze.run("grid").refuses(&["--walls Maze"]);
}

#[test]
fn the_player_tells_whether_ground_beside_a_wall_is_solid() {
    let level = each_value("Collisions", &["Wall", "Ground"]);
    Sandbox::of([level.clone()]).run("grid").refuses(&["Collisions:Ground", "Collisions:Wall"]);
    assert_eq!(Sandbox::of([level.clone().entity("Player", 0, 0)]).rows(""), ".##");
    assert_eq!(Sandbox::of([level.entity("Player", 2, 0)]).rows(""), ".#.");
}

#[test]
fn a_floor_that_the_player_stands_beside_is_asked_about() {
    let level = each_value("Collisions", &["Floor"]);
    assert_eq!(Sandbox::of([level.clone().entity("Player", 1, 0)]).rows(""), "#.");
    let platformer = Sandbox::of([level.entity("Player", 0, 0)]);
    platformer.run("grid").refuses(&["--walls Collisions:Floor"]);
    assert_eq!(platformer.rows("--walls Collisions:Floor"), ".#");
}

#[test]
fn a_floor_settles_terrain_but_not_unknown_values() {
    let level = |name| each_value("Terrain", &[name]).values("Floor", &["Lava"], "11");
    Sandbox::of([level("Water")]).run("grid").exits(0).says("Terrain:Water, Floor:Lava");
    Sandbox::of([level("Maze")]).run("grid").refuses(&["--walls Terrain:Maze"]);
}

#[test]
fn given_walls_replace_detection_and_blocked_terrain_adds_to_it() {
    let game = Sandbox::of_rows("#wm");
    assert_eq!(game.rows("--walls Terrain:water"), ".#.");
    assert_eq!(game.rows("--walls Walls --walls Terrain:2"), "#^#");
    assert_eq!(game.rows("--cost water=wall"), "##.");
    assert_eq!(game.rows("--cost Water=1 --cost *=wall"), "#.#");
}

#[test]
fn a_cost_makes_a_value_of_a_wall_layer_walkable() {
    let game = Sandbox::of([each_value("Collisions", &["Wall", "Bramble"])]);
    assert_eq!(game.rows(""), ".##");
    assert_eq!(game.rows("--cost Bramble=4"), ".#.");
}

#[test]
fn grid_says_what_was_taken_for_what() {
    let game = Sandbox::of([Level::new("A", "S#wG").entity("Door", 2, 0)]);
    let ran =
        game.run("grid").exits(0).says(".#^.").says("layer Walls").says("Player").says("Goal");
    ran.says("hazards:").says("Terrain:Water").says("Door");
}

#[test]
fn entities_are_known_by_their_names() {
    let cases = [
        (
            "player",
            "Player PlayerStart PLAYERSTART Player_spawn Start Start_Location hero Player1 SpawnPoint",
        ),
        ("goal", "Goal GOALS Target End LevelEnd endpoint Exit PlayerGoal Win Next_Level"),
        ("door", "Door LockedGate door_2"),
        ("teleporter", "Teleporter Teleport BluePortal portal_a PlayerPortal WarpTarget Stairs"),
        ("key", "DoorKey Key_red"),
        ("button", "PortalSwitch TriggerArea"),
        ("hazard", "Spikes Lava KillZone"),
        ("nothing", "CameraStart Spawner Restart Legend Port FireFlower"),
    ];
    for (part, name) in
        cases.iter().flat_map(|(part, names)| names.split(' ').map(move |it| (part, it)))
    {
        let project = project([Level::new("A", ".").entity(name, 0, 0)]);
        let area = reader(&project).area(Scope::Level(0), &Settings::default()).unwrap();
        assert_eq!(area.levels[0].entities[0].part.to_string(), *part, "{name}");
    }
}

#[test]
fn the_surest_names_win_within_a_level() {
    let names = ["Spawn", "Player2", "Player1", "Exit", "Goal"];
    let level =
        (names.iter().zip(0..)).fold(Level::new("B", "....."), |l, (name, x)| l.entity(name, x, 0));
    let grid = Sandbox::of([Level::new("A", "G"), level]).run("grid --json").json();
    assert_eq!(
        [&grid["level"], &grid["player"], &grid["goals"]],
        [&json!("B"), &json!([2, 0]), &json!([[4, 0]])]
    );
}
