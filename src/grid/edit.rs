//! Changes to a grid, and what each of them makes stale.

use std::{collections::BTreeMap, sync::Arc};

use super::{
    Body, Cell, Coord, Grid, PackedCell, Rules, Turns, cheapest, surroundings::TELEPORTER,
};

/// Changes within one square of this side are dealt with together.
const BATCH_SIDE: i32 = 32;

impl Grid {
    /// Changes one node. A place beyond the grid is ignored.
    pub fn set(&mut self, at: Coord, cell: Cell) {
        self.set_many([(at, cell)]);
    }

    /// Changes many nodes, which is much quicker than one at a time where they lie close together.
    pub fn set_many(&mut self, cells: impl IntoIterator<Item = (Coord, Cell)>) {
        let mut batches = BTreeMap::new();
        for (at, cell) in cells {
            if self.replace_cell(at, cell) {
                let square = (at.y / BATCH_SIDE, at.x / BATCH_SIDE);
                let (min, max): &mut (Coord, Coord) = batches.entry(square).or_insert((at, at));
                *min = Coord::new(min.x.min(at.x), min.y.min(at.y));
                *max = Coord::new(max.x.max(at.x), max.y.max(at.y));
            }
        }
        if batches.is_empty() {
            return;
        }
        self.forget_index();
        self.cheapest_cost = cheapest(&self.cost_counts);
        for (min, max) in batches.values_mut() {
            (*min, *max) = self.affected_by(*min, *max);
            self.update_usable(*min, *max);
        }
        let one = Coord::new(1, 1);
        for (min, max) in batches.into_values() {
            self.update_regions(min, max);
            self.update_surroundings(min - one, max + one);
        }
    }

    /// Tells whether that changed anything.
    fn replace_cell(&mut self, at: Coord, cell: Cell) -> bool {
        let old = self.cell(at);
        if old == cell || !self.contains(at) {
            return false;
        }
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
        true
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
        } else if old.joins_corners() != rules.joins_corners() {
            self.regions.take();
        }
    }

    /// Changes the size of the agents. A side beyond the [limits](Body::new) counts as the limit.
    pub fn set_body(&mut self, body: Body) {
        if std::mem::replace(&mut self.body, body.within_limits()) != self.body {
            self.forget_index();
            self.update_all_nodes();
        }
    }

    /// Lets routes jump from `entrance` to `exit`, one way and at no cost, while both are usable.
    pub fn add_teleporter(&mut self, entrance: Coord, exit: Coord) {
        if entrance != exit
            && self.contains(entrance)
            && self.contains(exit)
            && self.teleporters.insert(entrance, exit)
        {
            self.forget_index();
            self.rays.take();
            for end in [self.id(entrance), self.id(exit)] {
                Arc::make_mut(&mut self.junctions)[end as usize] |= TELEPORTER;
            }
        }
    }

    pub(super) fn update_all_nodes(&mut self) {
        self.rays.take();
        self.regions.take();
        let (min, max) = (
            Coord::default(),
            Coord::new(self.width() - 1, self.height() - 1),
        );
        self.update_usable(min, max);
        self.update_surroundings(min, max);
    }

    pub(super) fn forget_index(&mut self) {
        self.memo = Arc::default();
        self.region_links.take();
    }
}
