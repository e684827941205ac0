//! A* over squares of 16×16 nodes, for terrain so mixed that there is nothing to jump over.
//!
//! The open list holds squares. Taking one works out all its nodes with vector instructions, in
//! about the time that a dozen would take one by one. Each side that got cheaper then queues the
//! square beyond it.

mod fill;
mod layout;
mod sparse;
mod square;
mod trail;

use std::{cmp::Reverse, collections::BinaryHeap};

use fill::Fill;
use layout::Layout;
use sparse::Sparse;
use square::{Line, MOST_WEIGHT, Square};
use trail::Trail;

use super::{Observer, Route};
use crate::grid::{Coord, Grid, Jump, UNITS_PER_STEP, Units, jumps::is_clear};

/// Jumps are quicker on a smaller grid, between nearer nodes, or if fewer than one in so many
/// walkable nodes lies beside ground of another cost.
const FEWEST_NODES: usize = 2048;
const FEWEST_STEPS: u64 = 8;
const MOST_NODES_PER_EDGE: usize = 20;

/// About how many nodes of a square take the time of one that is expanded alone.
pub(super) const NODES_PER_EXPANSION: usize = 8;

/// The scratch space. Its costs have 31 bits, and count in the greatest weight that divides all.
#[derive(Clone, Debug, Default)]
pub(super) struct Squares {
    squares: Sparse<Square>,
    /// The least costs known along each side, from either of its two squares.
    sides: Sparse<Line>,
    /// The least that a route could cost by what each square has yet to take in.
    waiting: Sparse<Units>,
    queue: BinaryHeap<Reverse<(Units, usize)>>,
    points: Vec<Coord>,
    corners: Vec<Coord>,
}

/// Whether a request is one for squares. The index has no say in it, for the route may differ.
#[inline]
pub(super) fn suit(grid: &Grid, [from, to]: [Coord; 2]) -> bool {
    let (columns, rows) = from.span(to);
    grid.len() >= FEWEST_NODES
        && columns.max(rows) >= FEWEST_STEPS
        && grid.terrain_edges() * MOST_NODES_PER_EDGE > grid.walkable_nodes()
        && !is_plain_jump(grid, from, to)
}

/// Whether one jump over the cheapest ground joins two usable nodes.
fn is_plain_jump(grid: &Grid, from: Coord, to: Coord) -> bool {
    let bend = Jump::between(from, to, grid.rules().diagonal).bend(from);
    let mut nodes = Grid::line(from, bend).chain(Grid::line(bend, to));
    nodes.all(|at| grid.weight(at) == grid.cheapest_cost().weight()) && is_clear(grid, from, to)
}

impl Squares {
    /// A shortest route between two usable nodes, if there is one and its cost fits. `estimate` is
    /// no more than the cost from a node to the goal.
    pub fn search(
        &mut self,
        grid: &Grid,
        estimate: impl Fn(Coord) -> Units,
        [from, to]: [Coord; 2],
        observer: &mut impl Observer,
    ) -> Option<Route> {
        let (unit, layout) = (grid.common_weight(MOST_WEIGHT)?, Layout::of(grid));
        self.squares.reset(layout.count);
        self.sides.reset(2 * layout.count);
        self.waiting.reset(layout.count);
        self.queue.clear();
        observer.start_over(true);
        let mut fill = Fill { scratch: self, grid, layout, unit, estimate, observer, expanded: 0 };
        let (Some(cost), expanded) = (fill.run([from, to]), fill.expanded) else {
            observer.start_over(false);
            return None;
        };
        Trail { grid, layout, squares: &self.squares }.follow([from, to], &mut self.points);
        let route = Route::by_jumps(grid, to, self.points.iter().copied(), &mut self.corners);
        Some(Route { cost: cost as f64 / UNITS_PER_STEP, expanded, ..route })
    }
}
