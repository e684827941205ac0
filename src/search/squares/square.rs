//! The cheapest ways within one square of nodes, found a whole line at a time.

use fearless_simd::{Level, dispatch, f32x16, i32x16, prelude::*, u8x16, u32x16};

use crate::grid::{Coord, DIAGONAL, Grid, Heading, STRAIGHT, step_length};

pub(super) const SIDE: usize = 16;
/// The cost of a node that has not been reached, and of a step that is not legal.
pub(super) const NO_WAY: u32 = u32::MAX / 2;
/// With a greater weight, one step could cost more than that.
pub(super) const MOST_WEIGHT: u64 = NO_WAY as u64 / DIAGONAL;

pub(super) type Line = [u32; SIDE];
type Lines<S> = [u32x16<S>; SIDE];

/// For the passes down and up the rows, the headings that lead back: to the same place in the line
/// before, to the place before that one, and to the place after it.
const BACK_BY_ROWS: [[Heading; 3]; 2] = [[3, 6, 7], [1, 5, 4]];
const BACK_BY_COLUMNS: [[Heading; 3]; 2] = [[2, 6, 5], [0, 7, 4]];

#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Square {
    /// Row by row.
    pub costs: [Line; SIDE],
    /// Each node's weight, above eight bits for its legal steps.
    rows: [Line; SIDE],
    columns: [Line; SIDE],
}

impl Square {
    /// Starts over on the ground from `corner` on, whose weights are all multiples of `unit`.
    pub fn read(&mut self, grid: &Grid, corner: Coord, unit: u64) {
        dispatch!(Level::new(), simd => self.read_with(simd, grid, corner, unit));
    }

    #[inline(always)]
    fn read_with<S: Simd>(&mut self, simd: S, grid: &Grid, corner: Coord, unit: u64) {
        let legal = grid.read_square(corner, &mut self.rows);
        let mut lines = load(simd, &self.rows);
        for (line, legal) in lines.iter_mut().zip(legal) {
            // The quotient is small and whole, so rounding makes it exact.
            let weight = line.cast_signed().to_float::<f32x16<S>>() * (1.0 / unit as f32) + 0.5;
            let legal = u8x16::load_array(simd, legal);
            let legal = u32x16::from_fn(simd, |at| legal[at].into());
            *line = weight.to_int::<i32x16<S>>().cast_unsigned() << 8 | legal;
        }
        store(&lines, &mut self.rows);
        store(&transpose(lines), &mut self.columns);
        self.costs = [[NO_WAY; SIDE]; SIDE];
    }

    /// The cost of the step into a node from its neighbour towards `heading`, if that is legal.
    #[inline(always)]
    pub fn step_from(&self, (x, y): (usize, usize), heading: Heading) -> Option<u32> {
        let ground = self.rows[y][x];
        (ground >> heading & 1 != 0).then(|| (ground >> 8) * step_length(heading) as u32)
    }

    /// Lowers the costs along the east, south, west and north sides to `sides`, and then all that
    /// can be reached from a cheaper node. Writes the sides back, and counts the nodes so reached.
    pub fn fill(&mut self, sides: &mut [Line; 4]) -> usize {
        dispatch!(Level::new(), simd => self.fill_with(simd, sides))
    }

    #[inline(always)]
    fn fill_with<S: Simd>(&mut self, simd: S, sides: &mut [Line; 4]) -> usize {
        self.admit(sides);
        let [east, south, west, north] = sides;
        let mut lines = load(simd, &self.costs);
        let mut rows = lines;
        // Once either way changes nothing, neither would the other.
        for round in 0.. {
            let has_changed = pass(simd, &mut lines, &self.rows, BACK_BY_ROWS);
            rows = lines;
            if !has_changed && round > 0 {
                break;
            }
            lines = transpose(lines);
            let has_changed = pass(simd, &mut lines, &self.columns, BACK_BY_COLUMNS);
            (*west, *east) = (lines[0].to_array(), lines[SIDE - 1].to_array());
            if !has_changed {
                break;
            }
            lines = transpose(lines);
        }
        (*north, *south) = (rows[0].to_array(), rows[SIDE - 1].to_array());
        let mut reached = 0;
        for (new, old) in rows.iter().zip(load(simd, &self.costs)) {
            reached += new.simd_lt(old).to_bitmask().count_ones() as usize;
        }
        store(&rows, &mut self.costs);
        reached
    }

