use std::{path::PathBuf, process::Command};

use crate::{
    builder::{Level, project},
    desktop::{Screen, Window, has_level},
};

fn shared_projects() -> PathBuf {
    crate::shared::path("ldtk/projects")
}

#[track_caller]
fn refuses(command: &mut Command, cause: &str) {
    let output = command.output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{message}");
    assert!(
        message.contains(cause)
            && message.contains("tilepath route")
            && !message.contains("panicked"),
        "{message}"
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_route() {
    refuses(Command::new(env!("CARGO_BIN_EXE_tilepath")).env_remove("DISPLAY"), "no display");
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_adapter_it_points_to_route() {
    let screen = Screen::new("1280x800");
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    refuses(
        command.env("DISPLAY", &screen.display).env("WGPU_BACKEND", "metal"),
        "no graphics adapter",
    );
}

#[test]
#[ignore = "needs Xvfb and the shared data"]
fn every_public_project_spawns_its_level() {
    let projects = crate::shared::projects_in(&shared_projects());
    assert_eq!(projects.len(), 32);
    for project in projects {
        let window =
            Window::open(project.parent().unwrap(), &["--paused", project.to_str().unwrap()]);
        window.shows(&project.to_string_lossy(), has_level);
    }
}

#[test]
#[ignore = "needs Xvfb and the shared data"]
fn a_click_walks_the_player_round_the_walls_of_the_top_down_sample() {
    let samples = shared_projects().join("deepnight+ldtk/app/extraFiles/samples");
    let window = Window::open(&samples, &["Typical_TopDown_example.ldtk", "--paused"]);
    let first = window.route();
    window.shows("the level", has_level);
    window.click((225, 290), 1);
    let route = window.route();
    let path = route["path"].as_array().unwrap();
    let end = &path[path.len() - 1];
    let flags = format!("Typical_TopDown_example.ldtk --to {},{}", end[0], end[1]);
    assert_ne!(route["path"], first["path"]);
    assert_eq!(route["cost"], crate::desktop::headless(&samples, &flags)["cost"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_low_screen_the_last_line_is_in_view() {
    let folder = tempfile::tempdir().unwrap();
    let window = Window::open_on("1280x720", folder.path(), &["--paused"]);
    window.shows("words and no level in the last line", |shot| {
        let mut foot = (699..720).flat_map(|y| (0..988).map(move |x| shot[(x, y)].0));
        let is_backdrop = |x| shot[(x, 718)].0 == [20, 18, 28];
        has_level(shot) && (0..988).all(is_backdrop) && foot.any(|[red, ..]| red > 150)
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn an_end_may_name_entities_and_the_cheapest_is_taken() {
    let folder = tempfile::tempdir().unwrap();
    let level = Level::new("A", "..S#./.....").entity("Chest", 4, 0).entity("Chest", 0, 1);
    std::fs::write(folder.path().join("game.ldtk"), project([level]).to_string()).unwrap();
    let window = Window::open(folder.path(), &["game.ldtk", "--paused", "--to", "Chest"]);
    assert_eq!(window.route()["path"][2], serde_json::json!([0, 1]));
}
