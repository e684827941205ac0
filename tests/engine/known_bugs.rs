//! Kinds of fault that users have reported in other pathfinders.

use tilepath::{
    grid::{Body, Cell, Coord, Corners, Cost, Grid, Rules},
    search::{Algorithm, Options, Route, Searcher, Status, Unreachable, Why},
};

const SHORTEST: [Algorithm; 5] = [
    Algorithm::Auto,
    Algorithm::AStar,
    Algorithm::Dijkstra,
    Algorithm::Bidirectional,
    Algorithm::JumpPoint,
];
const NO_DIAGONALS: Rules = Rules { diagonal: false, corners: Corners::Avoid, radius: 0.0 };

/// Each shortest-route algorithm's answer. `r` is road, and the two `T` are linked teleporters.
fn routes(level: &str, rules: Rules, options: Options) -> [Route; 5] {
    let mut grid: Grid = level.replace(['S', 'G', 'r', 'T'], ".").parse().unwrap();
    grid.set_rules(rules);
    let symbols = Vec::from_iter(grid.coords().zip(level.replace('/', "").chars()));
    let find = |wanted| Vec::from_iter(symbols.iter().filter(|s| s.1 == wanted).map(|s| s.0));
    for road in find('r') {
        grid.set(road, Cell::Floor(Cost::new(0.25).unwrap()));
    }
    if let [a, b] = find('T')[..] {
        grid.add_teleporter(a, b);
        grid.add_teleporter(b, a);
    }
    SHORTEST.map(|algorithm| {
        Searcher::new().route(&grid, find('S')[0], find('G')[0], &Options { algorithm, ..options })
    })
}

#[test]
fn only_squeeze_slips_between_two_corners() {
    for &corners in Corners::ALL {
        for route in routes("S#/#G", Rules { corners, ..Rules::default() }, Options::default()) {
            assert_eq!(route.is_found(), corners == Corners::Squeeze);
        }
    }
}

#[test]
fn a_bend_stays_when_smoothed() {
    for smooth in [false, true] {
        for route in routes("S#/.G", Rules::default(), Options { smooth, ..Options::default() }) {
            assert_eq!((route.cost, route.path().len()), (2.0, 3));
        }
    }
}

#[test]
fn the_heuristic_allows_for_cheap_terrain() {
    for route in routes("S..G/rrrr", NO_DIAGONALS, Options::default()) {
        assert_eq!(route.cost, 2.0);
    }
}

#[test]
fn the_heuristic_allows_for_teleporters() {
    for route in routes("TS...GT", Rules::default(), Options::default()) {
        assert_eq!(
            (route.cost, route.path()),
            (2.0, [1, 0, 6, 5].map(|x| Coord::new(x, 0)).to_vec())
        );
    }
}

#[test]
fn nearest_walks_up_to_the_wall() {
    let options = Options { unreachable: Unreachable::Nearest, ..Options::default() };
    for route in routes("S.#G", Rules::default(), options) {
        assert_eq!((route.status, route.end()), (Status::Nearest, Some(Coord::new(1, 0))));
    }
}

#[test]
fn dig_goes_round_to_cross_fewer_walls() {
    let options = Options { unreachable: Unreachable::Dig, ..Options::default() };
    for route in routes("S#.#G/.###./.#.../.#.../.#...", NO_DIAGONALS, options) {
        assert_eq!((route.status, route.cost), (Status::Dug, 8.0));
    }
}

#[test]
fn open_ground_takes_few_turns() {
    let level = format!("S{0}./{1}.{0}G", ".".repeat(20), format!("{}/", ".".repeat(22)).repeat(7));
    for rules in [Rules::default(), NO_DIAGONALS] {
        for (route, algorithm) in routes(&level, rules, Options::default()).iter().zip(SHORTEST) {
            assert!(route.corners().len() <= 4, "{algorithm}: {:?}", route.corners());
        }
    }
}

#[test]
fn a_sealed_goal_is_answered_with_no_search() {
    let level = format!(
        "S{0}./{1}{0}##/{0}#G",
        ".".repeat(298),
        format!("{}/", ".".repeat(300)).repeat(297)
    );
    for route in routes(&level, Rules::default(), Options::default()) {
        assert_eq!((route.status, route.expanded), (Status::Unreachable(Why::SealedOff), 0));
    }
}

#[test]
fn the_same_request_gives_the_same_route() {
    let grid: Grid = "....... ..#.#.. ....... ..#.#.. .......".parse().unwrap();
    let (from, to) = (Coord::new(0, 2), Coord::new(6, 3));
    let mut searcher = Searcher::new();
    for &algorithm in Algorithm::ALL {
        let options = Options { algorithm, ..Options::default() };
        let first = Searcher::new().route(&grid, from, to, &options);
        searcher.route(&grid, to, from, &options);
        assert_eq!(searcher.route(&grid, from, to, &options).path(), first.path());
    }
}

#[test]
fn a_large_body_goes_round_what_it_cannot_pass() {
    let mut grid: Grid = "....../....../..##..".parse().unwrap();
    grid.set_rules(NO_DIAGONALS);
    grid.set_body("2,2".parse().unwrap());
    let (from, to) = (Coord::new(0, 2), Coord::new(4, 2));
    let route = Searcher::new().route(&grid, from, to, &Options::default());
    assert_eq!((route.cost, grid.body().to_string()), (6.0, "2,2".into()));
    for text in ["0,1", "1,17", "2", "1.5,1", "-1,1"] {
        let error = text.parse::<Body>().unwrap_err().to_string();
        assert!(error.contains(text) && error.contains(&format!("1 to {}", Body::MAX_SIDE)));
    }
}

#[test]
fn a_long_chain_of_teleporters_is_followed() {
    let mut grid: Grid = format!("{}/", ".#".repeat(100)).repeat(200).parse().unwrap();
    grid.set_many(grid.coords().filter(|at| at.y % 2 == 1).map(|at| (at, Cell::Wall)));
    let islands = Vec::from_iter(grid.coords().filter(|&at| grid.is_usable(at)));
    for pair in islands.windows(2).rev() {
        grid.add_teleporter(pair[0], pair[1]);
    }
    let (first, last) = (islands[0], islands[islands.len() - 1]);
    for trial in tilepath::search::compare(&grid, first, last, &Options::default()) {
        assert_eq!(trial.route.cost, 0.0, "{}", trial.algorithm);
    }
    assert!(!grid.connects(last, first));
    let options = Options { unreachable: Unreachable::Dig, ..Options::default() };
    let dug = Searcher::new().route(&grid, first, last + Coord::new(1, 0), &options);
    assert_eq!((dug.status, dug.cost), (Status::Dug, 1.0));
}

#[test]
fn bounds_may_overlap_and_reach_beyond_the_grid() {
    let mut grid: Grid = "..... ..... .....".parse().unwrap();
    for (min, max) in [((-9, -9), (1, 0)), ((1, 0), (1, 1)), ((4, 2), (99, 99)), ((7, 0), (9, 2))] {
        grid.add_bounds(Coord::new(min.0, min.1), Coord::new(max.0, max.1));
    }
    let inside = grid.coords().map(|at| if grid.in_bounds(at) { 'x' } else { '.' });
    assert_eq!(String::from_iter(inside), "xx....x.......x");
}
