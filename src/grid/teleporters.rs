//! The teleporters, and how a search crosses them.

use std::{
    collections::BTreeSet,
    sync::{Arc, OnceLock},
};

use super::{Coord, Grid, NodeId};

type Pair = (Coord, Coord);

#[derive(Clone, Debug, Default)]
pub(super) struct Teleporters {
    pairs: BTreeSet<Pair>,
    /// The pairs as sorted lists: forwards, backwards and both ways. Made when first asked for.
    lists: OnceLock<[Vec<Pair>; 3]>,
}

impl Teleporters {
    /// Tells whether the teleporter is new.
    pub fn insert(self: &mut Arc<Self>, entrance: Coord, exit: Coord) -> bool {
        let this = Arc::make_mut(self);
        this.lists.take();
        this.pairs.insert((entrance, exit))
    }

    #[inline]
    fn lists(&self) -> &[Vec<Pair>; 3] {
        self.lists.get_or_init(|| {
            let reversed = BTreeSet::from_iter(self.pairs.iter().map(|&(a, b)| (b, a)));
            let both = &self.pairs | &reversed;
            [self.pairs.clone(), reversed, both].map(Vec::from_iter)
        })
    }
}

impl Grid {
    /// Each teleporter's entrance and exit, sorted.
    #[inline]
    pub fn teleporters(&self) -> &[(Coord, Coord)] {
        Links::forward(self).0
    }

    #[inline]
    pub(crate) fn has_teleporters(&self) -> bool {
        !self.teleporters.pairs.is_empty()
    }

    /// Whether a teleporter leads from `entrance` to `exit` now.
    pub fn can_teleport(&self, entrance: Coord, exit: Coord) -> bool {
        self.teleporters.pairs.contains(&(entrance, exit))
            && self.is_usable(entrance)
            && self.is_usable(exit)
    }
}

/// Pairs of near and far end, sorted.
#[derive(Clone, Copy)]
pub(crate) struct Links<'a>(&'a [Pair]);

impl<'a> Links<'a> {
    #[inline]
    pub fn forward(grid: &'a Grid) -> Self {
        Self(&grid.teleporters.lists()[0])
    }

    pub fn backward(grid: &'a Grid) -> Self {
        Self(&grid.teleporters.lists()[1])
    }

    pub fn both_ways(grid: &'a Grid) -> Self {
        Self(&grid.teleporters.lists()[2])
    }

    pub fn pairs(self) -> &'a [Pair] {
        self.0
    }

    /// The pairs whose near end lies in the rectangle from `min` to `max`.
    pub fn within(self, min: Coord, max: Coord) -> impl Iterator<Item = Pair> + use<'a> {
        let pairs = self.0[self.0.partition_point(|pair| pair.0 < min)..].iter().copied();
        pairs
            .take_while(move |pair| pair.0 <= max)
            .filter(move |it| it.0.clamp_to(min, max) == it.0)
    }

    /// Where `node` leads, whether or not that is usable.
    #[inline]
    pub fn far_ends(self, grid: &Grid, node: NodeId) -> impl Iterator<Item = Coord> + use<'a> {
        let mut pairs = &self.0[..0];
        if !self.0.is_empty() && grid.has_teleporter(node) {
            pairs = starting_with(self.0, grid.coord(node));
        }
        pairs.iter().map(|&(_, far)| far)
    }

    /// The usable nodes that a usable `node` leads to.
    #[inline]
    pub fn exits(self, grid: &'a Grid, node: NodeId) -> impl Iterator<Item = NodeId> + 'a {
        let usable = self.far_ends(grid, node).filter(|&far| grid.is_usable(far));
        usable.map(|far| grid.id(far))
    }
}

/// Those of the sorted `pairs` whose first half is `key`.
pub(super) fn starting_with<K: Ord, V>(pairs: &[(K, V)], key: K) -> &[(K, V)] {
    let pairs = &pairs[pairs.partition_point(|pair| pair.0 < key)..];
    &pairs[..pairs.partition_point(|pair| pair.0 == key)]
}
