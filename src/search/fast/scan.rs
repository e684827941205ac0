//! Finds jumps in the bit grid, with no preparation.

use super::{
    edge::{Edge, State},
    jumps::Source,
};
use crate::{
    grid::{Coord, Grid, Heading, Jump, NodeId, Rays, STRAIGHT, Units, headings, step_length},
    search::estimate::Estimate,
};

/// Adds an edge to each jump point that one of `steps` from `node` leads to.
pub(super) fn scan(grid: &Grid, rays: &Rays, node: NodeId, steps: u8, edges: &mut Vec<Edge>) {
    let at = grid.coord(node);
    let bits = [0, 1, 2, 3].map(|heading| rays.bit(at, heading));
    let ray = |edges: &mut Vec<Edge>, node: NodeId, heading: Heading, bit: u32, length: u32| {
        if let (steps, true) = rays.next_stop(bit) {
            let end = node.wrapping_add_signed(steps as i32 * grid.offset(heading));
            edges.push(Edge::new(end, heading, length + steps * STRAIGHT as u32));
        }
    };
    let (known, has_junctions) = (edges.len(), !grid.teleporters().is_empty());
    let turns = grid.turns();
    for heading in headings(steps & !turns.sweep_mask()) {
        ray(edges, node, heading, bits[heading % 4], 0);
    }
    for heading in headings(steps & turns.sweep_mask()) {
        let (offset, step) = (grid.offset(heading), step_length(heading) as u32);
        let (onward, natural) = (turns.after(heading), turns.natural(heading));
        let branches = turns.rays(heading).unwrap_or_default();
        let mut bits = branches.map(|ray| bits[ray % 4]);
        let strides = branches.map(|ray| rays.stride(heading, ray));
        let (mut node, mut length) = (node, 0);
        loop {
            (node, length) = (node.wrapping_add_signed(offset), length + step);
            let steps = onward[grid.around(node)];
            if steps & !natural != 0 || has_junctions && grid.is_junction(node) {
                edges.push(Edge::new(node, heading, length));
                break;
            }
            for side in 0..2 {
                bits[side] = bits[side].wrapping_add_signed(strides[side]);
                ray(edges, node, branches[side], bits[side], length);
            }
            if steps >> heading & 1 == 0 {
                break;
            }
        }
    }
    if has_junctions {
        for Edge { to, .. } in &mut edges[known..] {
            *to = State::new(to.node(), grid.heading_at(to.node(), to.heading()));
        }
    }
}

/// Whether the sweep of `jump` is legal from `node`.
pub(super) fn can_sweep(grid: &Grid, node: NodeId, jump: Jump) -> bool {
    let offset = grid.offset(jump.sweep);
    let mut nodes =
        (0..jump.sweep_steps as i32).map(|step| node.wrapping_add_signed(step * offset));
    nodes.all(|node| grid.legal_steps(node) >> jump.sweep & 1 != 0)
}

pub(super) struct Scanner<'a> {
    grid: &'a Grid,
    rays: &'a Rays,
    estimate: Estimate,
    /// For each straight heading, the longest ray that can end at the goal.
    longest_rays: [u32; 4],
}

impl<'a> Scanner<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, goal: Coord) -> Self {
        Self {
            grid,
            rays: grid.rays(),
            longest_rays: [0, 1, 2, 3].map(|ray| grid.rays().longest_into(goal, ray)),
            estimate: Estimate::towards(grid, goal),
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
    fn is_clear(&self, node: NodeId, jump: Jump) -> bool {
        jump.ray_steps <= self.longest_rays[jump.ray % 4] && can_sweep(self.grid, node, jump)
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
