//! Finds jumps in the bit grid, with no preparation.

use super::{
    edge::{Edge, State},
    jumps::Source,
};
use crate::{
    grid::{Coord, Grid, Heading, NodeId, Rays, STRAIGHT, Units, headings, step_length},
    search::{Heuristic, estimate::Estimate},
};

/// Adds an edge to each jump point that one of `steps` from `node` leads to.
pub(super) fn scan(grid: &Grid, rays: &Rays, node: NodeId, steps: u8, edges: &mut Vec<Edge>) {
    let mut visit = |to, heading, length| edges.push(Edge::new(to, heading, length));
    let (at, turns) = (grid.coord(node), grid.turns());
    for heading in headings(steps) {
        let offset = grid.offset(heading);
        let Some(branches) = turns.rays(heading) else {
            if let Some(steps) = rays.jump(rays.bit(at, heading)) {
                let length = steps as u32 * STRAIGHT as u32;
                visit(node.wrapping_add_signed(steps * offset), heading, length);
            }
            continue;
        };
        let (onward, natural) = (turns.after(heading), turns.natural(heading));
        let mut bits = branches.map(|ray| rays.bit(at, ray));
        let strides = branches.map(|ray| rays.stride(heading, ray));
        let (mut node, mut length) = (node, 0);
        loop {
            node = node.wrapping_add_signed(offset);
            length += step_length(heading) as u32;
            let steps = onward[grid.around(node)];
            if steps & !natural != 0 {
                visit(node, heading, length);
                break;
            }
            for side in 0..2 {
                bits[side] = bits[side].wrapping_add_signed(strides[side]);
                if let Some(steps) = rays.jump(bits[side]) {
                    let end = node.wrapping_add_signed(steps * grid.offset(branches[side]));
                    visit(end, branches[side], length + steps as u32 * STRAIGHT as u32);
                }
            }
            if steps >> heading & 1 == 0 {
                break;
            }
        }
    }
}

/// Whether `steps` steps along `sweep` are legal from `node`.
#[inline]
pub(super) fn can_sweep(grid: &Grid, node: NodeId, sweep: Heading, steps: u32) -> bool {
    let offset = grid.offset(sweep);
    let mut nodes = (0..steps as i32).map(|step| node.wrapping_add_signed(step * offset));
    nodes.all(|node| grid.legal_steps(node) >> sweep & 1 != 0)
}

pub(super) struct Scanner<'a> {
    grid: &'a Grid,
    rays: &'a Rays,
    estimate: Estimate,
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, goal: Coord) -> Self {
        Self {
            grid,
            rays: grid.rays(),
            estimate: Estimate::new(grid, grid.teleporters(), &[goal], Heuristic::Octile, 1.0),
        }
    }
}

impl Source for Scanner<'_> {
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
        self.estimate.at(self.place(node))
    }

    #[inline(always)]
    fn can_sweep(&self, node: NodeId, sweep: Heading, steps: u32) -> bool {
        can_sweep(self.grid, node, sweep, steps)
    }

    #[inline(always)]
    fn stored_jumps(&self, _: State) -> Option<&[Edge]> {
        None
    }

    #[inline(always)]
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>) {
        let steps = self.grid.turns().after(state.heading())[self.grid.around(state.node())];
        scan(self.grid, self.rays, state.node(), steps, edges);
    }
}
