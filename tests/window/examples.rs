//! Plays each example game. `cargo test` builds them; with `--test window` alone, build them first.

use std::{path::Path, process::Command};

use crate::desktop::Window;

fn play(name: &str, ready: &str) -> Window {
    let examples = Path::new(env!("CARGO_BIN_EXE_tilepath")).with_file_name("examples");
    let mut command = Command::new(examples.join(name));
    command
        .env("BEVY_ASSET_ROOT", env!("CARGO_MANIFEST_DIR"))
        .env("RUST_LOG", format!("error,{name}=info"));
    let window = Window::start("1280x720", command);
    window.logs(ready);
    window.xdotool(&format!("search --sync --name ^{name} windowmove 0 0 windowfocus --sync"));
    window
}

/// The pixel of a node, where a board of this many nodes of this size is in the middle of the window.
fn pixel((columns, rows, size): (u32, u32, u32), x: u32, y: u32) -> (u32, u32) {
    ((1280 - columns * size + size) / 2 + x * size, (720 - rows * size + size) / 2 + y * size)
}

#[test]
#[ignore = "needs Xvfb"]
fn the_dungeons_hero_fetches_every_key_and_escapes() {
    let window = play("dungeon", "the hero is ready");
    window.click(pixel((30, 21, 32), 25, 3), 1);
    for item in ["GoldKey", "Button", "JadeKey"] {
        assert_eq!(window.logs("picked up "), item);
    }
    window.logs("You have escaped");
}

#[test]
#[ignore = "needs Xvfb"]
fn in_tactics_blue_moves_and_red_answers() {
    let window = play("tactics", "deployed");
    window.click(pixel((16, 8, 40), 4, 3), 1);
    assert_eq!(window.logs("Blue moved to "), "4,3");
    assert_ne!(window.logs("Red moved to "), "14,2");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_tower_may_not_seal_the_way_and_creeps_go_round() {
    let window = play("tower_defence", "the first creep is out");
    window.click(pixel((26, 15, 40), 25, 7), 1);
    assert_eq!(window.logs("cannot build at "), "25,7");
    window.click(pixel((26, 15, 40), 12, 7), 1);
    assert_eq!(window.logs("built at "), "12,7");
    window.click(pixel((26, 15, 40), 6, 7), 3);
    window.logs("got through");
}

#[test]
#[ignore = "needs Xvfb"]
fn the_platformers_jumper_catches_the_player_wherever_it_runs() {
    let window = play("platformer", "the chase is on");
    assert_eq!(window.logs("Caught by the jumper at "), "1,8");
    window.xdotool("keydown Right");
    while window.logs("Caught by the jumper at ") != "15,12" {}
}
