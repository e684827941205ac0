//! One grid of a map: the levels as agents with the same settings and keys see them.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    changes::Changes,
    covers::{Cover, Covers, Effect},
    edits::{Edits, Ground},
};
use crate::{
    grid::{Cell, Coord, Cost, Grid},
    level::{Area, Board, Key, Lock, Part, Settings},
    search::Field,
};

/// Which of a map's grids an agent walks on. No number is used twice.
pub type GridId = u64;

/// The names of the items that an agent holds, and the iids of the buttons that it has pressed.
pub type Items = BTreeSet<String>;

pub fn holds(items: &Items, area: &Area, key: &Key) -> bool {
    items.contains(&key.name)
        || key.holders.iter().any(|&it| items.contains(&area.entity(it).1.iid))
}

pub fn opens(items: &Items, area: &Area, lock: &Lock) -> bool {
    lock.needs.iter().all(|&key| holds(items, area, &area.locks.keys[key]))
}

/// All that has been done to a map since it was read.
#[derive(Debug, Clone, Default)]
pub struct Overlay {
    pub edits: Edits,
    pub covers: Covers,
    /// The levels' own entities that block no longer, by iid.
    pub gone: HashMap<String, Gone>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Gone {
    Despawned,
    /// It has an obstacle, which has the say.
    Replaced,
}

impl Overlay {
    pub fn is_despawned(&self, iid: &str) -> bool {
        self.gone.get(iid) == Some(&Gone::Despawned)
    }
}

/// A field that has missed more changes than this is dropped.
const MOST_TO_MEND: usize = 4096;

/// A flow field. It is mended when it is next wanted.
#[derive(Debug, Clone)]
pub struct SharedField {
    pub field: Field,
    /// The nodes that have changed since.
    pub changed: Vec<Coord>,
}

#[derive(Debug, Clone)]
pub struct NavGrid {
    /// Only those that shape a grid.
    pub settings: Settings,
    pub items: Items,
    /// As it is now, with the doors shut that `items` do not open.
    pub area: Area,
    /// As it was read.
    level: Grid,
    /// The nodes that the level's doors and wall entities have a say in.
    entity_cells: HashMap<Coord, Cell>,
    /// Flow fields by their goals.
    pub fields: BTreeMap<Vec<Coord>, SharedField>,
    pub changes: Changes,
    /// About how much work `auto` has for each node that it passes over, where ground has one cost.
    roughness: f64,
}

impl NavGrid {
    pub fn new(area: Area, settings: &Settings, items: Items, overlay: &Overlay) -> Self {
        let mut grid = Self {
            settings: settings.without_search_options(),
            items,
            level: area.grid().clone(),
            roughness: roughness(area.grid()),
            area,
            entity_cells: default(),
            fields: default(),
            changes: default(),
        };
        let mut nodes = grid.place_entities(overlay);
        nodes.extend(overlay.covers.nodes().chain(overlay.edits.in_grid.keys().copied()));
        grid.refresh(overlay, &nodes, 0, false);
        grid.changes.clear();
        grid
    }

    pub fn board(&self) -> &Board {
        &self.area.board
    }

    pub fn grid(&self) -> &Grid {
        self.area.grid()
    }

    /// Whether all of an agent's body has room at `node`.
    pub fn fits(&self, node: Coord) -> bool {
        self.board().moves().map_or(self.grid().is_usable(node), |moves| moves.fits_at(node))
    }

    /// Whether an agent can stay on `node`.
    pub fn holds_up(&self, node: Coord) -> bool {
        self.board().moves().map_or(self.grid().is_usable(node), |moves| moves.rests_at(node))
    }

    /// The doors that are still shut to agents on this grid.
    pub fn shut_doors<'a>(&'a self, overlay: &'a Overlay) -> impl Iterator<Item = &'a Lock> {
        let is_gone = |lock: &Lock| overlay.gone.contains_key(&self.area.entity(lock.entity).1.iid);
        let doors = self.area.locks.doors.iter();
        doors.filter(move |lock| !is_gone(lock) && !opens(&self.items, &self.area, lock))
    }

    /// Works out which doors and wall entities block. Returns the nodes to [refresh](Self::refresh).
    pub fn place_entities(&mut self, overlay: &Overlay) -> Vec<Coord> {
        let (area, mut cells) = (&self.area, HashMap::new());
        let walls = area.levels.iter().filter(|_| !overlay.gone.is_empty()).flat_map(|level| {
            level.entities.iter().filter(|it| it.part == Part::Wall).map(move |it| (level, it))
        });
        let (gone, standing): (Vec<_>, Vec<_>) =
            walls.partition(|(_, it)| overlay.gone.contains_key(&it.iid));
        for node in gone.into_iter().flat_map(|(level, entity)| level.covered(entity)) {
            cells.extend(area.beneath.get(&node).map(|&cell| (node, cell)));
        }
        for node in standing.into_iter().flat_map(|(level, entity)| level.covered(entity)) {
            cells.remove(&node);
        }
        cells.extend(area.locks.doors.iter().flat_map(|lock| lock.cells.iter().copied()));
        let shut = self.shut_doors(overlay).flat_map(|lock| &lock.cells);
        cells.extend(shut.map(|&(node, _)| (node, Cell::Wall)));
        let old = std::mem::replace(&mut self.entity_cells, cells);
        old.into_keys().chain(self.entity_cells.keys().copied()).collect()
    }

