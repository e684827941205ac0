//! Which steps are worth trying next, given the step that led to a node.
//!
//! Most nodes have many equally short routes. It is enough to search those that take their
//! diagonal steps as early as they can or, without diagonals, their horizontal steps.

use std::sync::LazyLock;

use crate::grid::{Corners, Rules};

/// The way that a route arrived at a node: an index into `STEPS`, [`FRESH`] or a [`paused`] sweep.
pub(crate) type Heading = usize;
/// Every legal step is open: the route starts here, or this is a junction.
pub(crate) const FRESH: Heading = 8;

/// How many headings there are.
pub(crate) const HEADINGS: usize = FRESH + 5;

/// The heading after which only `sweep` is open, for its rays have been dealt with.
pub(crate) fn paused(sweep: Heading) -> Heading {
    FRESH + 1 + sweep % 4
}

pub(crate) fn reverse(heading: Heading) -> Heading {
    heading ^ 2
}

/// The steps in a mask, lowest first.
pub(crate) fn headings(mut mask: u8) -> impl Iterator<Item = Heading> {
    std::iter::from_fn(move || {
        let heading = (mask != 0).then(|| mask.trailing_zeros() as Heading)?;
        mask &= mask - 1;
        Some(heading)
    })
}

/// The steps to try under one set of rules.
#[derive(Debug)]
pub(crate) struct Turns {
    /// By heading, then by the mask of usable neighbours.
    onward: [[u8; 256]; HEADINGS],
    natural: [u8; FRESH],
    turning: [u8; 256],
    diagonal: bool,
}

impl Turns {
    pub fn under(rules: Rules) -> &'static Self {
        static TABLES: [[LazyLock<Turns>; 3]; 2] = [
            [const { LazyLock::new(|| Turns::new(false, Corners::Avoid)) }; 3],
            [
                LazyLock::new(|| Turns::new(true, Corners::Avoid)),
                LazyLock::new(|| Turns::new(true, Corners::Cut)),
                LazyLock::new(|| Turns::new(true, Corners::Squeeze)),
            ],
        ];
        &TABLES[usize::from(rules.diagonal)][rules.corners as usize]
    }

    fn new(diagonal: bool, corners: Corners) -> Self {
        let rules = Rules { diagonal, corners, radius: 0.0 };
        let mut turns =
            Self { onward: [[0; 256]; HEADINGS], natural: [0; FRESH], turning: [0; 256], diagonal };
        turns.natural = std::array::from_fn(|heading| {
            1 << heading | turns.rays(heading).map_or(0, |[a, b]| 1 << a | 1 << b)
        });
        for usable in 0..=u8::MAX {
            let legal = rules.legal_steps(usable);
            turns.onward[FRESH][usize::from(usable)] = legal;
            for sweep in headings(turns.sweep_mask()) {
                turns.onward[paused(sweep)][usize::from(usable)] = legal & 1 << sweep;
            }
            for heading in 0..FRESH {
                let worthwhile = turns.natural(heading) | forced(corners, heading, usable);
                turns.onward[heading][usize::from(usable)] = legal & worthwhile;
                let is_forced = legal & worthwhile & !turns.natural(heading) != 0;
                turns.turning[usize::from(usable)] |= u8::from(is_forced) << heading;
            }
        }
        turns
    }

    /// The legal steps to try after `heading`, for each mask of usable neighbours.
    #[inline]
    pub fn after(&self, heading: Heading) -> &[u8; 256] {
        &self.onward[heading]
    }

    /// For each mask of usable neighbours, the headings for which the node is a jump point.
    #[inline]
    pub fn turning(&self) -> &[u8; 256] {
        &self.turning
    }

    /// If routes take `heading` early, it is a sweep: these two rays branch off each of its nodes.
    #[inline]
    pub fn rays(&self, heading: Heading) -> Option<[Heading; 2]> {
        match heading {
            4.. => Some([heading % 4, (heading + 1) % 4]),
            0 | 2 if !self.diagonal => Some([(heading + 3) % 4, heading + 1]),
            _ => None,
        }
    }

    #[inline]
    pub fn sweep_mask(&self) -> u8 {
        if self.diagonal { 0b1111_0000 } else { 0b0101 }
    }

    /// The sweeps, each with its rays.
    pub fn sweeps(&self) -> impl Iterator<Item = (Heading, [Heading; 2])> {
        headings(self.sweep_mask()).filter_map(|heading| Some((heading, self.rays(heading)?)))
    }

    /// The steps to try after `heading` on open ground. A node with any other is a jump point.
    #[inline]
    pub fn natural(&self, heading: Heading) -> u8 {
        self.natural[heading % FRESH]
    }
}

/// The steps that a wall keeps the node before this one from matching.
fn forced(corners: Corners, heading: Heading, usable: u8) -> u8 {
    let side = |turn: usize| 1u8 << ((heading + turn) % 4);
    let corner = |turn: usize| side(turn) << 4;
    // For each hand: the neighbour that may be a wall, and the steps that it then forces.
    let hands = match (corners, heading) {
        (Corners::Avoid, 0..4) => {
            [(corner(1), side(1) | corner(0)), (corner(2), side(3) | corner(3))]
        }
        (Corners::Avoid, _) => return 0,
        (_, 0..4) => [(side(1), corner(0)), (side(3), corner(3))],
        (_, _) => [(side(2), corner(1)), (side(3), corner(3))],
    };
    let walled = hands.into_iter().filter(|(wall, _)| usable & wall == 0);
    walled.fold(0, |all, (_, steps)| all | steps)
}
