//! Changes to a grid, and what each of them makes stale.

use std::{
    any::Any,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, AtomicUsize},
    },
};

use super::{Cell, Coord, Grid, PackedCell, Rules, Turns, cheapest, surroundings::TELEPORTER};

/// What the search keeps about one state of a grid. Clones share it, and an edit leaves it behind.
#[derive(Debug, Default)]
pub(crate) struct Memo {
    /// The index, whose type only the search knows.
    pub index: OnceLock<Box<dyn Any + Send + Sync>>,
    /// The nodes that queries have expanded without it.
    pub work: AtomicUsize,
    pub is_building: AtomicBool,
}

impl Grid {
    /// Changes one node. A place beyond the grid is ignored.
    pub fn set(&mut self, at: Coord, cell: Cell) {
        let old = self.cell(at);
        if old == cell || !self.contains(at) {
            return;
        }
        self.forget_index();
        let id = self.id(at) as usize;
        Arc::make_mut(&mut self.cells)[id] = PackedCell::new(cell);
        if let Some(cost) = cell.cost() {
            *self.cost_counts.entry(cost).or_default() += 1;
        }
        if let Some(cost) = old.cost() {
            self.cost_counts.entry(cost).and_modify(|count| *count -= 1);
            if self.cost_counts[&cost] == 0 {
                self.cost_counts.remove(&cost);
            }
        }
        self.cheapest_cost = cheapest(&self.cost_counts);
        let (mut min, mut max, one) = (at, at, Coord::new(1, 1));
        if old.is_walkable() != cell.is_walkable() {
            (min, max) = (at.moved(one, -self.reach()), at.moved(one, self.reach()));
            self.update_usable(min, max);
            self.update_regions(min, max);
        }
        self.update_surroundings(min - one, max + one);
    }

    /// Changes the rules for moving.
    pub fn set_rules(&mut self, rules: Rules) {
        let old = std::mem::replace(&mut self.rules, rules);
        if old == rules {
            return;
        }
        self.forget_index();
        self.turns = Turns::under(rules);
        self.rays.take();
        if old.radius != rules.radius {
            self.update_all_nodes();
        }
        if old.radius != rules.radius || old.joins_corners() != rules.joins_corners() {
            self.regions.take();
        }
    }

    /// Lets routes jump from `entrance` to `exit`, one way and at no cost, while both are usable.
    pub fn add_teleporter(&mut self, entrance: Coord, exit: Coord) {
        if entrance != exit
            && self.contains(entrance)
            && self.contains(exit)
            && let Err(place) = self.teleporters.binary_search(&(entrance, exit))
        {
            self.forget_index();
            self.rays.take();
            self.teleporters.insert(place, (entrance, exit));
            for end in [self.id(entrance), self.id(exit)] {
                Arc::make_mut(&mut self.junctions)[end as usize] |= TELEPORTER;
            }
        }
    }

    pub(super) fn update_all_nodes(&mut self) {
        let (min, max) = (Coord::default(), Coord::new(self.width, self.height));
        self.update_usable(min, max);
        self.update_surroundings(min, max);
    }

    #[inline]
    pub(crate) fn memo(&self) -> &Arc<Memo> {
        &self.memo
    }

    pub(crate) fn forget_index(&mut self) {
        self.memo = Arc::default();
    }
}