    /// What the level itself has at `node`.
    pub fn original(&self, node: Coord) -> Cell {
        self.entity_cells.get(&node).copied().unwrap_or_else(|| self.level.cell(node))
    }

    /// What `node` is with the edits, and with the covers that pass `counts`.
    pub fn cell(
        &self,
        overlay: &Overlay,
        node: Coord,
        counts: impl Fn(Entity, &Cover) -> bool,
    ) -> Cell {
        let original = self.original(node);
        let ground = match overlay.edits.in_grid.get(&node) {
            Some(Ground::Wall) => Cell::Wall,
            _ if !self.level.in_bounds(node) => original,
            Some(Ground::Clear) if !original.is_walkable() => Cell::FLOOR,
            Some(&Ground::Cost(cost)) => with_cost(original, cost),
            _ => original,
        };
        let covers = overlay
            .covers
            .at(node)
            .filter(|&(entity, cover)| counts(entity, cover) && self.heeds(cover));
        covers.fold(ground, |cell, (_, cover)| match (cover.effect, cell.cost()) {
            (Effect::Blocks | Effect::Unit(_), _) => Cell::Wall,
            (Effect::Multiplies(factor), Some(cost)) => {
                let product = (cost.get() * factor.get()).clamp(0.0001, 10_000.0);
                with_cost(cell, Cost::new(product).unwrap_or(cost))
            }
            (Effect::Multiplies(_), None) => cell,
        })
    }

    pub fn heeds(&self, cover: &Cover) -> bool {
        !cover
            .open_to
            .iter()
            .any(|item| self.items.contains(item) || self.settings.have.contains(item))
    }

    /// The cells that a unit's own obstacles cover, as they would be without those.
    pub fn cells_under(&self, overlay: &Overlay, unit: Entity) -> Vec<(Coord, Cell)> {
        let nodes = overlay.covers.of_unit(unit).flat_map(|(_, cover)| &cover.nodes);
        let is_others = |_, cover: &Cover| cover.effect != Effect::Unit(unit);
        nodes.map(|&node| (node, self.cell(overlay, node, is_others))).collect()
    }

    /// Brings some nodes up to date, all in one edit. Says whether any changed.
    pub fn refresh(
        &mut self,
        overlay: &Overlay,
        nodes: &[Coord],
        revision: u64,
        by_unit: bool,
    ) -> bool {
        let cells = nodes.iter().map(|&node| (node, self.cell(overlay, node, |_, _| true)));
        let mut cells =
            Vec::from_iter(cells.filter(|&(node, cell)| self.grid().cell(node) != cell));
        cells.sort_unstable_by_key(|&(node, _)| node);
        cells.dedup();
        if cells.is_empty() {
            return false;
        }
        for &(node, cell) in &cells {
            self.changes.note(node, [self.area.grid().cell(node), cell], revision, by_unit);
        }
        self.area.board.set_many(cells.iter().copied());
        self.fields.retain(|_, shared| {
            shared.changed.extend(cells.iter().map(|&(node, _)| node));
            shared.changed.len() <= MOST_TO_MEND
        });
        true
    }

    /// About how much work `auto` has with a route that is `length` nodes long. Plain A* has 1 a node.
    pub fn search_work(&self, length: f64) -> usize {
        let roughness = if self.grid().uniform_cost().is_some() { self.roughness } else { 1.0 };
        ((length * length / 8.0).min(self.grid().len() as f64 / 2.0) * roughness) as usize
    }
}

fn with_cost(cell: Cell, cost: Cost) -> Cell {
    match cell {
        Cell::Platform(_) => Cell::Platform(cost),
        Cell::Ladder(_) => Cell::Ladder(cost),
        _ => Cell::Floor(cost),
    }
}

/// On ground of one cost, a search stops only at walls' corners. A sample shows how common they are.
fn roughness(grid: &Grid) -> f64 {
    const SAMPLES: u64 = 4096;
    const WORK_PER_CORNER: f64 = 16.0;
    // A large prime scatters the samples, so that they do not fall in step with rooms.
    let nodes =
        (0..SAMPLES).map(|sample| grid.coord((sample * 1_000_003 % grid.len() as u64) as u32));
    let corners = nodes.filter(|&node| {
        let is_usable = |x, y| grid.is_usable(node + Coord::new(x, y));
        is_usable(0, 0) && is_usable(1, 0) && is_usable(0, 1) && !is_usable(1, 1)
    });
    corners.count() as f64 / SAMPLES as f64 * WORK_PER_CORNER
}
