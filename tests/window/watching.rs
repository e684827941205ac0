use tempfile::tempdir;

use crate::{
    builder::{Level, project},
    desktop::{Window, headless, red_line},
};

#[test]
#[ignore = "needs Xvfb"]
fn playback_steps_both_ways_and_ends_on_the_plain_search() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    let expanded = window.route()["expanded"].as_u64().unwrap();
    let comes_to = |step: u64| window.logs(&format!("watching astar: step {step} of {expanded}"));
    window.press("p");
    window.shows("the route hidden", |shot| red_line(shot).is_empty());
    for (keys, step) in [
        ("Home", 0),
        ("Right Right Right", 3),
        ("Left", 2),
        ("End Left", expanded - 1),
        ("space", expanded),
    ] {
        window.press(keys);
        comes_to(step);
    }
    window.shows("the route", |shot| red_line(shot).len() > 1000);
    window.click((420, 758), 1);
    let scrubbed: u64 =
        window.logs("watching astar: step ").split(' ').next().unwrap().parse().unwrap();
    assert!((expanded / 3..expanded * 2 / 3).contains(&scrubbed), "{scrubbed} of {expanded}");
}

#[test]
#[ignore = "needs Xvfb"]
fn two_algorithms_run_side_by_side() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    let expanded = |algorithm| {
        headless(folder.path(), &format!("--algorithm {algorithm}"))["expanded"].clone()
    };
    window.press("x");
    for algorithm in ["astar", "dijkstra"] {
        window.logs(&format!("watching {algorithm}: step {0} of {0}", expanded(algorithm)));
    }
    window.shows("a route on each side", |shot| {
        let (left, right): (Vec<_>, Vec<_>) =
            red_line(shot).into_iter().partition(|&(x, _)| x < 494);
        left.len() > 300 && right.len() > 300
    });
    window.press("y");
    window.logs(&format!("watching bfs: step {0} of {0}", expanded("bfs")));
}

#[test]
#[ignore = "needs Xvfb"]
fn a_row_of_the_table_picks_its_algorithm() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    window.route();
    let line = red_line(&window.shows("the route", |shot| red_line(shot).len() > 1000));
    window.press("Tab");
    window.shows("the level making room", |shot| red_line(shot) != line);
    window.click((100, 674), 1);
    assert_eq!(window.route()["path"], headless(folder.path(), "--algorithm dfs")["path"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn a_sealed_goal_is_shown_by_a_flood_of_all_that_can_be_reached() {
    let folder = tempdir().unwrap();
    let level = Level::new("A", "S..#G/...#./...#.");
    std::fs::write(folder.path().join("game.ldtk"), project([level]).to_string()).unwrap();
    let window = Window::open(folder.path(), &["game.ldtk"]);
    window.press("p");
    window.logs("watching dijkstra: step 9 of 9");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_side_view_is_watched_too() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused", "--level", "Jumps"]);
    let expanded = window.route()["expanded"].clone();
    window.press("p plus plus plus");
    window.logs(&format!("watching astar: step {expanded} of {expanded}"));
    window.shows("the route", |shot| red_line(shot).len() > 1000);
}
