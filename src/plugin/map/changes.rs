//! What has changed on a grid since agents last looked.

use std::collections::BTreeMap;

use bevy::platform::collections::{HashMap, HashSet};

use crate::grid::{Cell, Coord};

/// Changes within one square of this side make one patch.
const PATCH_SIDE: i32 = 16;

/// A rectangle in which nodes have changed.
#[derive(Debug, Clone, Copy)]
pub struct Patch {
    pub min: Coord,
    pub max: Coord,
    /// Whether a node has closed or become dearer.
    pub is_worse: bool,
    /// Whether a node has opened or become cheaper.
    pub is_better: bool,
    /// Routes found from this revision on were found while such a node was still bad. A unit that
    /// steps off a node does not count: that happens too often to be worth new routes.
    pub bad_since: u64,
}

impl Patch {
    pub fn join(self, other: Self) -> Self {
        Self {
            min: Coord::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Coord::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
            is_worse: self.is_worse || other.is_worse,
            is_better: self.is_better || other.is_better,
            bad_since: self.bad_since.min(other.bad_since),
        }
    }

    /// How many steps at the least lie between it and `node`.
    pub fn gap(&self, node: Coord) -> u64 {
        let (columns, rows) = node.span(node.clamp_to(self.min, self.max));
        columns.max(rows)
    }
}

#[derive(Debug, Clone, Default)]
pub struct Changes {
    patches: BTreeMap<(i32, i32), Patch>,
    /// The nodes that can still be entered, but at a higher cost.
    dearer: HashSet<Coord>,
    /// The revision at which each node got worse. This alone outlasts a look.
    bad_since: HashMap<Coord, u64>,
}

impl Changes {
    pub fn note(&mut self, node: Coord, [old, new]: [Cell; 2], revision: u64, by_unit: bool) {
        let rank = |cell: Cell| (!cell.is_walkable(), cell.cost());
        let is_worse = rank(new) > rank(old);
        let bad_since = if is_worse {
            self.bad_since.entry(node).or_insert(revision);
            self.dearer.extend(new.is_walkable().then_some(node));
            u64::MAX
        } else {
            let since = self.bad_since.remove(&node).unwrap_or(0);
            if by_unit { u64::MAX } else { since }
        };
        let patch = Patch { min: node, max: node, is_worse, is_better: !is_worse, bad_since };
        let square = self.patches.entry((node.y / PATCH_SIDE, node.x / PATCH_SIDE));
        square.and_modify(|it| *it = it.join(patch)).or_insert(patch);
    }

    pub fn patches(&self) -> impl ExactSizeIterator<Item = Patch> + Clone {
        self.patches.values().copied()
    }

    pub fn is_dearer(&self, node: Coord) -> bool {
        self.dearer.contains(&node)
    }

    pub fn is_empty(&self) -> bool {
        self.patches.is_empty()
    }

    pub fn clear(&mut self) {
        self.patches.clear();
        self.dearer.clear();
    }
}
