//! Jumps that the index has stored.

use super::jumps::Source;
use crate::grid::{
    Coord, FRESH, Grid, Jump, NodeId, Units,
    index::{Bound, Graph, Landmarks},
    jumps::{Edge, State, can_sweep, renumber, scan},
};

/// The graph, with bounds towards one goal.
pub(super) struct Query<'a> {
    grid: &'a Grid,
    graph: &'a Graph,
    goal: Coord,
    landmarks: &'a Landmarks,
    bound: Bound,
    /// The districts that the goal can be jumped to from.
    districts: u64,
}

impl<'a> Query<'a> {
    #[inline(always)]
    pub fn new(grid: &'a Grid, graph: &'a Graph, landmarks: &'a Landmarks, goal: Coord) -> Self {
        let bound = landmarks.towards(landmarks.row(graph.numbers[grid.id(goal) as usize]));
        Self {
            grid,
            graph,
            goal,
            landmarks,
            bound,
            districts: graph.signposts.as_ref().map_or(0, |it| it.districts(goal)),
        }
    }

    #[inline(never)]
    fn find_unstored(&self, state: State, edges: &mut Vec<Edge>) {
        let (grid, at) = (self.grid, self.place(state.node()));
        match &self.graph.starts {
            Some(starts) if state.heading() == FRESH => starts.add_jumps(state.node(), at, edges),
            _ => {
                scan(grid, grid.rays(), State::new(grid.id(at), state.heading()), edges);
                renumber(edges, &self.graph.numbers);
            }
        }
    }
}

impl Source for Query<'_> {
    const IS_STORED: bool = true;

    #[inline(always)]
    fn node(&self, at: Coord) -> NodeId {
        self.graph.numbers[self.grid.id(at) as usize]
    }

    #[inline(always)]
    fn place(&self, node: NodeId) -> Coord {
        self.graph.places[node as usize].at()
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.bound.at(self.landmarks.row(node))
    }

    #[inline(always)]
    fn is_far(&self, node: NodeId) -> bool {
        let signposts = self.graph.signposts.as_ref();
        signposts.is_some_and(|it| it.is_outside(node, self.districts))
    }

    #[inline(always)]
    fn is_clear(&self, node: NodeId, jump: Jump) -> bool {
        let (grid, place) = (self.grid, &self.graph.places[node as usize]);
        let known = place.sweeps[jump.sweep % 4];
        let is_short = jump.sweep_steps <= known.into();
        (is_short | (known == u8::MAX))
            && jump.ray_steps <= grid.rays().longest_into(self.goal, jump.ray)
            && (is_short || can_sweep(grid, grid.id(place.at()), jump))
    }

    #[inline(always)]
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>) {
        if state.heading() >= FRESH {
            return self.find_unstored(state, edges);
        }
        let span = self.graph.span(state);
        let stored = &self.graph.edges[span.clone()];
        match &self.graph.signposts {
            Some(signposts) => signposts.keep(span, stored, self.districts, edges),
            None => edges.extend_from_slice(stored),
        }
    }
}