    /// Lowers the costs along the sides, and no others.
    #[inline(always)]
    pub fn admit(&mut self, [east, south, west, north]: &[Line; 4]) {
        let lower = |cost: &mut u32, offer: u32| *cost = offer.min(*cost);
        for at in 0..SIDE {
            lower(&mut self.costs[0][at], north[at]);
            lower(&mut self.costs[SIDE - 1][at], south[at]);
        }
        for at in 0..SIDE {
            lower(&mut self.costs[at][0], west[at]);
            lower(&mut self.costs[at][SIDE - 1], east[at]);
        }
    }
}

/// Takes every step from each line to the next, forwards and then backwards. Tells if any gained.
#[inline(always)]
fn pass<S: Simd>(
    simd: S,
    lines: &mut Lines<S>,
    ground: &[Line; SIDE],
    [forwards, backwards]: [[Heading; 3]; 2],
) -> bool {
    let mut gains = u32x16::splat(simd, 0);
    for at in 1..SIDE {
        let offers = steps(simd, lines[at - 1], &ground[at], forwards).min(lines[at]);
        gains |= std::mem::replace(&mut lines[at], offers) ^ offers;
    }
    for at in (0..SIDE - 1).rev() {
        let offers = steps(simd, lines[at + 1], &ground[at], backwards).min(lines[at]);
        gains |= std::mem::replace(&mut lines[at], offers) ^ offers;
    }
    gains.simd_ne(0).any_true()
}

/// The least cost of each node in a line by one step from the line beside it.
#[inline(always)]
fn steps<S: Simd>(simd: S, beside: u32x16<S>, ground: &Line, back: [Heading; 3]) -> u32x16<S> {
    let (ground, no_way) = (u32x16::load_array_ref(simd, ground), u32x16::splat(simd, NO_WAY));
    let (straight, diagonal) = ((ground >> 8) * STRAIGHT as u32, (ground >> 8) * DIAGONAL as u32);
    let same = beside + if_legal(ground, back[0], straight, no_way);
    let before = no_way.slide::<{ SIDE - 1 }>(beside) + if_legal(ground, back[1], diagonal, no_way);
    let after = beside.slide::<1>(no_way) + if_legal(ground, back[2], diagonal, no_way);
    same.min(before).min(after)
}

#[inline(always)]
fn if_legal<S: Simd>(
    ground: u32x16<S>,
    heading: Heading,
    cost: u32x16<S>,
    otherwise: u32x16<S>,
) -> u32x16<S> {
    (ground & (1u32 << heading)).simd_eq(0).select(otherwise, cost)
}

#[inline(always)]
fn transpose<S: Simd>(mut lines: Lines<S>) -> Lines<S> {
    for _ in 0..SIDE.ilog2() {
        let old = lines;
        for at in 0..SIDE / 2 {
            (lines[2 * at], lines[2 * at + 1]) = old[at].interleave(old[at + SIDE / 2]);
        }
    }
    lines
}

#[inline(always)]
fn load<S: Simd>(simd: S, stored: &[Line; SIDE]) -> Lines<S> {
    let mut lines = [u32x16::splat(simd, 0); SIDE];
    for (line, stored) in lines.iter_mut().zip(stored) {
        *line = u32x16::load_array_ref(simd, stored);
    }
    lines
}

#[inline(always)]
fn store<S: Simd>(lines: &Lines<S>, stored: &mut [Line; SIDE]) {
    for (line, stored) in lines.iter().zip(stored) {
        line.store_array(stored);
    }
}
