//! The ways to leave a resting place through the air.

use super::{
    MoveKind,
    physics::{LEAN, Physics},
    span::{ONE, Ticks},
    terrain::{DOWN, Terrain},
};
use crate::grid::Coord;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Launch {
    /// How far to the right the body runs first.
    pub run_up: Ticks,
    /// How high it jumps; 0 for a fall.
    pub rise: Ticks,
}

impl Launch {
    /// Straight down, from where the body is.
    pub const LET_GO: Self = Self { run_up: 0, rise: 0 };

    /// All that are open from the resting place `from`. Those with one run-up come lowest first.
    pub fn all(terrain: &Terrain, physics: &Physics, from: Coord) -> impl Iterator<Item = Self> {
        let stands = terrain.stands.contains(from);
        let beside = move |side| from + Coord::new(side, 0);
        let falls = [-1, 0, 1].into_iter().filter(move |&side| {
            let (to, stoppers) = match side {
                0 if stands => (from + DOWN, &terrain.holds),
                0 => (from + DOWN, &terrain.rests),
                _ => (beside(side), &terrain.rests),
            };
            terrain.fits.contains(to) && !stoppers.contains(to)
        });
        let is_edge = move |at| terrain.fits.contains(at) && !terrain.stands.contains(at);
        let jumps = [-1, 0, 1]
            .into_iter()
            .filter(move |&side| stands && (side == 0 || physics.leans && is_edge(beside(side))))
            .flat_map(|side| physics.rises.iter().map(move |&rise| (side * LEAN, rise)));
        (falls.map(|side| (side * ONE, 0)).chain(jumps)).map(|(run_up, rise)| Self { run_up, rise })
    }

    /// Where it leaves the row.
    pub fn x(self, from: Coord) -> Ticks {
        from.x * ONE + self.run_up
    }

    pub fn kind(self, terrain: &Terrain, from: Coord) -> MoveKind {
        if self.rise > 0 {
            MoveKind::Jump
        } else if self.run_up == 0 && terrain.stands.contains(from) {
            MoveKind::Drop
        } else {
            MoveKind::Fall
        }
    }

    /// A cost too small to notice, which decides between routes that are as quick. Walking has
    /// none and falling little; the best jump is low, and keeps away from the edges at both ends.
    pub fn fuss(self, run_out: Ticks) -> u16 {
        (match self.rise {
            0 => 1 + 4 * run_out / ONE,
            rise => 64 + 8 * (rise + self.run_up.abs()) / ONE + 32 * run_out / ONE,
        }) as u16
    }
}
