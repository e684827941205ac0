//! Changes to a grid, and what each of them makes stale.

use std::{
    collections::BTreeMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use super::{
    Body, Cell, Coord, Cost, Grid, PackedCell, Regions, Rules, Turns, cheapest,
    surroundings::TELEPORTER,
};

/// Changes within one square of this side are dealt with together.
const BATCH_SIDE: i32 = 32;

/// The corners of rectangles around some changed nodes.
#[derive(Default)]
struct Batches(Vec<(Coord, Coord)>);

impl Batches {
    fn square(at: Coord) -> (i32, i32) {
        (at.y / BATCH_SIDE, at.x / BATCH_SIDE)
    }

    /// Widens `batch` to hold `other`, if they lie in one square.
    fn merge((min, max): &mut (Coord, Coord), other: (Coord, Coord)) -> bool {
        let is_near = Self::square(*min) == Self::square(other.0);
        if is_near {
            *min = Coord::new(min.x.min(other.0.x), min.y.min(other.0.y));
            *max = Coord::new(max.x.max(other.1.x), max.y.max(other.1.y));
        }
        is_near
    }

    fn add(&mut self, at: Coord) {
        if !self.0.last_mut().is_some_and(|last| Self::merge(last, (at, at))) {
            self.0.push((at, at));
        }
    }

    fn finish(mut self) -> Vec<(Coord, Coord)> {
        self.0.sort_unstable_by_key(|batch| Self::square(batch.0));
        self.0.dedup_by(|next, kept| Self::merge(kept, *next));
        self.0
    }
}

/// Notes that `count` cells have changed from `old` to `new`.
fn recount(counts: &mut BTreeMap<Cost, usize>, (old, new, count): (PackedCell, PackedCell, usize)) {
    if let Some(cost) = new.get().cost() {
        *counts.entry(cost).or_default() += count;
    }
    if let Some(cost) = old.get().cost() {
        counts.entry(cost).and_modify(|left| *left -= count);
        if counts[&cost] == 0 {
            counts.remove(&cost);
        }
    }
}

pub(super) fn new_version() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl Grid {
    /// Changes one node. A place beyond the grid is ignored.
    pub fn set(&mut self, at: Coord, cell: Cell) {
        self.set_many([(at, cell)]);
    }

    /// Changes many nodes, which is much quicker than one at a time where they lie close together.
    pub fn set_many(&mut self, cells: impl IntoIterator<Item = (Coord, Cell)>) {
        let (size, mut batches) = (self.size, Batches::default());
        // A run of like changes is counted once.
        let mut run = (PackedCell::new(Cell::Wall), PackedCell::new(Cell::Wall), 0);
        let mut cells = cells.into_iter().filter(|&(at, _)| size.contains(at));
        let Some(first) = cells.find(|&(at, cell)| self.cell(at) != cell) else {
            return;
        };
        let packed = Arc::make_mut(&mut self.cells);
        for (at, cell) in [first].into_iter().chain(cells) {
            let new = PackedCell::new(cell);
            let old = std::mem::replace(&mut packed[size.id(at) as usize], new);
            if old != new {
                if (old, new) != (run.0, run.1) {
                    recount(&mut self.cost_counts, std::mem::replace(&mut run, (old, new, 0)));
                }
                run.2 += 1;
                batches.add(at);
            }
        }
        recount(&mut self.cost_counts, run);
        self.cheapest_cost = cheapest(&self.cost_counts);

        let (mut batches, one) = (batches.finish(), Coord::new(1, 1));
        for (min, max) in &mut batches {
            (*min, *max) = self.affected_by(*min, *max);
            self.update_usable(*min, *max);
        }
        for &(min, max) in &batches {
            self.regions.note_change(min, max);
            self.update_surroundings(min - one, max + one);
        }
        self.version = new_version();
        self.mend_index(&batches);
    }

    /// Changes the rules for moving.
    pub fn set_rules(&mut self, rules: Rules) {
        let old = std::mem::replace(&mut self.rules, rules);
        if old == rules {
            return;
        }
        self.start_over();
        self.turns = Turns::under(rules);
        self.rays.take();
        if old.radius != rules.radius {
            self.update_all_nodes();
        } else if old.joins_corners() != rules.joins_corners() {
            self.regions = Regions::default();
        }
    }

    /// Changes the size of the agents. A side beyond the [limits](Body::new) counts as the limit.
    pub fn set_body(&mut self, body: Body) {
        if std::mem::replace(&mut self.body, body.within_limits()) != self.body {
            self.start_over();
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
            self.start_over();
            self.rays.take();
            self.regions.note_change(entrance, entrance);
            self.mark_teleporter(entrance, exit);
        }
    }

    pub(super) fn mark_teleporter(&mut self, entrance: Coord, exit: Coord) {
        for end in [self.id(entrance), self.id(exit)] {
            Arc::make_mut(&mut self.junctions)[end as usize] |= TELEPORTER;
        }
    }

    /// After a change that no index outlives.
    fn start_over(&mut self) {
        (self.version, self.upkeep) = (new_version(), Arc::default());
    }

    pub(super) fn update_all_nodes(&mut self) {
        self.rays.take();
        self.regions = Regions::default();
        let (min, max) = (Coord::default(), Coord::new(self.width() - 1, self.height() - 1));
        self.update_usable(min, max);
        self.update_surroundings(min, max);
    }
}
