//! Where straight runs stop, as bits that are scanned a word at a time.

use super::{Coord, Grid, Heading, STEPS, headings, reverse};

const STRAIGHT_HEADINGS: u8 = 0b1111;

/// Sixty-four nodes in a line.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// Walls and jump points. Every junction is a jump point.
    stops: u64,
    jump_points: u64,
}

/// Four copies of the grid within a border of walls, one for each straight heading. Each is turned
/// so that its heading runs towards higher bits.
#[derive(Clone, Debug)]
pub(crate) struct Rays {
    words: Vec<Word>,
    /// For each heading, the bit of node 0,0 and the bits that a column and a row add.
    axes: [(i32, Coord); 4],
    strides: [[i32; 4]; 8],
}

/// The straight headings for which a usable node with the neighbours `around` is a jump point.
fn jump_headings(grid: &Grid, around: usize) -> u8 {
    let turns = |heading| grid.turns.after(heading)[around] & !grid.turns.natural(heading) != 0;
    (0..4).fold(0, |mask, heading| {
        mask | u8::from(turns(heading)) << heading
    })
}

impl Rays {
    pub(super) fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width + 2, grid.height + 2);
        let area = width * height;
        let axes = [
            (width + 1, Coord::new(1, width)),
            (area + height + 1, Coord::new(height, 1)),
            (3 * area - width - 2, Coord::new(-1, -width)),
            (4 * area - height - 2, Coord::new(-height, -1)),
        ];
        let mut rays = Self {
            words: vec![Word::default(); area as usize / 16 + 1],
            axes,
            strides: STEPS.map(|step| axes.map(|(_, axes)| step.x * axes.x + step.y * axes.y)),
        };
        let rows = (0..grid.width).flat_map(|x| [-1, grid.height].map(|y| Coord::new(x, y)));
        let columns = (0..grid.height).flat_map(|y| [-1, grid.width].map(|x| Coord::new(x, y)));
        rows.chain(columns)
            .for_each(|at| rays.mark(at, STRAIGHT_HEADINGS, false));
        let jump_headings: [u8; 256] = std::array::from_fn(|around| jump_headings(grid, around));
        let nodes = grid.usable.iter().zip(&*grid.around).zip(&*grid.junctions);
        for (node, ((&usable, &around), &junction)) in (0..).zip(nodes) {
            let stopped = match (usable, around) {
                // No scan gets deep into a wall.
                (false, 0) => 0,
                (true, _) if junction == 0 => jump_headings[usize::from(around)],
                _ => STRAIGHT_HEADINGS,
            };
            if stopped != 0 {
                rays.mark(grid.coord(node), stopped, usable);
            }
        }
        rays
    }

    /// Reads one node from `grid` again.
    pub(super) fn update(&mut self, grid: &Grid, at: Coord) {
        for heading in 0..4 {
            let (word, bit) = self.word_mut(at, heading);
            word.stops &= !bit;
            word.jump_points &= !bit;
        }
        let usable = grid.is_usable(at);
        let stopped = if usable && !grid.is_junction(grid.id(at)) {
            jump_headings(grid, grid.around(grid.id(at)))
        } else {
            STRAIGHT_HEADINGS
        };
        self.mark(at, stopped, usable);
    }

    /// Makes `at` a wall or a jump point for the headings in the mask `stopped`.
    #[inline(always)]
    fn mark(&mut self, at: Coord, stopped: u8, is_jump_point: bool) {
        for heading in headings(stopped) {
            let (word, bit) = self.word_mut(at, heading);
            word.stops |= bit;
            word.jump_points |= bit * u64::from(is_jump_point);
        }
    }

    #[inline(always)]
    fn word_mut(&mut self, at: Coord, heading: Heading) -> (&mut Word, u64) {
        let bit = self.bit(at, heading);
        (&mut self.words[bit as usize / 64], 1 << (bit % 64))
    }

    /// The bit of `at` in the copy for `heading`.
    #[inline]
    pub fn bit(&self, at: Coord, heading: Heading) -> u32 {
        let (origin, axes) = self.axes[heading % 4];
        (origin + at.x * axes.x + at.y * axes.y) as u32
    }

    /// The bits of `at` for all four headings.
    #[inline(always)]
    pub fn bits(&self, at: Coord) -> [u32; 4] {
        let [by_row, by_column] = [0, 1].map(|heading| self.bit(at, heading));
        // The last two copies are the first two, read backwards.
        let [west, north] =
            [0, 1].map(|heading| (self.axes[heading].0 + self.axes[heading + 2].0) as u32);
        [by_row, by_column, west - by_row, north - by_column]
    }

    /// How far one step along `sweep` moves the bit in the copy for `heading`.
    #[inline]
    pub fn stride(&self, sweep: Heading, heading: Heading) -> i32 {
        self.strides[sweep % 8][heading % 4]
    }

    /// The steps from `bit` to the next stop, and whether that is a jump point and no wall.
    #[inline(always)]
    pub fn next_stop(&self, bit: u32) -> (u32, bool) {
        let (stop, word) = self.scan(bit, |word| word.stops);
        (stop - bit, word.jump_points >> (stop % 64) & 1 != 0)
    }

    /// The steps of the longest ray along `heading` that ends at `end` and meets no wall.
    #[inline(always)]
    pub fn longest_into(&self, end: Coord, heading: Heading) -> u32 {
        let bit = self.bit(end, reverse(heading));
        let (wall, _) = self.scan(bit, |word| word.stops ^ word.jump_points);
        wall - bit - 1
    }

    /// The first of the `wanted` bits past `bit`, and its word. The border ends every scan.
    #[inline(always)]
    fn scan(&self, bit: u32, wanted: impl Fn(&Word) -> u64) -> (u32, &Word) {
        let mut index = (bit + 1) / 64;
        let mut word = &self.words[index as usize];
        let mut found = wanted(word) & u64::MAX << ((bit + 1) % 64);
        while found == 0 {
            index += 1;
            word = &self.words[index as usize];
            found = wanted(word);
        }
        (index * 64 + found.trailing_zeros(), word)
    }
}
