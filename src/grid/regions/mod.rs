//! Labels for connected ground, so that an unreachable goal needs no search.

mod flood;
mod pieces;

use std::{
    collections::BTreeSet,
    sync::{Arc, Mutex, OnceLock},
};

pub use flood::Flood;
use flood::RegionLinks;
use pieces::{MOST_PIECES, Tiles, origins};

use super::{Coord, Grid};

/// Marks the label of a piece that lies wholly inside a tile.
const INNER: u32 = 1 << 31;

/// An edit only notes its tile, and the next question relabels that. Only if the tile then joins
/// its neighbours differently are all the pieces joined again, and those are far fewer than the nodes.
#[derive(Debug, Default)]
pub(super) struct Regions {
    current: OnceLock<Labels>,
    /// The labels from before the changes.
    stale: Mutex<Option<Labels>>,
    /// The top-left node of each tile that has changed.
    changed: BTreeSet<Coord>,
}

impl Clone for Regions {
    fn clone(&self) -> Self {
        Self {
            current: self.current.clone(),
            stale: Mutex::new(self.stale.lock().ok().and_then(|stale| stale.clone())),
            changed: self.changed.clone(),
        }
    }
}

#[derive(Clone, Debug)]
struct Labels {
    tiles: Arc<Tiles>,
    joined: Arc<Joined>,
    links: OnceLock<Arc<RegionLinks>>,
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
    /// Takes note of a change to the nodes from `min` to `max`.
    pub fn note_change(&mut self, min: Coord, max: Coord) {
        if let Some(labels) = self.current.take() {
            self.stale = Mutex::new(Some(labels));
            self.changed.clear();
        }
        if self.stale.get_mut().is_ok_and(|stale| stale.is_some()) {
            self.changed.extend(origins(min, max));
        }
    }

    #[cold]
    fn relabel(&self, grid: &Grid) -> Labels {
        let stale = self.stale.lock().ok().and_then(|mut stale| stale.take());
        let (tiles, joined) = match stale {
            Some(Labels { mut tiles, joined, .. }) => {
                let joins_anew = Arc::make_mut(&mut tiles).update(grid, &self.changed);
                (tiles, (!joins_anew).then_some(joined))
            }
            None => (Arc::new(Tiles::new(grid)), None),
        };
        Labels {
            joined: joined.unwrap_or_else(|| Arc::new(Joined::new(&tiles))),
            tiles,
            links: OnceLock::new(),
        }
    }
}

impl Grid {
    /// A label shared by the usable nodes that can walk to each other, teleporters aside. An edit
    /// may change any label.
    #[inline(always)]
    pub fn region(&self, at: Coord) -> Option<u32> {
        if !self.is_usable(at) {
            return None;
        }
        let Labels { tiles, joined, .. } = self.labels();
        let (tile, piece) = tiles.piece(self, at);
        let place = joined.starts[tile as usize] + u32::from(piece);
        Some(if place < joined.starts[tile as usize + 1] {
            joined.labels[place as usize]
        } else {
            INNER + tile * MOST_PIECES + u32::from(piece)
        })
    }

    /// Whether the labels are up to date.
    #[inline]
    pub(crate) fn has_regions(&self) -> bool {
        self.regions.current.get().is_some()
    }

    #[inline]
    fn labels(&self) -> &Labels {
        self.regions.current.get_or_init(|| self.regions.relabel(self))
    }
}
