//! The settings file, and flags over it.

use std::fs;

use tilepath::project::Project;

use crate::sandbox::{GAME, Sandbox};

const FILE: &str = "game.tilepath.toml";

#[test]
fn flags_outrank_the_file_which_outranks_detection() {
    let game = Sandbox::of_rows("S#w/.m./..G");
    assert_eq!(game.rows(""), ".#./.../...");
    let game = game.with(
        FILE,
        "walls = [\"Terrain:Water\"]\ndiagonal = false\n[cost]\nMud = 0.5\n",
    );
    assert_eq!(game.rows(""), "..#/.../...");
    assert_eq!(game.rows("--walls none"), ".../.../...");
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
    let game = Sandbox::of_rows("SG").with(FILE, text);
    let settings = Project::open(&game.path(GAME)).unwrap().settings().unwrap();
    assert!(!settings.diagonal && settings.smooth && settings.floor == ["none"]);
    assert_eq!(
        (settings.radius, settings.weight, settings.node_size),
        (1.0, 1.5, Some(8))
    );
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
        (
            "# Mine\ncorner_mode = 'cut'",
            &[FILE, "line 2", "corner_mode"],
        ),
        ("corners = 'round'", &[FILE, "round", "squeeze"]),
        ("radius = -1", &[FILE, "radius"]),
        ("diagonal = 'maybe'", &["true or false"]),
        ("radius = 1\nRadius = 2", &["line 2", "twice"]),
        ("\nwalls = [", &[FILE, "line 2"]),
        (
            "[cost]\nMud = 3\ncorners = 'cut'",
            &["line 3", "above [cost]"],
        ),
        ("[cost]\nLava = 3", &[FILE, "Lava", "Terrain:Mud"]),
        ("walls = ['Maze']", &[FILE, "Maze"]),
    ];
    for (text, expected) in cases {
        Sandbox::of_rows("SG")
            .with(FILE, text)
            .run("route")
            .refuses(expected);
    }
}

#[test]
fn saving_walls_keeps_the_other_lines() {
    let save = |game: &Sandbox, walls: &[&str]| {
        let project = Project::open(&game.path(GAME)).unwrap();
        let walls: Vec<_> = walls.iter().map(|&name| name.to_owned()).collect();
        project.save_walls(&walls)
    };
    let game = Sandbox::of_rows("SG");
    save(&game, &["a\"b\nradius = 9"]).unwrap();
    game.run("grid").refuses(&["named \"a\"b\\nradius = 9\""]);

    for end in ["\n", "\r\n"] {
        let text = |walls| {
            format!("# Mine\nradius = 1\n{walls}\n[cost]\nMud = 3 # slow\n").replace('\n', end)
        };
        for (old, new) in [
            ("", "walls = [\"Maze\"]\n"),
            ("Walls = ['X'] # why\n", "Walls = [\"Maze\"] # why\n"),
        ] {
            let game = Sandbox::of_rows("SG").with(FILE, text(old));
            save(&game, &["Maze"]).unwrap();
            assert_eq!(fs::read_to_string(game.path(FILE)).unwrap(), text(new));
        }
    }
    let game = game.with(FILE, "half = ");
    assert!(save(&game, &["Maze"]).is_err());
    assert_eq!(fs::read_to_string(game.path(FILE)).unwrap(), "half = ");
}
