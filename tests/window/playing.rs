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
        assert_eq!(window.route()["cost"], headless(folder.path(), flags)["cost"], "{flags}");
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
    let window =
        Window::open(folder.path(), &["--paused", "--level", "Terrain", "--unreachable", "dig"]);
    let first = window.route();
    let line = red_line(&window.shows("the route", |shot| red_line(shot).len() > 500));
    window.click(line[line.len() / 2], 3);
    assert_ne!(window.route()["path"], first["path"]);
    window.click(line[line.len() / 2], 3);
    assert_eq!(window.route()["path"], first["path"]);
    window.click(line[line.len() / 2], 3);
    assert_ne!(window.route()["path"], first["path"]);
    window.press("Delete");
    assert_eq!(window.route()["path"], first["path"]);
    window.click((8, 42), 1);
    assert_eq!(window.route()["path"].as_array().unwrap().last().unwrap().to_string(), "[0,0]");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_row_of_the_panel_is_a_button() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    window.route();
    window.shows("the level", has_level);
    window.click((1150, 211), 1);
    assert_eq!(window.route()["cost"], headless(folder.path(), "--no-diagonal")["cost"]);
}

#[test]
#[ignore = "needs Xvfb"]
fn doors_and_the_whole_world_change_the_route() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused", "--level", "Doors"]);
    let open = window.route()["cost"].as_f64();
    window.press("o");
    assert!(window.route()["cost"].as_f64() > open);
    window.press("l");
    window.route();
    window.press("z");
    assert_eq!(window.route()["levels"].as_array().unwrap().last().unwrap(), "Vault");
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
    window.rests();
}

#[test]
#[ignore = "needs Xvfb"]
fn near_the_goal_a_new_rule_is_still_judged_from_the_start() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused"]);
    window.press("plus plus plus plus space");
    window.logs("arrived");
    window.press("space d");
    let cost = |flags| headless(folder.path(), flags)["cost"].as_f64().unwrap();
    let told = window.logs("route from the start: ");
    assert_eq!(told, format!("{:.2}, after {:.2}", cost("--no-diagonal"), cost("")));
    let is_old_route = |color| color == [190, 215, 255];
    window.shows("the old route", |shot| pixels(shot, is_old_route).len() > 100);
}

#[test]
#[ignore = "needs Xvfb"]
fn keys_change_the_jump_and_the_view_and_the_player_gets_there() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused", "--level", "Cliffs"]);
    assert_eq!(window.route()["view"], "side");
    for (key, flags) in [
        ("Up", "--jump 4,4"),
        ("bracketright", "--jump 4,5"),
        ("Down", "--jump 3,5"),
        ("q", "--view top"),
        ("q", "--jump 3,5"),
    ] {
        window.press(key);
        let expected = headless(folder.path(), &format!("--level Cliffs {flags}"));
        assert_eq!(window.route()["cost"], expected["cost"], "{flags}");
    }
    window.press("plus plus plus plus space");
    window.logs("arrived at 38,3");
}

#[test]
#[ignore = "needs Xvfb"]
fn what_is_in_reach_grows_with_the_jump() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--paused", "--level", "Jumps", "--jump", "1,4"]);
    let shaded =
        |shot: &_| pixels(shot, |[red, green, blue]| red < 130 && green > 170 && blue > 140).len();
    let before = shaded(&window.shows("the level", has_level));
    window.press("f");
    let low = shaded(&window.shows("some ground in reach", |shot| shaded(shot) > before + 3000));
    window.press("Up Up");
    window.shows("more in reach", |shot| shaded(shot) > low * 3);
}

#[test]
#[ignore = "needs Xvfb"]
fn the_player_fetches_the_keys_and_a_restart_takes_them_away() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--level", "Keys"]);
    window.press("plus plus plus plus");
    window.logs("holding [\"GoldKey\"]");
    window.logs("arrived at 25,3");
    window.press("space BackSpace");
    window.logs("holding []");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_click_on_a_finding_shades_what_is_sealed_off() {
    let folder = tempdir().unwrap();
    let window = Window::open(folder.path(), &["--level", "Sealed"]);
    let warm = |shot: &_| pixels(shot, |[red, _, blue]| red > 150 && blue < 90).len();
    window.rests();
    let before = warm(&window.screenshot());
    window.click((1150, 484), 1);
    window.shows("the sealed room", |shot| warm(shot) > before + 30_000);
}

#[test]
#[ignore = "needs Xvfb"]
fn on_a_large_level_the_player_is_led_along_the_whole_route() {
    let folder = tempdir().unwrap();
    let rows = format!("{}\n", ".".repeat(400)).repeat(400);
    let map = format!("type octile\nheight 400\nwidth 400\nmap\n{rows}");
    std::fs::write(folder.path().join("open.map"), map).unwrap();
    let window = Window::open(folder.path(), &["open.map", "--from", "0,0", "--to", "100,0"]);
    assert_eq!(window.route()["cost"], 100.0);
    window.press("plus plus plus plus plus plus");
    window.logs("arrived at 100,0");
}

#[test]
#[ignore = "needs Xvfb"]
fn a_crowd_is_released_and_cleared_in_both_views() {
    let folder = tempdir().unwrap();
    for level in ["Doors", "Jumps"] {
        let window = Window::open(folder.path(), &["--paused", "--level", level]);
        window.rests();
        let bright = |shot: &_| pixels(shot, |color| color.iter().any(|&it| it > 230)).len();
        let before = bright(&window.screenshot());
        window.press("b");
        window.shows("a crowd", |shot| bright(shot) > before + 500);
        window.press("b");
        window.shows("no crowd", |shot| bright(shot) == before);
    }
}
