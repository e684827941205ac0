//! Landmarks on a grid that has been edited since they were placed.
//!
//! A wall that goes up, or ground that gets dearer, leaves every bound true. A node that opens or
//! gets cheaper is an [`Opening`], and may save a route something. Each lane's bound is lowered by
//! all that the openings could save it, which takes constant time for each.

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
};

use super::{
    build::Index,
    landmarks::{Bound, Row},
};
use crate::grid::{Coord, Grid, Links, NodeId, STEPS, Units, headings, spread::symmetric_step};

/// With more, the bounds are too weak to be worth keeping true.
const MOST_OPENINGS: usize = 8192;

/// A usable node that the index has as a wall, or as dearer.
#[derive(Clone, Copy)]
struct Opening {
    row: Row,
    /// The most that a route can save by it, in each lane.
    saving: Row,
}

#[derive(Clone)]
pub(crate) struct Aged {
    index: Arc<Index>,
    openings: BTreeMap<NodeId, Opening>,
    /// The sum of the savings, if it is up to date.
    slack: Option<Row>,
    /// Too much has changed, and there are no bounds until a new index is built.
    is_lost: bool,
}

impl Aged {
    pub(super) fn new(index: Arc<Index>) -> Self {
        Self { index, openings: BTreeMap::new(), slack: Some(Row::splat(0)), is_lost: false }
    }

    /// `None` if `grid` is just what `index` was built on.
    pub(super) fn caught_up(index: &Arc<Index>, grid: &Grid) -> Option<Self> {
        let mut changed = index.differences(grid).peekable();
        changed.peek()?;
        let mut aged = Self::new(index.clone());
        aged.mend(grid, changed);
        Some(aged)
    }

    /// Takes note of what the `changed` nodes now are.
    pub(super) fn mend(&mut self, grid: &Grid, changed: impl Iterator<Item = NodeId>) {
        if self.is_lost {
            return;
        }
        let mut pending = VecDeque::new();
        for node in changed {
            if !self.openings.is_empty() && self.openings.remove(&node).is_some() {
                self.slack = None;
            }
            if weight(grid, node) < weight(&self.index.ground, node) {
                pending.push_back(node);
            }
            if pending.len() + self.openings.len() > MOST_OPENINGS {
                self.is_lost = true;
                return;
            }
        }
        while let Some(node) = pending.pop_front() {
            if !self.openings.contains_key(&node) {
                self.open(grid, node, &mut pending);
            }
            if self.openings.len() > MOST_OPENINGS {
                self.is_lost = true;
                return;
            }
        }
        let savings = self.openings.values().map(|opening| opening.saving);
        self.slack.get_or_insert_with(|| savings.fold(Row::splat(0), Row::plus));
    }

    /// Makes `node` an opening, unless neither it nor any neighbour has a row. Then its neighbours
    /// that have none join `pending`.
    fn open(&mut self, grid: &Grid, node: NodeId, pending: &mut VecDeque<NodeId>) {
        let (ground, at) = (&self.index.ground, grid.coord(node));
        // A wall that has gone up may come down again with no further note, so it counts as open.
        let least_weight = |node| weight(grid, node).min(weight(ground, node));
        let step = |heading, a, b| {
            let cost = symmetric_step(heading, least_weight(a), least_weight(b));
            self.index.landmarks.counts(cost)
        };
        let is_open = |at: Coord| grid.is_usable(at) || ground.is_usable(at);
        let legal = |node| grid.rules.legal_steps((grid.around(node) | ground.around(node)) as u8);
        let beside = |heading| grid.beside(node, heading);
        let walks = headings(legal(node))
            .map(|heading| (beside(heading), step(heading, node, beside(heading))));
        let exits = Links::both_ways(grid).far_ends(grid, node).filter(|&far| is_open(far));
        let mut neighbours = Vec::new();
        let known = pending.len();
        for (next, cost) in walks.chain(exits.map(|far| (grid.id(far), 0))) {
            match self.row(next) {
                Some(row) => neighbours.push((row, Row::splat(cost))),
                None => pending.push_back(next),
            }
        }
        let by_neighbours = neighbours.iter().map(|&(row, cost)| row.plus(cost)).reduce(Row::min);
        // Rounding may hide one count.
        let (zero, one) = (Row::splat(0), Row::splat(1));
        let Some(row) = self.built_row(node).or(by_neighbours.map(|row| row.minus(one).max(zero)))
        else {
            return pending.truncate(known);
        };

        let saved =
            |high: Row, low: Row, cost: Row| high.minus(low).minus(cost).plus(one).max(zero);
        let (mut coming, mut going) = (zero, zero);
        for &(other, cost) in &neighbours {
            coming = coming.max(saved(row, other, cost));
            going = going.max(saved(other, row, cost));
        }
        let mut saving = coming.plus(going);
        // The diagonal steps past this node may have become legal too.
        for side in (0..4).filter(|_| !ground.is_usable(at)) {
            let ends = [side, (side + 1) % 4].map(|side| at + STEPS[side]);
            let heading = 4 + (side + 1) % 4;
            let [a, b] = ends.map(|end| grid.id(end));
            if ends.into_iter().all(is_open)
                && legal(a) >> heading & 1 != 0
                && !ground.can_step(ends[0], ends[1])
                && let Some((one_end, other)) = self.row(a).zip(self.row(b))
            {
                let cost = Row::splat(step(heading, a, b));
                saving = saving.plus(saved(one_end.max(other), one_end.min(other), cost));
            }
        }
        self.openings.insert(node, Opening { row, saving });
        self.slack = self.slack.map(|slack| slack.plus(saving));
    }

    #[inline(always)]
    fn row(&self, node: NodeId) -> Option<Row> {
        self.built_row(node).or_else(|| Some(self.openings.get(&node)?.row))
    }

    #[inline(always)]
    fn built_row(&self, node: NodeId) -> Option<Row> {
        self.index.ground.usable[node as usize].then(|| self.index.row(node))
    }

    /// Lower bounds on the cost to `goal`, if there are any.
    pub fn towards(&self, goal: NodeId) -> Option<AgedBound<'_>> {
        let slack = self.slack.filter(|_| !self.is_lost)?;
        Some(AgedBound { aged: self, bound: self.index.landmarks.around(self.row(goal)?, slack) })
    }
}

/// The cost of entering `node`. A wall is dearer than all ground.
fn weight(grid: &Grid, node: NodeId) -> u64 {
    if grid.usable[node as usize] { grid.floor_weight(node) } else { u64::MAX }
}

pub(crate) struct AgedBound<'a> {
    aged: &'a Aged,
    bound: Bound,
}

impl AgedBound<'_> {
    #[inline(always)]
    pub fn at(&self, node: NodeId) -> Units {
        self.aged.row(node).map_or(0, |row| self.bound.at(row))
    }
}
