//! What a search knows about each node, in a dense array that is reused without clearing.

use crate::grid::{Coord, Grid, NodeId, Units};

/// Cost, parent and stamp. A plain tuple, so that a fresh array is untouched zeroed memory.
type Visit = (Units, NodeId, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Tree {
    visits: Vec<Visit>,
    /// The stamp of an open node. One more is closed, and anything less is from an earlier search.
    open: u32,
}

impl Tree {
    pub fn reset(&mut self, nodes: usize) {
        if self.visits.len() < nodes || self.open > u32::MAX - 4 {
            *self = Self {
                visits: vec![(0, 0, 0); nodes],
                open: 0,
            };
        }
        self.open += 2;
    }

    pub fn is_reached(&self, node: NodeId) -> bool {
        self.visits[node as usize].2 >= self.open
    }

    pub fn is_closed(&self, node: NodeId) -> bool {
        self.visits[node as usize].2 > self.open
    }

    /// Whether `cost` is the best yet for a node that is not closed.
    pub fn is_better(&self, node: NodeId, cost: Units) -> bool {
        let (best, _, stamp) = self.visits[node as usize];
        stamp < self.open || stamp == self.open && cost < best
    }

    pub fn cost(&self, node: NodeId) -> Units {
        self.visits[node as usize].0
    }

    /// A root is its own parent.
    pub fn parent(&self, node: NodeId) -> NodeId {
        self.visits[node as usize].1
    }

    pub fn open(&mut self, node: NodeId, parent: NodeId, cost: Units) {
        self.visits[node as usize] = (cost, parent, self.open);
    }

    pub fn close(&mut self, node: NodeId) {
        self.visits[node as usize].2 = self.open + 1;
    }

    /// The nodes from `end` back to its root.
    pub fn ancestry(&self, grid: &Grid, end: NodeId) -> Vec<Coord> {
        let up = |&node: &NodeId| Some(self.parent(node)).filter(|&parent| parent != node);
        std::iter::successors(Some(end), up)
            .map(|node| grid.coord(node))
            .collect()
    }
}
