//! Where straight runs stop, as bits that are scanned a word at a time.

use crate::grid::{Coord, Grid, Heading, STEPS, reverse};

/// Sixty-four nodes in a line.
#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Rays {
    /// All walls, until it is [updated](Self::update).
    pub fn blank(grid: &Grid) -> Self {
        let (width, height) = (grid.width() + 2, grid.height() + 2);
        let area = width * height;
        let axes = [
            (width + 1, Coord::new(1, width)),
            (area + height + 1, Coord::new(height, 1)),
            (3 * area - width - 2, Coord::new(-1, -width)),
            (4 * area - height - 2, Coord::new(-height, -1)),
        ];
        let walls = Word { stops: u64::MAX, jump_points: 0 };
        Self {
            words: vec![walls; area as usize / 16 + 2],
            leads: vec![0; area as usize / 16 + 2],
            axes,
            strides: STEPS.map(|step| axes.map(|(_, axes)| step.x * axes.x + step.y * axes.y)),
        }
    }

    /// Reads the nodes from `min` to `max` from `grid` again.
    pub fn update(&mut self, grid: &Grid, min: Coord, max: Coord) {
        let Coord { x: columns, y: rows } = max - min + Coord::new(1, 1);
        for y in min.y..=max.y {
            self.update_line(grid, Coord::new(min.x, y), 0, columns as u32);
            self.update_line(grid, Coord::new(max.x, y), 2, columns as u32);
        }
        for x in min.x..=max.x {
            self.update_line(grid, Coord::new(x, min.y), 1, rows as u32);
            self.update_line(grid, Coord::new(x, max.y), 3, rows as u32);
        }
    }

    /// Reads `length` nodes along `heading`, from `first` on.
    #[inline(always)]
    fn update_line(&mut self, grid: &Grid, first: Coord, heading: Heading, length: u32) {
        let (turning, offset) = (grid.turns.turning(), grid.offset(heading));
        let first_bit = self.bit(first, heading);
        let (mut bit, mut node) =
            (first_bit + length, grid.id(first.moved(STEPS[heading], length as i32)));
        // Backwards, for a word's leads depend on the next word.
        let mut is_stale = false;
        while bit > first_bit {
            let index = (bit - 1) as usize / 64;
            let start = first_bit.max(index as u32 * 64);
            let (mut usable, mut turns) = (0u64, 0u64);
            for _ in start..bit {
                node = node.wrapping_add_signed(-offset);
                let is_turn = turning[grid.around(node)] >> heading & 1 != 0;
                usable = 2 * usable + u64::from(grid.usable[node as usize]);
                turns = 2 * turns + u64::from(is_turn | grid.is_junction(node));
            }
            let (mask, shift) = (u64::MAX >> (64 - (bit - start)), start % 64);
            let old = self.words[index];
            let new = Word {
                stops: old.stops & !(mask << shift) | ((turns | !usable) & mask) << shift,
                jump_points: old.jump_points & !(mask << shift) | (turns & usable) << shift,
            };
            self.words[index] = new;
            if is_stale || old != new {
                is_stale = self.update_leads(index) || old != new;
            }
            bit = start;
        }
        if is_stale {
            _ = (0..first_bit as usize / 64).rev().all(|index| self.update_leads(index));
        }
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
