//! Single steps, for mixed terrain. Inside a patch of one cost, it tries only the steps that jump
//! point search would.

use super::{
    edge::{Edge, State},
    engine::Moves,
    landmarks::{Bound, Landmarks},
};
use crate::{
    grid::{Coord, FRESH, Grid, NodeId, Units, headings, step_length},
    search::{estimate::Estimate, links::Links},
};

pub(super) struct Steps<'a> {
    grid: &'a Grid,
    links: Links<'a>,
    goal: NodeId,
    estimate: Estimate,
    bound: Option<Bound<'a>>,
}

impl<'a> Steps<'a> {
    pub fn new(grid: &'a Grid, landmarks: Option<&'a Landmarks>, goal: Coord) -> Self {
        Self {
            grid,
            links: Links::forward(grid),
            goal: grid.id(goal),
            estimate: Estimate::towards(grid, goal),
            bound: landmarks.map(|landmarks| landmarks.towards(grid.id(goal))),
        }
    }
}

impl Moves for Steps<'_> {
    const CROWDED: bool = true;

    fn node(&self, at: Coord) -> NodeId {
        self.grid.id(at)
    }

    fn place(&self, node: NodeId) -> Coord {
        self.grid.coord(node)
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        let bound = self.bound.as_ref().map_or(0, |bound| bound.one_way(node));
        bound.max(self.estimate.at(self.place(node)))
    }

    fn finish(&self, node: NodeId) -> Option<Units> {
        (node == self.goal).then_some(0)
    }

    #[inline(always)]
    fn weight(&self, node: NodeId) -> u64 {
        self.grid.floor_weight(node)
    }

    #[inline(always)]
    fn edges<'a>(&'a self, state: State, spare: &'a mut Vec<Edge>) -> &'a [Edge] {
        let (grid, node) = (self.grid, state.node());
        for step in headings(grid.turns().after(state.heading())[grid.around(node)]) {
            let to = node.wrapping_add_signed(grid.offset(step));
            let heading = if grid.is_junction(to) { FRESH } else { step };
            spare.push(Edge::new(to, heading, step_length(step) as u32));
        }
        for exit in self.links.exits(grid, node) {
            spare.push(Edge::new(exit, FRESH, 0));
        }
        spare
    }
}
