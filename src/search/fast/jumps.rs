//! Moves from jump point to jump point, on ground of one cost.
//!
//! A jump is a sweep and then a ray, either of which may be empty. The goal and the teleporters
//! are no jump points: each expanded node looks for a clear jump to them.

use super::engine::{Move, Moves, TELEPORT};
use crate::grid::{Coord, FRESH, Grid, HALTED, Heading, Jump, NodeId, Units};

/// Where jumps come from.
pub(super) trait Source {
    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    fn estimate(&self, node: NodeId) -> Units;

    /// Whether `steps` steps along `sweep` are legal from `node`.
    fn can_sweep(&self, node: NodeId, sweep: Heading, steps: u32) -> bool;

    /// Calls `visit` with each jump point that follows, the heading there, and the length to it.
    fn jumps(&self, node: NodeId, heading: Heading, visit: impl FnMut(NodeId, Heading, u32));
}

/// A node to look for jumps to.
struct Target {
    at: Coord,
    /// For each straight heading, the longest ray that can end here.
    longest_ray: [u32; 4],
}

impl Target {
    #[inline(always)]
    fn new(grid: &Grid, at: Coord) -> Self {
        let rays = grid.rays();
        Self {
            at,
            longest_ray: [
                rays.reach(at, 2),
                rays.reach(at, 3),
                rays.reach(at, 0),
                rays.reach(at, 1),
            ],
        }
    }
}

pub(super) struct Jumps<S> {
    source: S,
    diagonal: bool,
    weight: u64,
    goal: Target,
    /// Each teleporter that works: its entrance, and the nodes of its entrance and exit.
    teleporters: Vec<(Target, NodeId, NodeId)>,
}

impl<S: Source> Jumps<S> {
    #[inline(always)]
    pub fn new(grid: &Grid, source: S, goal: Coord) -> Self {
        let mut teleporters = Vec::new();
        for &(entrance, exit) in grid.teleporters() {
            if grid.is_usable(entrance) && grid.is_usable(exit) {
                let target = Target::new(grid, entrance);
                teleporters.push((target, source.node(entrance), source.node(exit)));
            }
        }
        Self {
            diagonal: grid.rules().diagonal,
            weight: grid.cheapest_cost().weight(),
            goal: Target::new(grid, goal),
            source,
            teleporters,
        }
    }

    /// The cost of the one jump from `node` to `target`, if it is clear.
    #[inline(always)]
    fn jump_to(&self, node: NodeId, target: &Target) -> Option<Units> {
        let jump = Jump::between(self.source.place(node), target.at, self.diagonal);
        let clear = jump.ray_steps <= target.longest_ray[jump.ray % 4]
            && self.source.can_sweep(node, jump.sweep, jump.sweep_steps);
        clear.then(|| jump.length() * self.weight)
    }

    /// Into a teleporter at `node`, or up to one elsewhere.
    fn teleporter_move(&self, node: NodeId, teleporter: &(Target, NodeId, NodeId)) -> Option<Move> {
        let (ref target, entrance, exit) = *teleporter;
        let (to, heading, cost) = if node == entrance {
            (exit, FRESH, TELEPORT)
        } else {
            (entrance, HALTED, self.jump_to(node, target)?)
        };
        Some(Move { to, heading, cost })
    }
}

impl<S: Source> Moves for Jumps<S> {
    #[inline(always)]
    fn node(&self, at: Coord) -> NodeId {
        self.source.node(at)
    }

    #[inline(always)]
    fn place(&self, node: NodeId) -> Coord {
        self.source.place(node)
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.source.estimate(node)
    }

    #[inline(always)]
    fn finish(&self, node: NodeId) -> Option<Units> {
        self.jump_to(node, &self.goal)
    }

    #[inline(always)]
    fn expand(&self, node: NodeId, heading: Heading, mut visit: impl FnMut(Move)) {
        self.source.jumps(
            node,
            heading,
            #[inline(always)]
            |to, heading, length| {
                let cost = u64::from(length) * self.weight;
                visit(Move { to, heading, cost });
            },
        );
        for teleporter in &self.teleporters {
            if let Some(step) = self.teleporter_move(node, teleporter) {
                visit(step);
            }
        }
    }
}
