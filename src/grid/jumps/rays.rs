//! Where straight runs stop, as bits that are scanned a word at a time.

use crate::grid::{Coord, Grid, Heading, STEPS, headings, reverse};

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
    /// Whether the next stop after each bit is a jump point. Most rays end in a wall, and need no scan.
    leads: Vec<u64>,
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
    pub(crate) fn new(grid: &Grid) -> Self {
        let (width, height) = (grid.width() + 2, grid.height() + 2);
        let area = width * height;
        let axes = [
            (width + 1, Coord::new(1, width)),
            (area + height + 1, Coord::new(height, 1)),
            (3 * area - width - 2, Coord::new(-1, -width)),
            (4 * area - height - 2, Coord::new(-height, -1)),
        ];
        let mut rays = Self {
            words: vec![Word::default(); area as usize / 16 + 2],
            leads: vec![0; area as usize / 16 + 2],
            axes,
            strides: STEPS.map(|step| axes.map(|(_, axes)| step.x * axes.x + step.y * axes.y)),
        };
        let rows = (0..grid.width()).flat_map(|x| [-1, grid.height()].map(|y| Coord::new(x, y)));
        let columns = (0..grid.height()).flat_map(|y| [-1, grid.width()].map(|x| Coord::new(x, y)));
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
        for index in (0..rays.words.len() - 1).rev() {
            rays.update_leads(index);
        }
        rays
    }

    /// Works out one word of `leads` from the stops and from the next word. Tells if it changed.
    fn update_leads(&mut self, index: usize) -> bool {
        let [word, next] = [self.words[index], self.words[index + 1]];
        let carry = next.jump_points | self.leads[index + 1] & !next.stops;
        let (mut leads, mut passable) = (word.jump_points >> 1 | carry << 63, !word.stops >> 1);
        for span in [1, 2, 4, 8, 16, 32] {
            leads |= leads >> span & passable;
            passable &= passable >> span;
        }
        std::mem::replace(&mut self.leads[index], leads) != leads
    }

    /// Reads one node from `grid` again.
    pub(crate) fn update(&mut self, grid: &Grid, at: Coord) {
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
        for bit in self.bits(at) {
            let index = bit as usize / 64;
            self.update_leads(index);
            _ = (0..index).rev().all(|index| self.update_leads(index));
        }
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
        let (by_row, by_column) = (self.bit(at, 0), self.bit(at, 1));
        // The last two copies are the first two, read backwards.
        let west = (self.axes[0].0 + self.axes[2].0) as u32;
        let north = (self.axes[1].0 + self.axes[3].0) as u32;
        [by_row, by_column, west - by_row, north - by_column]
    }

    /// How far one step along `sweep` moves the bit in the copy for `heading`.
    #[inline]
    pub fn stride(&self, sweep: Heading, heading: Heading) -> i32 {
        self.strides[sweep % 8][heading % 4]
    }

    /// Whether the next stop after `bit` is a jump point.
    #[inline(always)]
    pub fn leads_on(&self, bit: u32) -> bool {
        self.leads[bit as usize / 64] >> (bit % 64) & 1 != 0
    }

    /// The steps from `bit` to the next stop.
    #[inline(always)]
    pub fn next_stop(&self, bit: u32) -> u32 {
        self.scan(bit, |word| word.stops) - bit
    }

    /// The steps of the longest ray along `heading` that ends at `end` and meets no wall.
    #[inline(always)]
    pub fn longest_into(&self, end: Coord, heading: Heading) -> u32 {
        let bit = self.bit(end, reverse(heading));
        let wall = self.scan(bit, |word| word.stops ^ word.jump_points);
        wall - bit - 1
    }

    /// The first of the `wanted` bits past `bit`. The border ends every scan.
    #[inline(always)]
    fn scan(&self, bit: u32, wanted: impl Fn(&Word) -> u64) -> u32 {
        let mut index = (bit + 1) / 64;
        let mut found = wanted(&self.words[index as usize]) & u64::MAX << ((bit + 1) % 64);
        while found == 0 {
            index += 1;
            found = wanted(&self.words[index as usize]);
        }
        index * 64 + found.trailing_zeros()
    }
}
