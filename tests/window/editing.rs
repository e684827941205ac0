use std::{fs, path::Path, process::Command};

use serde_json::json;
use tempfile::tempdir;

use crate::{
    builder::{Level, project},
    desktop::{Window, has_level, red_line},
};

fn save(folder: &Path, file: &str, rows: &str) {
    fs::write(folder.join(file), project([Level::new("A", rows)]).to_string()).unwrap();
}

#[test]
#[ignore = "needs Xvfb"]
fn saves_show_and_broken_files_keep_the_last_good_level() {
    let folder = tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("game.ldtk"));
    save(folder, "game.ldtk", "S...G/...../.....");
    let window = Window::open(folder, &["game.ldtk", "--paused"]);
    assert_eq!(window.route()["cost"], 4.0);
    window.press("d");
    window.route();

    // The rule from the key stays.
    save(folder, "game.ldtk", "S.#.G/...../.....");
    assert_eq!(window.route()["cost"], 6.0);

    fs::write(&file, "{\"levels\": [").unwrap();
    window.logs("reloaded: game.ldtk");
    fs::remove_file(&file).unwrap();
    window.logs("reloaded: cannot");
    window.shows("the last good level", |shot| has_level(shot) && red_line(shot).len() > 500);

    save(folder, "new.tmp", "S.#.G/..#../..m..");
    fs::rename(folder.join("new.tmp"), &file).unwrap();
    assert_eq!(window.route()["cost"], 8.0);
    fs::write(folder.join("game.tilepath.toml"), "[cost]\nMud = 3\n").unwrap();
    assert_eq!(window.route()["cost"], 10.0);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_chosen_goal_stays_until_its_place_is_a_wall_and_a_moved_player_moves() {
    let folder = tempdir().unwrap();
    save(folder.path(), "game.ldtk", "S..G/....");
    let window = Window::open(folder.path(), &["game.ldtk", "--paused", "--to", "0,1"]);
    assert_eq!(window.route()["path"], json!([[0, 0], [0, 1]]));
    save(folder.path(), "game.ldtk", "...G/.S../....");
    assert_eq!(window.route()["path"], json!([[1, 1], [0, 1]]));
    save(folder.path(), "game.ldtk", "...G/#S../....");
    assert_eq!(window.route()["path"][2], json!([3, 0]));
}

#[test]
#[ignore = "needs Xvfb"]
fn unclear_walls_are_offered_and_the_choice_can_be_saved() {
    let folder = tempdir().unwrap();
    let level = Level::blank("A", 3, 2)
        .values("Stuff", &["Red", "Blue"], "010/200")
        .entity("Player", 0, 0)
        .entity("Goal", 2, 0);
    fs::write(folder.path().join("game.ldtk"), project([level]).to_string()).unwrap();
    fs::write(folder.path().join("game.tilepath.toml"), "# Mine\ndiagonal = false\n").unwrap();
    let window = Window::open(folder.path(), &["game.ldtk", "--paused"]);
    window.press("1");
    let route = window.route();
    assert_ne!(route["cost"], 2.0);
    window.press("Return");
    window.logs("reloaded: ok");
    assert!(
        fs::read_to_string(folder.path().join("game.tilepath.toml"))
            .unwrap()
            .starts_with("# Mine\ndiagonal = false\nwalls")
    );
    assert_eq!(crate::desktop::headless(folder.path(), "game.ldtk")["cost"], route["cost"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn two_hundred_saves_leave_no_growth() {
    let folder = tempdir().unwrap();
    let mut new = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    assert!(new.arg("new").arg(folder.path()).output().unwrap().status.success());
    let path = folder.path().join("levels/demo.ldtk");
    let text = fs::read(&path).unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    // A small window draws faster.
    window.xdotool("search --name ^tilepath windowsize 400 300");
    let save_many = |count| {
        let entities = (0..count).map(|_| {
            fs::write(&path, &text).unwrap();
            window.logs("art shown: ")
        });
        (Vec::from_iter(entities).pop(), window.resident_kilobytes())
    };
    let (before, after) = (save_many(30), save_many(200));
    assert_eq!(before.0, after.0);
    assert!(after.1 < before.1 + 20_000, "{before:?} grew to {after:?}");
}

#[test]
#[ignore = "needs Xvfb"]
fn after_arrival_the_player_stays_and_a_save_still_changes_the_route_on_show() {
    let folder = tempdir().unwrap();
    save(folder.path(), "game.ldtk", "S.G/...");
    let window = Window::open(folder.path(), &["game.ldtk"]);
    window.route();
    window.logs("arrived at 2,0");
    window.shows("the route", |shot| !red_line(shot).is_empty());
    save(folder.path(), "game.ldtk", "S#G/.#.");
    assert_eq!(window.route()["path"], json!([[2, 0]]));
    window.shows("that there is no route", |shot| has_level(shot) && red_line(shot).is_empty());
}

#[test]
#[ignore = "needs Xvfb"]
fn level_files_that_follow_the_first_save_which_asks_for_them_are_taken_up() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    save(folder, "game.ldtk", "S..G");
    let window = Window::open(folder, &["game.ldtk", "--paused"]);
    assert_eq!(window.route()["cost"], 3.0);

    let mut main = project([Level::new("A", "S....G")]);
    let level = main["levels"][0].clone();
    main["externalLevels"] = json!(true);
    main["levels"][0]["layerInstances"] = json!(null);
    main["levels"][0]["externalRelPath"] = json!("game/A.ldtkl");
    fs::create_dir(folder.join("game")).unwrap();
    fs::write(folder.join("game.ldtk"), main.to_string()).unwrap();
    window.logs("reloaded: cannot");
    window.rests();
    fs::write(folder.join("game/A.ldtkl"), level.to_string()).unwrap();
    assert_eq!(window.route()["cost"], 5.0);
}
