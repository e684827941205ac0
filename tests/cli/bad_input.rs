//! Bad files and flags get exit 2 and one message that names the cause.

use serde_json::json;

use crate::{
    builder::{Level, project},
    sandbox::{GAME, Sandbox},
};

/// The command that opens the window, if this build has one.
const WINDOW: Option<&str> = if cfg!(feature = "demo") { Some("") } else { None };

#[test]
fn a_file_that_is_no_project() {
    let level = Level::new("A", "SG");
    let whole = project([level.clone()]).to_string();
    let cases = [
        (String::new(), "empty"),
        (whole[..whole.len() / 2].to_owned(), "cut short"),
        (whole.clone() + "}", "damaged"),
        (json!({"name": "other"}).to_string(), "not an LDtk project"),
        ("[1, 2]".to_owned(), "not an LDtk project"),
        ("\u{0}\u{1}PNG".to_owned(), "not an LDtk project"),
        ("[".repeat(200_000), "not an LDtk project"),
        ("{\"a\":".repeat(200_000), "cut short"),
        (level.0.to_string(), "one level of a project"),
        (whole.replace("\"pxWid\":32", "\"pxWid\":\"wide\""), "levels[0].pxWid"),
    ];
    for (text, cause) in cases {
        for command in ["route", "grid", "check"].into_iter().chain(WINDOW) {
            Sandbox::empty().with(GAME, &text).run(command).refuses(&[GAME, cause]);
        }
    }
}

#[test]
fn a_level_that_contradicts_itself_or_is_too_large() {
    let level = || Level::new("Cave", "SG");
    let cases = [
        (level().with(json!({"pxWid": 0})), "0×16"),
        (level().with(json!({"pxHei": -5})), "32×-5"),
        (level().with(json!({"pxWid": 2_000_000_000, "pxHei": 2_000_000_000})), "4096×4096"),
        (level().with_layer(json!({"__gridSize": 0})), "Terrain"),
        (level().with_layer(json!({"intGridCsv": [0]})), "1 values"),
        (level().with_layer(json!({"__cWid": 2_000_000_000, "__cHei": 2_000_000_000})), "2 values"),
    ];
    for (level, cause) in cases {
        Sandbox::of([level]).run("route").refuses(&["Cave", cause]);
    }
    let mut json = project([level()]);
    json["levels"] = json!([]);
    for command in ["grid", "check"] {
        Sandbox::of_json(&json).run(command).refuses(&["no levels"]);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let game = Sandbox::empty();
    std::fs::File::create(game.path(GAME)).unwrap().set_len((512 << 20) + 1).unwrap();
    game.run("grid").refuses(&["512 MiB"]);
}

#[test]
fn a_bad_map() {
    let header = |width| format!("type octile\nheight 2\nwidth {width}\nmap\n");
    for (text, cause) in
        [(String::new(), "type octile"), (header(2) + "..\n", "height"), (header(99_999), "limit")]
    {
        Sandbox::empty().with("a.map", text).run("grid a.map").refuses(&["a.map", cause]);
    }
}

#[test]
fn a_bad_flag() {
    let game = Sandbox::of_rows("S.G");
    for (flags, cause) in [
        ("--level Nowhere", "Nowhere"),
        ("--to Nowhere:1,0", "Nowhere"),
        ("--from 3,0", "outside level A"),
        ("--from -1,0", "outside level A"),
        ("--to 1.5,0", "X,Y"),
        ("--to 99999999999,0", "X,Y"),
        ("--walls Maze", "Maze"),
        ("--floor Terrain:9", "Terrain:9"),
        ("--cost Lava=2", "Lava"),
        ("--cost Mud", "NAME=N"),
        ("--cost Mud=0", "0.0001"),
        ("--cost Mud=NaN", "0.0001"),
        ("--radius -1", "radius"),
        ("--radius inf", "radius"),
        ("--node-size 0", "node-size"),
        ("--weight NaN", "weight"),
        ("--corners round", "squeeze"),
    ] {
        for command in ["route"].into_iter().chain(WINDOW) {
            game.run(&format!("{command} {flags}")).refuses(&[cause]);
        }
    }
}

#[test]
fn a_path_that_is_no_file() {
    let folder = Sandbox::empty();
    folder.run("grid gone.ldtk").refuses(&["cannot read gone.ldtk"]);
    folder.run("grid .").refuses(&["folder"]);
    folder.run("rout").refuses(&["--help"]);
}
