//! Finds jumps in the bit grid, with no preparation.

use super::{Edge, State};
use crate::grid::{
    Coord, FRESH, Grid, Heading, Jump, NodeId, Rays, STRAIGHT, headings, paused, step_length,
};

/// Among rows of pillars, every jump point would scan the whole length of a sweep, and time would
/// grow with the cube of the side. So a sweep that has found this many pauses at the next column
/// that is a multiple of `PAUSE_EVERY`, where others join it.
const CROWD: usize = 24;
const PAUSE_EVERY: i32 = 16;

/// Adds an edge to each jump point that follows `state`.
#[inline(always)]
pub(crate) fn scan(grid: &Grid, rays: &Rays, state: State, edges: &mut Vec<Edge>) {
    let (node, heading) = (state.node(), state.heading());
    // A fresh state is rare, and never pauses: that lets the index share its jumps.
    let crowd = if heading == FRESH { usize::MAX } else { CROWD };
    let steps = grid.turns().after(heading)[grid.around(node)];
    scan_steps(grid, rays, node, steps, crowd, edges);
}

/// Adds an edge to each jump point that one of `steps` from `node` leads to. A sweep may pause
/// once it has found a `crowd`.
#[inline(always)]
pub(crate) fn scan_steps(
    grid: &Grid,
    rays: &Rays,
    node: NodeId,
    steps: u8,
    crowd: usize,
    edges: &mut Vec<Edge>,
) {
    let bits = rays.bits(grid.coord(node));
    let ray = |edges: &mut Vec<Edge>, node: NodeId, heading: Heading, bit: u32, length: u32| {
        if rays.leads_on(bit) {
            let steps = rays.next_stop(bit);
            let end = node.wrapping_add_signed(steps as i32 * grid.offset(heading));
            edges.push(Edge::new(end, heading, length + steps * STRAIGHT as u32));
        }
    };
    let (known, has_junctions) = (edges.len(), grid.has_teleporters());
    let turns = grid.turns();
    for heading in headings(steps & !turns.sweep_mask()) {
        ray(edges, node, heading, bits[heading % 4], 0);
    }
    for heading in headings(steps & turns.sweep_mask()) {
        let (offset, step) = (grid.offset(heading), step_length(heading) as u32);
        let (onward, natural) = (turns.after(heading), turns.natural(heading));
        let branches = turns.rays(heading).unwrap_or_default();
        let [left, right] = branches;
        let mut bits = [bits[left % 4], bits[right % 4]];
        let strides = [rays.stride(heading, left), rays.stride(heading, right)];
        let (mut node, mut length, before) = (node, 0, edges.len());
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
            if edges.len() - before >= crowd && grid.coord(node).x % PAUSE_EVERY == 0 {
                edges.push(Edge::new(node, paused(heading), length));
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
pub(crate) fn can_sweep(grid: &Grid, node: NodeId, jump: Jump) -> bool {
    let offset = grid.offset(jump.sweep);
    let mut nodes =
        (0..jump.sweep_steps as i32).map(|step| node.wrapping_add_signed(step * offset));
    nodes.all(|node| grid.legal_steps(node) >> jump.sweep & 1 != 0)
}

/// Whether the one jump between two usable nodes is legal.
#[inline]
pub(crate) fn is_clear(grid: &Grid, from: Coord, to: Coord) -> bool {
    let jump = Jump::between(from, to, grid.rules().diagonal);
    jump.ray_steps <= grid.rays().longest_into(to, jump.ray) && can_sweep(grid, grid.id(from), jump)
}
