//! What each kind of node does, on drawn levels.

use tilepath::{
    grid::{Cell, Coord, Cost},
    platform::{MoveGraph, SideSearcher},
    search::{Algorithm, Blocked, Heuristic, Options, Status, Unreachable, Why},
};

use crate::levels::{Level, fill};

fn kinds(level: &Level) -> String {
    let found = level.route();
    let kinds = Vec::from_iter(found.moves.iter().map(|made| made.kind.to_string()));
    if found.route.is_found() { kinds.join(" ") } else { "none".into() }
}

#[test]
fn each_level_takes_the_moves_that_a_player_would() {
    for (text, jump, moves) in [
        ("......../......../S......G/########", "3,4", "walk"),
        ("........./S......../##......./#####...G/#########", "3,4", "walk fall fall walk"),
        ("........./........./S.......G/####.####", "3,4", "walk jump walk"),
        ("........./........./S...^...G/#########", "3,4", "walk jump walk"),
        ("S...^...G/#########", "3,4", "none"),
        ("...../S...G/##^##", "0,0", "none"),
        ("G/=/./S/#", "3,4", "jump"),
        ("G/#/./S/#", "3,4", "none"),
        ("S/=/./G/#", "0,0", "drop"),
        ("S/=/=/G/#", "0,0", "drop drop"),
        ("..G/.H#/.H#/SH#/###", "0,0", "walk climb walk"),
        ("S.G/#H#/#H#", "0,0", "walk"),
        ("S/H/H/./G/#", "0,0", "climb fall"),
        ("S.../#HHH/#HHH/###G/####", "0,0", "walk climb climb climb"),
        // Round an overhang, and into a passage of the body's own height.
        ("..../G.../##../S.../####", "3,4", "walk jump"),
        ("..###/....G/..###/S.###/#####", "2,0", "walk jump walk"),
        ("S./#./G./#./../##", "0,0", "fall"),
        // Between levels, as at the edge, the sides and the top stop the body, and below is a pit.
        ("..._.../S.._..G/#######", "3,4", "none"),
        ("S..__/##.__/__.../__..G/__###", "0,0", "walk fall walk"),
        ("S...G/#___#", "0,0", "none"),
        ("S.T#X.G/#######", "0,0", "walk teleport walk"),
        ("...#X../...#.../S.T#..G/#######", "0,0", "walk teleport fall walk"),
        ("S.T#X.G/####.##", "0,0", "none"),
        ("S../.../..G/###", "3,4", "fall walk"),
    ] {
        assert_eq!(kinds(&Level::drawn(text, jump, [1, 1])), moves, "{text}");
    }
}

#[test]
fn cost_is_time() {
    for (text, jump, cost) in [
        ("...../S...G/#####", "3,4", 4.0),
        ("......../......../S......G/###..###", "3,4", 7.0),
        ("..G/.H#/.H#/SH#/###", "0,0", 5.0),
        ("TS....GX/########", "3,4", 2.0),
    ] {
        assert_eq!(Level::drawn(text, jump, [1, 1]).route().route.cost, cost, "{text}");
    }
}

#[test]
fn dear_ground_is_waded_or_jumped() {
    let mut level = Level::drawn("......./......./S.....G/#######", "0,0", [1, 1]);
    let (min, max) = (Coord::new(2, 2), Coord::new(3, 2));
    fill(&mut level.grid, min, max, Cell::Floor(Cost::new(10.0).unwrap()));
    level.graph.update(&level.grid, min, max);
    assert_eq!(level.route().route.cost, 24.0);
    level.graph = MoveGraph::new(&level.grid, "2,4".parse().unwrap(), [1, 1]);
    assert_eq!(level.route().route.cost, 6.0);
    assert!(kinds(&level).contains("jump"));
}

#[test]
fn the_whole_body_must_fit_and_any_part_meets_the_goal() {
    let low_door = "..#.../S....G/######";
    assert_eq!(kinds(&Level::drawn(low_door, "3,4", [1, 1])), "walk");
    assert_eq!(kinds(&Level::drawn(low_door, "3,4", [1, 2])), "none");
    let route = Level::drawn(".....G/S...../######", "0,0", [2, 2]).route().route;
    assert_eq!((route.cost, route.end()), (4.0, Some(Coord::new(4, 1))));
    assert_eq!(kinds(&Level::drawn("...#..G/S.T#.X./#######", "0,0", [2, 2])), "walk teleport");
}

#[test]
fn a_goal_in_the_air_ends_the_path_but_not_the_flight() {
    for text in ["..G../...../...../S..../#####", "S/./G/./#"] {
        let level = Level::drawn(text, "3,4", [1, 1]);
        let found = level.route();
        assert_eq!(found.route.end(), Some(level.goals[0]));
        assert_eq!(found.moves.last().unwrap().to.y, 3);
        assert!(found.route.cost < found.moves.iter().map(|made| made.time).sum());
    }
    assert_eq!(kinds(&Level::drawn("G/./././S/#", "3,4", [1, 1])), "none");
}

#[test]
fn a_goal_that_costs_the_body_its_life_does_not_count() {
    assert_eq!(kinds(&Level::drawn("S./#./#G/#.", "3,4", [1, 1])), "none");
    assert_eq!(kinds(&Level::drawn("S./#./#G/#./##", "3,4", [1, 1])), "fall");
}

#[test]
fn no_route_says_why() {
    let mut level = Level::drawn("S..#./#.^##", "0,0", [1, 1]);
    for (from, to, why) in [
        ((3, 0), (0, 0), Why::Start(Blocked::Wall)),
        ((1, 0), (0, 0), Why::Start(Blocked::Void)),
        ((2, 0), (0, 0), Why::Start(Blocked::Hazard)),
        ((i32::MIN, i32::MAX), (0, 0), Why::Start(Blocked::Outside)),
        ((0, 0), (3, 0), Why::Goal(Blocked::Wall)),
        ((0, 0), (i32::MAX, i32::MIN), Why::Goal(Blocked::Outside)),
        ((0, 0), (4, 0), Why::SealedOff),
    ] {
        (level.start, level.goals) = (Coord::new(from.0, from.1), vec![Coord::new(to.0, to.1)]);
        assert_eq!(level.route().route.status, Status::Unreachable(why));
    }
    assert!(!level.route_with(&[], &Options::default()).route.is_found());
}

#[test]
fn nearest_ends_at_rest() {
    let level = Level::drawn("....#G/....##/....##/S...##/######", "2,2", [1, 1]);
    let options = Options { unreachable: Unreachable::Nearest, ..Options::default() };
    let route = level.route_with(&level.goals, &options).route;
    assert_eq!(
        (route.status, route.end(), route.cost),
        (Status::Nearest, Some(Coord::new(3, 3)), 3.0)
    );
}

#[test]
fn an_option_with_no_meaning_says_so() {
    let objection = |change: fn(&mut Options)| {
        let mut options = Options::default();
        change(&mut options);
        SideSearcher::objection(&options).unwrap_or_default()
    };
    assert_eq!(objection(|it| (it.algorithm, it.weight) = (Algorithm::AStar, 2.0)), "");
    assert!(
        objection(|it| it.algorithm = Algorithm::JumpPoint)
            .contains("`jps` has no meaning in a side view")
    );
    assert!(objection(|it| it.heuristic = Heuristic::Manhattan).contains("manhattan"));
    assert!(objection(|it| it.smooth = true).contains("smooth"));
    assert!(objection(|it| it.unreachable = Unreachable::Dig).contains("dig"));
}
