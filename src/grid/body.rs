//! The size of an agent.

use std::{fmt, str::FromStr};

use super::{Coord, GridError};

/// An agent's size in whole nodes. Its position is its bottom-left node, and all of it must fit.
///
/// ```
/// use tilepath::grid::{Coord, Grid};
///
/// let mut grid: Grid = "...... ...... ..##..".parse()?;
/// grid.set_body("2,2".parse()?);
/// assert!(grid.is_usable(Coord::new(0, 2)) && !grid.is_usable(Coord::new(1, 2)));
/// # Ok::<(), tilepath::grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "plugin", derive(bevy::reflect::Reflect))]
pub struct Body {
    /// The columns that it covers.
    pub width: i32,
    /// The rows that it covers.
    pub height: i32,
}

impl Body {
    /// The most nodes along one side.
    pub const MAX_SIDE: i32 = 16;

    /// Checks that each side is from 1 to [`MAX_SIDE`](Self::MAX_SIDE).
    pub fn new(width: i32, height: i32) -> Result<Self, GridError> {
        let body = Self { width, height };
        (body == body.within_limits())
            .then_some(body)
            .ok_or_else(|| GridError::Body(body.to_string()))
    }

    /// The nodes that it covers when its position is `at`.
    pub fn nodes(self, at: Coord) -> impl Iterator<Item = Coord> {
        (0..self.height).flat_map(move |up| (0..self.width).map(move |x| at + Coord::new(x, -up)))
    }

    pub(super) fn within_limits(self) -> Self {
        let [width, height] = [self.width, self.height].map(|side| side.clamp(1, Self::MAX_SIDE));
        Self { width, height }
    }
}

impl Default for Body {
    fn default() -> Self {
        Self { width: 1, height: 1 }
    }
}

impl fmt::Display for Body {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Coord::new(self.width, self.height).fmt(f)
    }
}

/// Reads `W,H`.
impl FromStr for Body {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        text.parse()
            .and_then(|Coord { x, y }| Self::new(x, y))
            .map_err(|_| GridError::Body(text.to_owned()))
    }
}
