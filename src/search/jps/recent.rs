//! The jumps that were scanned lately. Queries between two edits mostly meet the same jump points.

use crate::grid::{
    Grid,
    jumps::{Edge, State},
};

const SLOTS: usize = 1 << 12;
/// With more edges than this, all are forgotten.
const MOST_EDGES: usize = 1 << 15;

/// A state, the `era` in which it was scanned, and where its edges lie.
type Slot = (State, u32, u32, u32);

#[derive(Clone, Debug, Default)]
pub(super) struct Recent {
    /// That of the grid that they are true for.
    version: u64,
    era: u32,
    slots: Vec<Slot>,
    edges: Vec<Edge>,
    spare: Vec<Edge>,
}

impl Recent {
    /// An empty list, for edges that are not worth remembering.
    #[inline(always)]
    pub fn spare(&mut self) -> &mut Vec<Edge> {
        self.spare.clear();
        &mut self.spare
    }

    /// The edges from `state`. If they are not known, `scan` adds them to a list.
    #[inline(always)]
    pub fn recall(
        &mut self,
        grid: &Grid,
        state: State,
        scan: impl FnOnce(&mut Vec<Edge>),
    ) -> &[Edge] {
        if self.version != grid.version() || self.edges.len() > MOST_EDGES {
            self.forget(grid);
        }
        let slot = &mut self.slots[state.hash() % SLOTS];
        if (slot.0, slot.1) != (state, self.era) {
            let start = self.edges.len() as u32;
            scan(&mut self.edges);
            *slot = (state, self.era, start, self.edges.len() as u32);
        }
        &self.edges[slot.2 as usize..slot.3 as usize]
    }

    #[cold]
    fn forget(&mut self, grid: &Grid) {
        if self.era == 0 {
            self.slots = vec![(State::NONE, 0, 0, 0); SLOTS];
        }
        (self.version, self.era) = (grid.version(), self.era.wrapping_add(1));
        self.edges.clear();
        self.edges.reserve(2 * MOST_EDGES);
    }
}
