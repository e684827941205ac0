//! Where straight runs stop, as bits that are scanned a word at a time.

use super::{Coord, Grid, Heading, Jump, STEPS, reverse};

/// Sixty-four nodes in a line.
#[derive(Clone, Copy, Debug, Default)]
struct Word {
    /// Walls and jump points.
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
        rows.chain(columns).for_each(|at| rays.update(grid, at));
        for (node, (&usable, &around)) in (0..).zip(grid.usable.iter().zip(&*grid.around)) {
            // Nothing stops on open ground, and nothing gets deep into a wall.
            if around != if usable { u8::MAX } else { 0 } {
                rays.update(grid, grid.coord(node));
            }
        }
        rays
    }

    /// Reads one node from `grid` again.
    #[inline]
    pub(super) fn update(&mut self, grid: &Grid, at: Coord) {
        let wall = !grid.is_usable(at);
        let around = if wall { 0 } else { grid.around(grid.id(at)) };
        for heading in 0..4 {
            let jump_point = grid.turns.after(heading)[around] & !(1 << heading) != 0;
            let bit = self.bit(at, heading);
            let word = &mut self.words[bit as usize / 64];
            let put = |bits: u64, on: bool| bits & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
            word.stops = put(word.stops, wall | jump_point);
            word.jump_points = put(word.jump_points, jump_point);
        }
    }

    /// The bit of `at` in the copy for `heading`.
    #[inline]
    pub fn bit(&self, at: Coord, heading: Heading) -> u32 {
        let (origin, axes) = self.axes[heading % 4];
        (origin + at.x * axes.x + at.y * axes.y) as u32
    }

    /// How far one step along `sweep` moves the bit in the copy for `heading`.
    #[inline]
    pub fn stride(&self, sweep: Heading, heading: Heading) -> i32 {
        self.strides[sweep % 8][heading % 4]
    }

    /// The steps from `bit` to the next jump point, if no wall comes first.
    #[inline(always)]
    pub fn jump(&self, bit: u32) -> Option<i32> {
        let (stop, word) = self.scan(bit, |word| word.stops);
        (word.jump_points >> (stop % 64) & 1 != 0).then_some((stop - bit) as i32)
    }

    /// Whether the ray of a `jump` that leads to `end` meets no wall.
    #[inline(always)]
    pub fn is_clear(&self, jump: Jump, end: Coord) -> bool {
        let bit = self.bit(end, reverse(jump.ray));
        let (wall, _) = self.scan(bit, |word| word.stops ^ word.jump_points);
        jump.ray_steps < wall - bit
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
