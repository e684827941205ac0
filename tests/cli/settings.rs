//! The settings file, and flags over it.

use tilepath::{
    formats::settings::{parse, with_walls},
    level::{Setting, Settings},
};

use crate::sandbox::Sandbox;

const FILE: &str = "game.tilepath.toml";

#[test]
fn flags_outrank_the_file_which_outranks_detection() {
    let game = Sandbox::of_rows("S#w/.m./..G");
    assert_eq!(game.rows(""), ".#^/.../...");
    let game =
        game.with(FILE, "walls = [\"Terrain:Water\"]\ndiagonal = false\n[cost]\nMud = 0.5\n");
    assert_eq!(game.rows(""), "..#/.../...");
    assert_eq!(game.rows("--walls none"), "..^/.../...");
    assert_eq!(game.route("")["cost"], 3.5);
    assert_eq!(game.route("--cost MUD=0.25")["cost"], 3.25);
    assert_eq!(game.route("--cost Terrain:Mud=0.25")["cost"], 3.25);
    assert_eq!(game.route("--diagonal")["cost"], 2.12132);
}

#[test]
fn every_flag_is_a_key_in_any_case() {
    let text = "\u{feff}No-Diagonal = true\r\nCORNERS = 'Cut'\r\nradius = 1\r\nnode_size = 8\r\nfloor = 'none'\r\n\
                unreachable = 'dig'\r\nalgorithm = 'astar'\r\nheuristic = 'manhattan'\r\nweight = 1.5\r\n\
                smooth = true\r\nCost = { Water = 'WALL' }\r\n";
    let settings = parse(&tilepath::formats::text(text.as_bytes())).unwrap();
    assert!(!settings.diagonal && settings.smooth && settings.floor == ["none"]);
    assert_eq!((settings.radius, settings.weight, settings.node_size), (1.0, 1.5, Some(8)));
    let (algorithm, water) = (settings.algorithm.unwrap(), settings.cost["Water"]);
    let names = format!(
        "{} {} {algorithm} {} {water}",
        settings.corners, settings.unreachable, settings.heuristic
    );
    assert_eq!(names, "cut dig astar manhattan wall");
}

#[test]
fn a_mistake_in_the_file_is_named() {
    let cases: [(&str, &[&str]); 9] = [
        ("# Mine\ncorner_mode = 'cut'", &[FILE, "line 2", "corner_mode"]),
        ("corners = 'round'", &[FILE, "round", "squeeze"]),
        ("radius = -1", &[FILE, "radius"]),
        ("diagonal = 'maybe'", &["true or false"]),
        ("radius = 1\nRadius = 2", &["line 2", "twice"]),
        ("\nwalls = [", &[FILE, "line 2"]),
        ("[cost]\nMud = 3\ncorners = 'cut'", &["line 3", "above [cost]"]),
        ("[cost]\nLava = 3", &[FILE, "Lava", "Terrain:Mud"]),
        ("walls = ['Maze']", &[FILE, "Maze"]),
    ];
    for (text, expected) in cases {
        Sandbox::of_rows("SG").with(FILE, text).run("route").refuses(expected);
    }
}

#[test]
fn saving_walls_keeps_the_other_lines() {
    let odd = ["a\"b\nradius = 9".to_owned()];
    let saved = parse(&with_walls("", &odd).unwrap()).unwrap();
    assert_eq!((&saved.walls[..], saved.radius), (&odd[..], 0.0));

    let maze = ["Maze".to_owned()];
    for end in ["\n", "\r\n"] {
        let text = |walls| {
            format!("# Mine\nradius = 1\n{walls}\n[cost]\nMud = 3 # slow\n").replace('\n', end)
        };
        for (old, new) in
            [("", "walls = [\"Maze\"]\n"), ("Walls = ['X'] # why\n", "Walls = [\"Maze\"] # why\n")]
        {
            assert_eq!(with_walls(&text(old), &maze).unwrap(), text(new));
        }
    }
    assert!(with_walls("half = ", &maze).is_err());
}

#[test]
fn the_keys_for_roles_views_and_locks_are_read() {
    let text = "view = 'Side'\njump = [2, 3.5]\nbody = '1,2'\nhave = 'KeyA'\ndoors = 'open'\nreach = ['Chest']\n\
                accept = [{ code = 'trap', node = [3, 4] }]\n[as]\nFence = 'WALL'\n";
    let it = parse(text).unwrap();
    let (view, jump, node) = (it.view.unwrap(), it.jump.unwrap(), it.accept[0].node.unwrap());
    let read = format!(
        "{view} {jump} {} {} {} {} {node} {}",
        it.body, it.have[0], it.doors, it.reach[0], it.roles["Fence"]
    );
    assert_eq!(read, "side 2,3.5 1,2 KeyA open Chest 3,4 wall");
    for (text, cause) in [
        ("jump = '3'", "line 1: jump"),
        ("[as]\nA = 'wall'\nB = 'roof'", "line 3"),
        ("accept = [{ code = 'x' }]", "trap"),
    ] {
        assert!(parse(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn only_what_is_set_or_pinned_outranks_the_file() {
    let file = parse("diagonal = false\nradius = 1\n[cost]\nMud = 3").unwrap();
    let mut code = Settings { radius: 2.0, ..Settings::default() };
    code.set_cost("Road", "0.5".parse().unwrap());
    let laid = code.over(&file);
    assert_eq!((laid.diagonal, laid.radius, laid.cost.len()), (false, 2.0, 2));
    assert!(code.pin(Setting::Diagonal).over(&file).diagonal);
}
