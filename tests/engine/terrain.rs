//! Large grids of mixed terrain, which `jps` and `auto` search a square at a time.

use std::collections::BTreeSet;

use fastrand::Rng;
use proptest::prelude::*;
use tilepath::{
    grid::{Cell, Coord, Grid, Rules},
    search::{Algorithm, Options, Searcher},
};

use crate::{
    index::check,
    painting::{anywhere, floor, paint},
    reference::{any_body, any_rules, close, seeded, walk},
};

/// Patches of the `cells`, with a share of scattered `walls`.
fn patches(rng: &mut Rng, [width, height]: [i32; 2], cells: &[Cell], walls: f64) -> Grid {
    let (side, seed) = (rng.i32(1..9), rng.u32(..));
    let cell = |node: i32| {
        let patch = node / width / side * width + node % width / side;
        let number = Rng::with_seed(u64::from(seed) + patch as u64).usize(..cells.len());
        if rng.f64() < walls { Cell::Wall } else { cells[number] }
    };
    Grid::new(width, height, (0..width * height).map(cell).collect(), Rules::default()).unwrap()
}

/// With the last three, some costs or all are too great for a square to hold.
const COSTS: [&[f64]; 7] = [
    &[1.0, 2.0, 3.0, 4.0, 5.0],
    &[1.0, 2.0],
    &[0.25, 1.0, 1.5],
    &[7.0, 21.0, 9_999.5],
    &[1.0, 1.0, 1.0, 0.1, 10_000.0],
    &[0.3333, 1.0, 0.5],
    &[0.0001, 1.0, 10_000.0],
];

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_route_is_the_one_shortest_whatever_changes(
        size in prop::sample::select(&[[45, 46], [46, 61], [60, 47], [59, 44], [3, 700], [2100, 1]][..]),
        costs in prop::sample::select(&COSTS[..]),
        rules in any_rules(),
        seed: u64,
    ) {
        let (rng, searcher) = (&mut Rng::with_seed(seed), &mut Searcher::new());
        let mut cells = Vec::from_iter(costs.iter().map(|&cost| floor(cost)));
        let is_roomy = rules.radius < 1.0 && size[0].min(size[1]) > 3;
        let walls = rng.f64() * if is_roomy { 0.4 } else { 0.01 };
        let mut grid = patches(rng, size, &cells, walls);
        grid.set_rules(rules);
        grid.set_body(any_body(rng));
        // Few places for many teleporters make chains and rings of them.
        let places = [(); 12].map(|()| anywhere(rng, &grid));
        for _ in 0..[0, 0, 3, 14][rng.usize(..4)] {
            grid.add_teleporter(places[rng.usize(..12)], places[rng.usize(..12)]);
        }
        cells.extend([Cell::Wall, Cell::Void, Cell::Hazard]);
        for _ in 0..3 {
            let goals = [[(); 12].map(|()| anywhere(rng, &grid)), places].concat();
            let from = goals[rng.usize(..goals.len())];
            check(searcher, &grid, from, &goals);
            (0..rng.u8(1..20)).for_each(|_| _ = paint(rng, &mut grid, &cells));
        }
    }
}

#[test]
fn a_route_depends_on_the_cells_and_not_on_the_edits_that_made_them() {
    let (rng, searcher) = (&mut Rng::with_seed(1), &mut Searcher::new());
    let mut grid = patches(rng, [70, 70], &[Cell::FLOOR], 0.1);
    // The terrain grows past the share at which squares take over, and shrinks again.
    for cell in [floor(2.0), Cell::FLOOR, Cell::Wall].into_iter().flat_map(|cell| [cell; 40]) {
        paint(rng, &mut grid, &[cell]);
        let cells = grid.coords().map(|at| grid.cell(at)).collect();
        let fresh = Grid::new(70, 70, cells, grid.rules()).unwrap();
        let [from, to] = [(); 2].map(|()| anywhere(rng, &grid));
        let options = Options { algorithm: Algorithm::JumpPoint, ..Options::default() };
        let [edited, fresh] = [&grid, &fresh].map(|it| searcher.route(it, from, to, &options));
        assert_eq!((edited.expanded, edited), (fresh.expanded, fresh));
    }
}

#[test]
fn a_trace_shows_each_node_with_the_way_to_it() {
    let (rng, searcher) = (&mut Rng::with_seed(2), &mut Searcher::new());
    // A square holds costs up to about 150 here, so the longer routes start over by jumps.
    let mut grid = patches(rng, [94, 50], &[floor(1.001), floor(4.0), floor(8.0)], 0.15);
    grid.add_teleporter(Coord::new(15, 30), Coord::new(45, 15));
    let options = Options { algorithm: Algorithm::JumpPoint, ..Options::default() };
    let mut kinds = BTreeSet::new();
    for _ in 0..60 {
        let [from, to] = [(); 2].map(|()| anywhere(rng, &grid));
        if !grid.connects(from, to) {
            continue;
        }
        let route = searcher.route(&grid, from, to, &options);
        let trace = searcher.trace(&grid, from, to, &options);
        assert_eq!((trace.steps(), &trace.route), (route.expanded, &route));
        let parent = |&at: &Coord| Some(trace.visit(at)?.parent).filter(|_| at != from);
        let points =
            Vec::from_iter(std::iter::successors(Some(to), parent).take(grid.coords().count()));
        assert_eq!(points.last(), Some(&from));
        assert!(close(trace.visit(to).unwrap().g.into(), route.cost));
        assert!(close(walk(&grid, &route.path(), false).1, route.cost));
        kinds.insert((route.cost > 160.0, trace.is_by_squares()));
    }
    assert!(kinds.contains(&(false, true)) && kinds.contains(&(true, false)), "{kinds:?}");
}

#[test]
fn a_query_allocates_only_its_result() {
    let (rng, searcher) = (&mut Rng::with_seed(3), &mut Searcher::new());
    let grid = patches(rng, [90, 90], &[floor(1.0), floor(3.0)], 0.0);
    grid.prepare();
    for _ in 0..50 {
        let [from, to] = [(); 2].map(|()| anywhere(rng, &grid));
        let mut ask = || _ = searcher.route(&grid, from, to, &Options::default());
        ask();
        assert_eq!(allocation_counter::measure(ask).count_total, 1);
    }
}
