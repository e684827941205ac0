//! `jps`, and `auto` with its index and without: one shortest route, whatever happens to the grid.

use std::{thread, time::Duration};

use fastrand::Rng;
use proptest::prelude::*;
use tilepath::{
    grid::{Cell, Coord, Corners, Grid, Rules},
    search::{Algorithm, Field, Options, Route, Searcher},
};

use crate::{
    painting::{anywhere, filled, floor, landscape, paint},
    reference::{any_request, any_rules, close, distances, seeded, walk},
};

fn route(searcher: &mut Searcher, grid: &Grid, algorithm: Algorithm, ends: [Coord; 2]) -> Route {
    let options = Options { algorithm, ..Options::default() };
    searcher.route(grid, ends[0], ends[1], &options)
}

/// Checks routes from `from` to each of `goals` against the reference, before and after `prepare`.
pub fn check(searcher: &mut Searcher, grid: &Grid, from: Coord, goals: &[Coord]) {
    let shortest = distances(grid, from, false);
    let routes = |searcher: &mut Searcher, algorithm| {
        Vec::from_iter(goals.iter().map(|&to| route(searcher, grid, algorithm, [from, to])))
    };
    let unprepared = routes(searcher, Algorithm::Auto);
    for (route, to) in unprepared.iter().zip(goals) {
        match shortest.get(to) {
            None => assert!(!route.is_found() && route.expanded == 0),
            Some(&(_, cost)) => {
                let path = route.path();
                assert_eq!((path[0], route.end()), (from, Some(*to)));
                assert!(close(route.cost, cost) && close(walk(grid, &path, false).1, cost));
            }
        }
    }
    assert_eq!(routes(searcher, Algorithm::JumpPoint), unprepared);
    grid.prepare();
    assert!(grid.is_prepared());
    assert_eq!(routes(searcher, Algorithm::Auto), unprepared);

    let (flood, field) = (grid.flood(from), Field::from_start(grid, from, f64::INFINITY));
    for at in grid.coords() {
        let cost = shortest.get(&at).map(|best| best.1);
        assert_eq!(flood.contains(at), cost.is_some());
        assert!(close(field.cost(at).unwrap_or(1e9), cost.unwrap_or(1e9)));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn every_goal_on_a_small_grid_gets_one_shortest_route((grid, from, _) in any_request()) {
        check(&mut Searcher::new(), &grid, from, &Vec::from_iter(grid.coords()));
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn routes_stay_right_across_edits_at_the_edges_of_words(
        long in prop::sample::select(&[61, 62, 63, 64, 65, 66, 126, 127, 128, 129, 130][..]),
        short in 1..40,
        upright: bool,
        rules in any_rules(),
        later_rules in any_rules(),
        seed: u64,
    ) {
        let (rng, searcher) = (&mut Rng::with_seed(seed), &mut Searcher::new());
        let (width, height) = if upright { (short, long) } else { (long, short) };
        let (mut grid, cells) = landscape(rng, width, height, rules);
        for round in 0..4 {
            let goals = [(); 40].map(|()| anywhere(rng, &grid));
            let from = goals.into_iter().find(|&at| grid.is_usable(at)).unwrap_or_default();
            check(searcher, &grid, from, &goals);
            (0..rng.u8(1..12)).for_each(|_| _ = paint(rng, &mut grid, &cells));
            if round == 2 {
                grid.set_rules(later_rules);
            }
        }
    }

    #[test]
    fn mended_regions_match_fresh_ones_after_each_edit(rules in any_rules(), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let mut grid = filled(70, 66, Cell::FLOOR, rules);
        for _ in 0..60 {
            paint(rng, &mut grid, &[Cell::Wall, Cell::Wall, Cell::FLOOR]);
            let cells = grid.coords().map(|at| grid.cell(at)).collect();
            let fresh = Grid::new(70, 66, cells, rules).unwrap();
            let from = anywhere(rng, &grid);
            prop_assert!(grid.coords().all(|to| grid.connects(from, to) == fresh.connects(from, to)));
        }
    }
}

#[test]
fn the_index_changes_no_route_on_large_grids() {
    let (rng, searcher) = (&mut Rng::with_seed(1), &mut Searcher::new());
    for round in 0..16 {
        let rules =
            Rules { diagonal: round % 4 != 3, corners: Corners::ALL[round % 3], radius: 0.0 };
        let mut grid = landscape(rng, 150, 120, rules).0;
        if round < 4 {
            // Sweeps of more than 255 steps are checked in another way.
            grid = filled(400, 300, Cell::FLOOR, rules);
            (0..30).for_each(|_| _ = paint(rng, &mut grid, &[Cell::Wall]));
        }
        grid.prepare();
        for _ in 0..150 {
            let ends = [(); 2].map(|()| anywhere(rng, &grid));
            let auto = route(searcher, &grid, Algorithm::Auto, ends);
            assert_eq!(auto, route(searcher, &grid, Algorithm::JumpPoint, ends));
            assert_eq!(auto.cost, route(searcher, &grid, Algorithm::AStar, ends).cost);
        }
    }
}

#[test]
fn rows_of_pillars_give_one_shortest_route() {
    let (rng, searcher) = (&mut Rng::with_seed(5), &mut Searcher::new());
    for (round, spacing) in [2, 3, 4, 5].into_iter().cycle().take(12).enumerate() {
        let rules = Rules { diagonal: round < 8, corners: Corners::ALL[round % 3], radius: 0.0 };
        let mut grid = filled(150, 150, Cell::FLOOR, rules);
        // The gap leaves the index room for the jumps among the pillars.
        for at in grid.coords().filter(|at| at.y % 50 < 5 && at.x % spacing == 0 && at.y % 2 == 0) {
            grid.set(at, Cell::Wall);
        }
        (0..10).for_each(|_| _ = paint(rng, &mut grid, &[Cell::Wall]));
        let goals = [(); 60].map(|()| anywhere(rng, &grid));
        check(searcher, &grid, Coord::new(1, 1), &goals);
    }
}

#[test]
fn a_route_may_be_longer_than_32_bits_hold() {
    let (width, height) = (800, 801);
    // One corridor that winds through every other row.
    let is_open = |x, y| y % 2 == 0 || x == if y % 4 == 1 { width - 1 } else { 0 };
    let ends = [Coord::new(0, 0), Coord::new(width - 1, height - 1)];
    for (cost, first_cost) in [(1.0, 1.0), (10_000.0, 10_000.0), (10_000.0, 0.0001)] {
        let cell = |node| match is_open(node % width, node / width) {
            true if node == 0 => floor(first_cost),
            true => floor(cost),
            false => Cell::Wall,
        };
        let cells = (0..width * height).map(cell).collect();
        let grid = Grid::new(width, height, cells, Rules::default()).unwrap();
        let steps = f64::from(401 * width + 400 - 1);
        assert!(steps * 13_860.0 > f64::from(u32::MAX));
        let searcher = &mut Searcher::new();
        assert_eq!(route(searcher, &grid, Algorithm::JumpPoint, ends).cost, steps * cost);
        grid.prepare();
        let auto = route(searcher, &grid, Algorithm::Auto, ends);
        assert_eq!((auto.cost, auto.corners().len()), (steps * cost, 802));
    }
}

#[test]
fn open_ground_gives_one_turn() {
    let (rng, searcher) = (&mut Rng::with_seed(2), &mut Searcher::new());
    for (diagonal, mud) in [(true, false), (true, true), (false, false), (false, true)] {
        let rules = Rules { diagonal, ..Rules::default() };
        let mut grid = filled(60, 50, Cell::FLOOR, rules);
        grid.set(Coord::new(59, 49), floor(if mud { 3.0 } else { 1.0 }));
        for _ in 0..40 {
            let ends = [(); 2].map(|()| Coord::new(rng.i32(0..57), rng.i32(0..47)));
            for &algorithm in Algorithm::ALL {
                let options = Options { algorithm, ..Options::default() };
                if options.gives_shortest(&grid) {
                    let route = route(searcher, &grid, algorithm, ends);
                    // The two halves of a bidirectional route may each turn.
                    let most = 3 + usize::from(algorithm == Algorithm::Bidirectional);
                    assert!(route.corners().len() <= most, "{algorithm}: {route:?}");
                }
            }
        }
    }
}

fn scattered_walls() -> (Grid, Vec<[Coord; 2]>) {
    let rng = &mut Rng::with_seed(3);
    let mut grid = filled(90, 90, Cell::FLOOR, Rules::default());
    (0..900).for_each(|_| grid.set(anywhere(rng, &grid), Cell::Wall));
    let requests = (0..200).map(|_| [(); 2].map(|()| anywhere(rng, &grid))).collect();
    (grid, requests)
}

#[test]
fn threads_that_share_a_grid_earn_its_index_and_see_no_change() {
    let (grid, requests) = scattered_walls();
    let routes = |algorithm| {
        let searcher = &mut Searcher::new();
        Vec::from_iter(requests.iter().map(|&ends| route(searcher, &grid, algorithm, ends)))
    };
    let expected = routes(Algorithm::JumpPoint);
    let ask_until_prepared = || {
        for _ in 0..3000 {
            let was_prepared = grid.is_prepared();
            assert_eq!(routes(Algorithm::Auto), expected);
            if was_prepared {
                return;
            }
            thread::sleep(Duration::from_millis(10));
        }
        panic!("the index never came");
    };
    thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(ask_until_prepared)));
}

