//! How squares cover a grid. Neighbours share a side, so each step lies within one square.

use super::square::SIDE;
use crate::grid::{Coord, Grid};

/// From one square's corner to the next one's.
pub(super) const PITCH: i32 = SIDE as i32 - 1;

#[derive(Clone, Copy)]
pub(super) struct Layout {
    columns: usize,
    pub count: usize,
}

impl Layout {
    pub fn of(grid: &Grid) -> Self {
        // One more each way holds the far sides of the last.
        let [columns, rows] = [grid.width(), grid.height()].map(|it| (it / PITCH + 2) as usize);
        Self { columns, count: columns * rows }
    }

    /// The number of a square that holds `at`, and the column and row within it.
    #[inline(always)]
    pub fn home(self, at: Coord) -> (usize, (usize, usize)) {
        let (x, y, pitch) = (at.x as u32, at.y as u32, PITCH as u32);
        let number = (y / pitch) as usize * self.columns + (x / pitch) as usize;
        (number, ((x % pitch) as usize, (y % pitch) as usize))
    }

    pub fn corner(self, number: usize) -> Coord {
        Coord::new((number % self.columns) as i32 * PITCH, (number / self.columns) as i32 * PITCH)
    }

    /// The numbers of a square's east, south, west and north sides, which are below twice `count`.
    pub fn sides(self, number: usize) -> [usize; 4] {
        [2 * (number + 1), 2 * (number + self.columns) + 1, 2 * number, 2 * number + 1]
    }
}
