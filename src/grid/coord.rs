//! Places on a grid, and the eight steps between them.

use std::{fmt, ops, str::FromStr};

use super::GridError;

/// A node's place: `x` to the right and `y` down from the top-left node, as LDtk shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "plugin", derive(bevy::reflect::Reflect))]
pub struct Coord {
    /// The column.
    pub x: i32,
    /// The row, counted downwards.
    pub y: i32,
}

/// The eight steps, straight ones first. Diagonal `4 + i` passes between sides `i` and `i + 1`.
pub(crate) const STEPS: [Coord; 8] = [
    Coord::new(1, 0),
    Coord::new(0, 1),
    Coord::new(-1, 0),
    Coord::new(0, -1),
    Coord::new(1, 1),
    Coord::new(-1, 1),
    Coord::new(-1, -1),
    Coord::new(1, -1),
];

impl Coord {
    /// The node in column `x` and row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The straight-line distance to `other`, in nodes.
    pub fn distance(self, other: Self) -> f64 {
        (self.distance_squared(other) as f64).sqrt()
    }

    pub(crate) fn distance_squared(self, other: Self) -> u64 {
        let (dx, dy) = self.span(other);
        (dx * dx).saturating_add(dy * dy)
    }

    /// How many columns and rows lie between the two.
    pub(crate) fn span(self, other: Self) -> (u64, u64) {
        (self.x.abs_diff(other.x).into(), self.y.abs_diff(other.y).into())
    }

    /// The four places that share an edge with this one.
    pub(crate) fn sides(self) -> impl Iterator<Item = Self> {
        STEPS[..4].iter().map(move |&step| self + step)
    }

    /// The single step that heads for `other`.
    pub(crate) fn heading(self, other: Self) -> Self {
        Self::new((other.x - self.x).signum(), (other.y - self.y).signum())
    }

    /// The place that `times` of `step` lead to.
    pub(crate) fn moved(self, step: Self, times: i32) -> Self {
        Self::new(self.x + step.x * times, self.y + step.y * times)
    }

    /// The closest place inside the rectangle from `min` to `max`.
    pub fn clamp_to(self, min: Self, max: Self) -> Self {
        Self::new(self.x.min(max.x).max(min.x), self.y.min(max.y).max(min.y))
    }
}

impl ops::Add for Coord {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl ops::Sub for Coord {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl fmt::Display for Coord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.x, self.y)
    }
}

impl FromStr for Coord {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        text.split_once(',')
            .and_then(|(x, y)| Some(Self::new(x.trim().parse().ok()?, y.trim().parse().ok()?)))
            .ok_or_else(|| GridError::Coord(text.to_owned()))
    }
}
