//! Projects as they are really saved: old versions, level files, other encodings, maps.

use serde_json::{Value, json};
use tilepath::{
    grid::{Cell, Coord, Corners, Cost, Grid, Rules},
    level::{Reader, Scope, Settings, from_grid},
};

use crate::{
    builder::{Level, project},
    sandbox::{GAME, Sandbox, reader},
};

#[test]
fn the_built_in_demo_runs_from_any_folder() {
    assert_eq!(Sandbox::empty().route("")["status"], "reached");
}

#[test]
fn a_byte_order_mark_line_ends_and_the_file_name_change_nothing() {
    let text = format!("\u{feff}{:#}", project([Level::new("A", "S#/.G")])).replace('\n', "\r\n");
    let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [("My game #2.LDTK", text.as_bytes()), ("wörld.json", &utf_16)] {
        let ran = Sandbox::empty().with(name, bytes).run_args(["grid", "--json", name]);
        assert_eq!(ran.rows(), [".#", ".."]);
    }
}

#[test]
fn whole_numbers_may_be_saved_with_a_point() {
    let text = project([Level::new("A", "S#/.G")])
        .to_string()
        .replace("16", "16.0")
        .replace("[0,1,", "[0.0,1.0,");
    assert_eq!(Sandbox::empty().with(GAME, text).rows(""), ".#/..");
}

/// A project whose one level is in a file of its own.
fn with_level_file(relative: &str) -> (Value, Value) {
    let mut json = project([Level::new("A", "S#G")]);
    let level = json["levels"][0].clone();
    json["levels"][0]["layerInstances"] = Value::Null;
    json["levels"][0]["externalRelPath"] = relative.into();
    (json, level)
}

#[test]
fn level_files_are_found_however_the_project_spells_them() {
    for relative in ["game/A.ldtkl", "Game\\a.LDTKL"] {
        let (json, level) = with_level_file(relative);
        let game = Sandbox::of_json(&json).with("game/A.ldtkl", level.to_string());
        assert_eq!(game.rows(""), ".#.");
    }
}

#[test]
fn a_missing_or_broken_level_file_is_named() {
    let game = Sandbox::of_json(&with_level_file("game/A.ldtkl").0);
    game.run("grid").refuses(&["cannot read", "A.ldtkl"]);
    game.with("game/A.ldtkl", "{\"identifier\": ").run("grid").refuses(&["A.ldtkl", "cut short"]);
}

#[test]
fn version_0_8_is_read_and_older_ones_are_sent_back_to_the_editor() {
    let old_tile = json!({"iid": "", "__tile": {"tilesetUid": 1, "srcRect": [16, 0, 16, 16]}});
    let level =
        |name| Level::new(name, "S#").with_entity(old_tile.clone()).with(json!({"iid": ""}));
    let mut json = project([level("A"), level("B")]);
    for version in ["0.8.0", "0.10.0-beta1", "1.5.3"] {
        json["jsonVersion"] = version.into();
        let game = Sandbox::of_json(&json);
        assert_eq!(game.rows(""), ".#");
        let data = reader(&json);
        assert_ne!(data.levels[0].iid, data.levels[1].iid);
        assert_eq!(data.levels[0].layers[0].entities[0].tile.unwrap().corner.x, 16);
    }
    json["jsonVersion"] = "0.7.2".into();
    Sandbox::of_json(&json).run("grid").refuses(&["0.7.2", "save it again"]);
    json["levels"] = json!([{}]);
    Sandbox::of_json(&json).run("grid").refuses(&["0.7.2", "save it again"]);
}

#[test]
fn fields_that_are_not_used_cannot_stop_a_project() {
    let field =
        |kind, value: Value| json!({"__identifier": "Caption", "__type": kind, "__value": value});
    let fields = [
        field("Int", json!(1u64 << 40)),
        field("Color", Value::Null),
        field("String", "Hi".into()),
    ];
    let data = reader(&project([Level::new("A", "SG").with(json!({"fieldInstances": fields}))]));
    assert_eq!(data.levels[0].text("caption"), Some("Hi"));
}

#[test]
fn a_moving_ai_map_opens_as_a_project_does() {
    let folder = Sandbox::empty()
        .with("den.MAP", "type octile\r\nheight 2\r\nwidth 3\r\nmap\r\n.@.\r\nG.S\r\n");
    assert_eq!(folder.rows("den.MAP"), ".#./...");
    let route = folder.route("den.MAP --from 0,0 --to 2,0");
    assert_eq!((&route["level"], &route["cost"]), (&json!("den"), &json!(4.0)));
}

#[test]
fn a_renamed_project_finds_its_levels_in_the_folder_of_its_new_name() {
    let (json, level) = with_level_file("old/A.ldtkl");
    assert_eq!(Sandbox::of_json(&json).with("game/A.ldtkl", level.to_string()).rows(""), ".#.");
}

#[test]
fn conflict_markers_are_named_in_every_kind_of_file() {
    let conflict = "{\n<<<<<<< HEAD\n\"a\": 1\n=======\n\"a\": 2\n>>>>>>> theirs\n}";
    let (json, _) = with_level_file("game/A.ldtkl");
    for (game, file) in [
        (Sandbox::empty(), GAME),
        (Sandbox::of_json(&json), "game/A.ldtkl"),
        (Sandbox::of_rows("SG"), "game.tilepath.toml"),
    ] {
        game.with(file, conflict).run("grid").refuses(&[file, "line 2", "conflict markers"]);
    }
}

#[test]
fn an_image_never_replaces_a_file_that_the_project_uses() {
    let level = Level::new("A", "SG").with(json!({"bgRelPath": "art/sky.png"}));
    let game = Sandbox::of([level]).with("tiles.png", "mine").with("art/sky.png", "mine");
    for command in ["route", "check"] {
        for file in ["tiles.png", "./art/../art/sky.png"] {
            game.run(&format!("{command} --image {file}")).refuses(&["the project uses"]);
            assert_eq!(std::fs::read(game.path(file)).unwrap(), b"mine");
        }
    }
}

#[test]
fn a_grid_becomes_a_project_with_nothing_lost() {
    let mut grid: Grid = ".#_^/=H../....".parse().unwrap();
    grid.set(Coord::new(2, 2), Cell::Floor(Cost::new(2.5).unwrap()));
    grid.add_teleporter(Coord::new(0, 0), Coord::new(3, 2));
    grid.set_rules(Rules { diagonal: false, corners: Corners::Cut, radius: 0.5 });
    let area = Reader::from(from_grid(&grid)).area(Scope::Level(0), &Settings::default()).unwrap();
    assert!(grid.coords().all(|node| area.grid().cell(node) == grid.cell(node)));
    assert_eq!(
        (area.grid().rules(), area.grid().teleporters()),
        (grid.rules(), grid.teleporters())
    );
}
