//! The least that the rest of a route can cost on mixed terrain.

use crate::{
    grid::{Coord, Grid, NodeId, Units, spread::HALF_STEP},
    search::estimate::Estimate,
};

pub(super) struct Guess<'a, B> {
    grid: &'a Grid,
    estimate: Estimate,
    /// Bounds on the symmetric cost, and the weight that a route pays to rise to.
    bound: Option<(B, i64)>,
}

/// The weight of `goal`, less any rise in weight that teleporters give for nothing.
fn paid_weight(grid: &Grid, goal: Coord) -> i64 {
    let rise = |&(entrance, exit)| grid.weight(exit).saturating_sub(grid.weight(entrance));
    let free: u64 = grid.teleporters().iter().map(rise).sum();
    grid.weight(goal) as i64 - free.min(1 << 48) as i64
}

impl<'a, B: Fn(NodeId) -> Units> Guess<'a, B> {
    pub fn new(grid: &'a Grid, bound: Option<B>, goal: Coord) -> Self {
        let bound = bound.map(|bound| (bound, paid_weight(grid, goal)));
        Self { grid, estimate: Estimate::towards(grid, goal), bound }
    }

    /// For a usable `node`, which lies `at`.
    #[inline(always)]
    pub fn at(&self, node: NodeId, at: Coord) -> Units {
        let Some((bound, goal_weight)) = &self.bound else {
            return self.estimate.at(at);
        };
        let rise = goal_weight - self.grid.floor_weight(node) as i64;
        bound(node).saturating_add_signed(rise * HALF_STEP as i64).max(self.estimate.at(at))
    }
}
