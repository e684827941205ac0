//! Routes, ranges, floods and traces agree with each other and with a plain search of the moves.

use std::collections::{BTreeMap, BTreeSet};

use pathfinding::prelude::dijkstra_all;
use tilepath::{
    grid::{Cell, Coord, Grid, Rules},
    platform::{Jump, MoveGraph, MoveKind, SideSearcher},
    search::{Algorithm, Options, Status, Unreachable},
};

use crate::levels::{Level, fill};

fn range(level: &Level, budget: f64) -> Vec<(Coord, f64)> {
    SideSearcher::new().range(&level.grid, &level.graph, level.start, budget)
}

#[test]
fn a_range_has_the_costs_that_a_plain_search_finds() {
    for mut level in (0..80).map(Level::random) {
        level.start = level.graph.landing(level.start).unwrap();
        let plain = dijkstra_all(&level.start, |&at| {
            let mut next = Vec::new();
            level
                .graph
                .fresh_successors(&level.grid, at, |to, cost| next.push((to, (cost * 1e9) as u64)));
            next
        });
        let all = range(&level, f64::INFINITY);
        assert!(all.is_sorted_by_key(|place| place.1));
        assert_eq!(all.len(), plain.len() + 1);
        for (at, cost) in &all[1..] {
            assert!((plain[at].1 as f64 / 1e9 - cost).abs() < 1e-6);
        }
        assert_eq!(range(&level, 6.0).len(), all.iter().filter(|place| place.1 <= 6.0).count());
    }
}

#[test]
fn a_flood_is_all_that_moves_touch_and_routes_reach() {
    for mut level in (0..80).map(Level::random) {
        level.start = level.graph.landing(level.start).unwrap();
        let flood = level.graph.flood(&level.grid, &[level.start]);
        let places =
            BTreeSet::from_iter(range(&level, f64::INFINITY).into_iter().map(|(at, _)| at));
        assert_eq!(places, flood.places().collect());
        let mut touched = BTreeSet::new();
        for &at in &places {
            level.graph.touches(&level.grid, at, |node| touched.extend([node]));
        }
        assert_eq!(touched, flood.touched().collect());
        for goal in level.grid.coords().step_by(7) {
            assert_eq!(
                level.route_with(&[goal], &Options::default()).route.is_found(),
                flood.touches(goal)
            );
        }
    }
}

#[test]
fn routes_are_the_quickest_whatever_the_algorithm() {
    for level in (0..80).map(Level::random) {
        let places: BTreeMap<_, _> = range(&level, f64::INFINITY).into_iter().collect();
        let cost = |goals: &[Coord], algorithm, weight| {
            level.route_with(goals, &Options { algorithm, weight, ..Options::default() }).route.cost
        };
        let goals = Vec::from_iter(places.keys().copied().step_by(3));
        let mut least = f64::INFINITY;
        for &goal in goals.iter().rev() {
            let quickest = cost(&[goal], Algorithm::Dijkstra, 1.0);
            assert!(quickest <= places[&goal] + 1e-4);
            assert!((cost(&[goal], Algorithm::Auto, 1.0) - quickest).abs() < 1e-4);
            assert!(cost(&[goal], Algorithm::AStar, 2.0) <= 2.0 * quickest + 1e-4);
            assert!((quickest - 1e-4..f64::INFINITY).contains(&cost(
                &[goal],
                Algorithm::Greedy,
                1.0
            )));
            least = least.min(quickest);
        }
        assert!((cost(&goals, Algorithm::Auto, 1.0) - least).abs() < 1e-4);
    }
}

#[test]
fn no_route_hops_along_a_floor() {
    for level in (0..150).filter(|seed| seed % 7 != 3).map(Level::random) {
        for (goal, _) in range(&level, f64::INFINITY) {
            let moves = level.route_with(&[goal], &Options::default()).moves;
            // The last may be a jump for a goal overhead.
            for made in moves.iter().rev().skip(1).filter(|made| made.kind == MoveKind::Jump) {
                let mut floor = made.from.x.min(made.to.x)..=made.from.x.max(made.to.x);
                assert!(
                    made.from.y != made.to.y
                        || !floor.all(|x| level.graph.rests_at(Coord::new(x, made.to.y)))
                );
            }
        }
    }
}

#[test]
fn a_trace_records_the_search_that_finds_the_route() {
    let options = Options { unreachable: Unreachable::Nearest, ..Options::default() };
    let mut nearest = 0;
    for level in (0..80).map(Level::random) {
        let trace = SideSearcher::new().trace(
            &level.grid,
            &level.graph,
            level.start,
            &level.goals,
            &options,
        );
        assert_eq!(trace.route, level.route_with(&level.goals, &options).route);
        assert_eq!(trace.steps(), trace.route.expanded);
        assert_eq!(trace.current().map(|visit| visit.node), trace.route.end());
        nearest += usize::from(trace.route.status == Status::Nearest);
    }
    assert!((10..70).contains(&nearest), "{nearest}");
}

#[test]
fn a_goal_out_of_reach_does_not_take_a_search_of_the_whole_map() {
    let mut grid = Grid::new(20_000, 12, vec![Cell::FLOOR; 240_000], Rules::default()).unwrap();
    fill(&mut grid, Coord::new(0, 11), Coord::new(19_999, 11), Cell::Wall);
    fill(&mut grid, Coord::new(50, 1), Coord::new(52, 3), Cell::Wall);
    let (start, sealed, too_high) = (Coord::new(0, 10), Coord::new(51, 2), Coord::new(99, 0));
    grid.set(sealed, Cell::FLOOR);
    let graph = MoveGraph::new(&grid, Jump::default(), [1, 1]);
    let mut level = Level { grid, graph, start, goals: vec![sealed] };
    assert!(level.route().route.expanded < 5000);
    level.goals = vec![too_high];
    assert!(!level.route().route.is_found());
    level.start.x = 700;
    assert_eq!(level.route().route.expanded, 0);
    level.grid.add_teleporter(start, too_high);
    assert!(level.route().route.is_found());
}

#[test]
fn threads_share_a_graph() {
    let level = Level::random(10);
    let ranges = std::thread::scope(|scope| {
        [(); 3].map(|()| scope.spawn(|| range(&level, 99.0))).map(|thread| thread.join().unwrap())
    });
    assert!(ranges.iter().all(|found| *found == range(&Level::random(10), 99.0)));
}
