//! What a spread has found, and what it has still to do.

use crate::grid::{Buckets, Grid, NodeId, STRAIGHT, Units};

/// A node to carry on from, what is left of the budget there, and the steps to try.
pub(super) type Pending = (NodeId, Units, u8);

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    pub(super) budget: Units,
    /// What is left of the budget at each node. Untouched zeroed memory means not reached.
    pub(super) left: Vec<Units>,
    pub(super) queue: Buckets<Pending>,
    /// Turns a cost into a bucket of the queue.
    shift: u32,
    /// Only a node with more than this left is sure to have its final cost.
    unsure: Units,
}

impl Costs {
    pub fn new(grid: &Grid, limit: Units) -> Self {
        Self {
            budget: limit.saturating_add(1),
            left: vec![0; grid.len()],
            queue: Buckets::default(),
            shift: (STRAIGHT * grid.cheapest_cost().weight()).ilog2(),
            unsure: 0,
        }
    }

    /// The final cost of `node`, if that is known.
    #[inline]
    pub fn get(&self, node: NodeId) -> Option<Units> {
        let left = self.left[node as usize];
        (left > self.unsure).then_some(self.budget - left)
    }

    /// The cost of the best way to `node` so far.
    #[inline]
    pub fn so_far(&self, node: NodeId) -> Option<Units> {
        let left = self.left[node as usize];
        (left > 0).then_some(self.budget - left)
    }

    /// Every cost below this is final.
    pub fn sure_below(&self) -> Units {
        self.budget - self.unsure
    }

    pub fn forget(&mut self, node: NodeId) {
        self.left[node as usize] = 0;
    }

    /// After an edit, queues every step from each of `nodes` that has been reached.
    pub fn retry(&mut self, grid: &Grid, nodes: impl Iterator<Item = NodeId>) {
        // The queue starts over, for these may come before all that is in it.
        let mut all = Vec::from_iter(std::iter::from_fn(|| self.queue.pop(u64::MAX)));
        all.extend(nodes.map(|node| (node, self.left[node as usize], u8::MAX)));
        all.retain(|&(node, left, _)| left > 0 && left == self.left[node as usize]);
        self.queue.reset(0);
        for (node, left, steps) in all {
            self.wait((node, left, steps & grid.legal_steps(node)));
        }
    }

    #[inline(always)]
    pub(super) fn wait(&mut self, pending: Pending) {
        let bucket = (self.budget - pending.1) >> self.shift;
        self.queue.push(bucket, pending);
    }

    /// Takes note of how far the queue has come.
    pub(super) fn pause(&mut self) {
        self.unsure = match self.queue.is_empty() {
            true => 0,
            false => self.budget - (self.queue.current() << self.shift),
        };
    }
}
