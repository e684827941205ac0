//! An exact priority queue that sorts only the few nodes that are about to be taken.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::buckets::Buckets;
use crate::grid::{Grid, NodeId, STRAIGHT, Units};

/// Priority, then estimate, then node. Ties go to the smaller estimate, which keeps A* from
/// filling open ground.
type Key = (u64, u64);

#[derive(Clone, Debug, Default)]
pub(super) struct OpenList {
    /// The nodes of the current bucket and of earlier ones.
    near: BinaryHeap<Reverse<u128>>,
    later: Buckets<Key>,
    shift: u32,
}

impl OpenList {
    pub fn reset(&mut self, grid: &Grid) {
        self.near.clear();
        self.later.reset(0);
        self.shift = (STRAIGHT * grid.cheapest_cost().weight() / 16).ilog2();
    }

    #[inline(always)]
    pub fn push(&mut self, node: NodeId, priority: Units, estimate: Units) {
        let tie = (estimate >> self.shift).min(u32::MAX.into());
        let (key, bucket) = (
            (priority, tie << 32 | u64::from(node)),
            priority >> self.shift,
        );
        if bucket <= self.later.current() {
            self.push_near(key);
        } else {
            self.later.push(bucket, key);
        }
    }

    #[inline(always)]
    fn push_near(&mut self, (high, low): Key) {
        self.near
            .push(Reverse(u128::from(high) << 64 | u128::from(low)));
    }

    /// The best node that `is_open`. Others are left over from a dearer way to them, and are dropped.
    #[inline(always)]
    pub fn pop(&mut self, is_open: impl Fn(NodeId) -> bool) -> Option<NodeId> {
        loop {
            while let Some(Reverse(key)) = self.near.pop() {
                if is_open(key as NodeId) {
                    return Some(key as NodeId);
                }
            }
            loop {
                let Some(key) = self.later.pop(u64::MAX) else {
                    self.later.reset(0);
                    return None;
                };
                if is_open(key.1 as NodeId) {
                    self.push_near(key);
                }
                if !self.later.has_current() {
                    break;
                }
            }
        }
    }
}
