//! What a search asks about a node's neighbours, worked out once and mended after each edit.

use std::sync::Arc;

use super::{Coord, FRESH, Grid, Heading, NodeId, Rays, STEPS};

/// A usable neighbour has another cost.
const TERRAIN_EDGE: u8 = 1;
/// A teleporter starts or ends here.
pub(super) const TELEPORTER: u8 = 2;

impl Grid {
    /// The mask of usable neighbours. Bits follow `STEPS`.
    #[inline]
    pub(crate) fn around(&self, node: NodeId) -> usize {
        self.around[node as usize].into()
    }

    /// What a dense array holds for the neighbours of `node`, in the order of `STEPS`. At the left
    /// and right edges some are nodes of another row; near the top and bottom there may be none.
    #[inline(always)]
    pub(crate) fn neighbours_in<'a, T>(&self, array: &'a [T], node: NodeId) -> Option<[&'a T; 8]> {
        let row = |rows: i32| {
            let first = node.wrapping_add_signed(rows * self.width() - 1);
            array.get(first as usize..)?.first_chunk()
        };
        let [
            [north_west, north, north_east],
            [west, _, east],
            [south_west, south, south_east],
        ] = [row(-1)?, row(0)?, row(1)?];
        Some([
            east, south, west, north, south_east, south_west, north_west, north_east,
        ])
    }

    /// The weights of the usable ones among those neighbours.
    #[inline(always)]
    pub(crate) fn neighbour_weights(&self, node: NodeId) -> Option<[u64; 8]> {
        Some(
            self.neighbours_in(&self.cells, node)?
                .map(|cell| cell.weight()),
        )
    }

    /// Whether terrain or a teleporter makes every step from `node` worth trying.
    #[inline]
    pub(crate) fn is_junction(&self, node: NodeId) -> bool {
        self.junctions[node as usize] != 0
    }

    /// The heading that a route has at `node` after a step along `heading`.
    #[inline]
    pub(crate) fn heading_at(&self, node: NodeId, heading: Heading) -> Heading {
        if self.is_junction(node) {
            FRESH
        } else {
            heading
        }
    }

    #[inline]
    pub(crate) fn has_teleporter(&self, node: NodeId) -> bool {
        self.junctions[node as usize] & TELEPORTER != 0
    }

    #[inline]
    pub(crate) fn rays(&self) -> &Rays {
        self.rays.get_or_init(|| Arc::new(Rays::new(self)))
    }

    /// Looks at the neighbours of the nodes from `min` to `max` again.
    pub(super) fn update_surroundings(&mut self, min: Coord, max: Coord) {
        let (min, max) = (self.clamp(min), self.clamp(max));
        let (width, height, mixed) = (self.width(), self.height(), self.uniform_cost().is_none());
        let size = self.size;
        let span = |y, left, right| size.row(y, left, right);
        let around = Arc::make_mut(&mut self.around);
        let junctions = Arc::make_mut(&mut self.junctions);
        for y in min.y..=max.y {
            around[span(y, min.x, max.x)].fill(0);
            for junction in &mut junctions[span(y, min.x, max.x)] {
                *junction &= TELEPORTER;
            }
            // A row and a step at a time, which the compiler turns into vector code.
            for (bit, step) in STEPS.into_iter().enumerate() {
                if !(0..height).contains(&(y + step.y)) {
                    continue;
                }
                let (left, right) = (min.x.max(-step.x), max.x.min(width - 1 - step.x));
                let here = span(y, left, right);
                let there = span(y + step.y, left + step.x, right + step.x);
                let usable = &self.usable[there.clone()];
                for (mask, &usable) in around[here.clone()].iter_mut().zip(usable) {
                    *mask |= u8::from(usable) << bit;
                }
                if mixed {
                    let costs = self.cells[here.clone()].iter().zip(&self.cells[there]);
                    let nodes = junctions[here].iter_mut().zip(usable).zip(costs);
                    for ((junction, &usable), (own, other)) in nodes {
                        *junction |=
                            u8::from(usable & (own.weight() != other.weight())) * TERRAIN_EDGE;
                    }
                }
            }
        }
        if let Some(mut shared) = self.rays.take() {
            let rays = Arc::make_mut(&mut shared);
            for y in min.y..=max.y {
                (min.x..=max.x).for_each(|x| rays.update(self, Coord::new(x, y)));
            }
            self.rays = shared.into();
        }
    }
}
