//! Quick proofs that there is no route.

use std::{
    collections::HashSet,
    sync::{Arc, Mutex},
};

use super::{SideFlood, terrain::Terrain};
use crate::grid::{Coord, Grid};

/// How many floods are remembered.
const KEPT: usize = 4;
/// How many positions a sealed room may have, to be found out from the inside.
pub(super) const LARGEST_POCKET: usize = 4096;

/// The floods from the last starts that had no route. What a flood lacks, no start within it reaches.
#[derive(Debug, Default)]
pub(super) struct DeadEnds(Mutex<Vec<Known>>);

#[derive(Debug)]
struct Known {
    start: Coord,
    /// Teleporters can be added to a grid with no update of its graphs.
    teleporters: usize,
    flood: Arc<SideFlood>,
}

impl DeadEnds {
    fn find(&self, grid: &Grid, test: impl Fn(&Known) -> bool) -> Option<Arc<SideFlood>> {
        let all = self.0.lock().ok()?;
        let mut current = all.iter().filter(|known| known.teleporters == grid.teleporters().len());
        current.find(|known| test(known)).map(|known| known.flood.clone())
    }

    /// Whether it is known that no goal can be reached from `start`.
    pub fn rules_out(&self, grid: &Grid, start: Coord, goals: &[Coord]) -> bool {
        let proves = |known: &Known| {
            (known.start == start || known.flood.rests_at(start))
                && !goals.iter().any(|&goal| known.flood.touches(goal))
        };
        self.find(grid, proves).is_some()
    }

    /// The flood from `start`, remembered or made.
    pub fn flood(
        &self,
        grid: &Grid,
        start: Coord,
        make: impl FnOnce() -> SideFlood,
    ) -> Arc<SideFlood> {
        self.find(grid, |known| known.start == start).unwrap_or_else(|| {
            let flood = Arc::new(make());
            if let Ok(mut all) = self.0.lock() {
                all.truncate(KEPT - 1);
                all.insert(
                    0,
                    Known { start, teleporters: grid.teleporters().len(), flood: flood.clone() },
                );
            }
            flood
        })
    }
}

/// Whether the `goals`, which are positions, lie in small rooms that even a flyer could not enter.
pub(super) fn are_walled_in(grid: &Grid, terrain: &Terrain, start: Coord, goals: &[Coord]) -> bool {
    let mut seen: HashSet<Coord> = goals.iter().copied().collect();
    let mut open = goals.to_vec();
    while let Some(at) = open.pop() {
        if seen.len() > LARGEST_POCKET {
            return false;
        }
        open.extend(at.sides().filter(|&next| terrain.fits.contains(next) && seen.insert(next)));
    }
    let mut exits =
        grid.teleporters().iter().flat_map(|&(_, exit)| terrain.covering(exit).coords());
    !seen.contains(&start) && !exits.any(|exit| seen.contains(&exit))
}
