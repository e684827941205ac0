use std::{
    path::{Path, PathBuf},
    process::Command,
};

use crate::desktop::{Screen, Window, has_level};

fn shared_projects() -> PathBuf {
    crate::shared::path("ldtk/projects")
}

fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| {
        if path.is_dir() {
            projects_in(&path)
        } else {
            vec![path]
        }
    });
    found
        .filter(|path| path.extension().is_some_and(|it| it == "ldtk"))
        .collect()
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
    refuses(
        Command::new(env!("CARGO_BIN_EXE_tilepath")).env_remove("DISPLAY"),
        "no display",
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn with_no_graphics_adapter_it_points_to_route() {
    let screen = Screen::new();
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    refuses(
        command
            .env("DISPLAY", &screen.display)
            .env("WGPU_BACKEND", "metal"),
        "no graphics adapter",
    );
}

#[test]
#[ignore = "needs Xvfb and the shared data"]
fn every_public_project_spawns_its_level() {
    let projects = projects_in(&shared_projects());
    assert_eq!(projects.len(), 32);
    for project in projects {
        let window = Window::open(
            project.parent().unwrap(),
            &["--paused", project.to_str().unwrap()],
        );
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
    assert_eq!(
        route["cost"],
        crate::desktop::headless(&samples, &flags)["cost"]
    );
}
