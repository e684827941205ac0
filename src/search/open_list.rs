//! An exact priority queue that sorts only the few nodes that are about to be taken.

use std::{cmp::Reverse, collections::BinaryHeap};

use crate::grid::{Buckets, Grid, NodeId, STRAIGHT, Units};

type Entry = (Units, NodeId);

/// Of nodes with one priority the newest tends to go first, which keeps A* from filling open ground.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenList {
    /// The current bucket, best last.
    sorted: Vec<Entry>,
    /// Latecomers to the current bucket, or to an earlier one, that do not fit on top of `sorted`.
    misfits: BinaryHeap<Reverse<Entry>>,
    later: Buckets<Entry>,
    shift: u32,
}

impl OpenList {
    pub fn reset(&mut self, grid: &Grid) {
        self.sorted.clear();
        self.misfits.clear();
        self.later.reset(0);
        self.shift = (STRAIGHT * grid.cheapest_cost().weight() / 32).ilog2();
    }

    #[inline(always)]
    pub fn push(&mut self, node: NodeId, priority: Units) {
        let bucket = priority >> self.shift;
        if bucket > self.later.current() {
            self.later.push(bucket, (priority, node));
        } else if self.sorted.last().is_none_or(|best| priority <= best.0) {
            self.sorted.push((priority, node));
        } else {
            self.misfits.push(Reverse((priority, node)));
        }
    }

    /// The best node that `is_open`. Others are left over from a dearer way to them, and are dropped.
    #[inline(always)]
    pub fn pop(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        loop {
            let (_, node) = if let Some(Reverse(misfit)) = self.misfits.peek()
                && self.sorted.last().is_none_or(|best| misfit.0 < best.0)
            {
                self.misfits.pop()?.0
            } else if let Some(best) = self.sorted.pop() {
                best
            } else {
                self.take_bucket(&is_open)?;
                continue;
            };
            if is_open(node) {
                return Some(node);
            }
        }
    }

    #[inline]
    fn take_bucket(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<()> {
        loop {
            let Some(entry) = self.later.pop(u64::MAX) else {
                self.later.reset(0);
                return None;
            };
            // No branch: which entries are left over cannot be predicted.
            let kept = self.sorted.len() + usize::from(is_open(entry.1));
            self.sorted.push(entry);
            self.sorted.truncate(kept);
            if !self.later.has_current() {
                self.sorted.reverse();
                self.sorted.sort_by_key(|entry| Reverse(entry.0));
                return Some(());
            }
        }
    }
}
