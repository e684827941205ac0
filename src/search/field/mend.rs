//! Brings a field up to date after an edit. It forgets the nodes that have lost their way, cheapest
//! first, and then spreads again from the nodes around those and around the edit.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::Field;
use crate::grid::{Coord, Grid, Links, NodeId, Units, headings};

/// A field that is grown by its owner spreads from at most this many nodes while it is mended.
const MOST_AT_ONCE: usize = 1 << 14;

impl Field {
    /// Brings the field up to date with a `grid` whose cells have changed at `changed`, in time that
    /// goes with the costs that this alters. Returns how many nodes that dealt with. After a change
    /// to the rules, the body or the teleporters, make a new field.
    ///
    /// A field made by [`toward`](Self::toward) does only a frame's worth of that work. It may then
    /// cover less than before, until it has [grown](Self::grow) again.
    ///
    /// ```
    /// use tilepath::{grid::{Cell, Coord, Grid}, search::Field};
    ///
    /// let mut grid: Grid = "... ...".parse()?;
    /// let mut flow = Field::to_goals(&grid, &[Coord::new(2, 0)]);
    /// grid.set(Coord::new(1, 0), Cell::Wall);
    /// flow.mend(&grid, &[Coord::new(1, 0)]);
    /// assert_eq!(flow.cost(Coord::new(0, 0)), Some(4.0));
    /// # Ok::<(), tilepath::grid::GridError>(())
    /// ```
    pub fn mend(&mut self, grid: &Grid, changed: &[Coord]) -> usize {
        let covered = self.costs.sure_below();
        // Past this, starting over is quicker.
        let most = (grid.len() / 64).clamp(256, MOST_AT_ONCE);
        let mut work = self.retry(grid, changed, most).unwrap_or_else(|| {
            let sources = Vec::from_iter(self.sources.iter().copied());
            *self = Self {
                is_whole: self.is_whole,
                ..Self::begin(grid, &sources, self.limit, self.travel)
            };
            most
        });
        if self.is_whole {
            return work + self.grow(grid, usize::MAX);
        }
        while work < 4 * MOST_AT_ONCE && self.costs.sure_below() < covered {
            work += self.grow(grid, 64).max(1);
        }
        work
    }

    /// Queues the nodes to spread from again, and counts them. `None` if `most` is too few.
    fn retry(&mut self, grid: &Grid, changed: &[Coord], most: usize) -> Option<usize> {
        let mut near = Vec::new();
        for &at in changed.iter().filter(|&&at| grid.contains(at)) {
            let ((min, max), one) = (grid.affected_by(at, at), Coord::new(1, 1));
            let (min, max) = (grid.clamp(min - one), grid.clamp(max + one));
            let rows = (min.y..=max.y).flat_map(|y| self.size.row(y, min.x, max.x));
            near.extend(rows.map(|node| node as NodeId));
            if near.len() > 16 * most {
                return None;
            }
        }
        let links = Links::both_ways(grid);
        let far_ends = near.iter().flat_map(|&node| links.far_ends(grid, node));
        near.extend(Vec::from_iter(far_ends.map(|far| grid.id(far))));
        near.sort_unstable();
        near.dedup();

        let queued = |costs: &super::Costs, node| Some(Reverse((costs.so_far(node)?, node)));
        let mut doubtful =
            BinaryHeap::from_iter(near.iter().filter_map(|&node| queued(&self.costs, node)));
        let sources = near.iter().map(|&node| grid.coord(node));
        let sources = Vec::from_iter(sources.filter(|at| self.sources.contains(at)));
        let mut lost = 0;
        while let Some(Reverse((cost, node))) = doubtful.pop() {
            if self.costs.so_far(node).is_none() {
                continue;
            }
            if let Some(parent) = self.way_to(grid, node, cost) {
                self.parents[node as usize] = parent + 1;
                continue;
            }
            lost += 1;
            if lost > most {
                return None;
            }
            self.costs.forget(node);
            let walks = headings(grid.around(node) as u8).map(|heading| grid.beside(node, heading));
            for next in walks.chain(links.exits(grid, node)) {
                if let Some(entry) = queued(&self.costs, next) {
                    near.push(next);
                    doubtful.extend((self.parent(next) == node).then_some(entry));
                }
            }
        }
        near.sort_unstable();
        near.dedup();
        self.costs.retry(grid, near.iter().copied());
        self.spread(grid, &sources, 0);
        Some(near.len() + lost)
    }

    /// A parent by which `node` still has just this `cost`, its own if that will do.
    fn way_to(&self, grid: &Grid, node: NodeId, cost: Units) -> Option<NodeId> {
        let (at, parent) = (grid.coord(node), self.parent(node));
        if !grid.is_usable(at) {
            return None;
        }
        let by_teleporter = || self.travel.links(grid).exits(grid, parent).any(|exit| exit == node);
        if parent == node || self.costs.so_far(parent) == Some(cost) && by_teleporter() {
            return Some(parent);
        }
        let ways = headings(grid.legal_steps(node)).filter_map(|heading| {
            let other = grid.beside(node, heading);
            let step =
                (self.travel).step_cost(heading, grid.floor_weight(other), grid.floor_weight(node));
            (self.costs.so_far(other)?.checked_add(step) == Some(cost)).then_some(other)
        });
        ways.min_by_key(|&other| other != parent)
    }
}
