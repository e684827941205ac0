//! Single steps, for mixed terrain. Inside a patch of one cost, it tries only the steps that jump
//! point search would.

use super::{
    engine::{Move, Moves, TELEPORT},
    landmarks::{Bound, Landmarks},
};
use crate::{
    grid::{Coord, FRESH, Grid, Heading, NodeId, Units, headings, step_length},
    search::{Heuristic, estimate::Estimate, links::Links},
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
            estimate: Estimate::new(grid, grid.teleporters(), &[goal], Heuristic::Octile, 1.0),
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
    fn expand(&self, node: NodeId, heading: Heading, mut visit: impl FnMut(Move)) {
        let grid = self.grid;
        for heading in headings(grid.turns().after(heading)[grid.around(node)]) {
            let to = node.wrapping_add_signed(grid.offset(heading));
            visit(Move {
                to,
                // All ways into a junction are alike, so a tie need not expand it again.
                heading: if grid.is_junction(to) { FRESH } else { heading },
                cost: step_length(heading) * grid.floor_weight(to),
            });
        }
        for to in self.links.exits(grid, node) {
            visit(Move {
                to,
                heading: FRESH,
                cost: TELEPORT,
            });
        }
    }
}
