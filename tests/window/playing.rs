use tempfile::tempdir;

use crate::desktop::{Window, has_level, headless, pixels, red_line};

#[test]
#[ignore = "needs Xvfb"]
fn d_and_c_change_the_red_route_on_the_built_in_level() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    let mut line = Vec::new();
    let steps = [
        ("", ""),
        ("d", "--no-diagonal"),
        ("d", ""),
        ("c", "--corners cut"),
        ("c", "--corners squeeze"),
    ];
    for (key, flags) in steps {
        if !key.is_empty() {
            window.press(key);
        }
        assert_eq!(
            window.route()["cost"],
            headless(folder.path(), flags)["cost"],
            "{flags}"
        );
        let is_new =
            |shot: &_| has_level(shot) && red_line(shot).len() > 1000 && red_line(shot) != line;
        line = red_line(&window.shows("a new red line over the level", is_new));
    }
}

#[test]
#[ignore = "needs Xvfb"]
fn the_player_walks_to_the_goal_and_restarts() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    let first = window.route();
    window.press("plus plus plus plus space");
    window.logs("arrived");
    window.shows("the route still", |shot| red_line(shot).len() > 1000);
    window.press("space BackSpace");
    assert_eq!(window.route(), first);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_mouse_paints_walls_and_a_click_outside_is_clamped() {
    let folder = tempdir().unwrap();
    let window = Window::open(
        folder.path(),
        &["--paused", "--level", "Terrain", "--unreachable", "dig"],
    );
    let first = window.route();
    let line = red_line(&window.shows("the route", |shot| red_line(shot).len() > 500));
    window.click(line[line.len() / 2], 3);
    assert_ne!(window.route()["path"], first["path"]);
    window.click(line[line.len() / 2], 3);
    assert_eq!(window.route()["path"], first["path"]);
    window.click((2, 40), 1);
    assert_eq!(
        window.route()["path"]
            .as_array()
            .unwrap()
            .last()
            .unwrap()
            .to_string(),
        "[0,0]"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn a_row_of_the_panel_is_a_button() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    window.route();
    window.shows("the level", has_level);
    window.click((1150, 190), 1);
    assert_eq!(
        window.route()["cost"],
        headless(folder.path(), "--no-diagonal")["cost"]
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn doors_and_the_whole_world_change_the_route() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused", "--level", "Doors"]);
    let open = window.route()["cost"].as_f64();
    window.press("o");
    assert!(window.route()["cost"].as_f64() > open);
    window.press("z");
    assert_eq!(
        window.route()["levels"].as_array().unwrap().last().unwrap(),
        "Vault"
    );
}

#[test]
#[ignore = "needs Xvfb"]
fn the_node_array_marks_the_players_node_in_cyan() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    let cyan = |shot: &_| pixels(shot, |color| color == [0, 255, 255]).len();
    assert_eq!(cyan(&window.shows("the level", has_level)), 0);
    window.press("g");
    window.shows("the player's node", |shot| cyan(shot) > 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn an_idle_window_goes_to_sleep() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    window.press("g");
    let is_asleep = |_: &_| {
        let before = window.processor_ticks();
        std::thread::sleep(std::time::Duration::from_secs(1));
        window.processor_ticks() == before
    };
    window.shows("a second at rest", is_asleep);
}
