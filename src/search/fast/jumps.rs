//! Moves from jump point to jump point, on ground of one cost.
//!
//! A jump is a sweep and then a ray, either of which may be empty. The goal and the teleporters
//! are no jump points: each expanded node looks for a clear jump to them.

use super::{
    edge::{Edge, State},
    engine::Moves,
};
use crate::grid::{Coord, FRESH, Grid, HALTED, Jump, NodeId, Units};

/// Where jumps come from.
pub(super) trait Source {
    /// See [`Moves::CROWDED`].
    const CROWDED: bool;

    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    fn estimate(&self, node: NodeId) -> Units;

    /// Whether every step of `jump`, which leads from `node` to `end`, is legal.
    fn is_clear(&self, node: NodeId, jump: Jump, end: Coord) -> bool;

    /// The jumps from `state`, if they are stored.
    fn stored_jumps(&self, state: State) -> Option<&[Edge]>;

    /// Adds the jumps from a `state` that has none stored to the empty `edges`.
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>);
}

pub(super) struct Jumps<S> {
    source: S,
    diagonal: bool,
    weight: u64,
    goal: Coord,
    /// Each teleporter that works: its entrance, and the nodes of its entrance and exit.
    teleporters: Vec<(Coord, NodeId, NodeId)>,
}

impl<S: Source> Jumps<S> {
    #[inline(always)]
    pub fn new(grid: &Grid, source: S, goal: Coord) -> Self {
        let mut teleporters = Vec::new();
        for &(entrance, exit) in grid.teleporters() {
            if grid.is_usable(entrance) && grid.is_usable(exit) {
                teleporters.push((entrance, source.node(entrance), source.node(exit)));
            }
        }
        Self {
            diagonal: grid.rules().diagonal,
            weight: grid.cheapest_cost().weight(),
            goal,
            source,
            teleporters,
        }
    }

    /// The length of the one jump from `node` to `target`, if it is clear.
    #[inline(always)]
    fn jump_to(&self, node: NodeId, target: Coord) -> Option<u64> {
        let jump = Jump::between(self.source.place(node), target, self.diagonal);
        self.source
            .is_clear(node, jump, target)
            .then(|| jump.length())
    }

    /// Adds the moves through the teleporters at `node`, and up to those elsewhere.
    #[cold]
    fn add_teleports(&self, node: NodeId, edges: &mut Vec<Edge>) {
        for &(target, entrance, exit) in &self.teleporters {
            if node == entrance {
                edges.push(Edge::new(exit, FRESH, 0));
            } else if let Some(length) = self.jump_to(node, target) {
                edges.push(Edge::new(entrance, HALTED, length as u32));
            }
        }
    }
}

impl<S: Source> Moves for Jumps<S> {
    const CROWDED: bool = S::CROWDED;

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
        Some(self.jump_to(node, self.goal)? * self.weight)
    }

    #[inline(always)]
    fn weight(&self, _: NodeId) -> u64 {
        self.weight
    }

    #[inline(always)]
    fn edges<'a>(&'a self, state: State, spare: &'a mut Vec<Edge>) -> &'a [Edge] {
        match self.source.stored_jumps(state) {
            Some(stored) if self.teleporters.is_empty() => return stored,
            Some(stored) => spare.extend_from_slice(stored),
            None => self.source.find_jumps(state, spare),
        }
        if !self.teleporters.is_empty() {
            self.add_teleports(state.node(), spare);
        }
        spare
    }
}
