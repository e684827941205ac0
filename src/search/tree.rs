//! What a search knows about each node, in a dense array that is reused without clearing.

use crate::grid::{Coord, Cost, Grid, HEADINGS, Heading, NodeId, Units, step_length};

/// Cost, parent and stamp. A plain tuple, so that a fresh array is untouched zeroed memory.
type Visit = (Units, NodeId, u32);

const STAMPS_PER_SEARCH: u32 = 1 << HEADINGS;

/// How a way to a node compares with those before it.
pub(crate) enum Arrival {
    Best,
    Tie { new_heading: bool },
    Worse,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tree {
    visits: Vec<Visit>,
    /// The stamp of an open node. Anything less is from an earlier search. A closed node has a low
    /// bit too: in a search by headings, one for each heading that it was expanded with.
    open: u32,
}

impl Tree {
    pub fn reset(&mut self, nodes: usize) {
        if self.visits.len() < nodes || self.open > u32::MAX - 2 * STAMPS_PER_SEARCH {
            *self = Self { visits: vec![(0, 0, 0); nodes], open: 0 };
        }
        self.open += STAMPS_PER_SEARCH;
    }

    pub fn is_reached(&self, node: NodeId) -> bool {
        self.visits[node as usize].2 >= self.open
    }

    pub fn is_closed(&self, node: NodeId) -> bool {
        self.visits[node as usize].2 > self.open
    }

    /// Whether `cost` is the best yet for a node that is not closed.
    #[inline(always)]
    pub fn is_better(&self, node: NodeId, cost: Units) -> bool {
        self.beats(self.visits[node as usize], cost)
    }

    #[inline(always)]
    fn beats(&self, (best, _, stamp): Visit, cost: Units) -> bool {
        // An older stamp, or this one and a lower cost, in a single comparison.
        let wide = |high: u32, low: Units| u128::from(high) << 64 | u128::from(low);
        wide(stamp, cost) < wide(self.open, best)
    }

    /// A mask with at least the neighbours of a closed `node` that a step from it would improve.
    #[inline(always)]
    pub fn improving_steps(&self, grid: &Grid, node: NodeId) -> u8 {
        self.test_steps(grid, node, |visit, cost| self.beats(visit, cost))
    }

    /// The same for a search by headings, where a tie counts and a node can close again.
    #[inline(always)]
    pub fn unbeaten_steps(&self, grid: &Grid, node: NodeId) -> u8 {
        self.test_steps(grid, node, |(best, _, stamp), cost| (stamp < self.open) | (cost <= best))
    }

    /// Tests all eight steps with no branch, for the outcomes cannot be predicted.
    #[inline(always)]
    fn test_steps(&self, grid: &Grid, node: NodeId, test: impl Fn(Visit, Units) -> bool) -> u8 {
        let Some(visits) = grid.neighbours_in(&self.visits, node) else {
            return u8::MAX;
        };
        let cost = self.cost(node);
        let bit = |heading: Heading, weight: u64| {
            // A wall's weight means nothing, and neither does its bit.
            let cost = cost.wrapping_add(step_length(heading) * weight);
            u8::from(test(*visits[heading], cost))
        };
        let headings = (0..8).rev();
        match grid.uniform_cost().map(Cost::weight) {
            Some(weight) => headings.fold(0, |mask, heading| 2 * mask + bit(heading, weight)),
            None => {
                let weights = grid.neighbour_weights(node).unwrap_or_default();
                headings.fold(0, |mask, heading| 2 * mask + bit(heading, weights[heading]))
            }
        }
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

    /// Closes `node` for one heading, unless a cheaper way to it is known.
    #[inline(always)]
    pub fn arrive(
        &mut self,
        node: NodeId,
        parent: NodeId,
        cost: Units,
        heading: Heading,
    ) -> Arrival {
        let (visit, bit) = (&mut self.visits[node as usize], 1 << heading);
        if visit.2 < self.open || (cost, visit.2) <= (visit.0, self.open) {
            *visit = (cost, parent, self.open | bit);
            Arrival::Best
        } else if cost == visit.0 {
            let new_heading = visit.2 & bit == 0;
            visit.2 |= bit;
            Arrival::Tie { new_heading }
        } else {
            Arrival::Worse
        }
    }

    /// Notes that a way to `node` will arrive at `cost`, and tells whether none is cheaper.
    #[inline(always)]
    pub fn announce(&mut self, node: NodeId, cost: Units) -> bool {
        let visit = self.visits[node as usize];
        if (visit.2 < self.open) | (cost < visit.0) {
            self.open(node, visit.1, cost);
            return true;
        }
        cost == visit.0
    }

    pub fn set_parent(&mut self, node: NodeId, parent: NodeId) {
        self.visits[node as usize].1 = parent;
    }

    /// The nodes from `end` back to its root.
    #[inline]
    pub fn ancestors(&self, end: NodeId) -> impl Iterator<Item = NodeId> {
        let up = |&node: &NodeId| Some(self.parent(node)).filter(|&parent| parent != node);
        std::iter::successors(Some(end), up)
    }

    /// The places from `end` back to its root.
    pub fn ancestry(&self, grid: &Grid, end: NodeId) -> Vec<Coord> {
        self.ancestors(end).map(|node| grid.coord(node)).collect()
    }
}
