//! Lowers the landmarks' costs beyond new openings, for all the lanes at once.
//!
//! It is for mixed terrain, where a search with weak bounds costs more than a repair. It needs lanes
//! that are sums of whole counts, for rounding errors would grow with each repair.

use super::{build::Index, landmarks::Row};
use crate::grid::{Buckets, Grid, Links, NodeId, STRAIGHT, headings, spread::symmetric_step};

/// The slack, in steps on the cheapest ground, that a lane may have on average before a repair.
const TOLERATED_STEPS: u64 = 1;
/// One query deals with at most this many nodes.
const MOST_AT_ONCE: usize = 1 << 16;

/// Turns counts into a bucket of the queue.
const SHIFT: u32 = 3;

#[derive(Clone, Default)]
pub(super) struct Repair {
    /// The nodes whose neighbours may have costs that are too high, each with its cost from an
    /// opening. Taking the nearest first deals with most of them once for all the lanes.
    pending: Buckets<(NodeId, u32)>,
    is_pending: Vec<bool>,
}

impl Repair {
    pub fn is_due(index: &Index, slack: Row) -> bool {
        let tolerated = TOLERATED_STEPS * STRAIGHT * index.ground.cheapest_cost().weight();
        index.landmarks.is_whole && slack.mean() > index.landmarks.counts(tolerated)
    }

    pub fn is_done(&self) -> bool {
        self.is_pending.is_empty() || self.pending.is_empty()
    }

    /// Puts some nodes of `grid` into the index's ground, each with its row.
    pub fn add(
        &mut self,
        index: &mut Index,
        grid: &Grid,
        openings: impl Iterator<Item = (NodeId, Row)> + Clone,
    ) {
        if self.is_done() {
            self.pending.reset(0);
        }
        self.is_pending.resize(grid.len(), false);
        let so_far = (self.pending.current() << SHIFT) as u32;
        let cell = |(node, _)| (grid.coord(node), grid.cell(grid.coord(node)));
        index.ground.set_many(openings.clone().map(cell));
        let ground = &index.ground;
        for (node, row) in openings {
            index.landmarks.set_row(node, row);
            let beside = |heading| ground.beside(node, heading);
            let walks = headings(ground.around(node) as u8).map(beside);
            let exits = Links::both_ways(ground).exits(ground, node);
            walks.chain(exits).chain([node]).for_each(|node| self.push(node, so_far));
        }
    }

    #[inline(always)]
    fn push(&mut self, node: NodeId, counts: u32) {
        if !std::mem::replace(&mut self.is_pending[node as usize], true) {
            self.pending.push((counts >> SHIFT).into(), (node, counts));
        }
    }

    pub fn advance(&mut self, index: &mut Index) {
        let Index { ground, landmarks, .. } = index;
        for _ in 0..MOST_AT_ONCE {
            let Some((node, counts)) = self.pending.pop(u64::MAX) else {
                return;
            };
            self.is_pending[node as usize] = false;
            let (row, weight) = (landmarks.row(node), ground.floor_weight(node));
            for heading in headings(ground.legal_steps(node)) {
                let next = ground.beside(node, heading);
                let step =
                    landmarks.counts(symmetric_step(heading, weight, ground.floor_weight(next)));
                if landmarks.lower_row(next, row.plus(Row::splat(step))) {
                    self.push(next, counts.saturating_add(step as u32));
                }
            }
            for exit in Links::both_ways(ground).exits(ground, node) {
                if landmarks.lower_row(exit, row) {
                    self.push(exit, counts);
                }
            }
        }
    }
}
