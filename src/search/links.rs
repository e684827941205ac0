//! The teleporters, as a search crosses them.

use std::borrow::Cow;

use crate::grid::{Coord, Grid, NodeId};

/// Pairs of near and far end, sorted.
pub(crate) struct Links<'a>(Cow<'a, [(Coord, Coord)]>);

impl<'a> Links<'a> {
    pub fn forward(grid: &'a Grid) -> Self {
        Self(grid.teleporters().into())
    }

    pub fn backward(grid: &Grid) -> Self {
        Self::sorted(grid.teleporters().iter().map(|&(a, b)| (b, a)))
    }

    pub fn both_ways(grid: &Grid) -> Self {
        Self::sorted(
            grid.teleporters()
                .iter()
                .flat_map(|&(a, b)| [(a, b), (b, a)]),
        )
    }

    fn sorted(pairs: impl Iterator<Item = (Coord, Coord)>) -> Self {
        let mut pairs = Vec::from_iter(pairs);
        pairs.sort_unstable();
        Self(pairs.into())
    }

    pub fn pairs(&self) -> &[(Coord, Coord)] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The usable nodes that a usable `node` leads to.
    #[inline]
    pub fn exits(&self, grid: &Grid, node: NodeId) -> impl Iterator<Item = NodeId> {
        let mut pairs = &self.0[..0];
        if !self.is_empty() && grid.has_teleporter(node) {
            let at = grid.coord(node);
            pairs = &self.0[self.0.partition_point(|&(near, _)| near < at)..];
            pairs = &pairs[..pairs.partition_point(|&(near, _)| near == at)];
        }
        let usable = pairs.iter().filter(|(_, far)| grid.is_usable(*far));
        usable.map(|&(_, far)| grid.id(far))
    }
}
