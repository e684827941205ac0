//! What a search asks about a node's neighbours, worked out once and mended after each edit.

use std::sync::Arc;

use super::{Cell, Coord, FRESH, Grid, Heading, NodeId, PackedCell, Rays, STEPS, headings};

/// A usable neighbour has another cost.
const TERRAIN_EDGE: u8 = 1;
/// A teleporter starts or ends here.
pub(super) const TELEPORTER: u8 = 2;

/// The mask of usable neighbours for each 3×3 block, whose bits go down each column in turn.
const AROUND: [u8; 512] = {
    let (mut masks, mut entry) = ([0; 512], 0);
    while entry < 512 * 8 {
        let (block, heading) = (entry / 8, entry % 8);
        let bit = 4 + 3 * STEPS[heading].x + STEPS[heading].y;
        masks[block] |= ((block >> bit & 1) as u8) << heading;
        entry += 1;
    }
    masks
};

/// Copies as many of the first `length` items as fit. A whole run takes a single move.
#[inline(always)]
fn copy_run<T: Copy, const N: usize>(from: &[T], length: usize, to: &mut [T; N]) {
    match from[..length].first_chunk() {
        Some(run) => *to = *run,
        None => to.iter_mut().zip(&from[..length]).for_each(|(to, from)| *to = *from),
    }
}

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
        let [[north_west, north, north_east], [west, _, east], [south_west, south, south_east]] =
            [row(-1)?, row(0)?, row(1)?];
        Some([east, south, west, north, south_east, south_west, north_west, north_east])
    }

    /// The weights of the usable ones among those neighbours.
    #[inline(always)]
    pub(crate) fn neighbour_weights(&self, node: NodeId) -> Option<[u64; 8]> {
        Some(self.neighbours_in(&self.cells, node)?.map(|cell| cell.weight()))
    }

    /// Reads the `weights` of a square of nodes, and returns their legal steps. A node that is not
    /// usable has none, and its weight means nothing.
    #[inline(always)]
    pub(crate) fn read_square<const N: usize>(
        &self,
        corner: Coord,
        weights: &mut [[u32; N]; N],
    ) -> [[u8; N]; N] {
        let (mut around, mut usable) = ([[0; N]; N], [[false; N]; N]);
        let columns = (self.width() - corner.x) as usize;
        for (row, y) in (corner.y..self.height()).take(N).enumerate() {
            let first = self.id(Coord::new(corner.x, y)) as usize;
            let mut cells = [PackedCell::new(Cell::Wall); N];
            copy_run(&self.cells[first..], columns, &mut cells);
            copy_run(&self.around[first..], columns, &mut around[row]);
            copy_run(&self.usable[first..], columns, &mut usable[row]);
            for (weight, cell) in weights[row].iter_mut().zip(cells) {
                *weight = cell.weight() as u32;
            }
        }
        let rules = self.rules;
        for (steps, &usable) in around.as_flattened_mut().iter_mut().zip(usable.as_flattened()) {
            *steps = rules.legal_steps(*steps) * u8::from(usable);
        }
        around
    }

    pub(crate) fn terrain_edges(&self) -> usize {
        self.terrain_edges
    }

    /// Whether terrain or a teleporter makes every step from `node` worth trying.
    #[inline]
    pub(crate) fn is_junction(&self, node: NodeId) -> bool {
        self.junctions[node as usize] != 0
    }

    /// The heading that a route has at `node` after a step along `heading`.
    #[inline]
    pub(crate) fn heading_at(&self, node: NodeId, heading: Heading) -> Heading {
        if self.is_junction(node) { FRESH } else { heading }
    }

    #[inline]
    pub(crate) fn has_teleporter(&self, node: NodeId) -> bool {
        self.junctions[node as usize] & TELEPORTER != 0
    }

    #[inline]
    pub(crate) fn rays(&self) -> &Rays {
        self.rays.get_or_init(|| {
            let mut rays = Rays::blank(self);
            self.bands().for_each(|(min, max)| rays.update(self, min, max));
            Arc::new(rays)
        })
    }

    /// Looks at the neighbours of the nodes from `min` to `max` again.
    pub(super) fn update_surroundings(&mut self, min: Coord, max: Coord) {
        let (min, max) = (self.clamp(min), self.clamp(max));
        let (size, is_mixed) = (self.size, self.uniform_cost().is_none());
        let around = Arc::make_mut(&mut self.around);
        let junctions = Arc::make_mut(&mut self.junctions);
        for y in min.y..=max.y {
            let rows = [y - 1, y, y + 1].map(|y| match (0..size.height).contains(&y) {
                true => &self.usable[size.row(y, 0, size.width - 1)],
                false => &[],
            });
            // Three bits, for the rows from the top down.
            let column = |x: i32| {
                let [top, middle, bottom] = rows.map(|row| row.get(x as usize) == Some(&true));
                usize::from(top) | usize::from(middle) << 1 | usize::from(bottom) << 2
            };
            let mut block = column(min.x - 1) << 3 | column(min.x) << 6;
            for (x, node) in (min.x..).zip(size.row(y, min.x, max.x)) {
                block = block >> 3 | column(x + 1) << 6;
                around[node] = AROUND[block];
                self.terrain_edges -= usize::from(junctions[node] & TERRAIN_EDGE != 0);
                junctions[node] &= TELEPORTER;
                if is_mixed && self.usable[node] {
                    let weight = |node: usize| self.cells[node].weight();
                    let beside =
                        |heading: Heading| node.wrapping_add_signed(self.offsets[heading] as isize);
                    let differs = |heading| weight(beside(heading)) != weight(node);
                    let is_edge = headings(around[node]).any(differs);
                    junctions[node] |= u8::from(is_edge) * TERRAIN_EDGE;
                    self.terrain_edges += usize::from(is_edge);
                }
            }
        }
        if let Some(mut shared) = self.rays.take() {
            Arc::make_mut(&mut shared).update(self, min, max);
            self.rays = shared.into();
        }
    }
}
