//! What a node holds, and the integers that costs are counted in.

use std::fmt;

use super::GridError;

/// The length of a straight step.
pub(crate) const STRAIGHT: u64 = 13_860;
/// The length of a diagonal step. The ratio to [`STRAIGHT`] is √2 to eight decimals; coarser pairs,
/// such as 10 and 14, miss shortest routes.
pub(crate) const DIAGONAL: u64 = 19_601;

/// The length of the step along `heading`.
pub(crate) fn step_length(heading: super::Heading) -> u64 {
    if heading < 4 { STRAIGHT } else { DIAGONAL }
}

/// A length times a [`Cost`]. Integers give the same routes on every machine.
pub(crate) type Units = u64;

/// The units of one straight step on plain ground.
pub(crate) const UNITS_PER_STEP: f64 = (STRAIGHT * Cost::ONE.weight()) as f64;

/// What it costs to enter a node, per unit of length: 0.0001 to 10,000, kept to four decimals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cost(std::num::NonZeroU32);

impl Cost {
    /// Plain ground.
    pub const ONE: Self = Self(std::num::NonZeroU32::new(10_000).unwrap());

    /// Checks `cost` against the range, within which no shortest route can overflow 64 bits.
    pub fn new(cost: f64) -> Result<Self, GridError> {
        let weight = (cost * Self::ONE.weight() as f64).round() as u32;
        std::num::NonZeroU32::new(weight)
            .filter(|_| (0.0001..=10_000.0).contains(&cost))
            .map(Self)
            .ok_or(GridError::Cost(cost))
    }

    /// The cost as a number.
    pub fn get(self) -> f64 {
        self.weight() as f64 / Self::ONE.weight() as f64
    }

    pub(crate) const fn weight(self) -> u64 {
        self.0.get() as u64
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// What a node holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cell {
    /// Walkable ground.
    Floor(Cost),
    /// A wall.
    Wall,
    /// No wall, but no floor either, or outside the markers.
    Void,
    /// Lava, spikes or the like. It is never entered, but can be seen across.
    Hazard,
    /// In a side view, a ledge that is jumped up through. From the top it is floor.
    Platform(Cost),
    /// In a side view, a ladder, a rope or water, which holds a body. From the top it is floor.
    Ladder(Cost),
}

/// A [`Cell`] in four bytes: a weight with a bit for its kind, or a value that no weight has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PackedCell(i32);

impl PackedCell {
    const PLATFORM: i32 = 1 << 29;
    const LADDER: i32 = 1 << 30;
    const WEIGHT: i32 = Self::PLATFORM - 1;

    pub fn new(cell: Cell) -> Self {
        Self(match cell {
            Cell::Floor(cost) => cost.weight() as i32,
            Cell::Platform(cost) => cost.weight() as i32 | Self::PLATFORM,
            Cell::Ladder(cost) => cost.weight() as i32 | Self::LADDER,
            Cell::Wall => 0,
            Cell::Void => -1,
            Cell::Hazard => -2,
        })
    }

    pub fn get(self) -> Cell {
        match (self.0, std::num::NonZeroU32::new(self.weight() as u32)) {
            (_, None) => Cell::Wall,
            (-1, _) => Cell::Void,
            (..0, _) => Cell::Hazard,
            (Self::LADDER.., Some(weight)) => Cell::Ladder(Cost(weight)),
            (Self::PLATFORM.., Some(weight)) => Cell::Platform(Cost(weight)),
            (_, Some(weight)) => Cell::Floor(Cost(weight)),
        }
    }

    pub fn is_walkable(self) -> bool {
        self.0 > 0
    }

    /// The weight of a cell that is known to be floor.
    pub fn weight(self) -> u64 {
        (self.0 & Self::WEIGHT) as u64
    }
}

impl Cell {
    /// Plain ground.
    pub const FLOOR: Self = Self::Floor(Cost::ONE);

    /// The cost of entering, if it is walkable.
    pub fn cost(self) -> Option<Cost> {
        match self {
            Self::Floor(cost) | Self::Platform(cost) | Self::Ladder(cost) => Some(cost),
            Self::Wall | Self::Void | Self::Hazard => None,
        }
    }

    /// Whether it can be entered.
    pub fn is_walkable(self) -> bool {
        self.cost().is_some()
    }
}
