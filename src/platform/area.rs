//! Rectangles of nodes.

use crate::grid::Coord;

/// A rectangle, corners included.
#[derive(Clone, Copy, Debug)]
pub(super) struct Area {
    pub min: Coord,
    pub max: Coord,
}

impl Area {
    pub fn of(at: Coord) -> Self {
        Self { min: at, max: at }
    }

    /// The smallest that holds both.
    pub fn with(self, other: Self) -> Self {
        Self {
            min: Coord::new(self.min.x.min(other.min.x), self.min.y.min(other.min.y)),
            max: Coord::new(self.max.x.max(other.max.x), self.max.y.max(other.max.y)),
        }
    }

    pub fn grown(self, by: i32) -> Self {
        Self { min: self.min - Coord::new(by, by), max: self.max + Coord::new(by, by) }
    }

    pub fn meets(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    pub fn contains(self, at: Coord) -> bool {
        self.meets(Self::of(at))
    }

    /// Its nodes, from the top right.
    pub fn coords(self) -> impl Iterator<Item = Coord> {
        let row = move |y| (self.min.x..=self.max.x).rev().map(move |x| Coord::new(x, y));
        (self.min.y..=self.max.y).flat_map(row)
    }
}
