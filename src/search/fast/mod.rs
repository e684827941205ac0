//! `jps` and `auto`: one search over jumps or steps, with or without the index.
//!
//! | Ground | No index | With the index |
//! |---|---|---|
//! | one cost | [`scan`] finds jumps in the bit grid | [`graph`] has them stored, with [`landmarks`] |
//! | mixed | [`steps`] | [`steps`] with [`landmarks`] |
//!
//! The two in a row search the same moves, and [`engine`] picks among equally short routes by a
//! rule that the estimates cannot sway. So the index never changes a route.

mod edge;
mod engine;
mod graph;
mod index;
mod jumps;
mod landmarks;
mod moves;
mod placement;
mod queue;
mod scan;
mod starts;
mod steps;

pub(super) use engine::Engine;
use index::Index;
use jumps::Jumps;
use scan::{Scanner, can_sweep};
use steps::Steps;

use super::{Route, trace::Observer, tree::Tree};
use crate::grid::{Coord, Grid, Jump, UNITS_PER_STEP};

/// The route that `jps` and `auto` give when one clear jump leads to the goal. Many requests in a
/// game are that short, and this answers them before anything is set up.
#[inline]
pub(super) fn single_jump(grid: &Grid, from: Coord, to: Coord) -> Option<Route> {
    let weight = grid.uniform_cost()?.weight();
    if !(grid.teleporters().is_empty() && grid.is_usable(from) && grid.is_usable(to)) {
        return None;
    }
    let jump = Jump::between(from, to, grid.rules().diagonal);
    if !(jump.ray_steps <= grid.rays().longest_into(to, jump.ray)
        && can_sweep(grid, grid.id(from), jump))
    {
        return None;
    }
    let mut corners = vec![from, jump.bend(from), to];
    corners.dedup();
    Some(Route {
        cost: (jump.length() * weight) as f64 / UNITS_PER_STEP,
        expanded: corners.len().min(2),
        corners,
        ..Route::empty()
    })
}

impl Engine {
    /// A shortest route between two nodes that connect, with no index.
    pub fn jps(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        from: Coord,
        to: Coord,
        observer: &mut impl Observer,
    ) -> Route {
        if grid.uniform_cost().is_some() {
            let moves = Jumps::new(grid, Scanner::new(grid, to), to);
            self.search(tree, grid, &moves, [from, to], observer)
        } else {
            let moves = Steps::new(grid, None, to);
            self.search(tree, grid, &moves, [from, to], observer)
        }
    }

    /// The same route, by the index if there is one. Otherwise the work counts towards one.
    pub fn auto(&mut self, tree: &mut Tree, grid: &Grid, from: Coord, to: Coord) -> Route {
        match Index::of(grid) {
            Some(Index::Jumps(graph)) => {
                let moves = Jumps::new(grid, graph.towards(grid, to), to);
                self.search(tree, grid, &moves, [from, to], &mut ())
            }
            Some(Index::Steps(landmarks)) => {
                let moves = Steps::new(grid, Some(landmarks), to);
                self.search(tree, grid, &moves, [from, to], &mut ())
            }
            Some(Index::TooLarge) => self.jps(tree, grid, from, to, &mut ()),
            None => {
                Index::start_if_earned(grid);
                let route = self.jps(tree, grid, from, to, &mut ());
                Index::earn(grid, route.expanded);
                route
            }
        }
    }
}
