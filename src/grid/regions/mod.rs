//! Labels for connected ground, so that an unreachable goal needs no search.

mod flood;
mod pieces;

use std::sync::{Arc, OnceLock};

pub use flood::Flood;
pub(super) use flood::RegionLinks;
use pieces::{MOST_PIECES, Tiles};

use super::{Coord, Grid};

/// Marks the label of a piece that lies wholly inside a tile.
const INNER: u32 = 1 << 31;

/// An edit relabels its own tile. Only if that changes how tiles join does the next question
/// join their pieces again, and those are far fewer than the nodes.
#[derive(Clone, Debug)]
pub(super) struct Regions {
    tiles: Tiles,
    joined: OnceLock<Joined>,
}

/// A label for each piece that touches the edge of its tile.
#[derive(Clone, Debug)]
struct Joined {
    /// Where each tile's pieces start in `labels`, and where the last tile's end.
    starts: Vec<u32>,
    labels: Vec<u32>,
}

impl Joined {
    fn new(tiles: &Tiles) -> Self {
        let mut starts = vec![0];
        for (number, tile) in tiles.tiles.iter().enumerate() {
            starts.push(starts[number] + u32::from(tile.outer_pieces));
        }
        // A union-find forest in which a parent never comes after its child.
        let mut labels = Vec::from_iter(0..starts[tiles.tiles.len()]);
        for (tile, start) in tiles.tiles.iter().zip(&starts) {
            for &(own, (other_tile, other)) in &tile.links {
                let a = root(&mut labels, start + u32::from(own));
                let b = root(&mut labels, starts[other_tile as usize] + u32::from(other));
                labels[a.max(b) as usize] = a.min(b);
            }
        }
        for piece in 0..labels.len() {
            labels[piece] = labels[labels[piece] as usize];
        }
        Self { starts, labels }
    }
}

fn root(parents: &mut [u32], mut piece: u32) -> u32 {
    while parents[piece as usize] != piece {
        parents[piece as usize] = parents[parents[piece as usize] as usize];
        piece = parents[piece as usize];
    }
    piece
}

impl Regions {
    #[inline(always)]
    fn label(&self, grid: &Grid, at: Coord) -> u32 {
        let Joined { starts, labels } = self.joined.get_or_init(|| Joined::new(&self.tiles));
        let (tile, piece) = self.tiles.piece(grid, at);
        let place = starts[tile as usize] + u32::from(piece);
        if place < starts[tile as usize + 1] {
            labels[place as usize]
        } else {
            INNER + tile * MOST_PIECES + u32::from(piece)
        }
    }
}

impl Grid {
    /// A label shared by the usable nodes that can walk to each other, teleporters aside. An edit
    /// may change any label.
    #[inline(always)]
    pub fn region(&self, at: Coord) -> Option<u32> {
        self.is_usable(at).then(|| self.regions().label(self, at))
    }

    #[inline]
    fn regions(&self) -> &Regions {
        self.regions.get_or_init(|| {
            Arc::new(Regions {
                tiles: Tiles::new(self),
                joined: OnceLock::new(),
            })
        })
    }

    /// Mends the labels, if there are any yet, after a change to the nodes from `min` to `max`.
    pub(super) fn update_regions(&mut self, min: Coord, max: Coord) {
        if let Some(mut shared) = self.regions.take() {
            let regions = Arc::make_mut(&mut shared);
            if regions.tiles.update(self, min, max) {
                regions.joined.take();
            }
            self.regions = shared.into();
        }
    }
}
