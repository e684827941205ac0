//! Moves from jump point to jump point, on ground of one cost.
//!
//! A jump is a sweep and then a ray, either of which may be empty. The goal is no jump point:
//! each expanded node looks for a clear jump to it.

use super::{moves::Moves, recent::Recent};
use crate::{
    grid::{
        Coord, FRESH, Grid, Jump, Links, NodeId, Units,
        jumps::{Edge, State},
    },
    search::tree::Tree,
};

/// Where jumps come from.
pub(super) trait Source {
    /// Whether the jumps come from the index. They then differ from goal to goal.
    const IS_STORED: bool;

    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    fn estimate(&self, node: NodeId) -> Units;

    /// Whether it is known that no jump leads from `node` to the goal.
    fn is_far(&self, _node: NodeId) -> bool {
        false
    }

    /// Whether every step of `jump`, which leads from `node` to the goal, is legal.
    fn is_clear(&self, node: NodeId, jump: Jump) -> bool;

    /// Adds the jumps from `state` that may lead to the goal.
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>);
}

pub(super) struct Jumps<'a, S> {
    grid: &'a Grid,
    source: S,
    diagonal: bool,
    weight: u64,
    goal: Coord,
}

impl<'a, S: Source> Jumps<'a, S> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, source: S, goal: Coord) -> Self {
        Self {
            grid,
            source,
            diagonal: grid.rules().diagonal,
            weight: grid.cheapest_cost().weight(),
            goal,
        }
    }

    #[inline(always)]
    fn add_edges(&self, state: State, edges: &mut Vec<Edge>) {
        self.source.find_jumps(state, edges);
        if state.heading() == FRESH && self.grid.has_teleporters() {
            self.add_teleports(state.node(), edges);
        }
    }

    #[cold]
    fn add_teleports(&self, node: NodeId, edges: &mut Vec<Edge>) {
        let grid = self.grid;
        for exit in Links::forward(grid).exits(grid, grid.id(self.place(node))) {
            edges.push(Edge::new(self.node(grid.coord(exit)), FRESH, 0));
        }
    }
}

impl<S: Source> Moves for Jumps<'_, S> {
    const CROWDED: bool = false;
    const SHARP: bool = S::IS_STORED;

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
        if self.source.is_far(node) {
            return None;
        }
        let jump = Jump::between(self.place(node), self.goal, self.diagonal);
        let is_clear = self.source.is_clear(node, jump);
        is_clear.then(|| jump.length() * self.weight)
    }

    #[inline(always)]
    fn weight(&self, _: NodeId) -> u64 {
        self.weight
    }

    #[inline(always)]
    fn edges<'a>(&'a self, state: State, _: &Tree, recent: &'a mut Recent) -> &'a [Edge] {
        if S::IS_STORED {
            let spare = recent.spare();
            self.add_edges(state, spare);
            return spare;
        }
        recent.recall(
            self.grid,
            state,
            #[inline(always)]
            |edges| self.add_edges(state, edges),
        )
    }
}
