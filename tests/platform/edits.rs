//! A mended graph is the graph that would be made afresh.

use fastrand::Rng;
use tilepath::{
    grid::{Cell, Coord, Cost},
    platform::{Move, MoveGraph},
};

use crate::levels::{Level, fill, random_patch};

fn all_moves(level: &Level, graph: &MoveGraph) -> Vec<Move> {
    level.grid.coords().flat_map(|at| graph.moves_from(&level.grid, at)).collect()
}

fn edit(level: &mut Level, at: Coord, cell: Cell) {
    level.grid.set(at, cell);
    level.graph.update(&level.grid, at, at);
}

#[test]
fn edits_leave_no_stale_move() {
    let mut rng = Rng::with_seed(3);
    for mut level in (0..30).map(Level::random) {
        for _ in 0..10 {
            let (min, max, cell) = random_patch(&mut rng, &level.grid);
            fill(&mut level.grid, min, max, cell);
            level.graph.update(&level.grid, min, max);
            let fresh = MoveGraph::new(&level.grid, level.graph.jump(), level.graph.body());
            assert!(all_moves(&level, &level.graph) == all_moves(&level, &fresh));
            let mended = level.route();
            let graph = std::mem::replace(&mut level.graph, fresh);
            assert_eq!(mended, level.route());
            level.graph = graph;
        }
    }
}

#[test]
fn an_edit_far_below_changes_a_long_fall() {
    let mut level = Level::drawn(&format!("S./{}#G/##", "#./".repeat(300)), "3,4", [1, 1]);
    let (fall, middle) = (level.route().moves.remove(0), Coord::new(1, 200));
    let before = level.graph.clone();
    for (cell, is_open) in
        [(Cell::Hazard, false), (Cell::Platform(Cost::ONE), true), (Cell::Wall, false)]
    {
        edit(&mut level, middle, cell);
        assert!(!level.graph.allows(&level.grid, &fall));
        assert_eq!(level.route().route.is_found(), is_open);
    }
    edit(&mut level, middle, Cell::FLOOR);
    assert!(level.graph.allows(&level.grid, &fall) && before.allows(&level.grid, &fall));
    assert_eq!(level.route().moves, [fall]);
}

#[test]
fn a_move_needs_its_ground_and_its_air() {
    let level = || Level::drawn("........../........../S........G/####..####", "3,4", [1, 1]);
    let moves = level().route().moves;
    let jump = moves.iter().find(|made| made.flight.is_some()).unwrap();
    let (below, apex) = (Coord::new(0, 1), jump.node_at(jump.time / 2.0));
    for (at, cell, is_legal) in [
        (jump.from + below, Cell::FLOOR, false),
        (jump.to + below, Cell::Hazard, false),
        (Coord::new(1, 3), Cell::FLOOR, false),
        (apex, Cell::Wall, false),
        (Coord::new(0, 0), Cell::Wall, true),
    ] {
        let mut level = level();
        edit(&mut level, at, cell);
        assert_eq!(
            moves.iter().all(|made| level.graph.allows(&level.grid, made)),
            is_legal,
            "{at}"
        );
    }
}

#[test]
fn an_edit_mends_only_the_moves_near_it() {
    let row = |symbol: &str| symbol.repeat(6400);
    let mut level =
        Level::drawn(&format!("{}./S{}/{}#", row("."), row("."), row("#")), "3,4", [1, 1]);
    let allocations = |level: &Level| {
        let visit_all =
            || level.places().for_each(|at| level.graph.successors(&level.grid, at, |_, _| ()));
        allocation_counter::measure(visit_all).count_total
    };
    let from_nothing = allocations(&level);
    edit(&mut level, Coord::new(3000, 1), Cell::Wall);
    assert!((1..from_nothing / 30).contains(&allocations(&level)));
}
