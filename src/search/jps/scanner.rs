//! Jumps that are found in the bit grid as they are needed.

use super::jumps::Source;
use crate::{
    grid::{
        Coord, Grid, Jump, NodeId, Rays, Units,
        jumps::{Edge, State, can_sweep, scan},
    },
    search::estimate::Estimate,
};

pub(super) struct Scanner<'a, B> {
    /// The landmarks' bound at a node.
    bound: B,
    grid: &'a Grid,
    rays: &'a Rays,
    estimate: Estimate,
    /// For each straight heading, the longest ray that can end at the goal.
    longest_rays: [u32; 4],
}

impl<'a, B> Scanner<'a, B> {
    #[inline]
    pub fn new(grid: &'a Grid, bound: B, goal: Coord) -> Self {
        Self {
            bound,
            grid,
            rays: grid.rays(),
            longest_rays: std::array::from_fn(|ray| grid.rays().longest_into(goal, ray)),
            estimate: Estimate::towards(grid, goal),
        }
    }
}

impl<B: Fn(NodeId) -> Units> Source for Scanner<'_, B> {
    const IS_STORED: bool = false;

    #[inline(always)]
    fn node(&self, at: Coord) -> NodeId {
        self.grid.id(at)
    }

    #[inline(always)]
    fn place(&self, node: NodeId) -> Coord {
        self.grid.coord(node)
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.estimate.at(self.place(node)).max((self.bound)(node))
    }

    #[inline(always)]
    fn is_clear(&self, node: NodeId, jump: Jump) -> bool {
        jump.ray_steps <= self.longest_rays[jump.ray % 4] && can_sweep(self.grid, node, jump)
    }

    #[inline(always)]
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>) {
        scan(self.grid, self.rays, state, edges);
    }
}
