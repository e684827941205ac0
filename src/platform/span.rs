//! Places between nodes, in whole ticks, so that every machine finds the same moves.

use crate::grid::STRAIGHT;

/// A length or a time. A body runs one tick of length in one tick of time.
pub(super) type Ticks = i32;

/// The side of a node, and the time of one straight step.
pub(super) const ONE: Ticks = STRAIGHT as Ticks;
pub(super) const HALF: Ticks = ONE / 2;

pub(super) fn in_nodes(ticks: Ticks) -> f64 {
    f64::from(ticks) / f64::from(ONE)
}

pub(super) fn nearest_node(ticks: Ticks) -> i32 {
    (ticks + HALF).div_euclid(ONE)
}

/// A stretch of a row where a body's left side can be, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Span {
    pub left: Ticks,
    pub right: Ticks,
}

impl Span {
    pub fn point(x: Ticks) -> Self {
        Self { left: x, right: x }
    }

    pub fn of_columns(first: i32, last: i32) -> Self {
        Self { left: first * ONE, right: last * ONE }
    }

    /// The fewest columns whose span holds this one.
    pub fn columns(self) -> (i32, i32) {
        (self.left.div_euclid(ONE), (self.right + ONE - 1).div_euclid(ONE))
    }

    pub fn widened(self, by: Ticks) -> Self {
        Self { left: self.left - by, right: self.right + by }
    }

    /// The shortest that holds both.
    pub fn with(self, other: Self) -> Self {
        Self { left: self.left.min(other.left), right: self.right.max(other.right) }
    }

    pub fn within(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        (left <= right).then_some(Self { left, right })
    }

    pub fn nearest(self, x: Ticks) -> Ticks {
        x.max(self.left).min(self.right)
    }

    pub fn distance(self, x: Ticks) -> Ticks {
        (self.nearest(x) - x).abs()
    }
}

/// Joins those of some sorted spans that overlap.
pub(super) fn join(spans: &mut Vec<Span>) {
    spans.dedup_by(|next, kept| {
        let overlaps = next.left <= kept.right;
        if overlaps {
            kept.right = kept.right.max(next.right);
        }
        overlaps
    });
}
