//! Queries and fields amid edits, cost changes and rule changes.

use fastrand::Rng;
use proptest::prelude::*;
use tilepath::{
    grid::{Cell, Coord, Grid, Rules},
    search::{Algorithm, Field, Options, Searcher},
};

use crate::{
    painting::{anywhere, filled, floor, landscape, paint},
    reference::{any_body, any_rules, close, distances, seeded, usable, walk},
};

const JPS: Options = Options {
    algorithm: Algorithm::JumpPoint,
    heuristic: tilepath::search::Heuristic::Octile,
    weight: 1.0,
    smooth: false,
    unreachable: tilepath::search::Unreachable::Fail,
};

/// Paints something, or toggles a wall at the edge of the ground.
fn edit(rng: &mut Rng, grid: &mut Grid, cells: &[Cell]) -> Vec<Coord> {
    let tries = [(); 20].map(|()| anywhere(rng, grid));
    match tries.into_iter().find(|&at| !grid.is_usable(at)) {
        Some(wall) if rng.bool() => {
            grid.set(wall, cells[0]);
            vec![wall]
        }
        _ => paint(rng, grid, cells),
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn routes_stay_shortest_and_the_same_whatever_changes(rules in any_rules(), later in any_rules(), seed: u64) {
        let (rng, searcher) = (&mut Rng::with_seed(seed), &mut Searcher::new());
        let (width, height) = (rng.i32(3..44), rng.i32(3..36));
        let (mut grid, mut cells) = landscape(rng, width, height, rules);
        (0..rng.i32(0..width * height / 4)).for_each(|_| grid.set(anywhere(rng, &grid), Cell::Wall));
        grid.set_threads(rng.bool());
        grid.prepare();
        let mut earlier = grid.clone();
        for _ in 0..14 {
            match rng.u8(..50) {
                0 => grid.set_rules(later),
                1 => grid.set_body(any_body(rng)),
                2 => grid.add_teleporter(anywhere(rng, &grid), anywhere(rng, &grid)),
                3 => cells.push(floor(rng.f64() * 3.0 + 0.1)),
                4 => earlier = std::mem::replace(&mut grid, earlier),
                5..9 => grid.prepare(),
                _ => (0..rng.u8(1..3)).for_each(|_| _ = edit(rng, &mut grid, &cells)),
            }
            let goals = [(); 30].map(|()| anywhere(rng, &grid));
            let from = goals.into_iter().find(|&at| grid.is_usable(at)).unwrap_or_default();
            let shortest = distances(&grid, from, false);
            for to in goals {
                let route = searcher.route(&grid, from, to, &Options::default());
                prop_assert_eq!(grid.is_usable(to), usable(&grid, to));
                prop_assert_eq!(route.is_found(), shortest.contains_key(&to));
                if let Some(&(_, cost)) = shortest.get(&to) {
                    prop_assert!(close(route.cost, cost) && close(walk(&grid, &route.path(), false).1, cost));
                }
                prop_assert_eq!(route, searcher.route(&grid, from, to, &JPS));
            }
        }
    }

    #[test]
    fn mended_fields_match_fresh_ones(rules in any_rules(), seed: u64) {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) = (rng.i32(3..50), rng.i32(3..40));
        let (mut grid, cells) = landscape(rng, width, height, rules);
        grid.set_body(any_body(rng));
        let (goals, budget) = ([(); 2].map(|()| anywhere(rng, &grid)), rng.f64() * 40.0);
        let fields = |grid: &Grid| [Field::to_goals(grid, &goals), Field::from_start(grid, goals[0], budget)];
        let ([mut flow, mut range], mut growing) = (fields(&grid), Field::toward(&grid, &goals));
        for _ in 0..20 {
            growing.grow(&grid, rng.usize(..30));
            let changed = edit(rng, &mut grid, &cells);
            for field in [&mut flow, &mut range, &mut growing] {
                field.mend(&grid, &changed);
            }
            let [fresh_flow, fresh_range] = fields(&grid);
            prop_assert_eq!(flow.nodes().count(), fresh_flow.nodes().count());
            for at in grid.coords() {
                prop_assert_eq!((flow.cost(at), range.cost(at)), (fresh_flow.cost(at), fresh_range.cost(at)));
                prop_assert!(growing.cost(at).is_none_or(|cost| Some(cost) == flow.cost(at)));
            }
            for field in [&flow, &range, &growing] {
                let at = anywhere(rng, &grid);
                let walked = walk(&grid, &field.route(&grid, at).path(), false).1;
                prop_assert!(close(walked, field.cost(at).unwrap_or(0.0)));
            }
        }
        while growing.grow(&grid, 100) > 0 {}
        prop_assert!(grid.coords().all(|at| growing.cost(at) == flow.cost(at)));
    }
}

#[test]
fn a_small_change_to_a_field_is_little_work() {
    let mut grid = filled(300, 300, Cell::FLOOR, Rules::default());
    let (mut flow, pillar) = (Field::to_goals(&grid, &[Coord::new(0, 0)]), Coord::new(40, 90));
    for cell in [Cell::Wall, Cell::FLOOR] {
        grid.set(pillar, cell);
        assert!(flow.mend(&grid, &[pillar]) < 1000);
    }
}

#[test]
fn with_no_threads_queries_build_the_index_even_amid_edits() {
    for cells in [[Cell::Wall, Cell::FLOOR], [Cell::Wall, floor(2.5)]] {
        let (rng, searcher) = (&mut Rng::with_seed(6), &mut Searcher::new());
        let mut grid = filled(80, 80, Cell::FLOOR, Rules::default());
        grid.set_threads(false);
        (0..60).for_each(|_| _ = paint(rng, &mut grid, &cells));
        let mut unprepared = 0;
        for _ in 0..12_000 {
            grid.set(anywhere(rng, &grid), cells[usize::from(rng.u8(..5) > 0)]);
            let [from, to] = [(); 2].map(|()| anywhere(rng, &grid));
            let route = searcher.route(&grid, from, to, &Options::default());
            assert_eq!(route, searcher.route(&grid, from, to, &JPS));
            unprepared += usize::from(!grid.is_prepared());
            if unprepared > 0 && grid.is_prepared() && rng.u8(..) == 0 {
                break;
            }
        }
        assert!(unprepared > 1 && grid.is_prepared());
    }
}
