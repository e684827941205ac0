//! The one definition of a legal step.

use crate::choice::choice;

choice! {
    /// Which of the two nodes beside a diagonal step must be usable.
    Corners {
        /// Both: never brush a wall's corner.
        Avoid = "avoid",
        /// At least one: brush a corner, but never slip between two.
        Cut = "cut",
        /// Neither: slip between walls that touch at a corner.
        Squeeze = "squeeze",
    }
}

/// How an agent may move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// Whether diagonal steps are allowed.
    pub diagonal: bool,
    /// When a diagonal step may pass a wall.
    pub corners: Corners,
    /// A node is usable only if every node whose centre is within this many nodes is walkable.
    pub radius: f64,
}

impl Default for Rules {
    fn default() -> Self {
        Self { diagonal: true, corners: Corners::Avoid, radius: 0.0 }
    }
}

impl Rules {
    /// Which steps are legal, given which neighbours are usable. Bits follow `STEPS`.
    #[inline(always)]
    pub(crate) fn legal_steps(self, usable: u8) -> u8 {
        let sides = usable & 0xf;
        let next_sides = sides >> 1 | (sides & 1) << 3;
        let diagonals = self.passable_corners(sides, next_sides) * u8::from(self.diagonal);
        sides | usable & diagonals << 4
    }

    /// Which corner points can be crossed, given one bit for each of their two sides.
    #[inline(always)]
    pub(crate) fn passable_corners(self, one_side: u8, other_side: u8) -> u8 {
        // With no branch, a loop over many nodes gets vector instructions.
        let under = |corners| 0xf * u8::from(self.diagonal & (self.corners == corners));
        one_side & other_side
            | (one_side | other_side) & under(Corners::Cut)
            | under(Corners::Squeeze)
    }

    /// Whether nodes that touch only at a corner are connected.
    pub(crate) fn joins_corners(self) -> bool {
        self.passable_corners(0, 0) != 0
    }
}
