//! The grid cut into squares, each with its own connected pieces, so that an edit relabels one square.

use std::collections::BTreeSet;

use crate::grid::{Coord, Grid, STEPS};

const SIDE: i32 = 32;
/// A checkerboard has the most pieces.
pub(super) const MOST_PIECES: u32 = (SIDE * SIDE / 2) as u32;

/// A tile's number, and the number of a piece within it.
pub(super) type Piece = (u32, u16);

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tile {
    /// How many pieces touch the tile's edge. They are numbered first.
    pub outer_pieces: u16,
    /// Pieces of this tile, each with a piece of another tile that it touches.
    pub links: Vec<(u16, Piece)>,
}

#[derive(Clone, Debug)]
pub(super) struct Tiles {
    pub tiles: Vec<Tile>,
    columns: i32,
    /// Each usable node's piece.
    pieces: Vec<u16>,
}

/// The top-left node of each tile that has any of the nodes from `min` to `max`.
pub(super) fn origins(min: Coord, max: Coord) -> impl Iterator<Item = Coord> {
    (min.y / SIDE..=max.y / SIDE).flat_map(move |y| {
        (min.x / SIDE..=max.x / SIDE).map(move |x| Coord::new(x * SIDE, y * SIDE))
    })
}

impl Tiles {
    pub fn new(grid: &Grid) -> Self {
        let last = Coord::new(grid.width() - 1, grid.height() - 1);
        let columns = last.x / SIDE + 1;
        let mut tiles = Self {
            tiles: vec![Tile::default(); (columns * (last.y / SIDE + 1)) as usize],
            columns,
            pieces: vec![0; grid.len()],
        };
        tiles.update(grid, &origins(Coord::default(), last).collect());
        tiles
    }

    #[inline]
    pub fn piece(&self, grid: &Grid, at: Coord) -> Piece {
        (self.number(at), self.pieces[grid.id(at) as usize])
    }

    #[inline]
    fn number(&self, at: Coord) -> u32 {
        at.y as u32 / SIDE as u32 * self.columns as u32 + at.x as u32 / SIDE as u32
    }

    /// Reads the tiles at `origins` again. Tells whether any tile now joins others differently.
    pub fn update(&mut self, grid: &Grid, origins: &BTreeSet<Coord>) -> bool {
        let mut changed = false;
        let mut pending = Vec::new();
        for &origin in origins {
            let (count, number) = (self.label(grid, origin, &mut pending), self.number(origin));
            let tile = &mut self.tiles[number as usize];
            changed |= std::mem::replace(&mut tile.outer_pieces, count) != count;
        }
        // A tile has the links to its right and below, and slanting ones reach a tile further.
        let holders = [(0, 0), (-1, 0), (0, -1), (-1, -1), (1, -1), (-1, 1)];
        let holders = &holders[..if grid.rules.joins_corners() { 6 } else { 3 }];
        let beside = |&origin: &Coord| {
            holders.iter().map(move |&(x, y)| origin.moved(Coord::new(x, y), SIDE))
        };
        let mut linked =
            Vec::from_iter(origins.iter().flat_map(beside).filter(|&at| grid.contains(at)));
        linked.sort_unstable();
        linked.dedup();
        for origin in linked {
            let (links, number) = (self.links(grid, origin), self.number(origin));
            let tile = &mut self.tiles[number as usize];
            changed |= tile.links != links;
            tile.links = links;
        }
        changed
    }

    /// Numbers the pieces of one tile, a run of nodes at a time, and counts those at its edge.
    fn label(&mut self, grid: &Grid, origin: Coord, pending: &mut Vec<(usize, u64)>) -> u16 {
        let width = SIDE.min(grid.width() - origin.x) as usize;
        let height = SIDE.min(grid.height() - origin.y) as usize;
        let row_start = |y: usize| grid.id(origin) as usize + y * grid.width() as usize;
        let mut unlabelled = [0u64; SIDE as usize];
        for (y, row) in unlabelled[..height].iter_mut().enumerate() {
            let usable = grid.usable[row_start(y)..][..width].iter().rev();
            *row = usable.fold(0, |row, &usable| row << 1 | u64::from(usable));
        }
        let spill = u32::from(grid.rules.joins_corners());
        let mut count = 0;
        let mut label_from = |y: usize, seeds: u64| {
            while unlabelled[y] & seeds != 0 {
                pending.push((y, 1 << (unlabelled[y] & seeds).trailing_zeros()));
                while let Some((y, touched)) = pending.pop() {
                    while unlabelled[y] & touched != 0 {
                        let seed = (unlabelled[y] & touched).trailing_zeros();
                        let start = seed + 1 - (unlabelled[y] << (63 - seed)).leading_ones();
                        let end = seed + (unlabelled[y] >> seed).trailing_ones();
                        let run = (1u64 << end) - (1 << start);
                        unlabelled[y] ^= run;
                        self.pieces[row_start(y)..][start as usize..end as usize].fill(count);
                        let touched = run | run << spill | run >> spill;
                        let rows = [y.wrapping_sub(1), y + 1].into_iter();
                        pending.extend(rows.filter(|&y| y < height).map(|y| (y, touched)));
                    }
                }
                count += 1;
            }
            count
        };
        label_from(0, u64::MAX);
        (0..height).for_each(|y| _ = label_from(y, 1 | 1 << (width - 1)));
        let outer = label_from(height - 1, u64::MAX);
        (0..height).for_each(|y| _ = label_from(y, u64::MAX));
        outer
    }

    /// What one tile touches across its right and bottom edges.
    fn links(&self, grid: &Grid, origin: Coord) -> Vec<(u16, Piece)> {
        let last = grid.clamp(origin + Coord::new(SIDE - 1, SIDE - 1));
        let (right, down) = (STEPS[0], STEPS[1]);
        let slants = i32::from(grid.rules.joins_corners());
        let mut links = Vec::new();
        for (along, across) in [(down, right), (right, down)] {
            for slant in -slants..=slants {
                let edge = (0..SIDE).map(|steps| last.moved(along, -steps));
                for at in edge.take_while(|at| at.x >= origin.x && at.y >= origin.y) {
                    let beyond = (at + across).moved(along, slant);
                    if grid.is_usable(at) && grid.is_usable(beyond) {
                        let link = (self.piece(grid, at).1, self.piece(grid, beyond));
                        if links.last() != Some(&link) {
                            links.push(link);
                        }
                    }
                }
            }
        }
        links
    }
}
