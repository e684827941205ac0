//! Lower bounds from the triangle inequality, for 32 landmarks at once.
//!
//! Each node has a row of lanes. A lane holds the node's cost from one landmark, so the
//! difference between two rows' lanes is never more than the cost between their nodes.

use rayon::prelude::*;
use wide::i16x8;

use crate::grid::{NodeId, Units};

/// Lanes in one vector.
const LANES: usize = 8;
/// The vectors of the longest row, which fills one cache line.
const MOST_VECTORS: usize = 4;

type Row = [i16x8; MOST_VECTORS];

pub(crate) struct Landmarks {
    /// The rows, from `start` on: there they line up with the cache.
    vectors: Vec<i16x8>,
    start: usize,
    row_vectors: usize,
    /// What one count in a lane is worth.
    unit: Units,
}

impl Landmarks {
    /// Blank rows, as long as fit in `bytes`, if any do.
    pub fn blank(rows: usize, bytes: usize) -> Option<Self> {
        let room = (bytes / size_of::<i16x8>()).checked_sub(MOST_VECTORS)?;
        let row_vectors = (room / rows.max(1)).min(MOST_VECTORS);
        (row_vectors > 0).then(|| {
            let vectors = vec![i16x8::ZERO; rows * row_vectors + MOST_VECTORS];
            let line = size_of::<Row>();
            Self {
                start: vectors.as_ptr().align_offset(line).min(MOST_VECTORS),
                vectors,
                row_vectors,
                unit: 1,
            }
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.vectors[..])
    }

    pub fn lanes(&self) -> usize {
        self.row_vectors * LANES
    }

    /// Chooses the unit so that costs up to `greatest` fit, and returns what rounds a cost to it.
    /// A dearer one is cut down, which weakens a bound but keeps it true.
    pub fn scale_for(&mut self, greatest: Units) -> impl Fn(Units) -> i16 + Sync + use<> {
        let unit = greatest / i16::MAX as Units + 1;
        self.unit = unit;
        move |cost| (cost / unit).min(i16::MAX as Units) as i16
    }

    /// Writes lanes from `first` on, one for each of `columns`, on as many threads.
    pub fn set_lanes(&mut self, first: usize, columns: &[Vec<i16>]) {
        let (count, row_vectors) = (columns[0].len(), self.row_vectors);
        let write = |(number, row): (usize, &mut [i16x8])| {
            for (lane, column) in (first..).zip(columns) {
                row[lane / LANES].as_mut_array()[lane % LANES] = column[number];
            }
        };
        let rows = &mut self.vectors[self.start..][..count * row_vectors];
        if columns.len() > 1 {
            rows.par_chunks_exact_mut(row_vectors)
                .enumerate()
                .for_each(write);
        } else {
            rows.chunks_exact_mut(row_vectors)
                .enumerate()
                .for_each(write);
        }
    }

    #[inline(always)]
    pub fn towards(&self, goal: NodeId) -> Bound<'_> {
        let rows = &self.vectors[self.start..];
        let is_full = self.row_vectors == MOST_VECTORS;
        Bound {
            landmarks: self,
            full_rows: if is_full { rows.as_chunks().0 } else { &[] },
            goal: self.row(goal),
        }
    }

    /// A short row is filled out with copies of its last vector, which change no bound.
    #[inline(always)]
    fn row(&self, node: NodeId) -> Row {
        let row = &self.vectors[self.start + node as usize * self.row_vectors..];
        std::array::from_fn(|vector| row[vector.min(self.row_vectors - 1)])
    }
}

/// Lower bounds on the cost to one goal.
pub(crate) struct Bound<'a> {
    landmarks: &'a Landmarks,
    /// Empty if the rows are short.
    full_rows: &'a [Row],
    goal: Row,
}

impl Bound<'_> {
    #[inline(always)]
    pub fn at(&self, node: NodeId) -> Units {
        let row = match self.full_rows.get(node as usize) {
            Some(row) => *row,
            None => self.landmarks.row(node),
        };
        let [a, b, c, d] = std::array::from_fn(|vector| self.goal[vector] - row[vector]);
        let (most, least) = (a.max(b).max(c.max(d)), a.min(b).min(c.min(d)));
        let widest = most.max(-least).max(i16x8::ONE).reduce_max();
        // Rounding may have added one count.
        (widest as u16 as Units - 1) * self.landmarks.unit
    }
}
