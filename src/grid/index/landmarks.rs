//! Lower bounds from the triangle inequality, for 32 landmarks at once.
//!
//! Each node has a row of lanes. A lane holds the node's cost from one landmark, so the
//! difference between two rows' lanes is never more than the cost between their nodes.

use wide::i16x8;

use crate::grid::{NodeId, Units};

/// Lanes in one vector.
const LANES: usize = 8;
/// The vectors of the longest row, which fills one cache line.
const MOST_VECTORS: usize = 4;

/// A count for each lane. Sums and differences stop at the ends of the range.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Row([i16x8; MOST_VECTORS]);

impl Row {
    #[inline(always)]
    pub fn splat(count: i16) -> Self {
        Self([i16x8::splat(count); MOST_VECTORS])
    }

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(i16x8, i16x8) -> i16x8) -> Self {
        Self(std::array::from_fn(|at| combine(self.0[at], other.0[at])))
    }

    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        self.zip(other, i16x8::saturating_add)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        self.zip(other, i16x8::saturating_sub)
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        self.zip(other, i16x8::min)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        self.zip(other, i16x8::max)
    }

    #[inline(always)]
    fn greatest(self) -> i16 {
        let [a, b, c, d] = self.0;
        a.max(b).max(c.max(d)).reduce_max()
    }

    pub fn lanes(self) -> [i16; LANES * MOST_VECTORS] {
        bytemuck::cast(self.0)
    }
}

pub(crate) struct Landmarks {
    /// The rows, from `start` on: there they line up with the cache.
    vectors: Vec<i16x8>,
    start: usize,
    row_vectors: usize,
    /// What one count in a lane is worth.
    pub(super) unit: Units,
}

impl Landmarks {
    /// Blank rows, as long as fit in `bytes`, if any do.
    pub fn blank(rows: usize, bytes: usize) -> Option<Self> {
        let room = (bytes / size_of::<i16x8>()).checked_sub(MOST_VECTORS)?;
        let row_vectors = (room / rows.max(1)).min(MOST_VECTORS);
        if row_vectors == 0 {
            return None;
        }
        let vectors: Vec<i16x8> = bytemuck::zeroed_vec(rows * row_vectors + MOST_VECTORS);
        Some(Self {
            start: vectors.as_ptr().align_offset(size_of::<Row>()).min(MOST_VECTORS),
            vectors,
            row_vectors,
            unit: 1,
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.vectors[..])
    }

    pub fn rows(&self) -> usize {
        (self.vectors.len() - MOST_VECTORS) / self.row_vectors
    }

    pub fn lanes(&self) -> usize {
        self.row_vectors * LANES
    }

    /// `cost` in whole counts. A cost past the range is cut down, which keeps a bound true.
    #[inline(always)]
    pub fn counts(&self, cost: Units) -> i16 {
        (cost / self.unit).min(i16::MAX as Units) as i16
    }

    /// A short row is filled out with copies of its last vector, which change no bound.
    #[inline(always)]
    pub fn row(&self, number: NodeId) -> Row {
        if self.row_vectors == MOST_VECTORS {
            let first = self.start + number as usize * MOST_VECTORS;
            return Row(self.vectors[first..first + MOST_VECTORS].as_chunks().0[0]);
        }
        let row = &self.vectors[self.start + number as usize * self.row_vectors..];
        Row(std::array::from_fn(|vector| row[vector.min(self.row_vectors - 1)]))
    }

    #[inline(always)]
    pub fn set_lane(&mut self, number: usize, lane: usize, count: i16) {
        let vector = self.start + number * self.row_vectors + lane / LANES;
        self.vectors[vector].as_mut_array()[lane % LANES] = count;
    }

    #[inline(always)]
    pub fn towards(&self, goal: Row) -> Bound {
        self.around(goal, Row::splat(0))
    }

    /// Bounds towards a `goal` whose lanes may each be out by `slack`.
    #[inline(always)]
    pub fn around(&self, goal: Row, slack: Row) -> Bound {
        // Rounding may have added one count.
        let slack = slack.plus(Row::splat(1));
        Bound {
            least: goal.minus(slack).max(Row::splat(0)),
            most: goal.plus(slack),
            unit: self.unit,
        }
    }
}

/// Lower bounds on the cost to one goal.
pub(crate) struct Bound {
    least: Row,
    most: Row,
    unit: Units,
}

impl Bound {
    /// The bound for the node that has `row`.
    #[inline(always)]
    pub fn at(&self, row: Row) -> Units {
        let widest = row.minus(self.most).max(self.least.minus(row)).max(Row::splat(0));
        widest.greatest() as u16 as Units * self.unit
    }
}