#[test]
fn the_index_outlives_an_edit_but_not_a_new_rule() {
    let (grid, _) = scattered_walls();
    grid.prepare();
    let mut edited = grid.clone();
    assert!(edited.is_prepared());
    edited.set(Coord::new(5, 5), Cell::Void);
    assert!(edited.is_prepared());
    edited.set_rules(Rules { diagonal: false, ..Rules::default() });
    assert!(grid.is_prepared() && !edited.is_prepared());
    assert_ne!(grid.cell(Coord::new(5, 5)), Cell::Void);
}

#[test]
fn a_query_allocates_only_its_result() {
    let (grid, requests) = scattered_walls();
    grid.prepare();
    let searcher = &mut Searcher::new();
    for algorithm in [Algorithm::Auto, Algorithm::JumpPoint] {
        for &ends in &requests {
            let found = route(searcher, &grid, algorithm, ends).is_found();
            let used = allocation_counter::measure(|| _ = route(searcher, &grid, algorithm, ends));
            assert_eq!(used.count_total, u64::from(found));
        }
    }
}

#[test]
fn the_index_takes_at_most_104_bytes_a_node() {
    let rng = &mut Rng::with_seed(4);
    for walls in [0, 50, 400, 900, 1800, 4000] {
        for cell in [Cell::FLOOR, floor(2.0)] {
            let mut grid = filled(90, 90, Cell::FLOOR, Rules::default());
            (0..walls).for_each(|_| grid.set(anywhere(rng, &grid), Cell::Wall));
            grid.set(Coord::new(0, 0), cell);
            // What the grid and the thread pool need anyway is no part of the index.
            route(&mut Searcher::new(), &grid, Algorithm::JumpPoint, [Coord::new(0, 0); 2]);
            grid.region(Coord::new(0, 0));
            filled(1, 1, Cell::FLOOR, Rules::default()).prepare();
            let kept = allocation_counter::measure(|| grid.prepare()).bytes_current;
            assert!((8100..=104 * 8100 + 512).contains(&kept), "{kept} with {walls} walls");
        }
    }
}
