//! From names and settings to what each layer, value, tile and entity is.

mod assign;
mod catalog;
mod census;
mod detect;
mod entities;
mod summary;
mod view;
mod walls;
pub(super) mod words;

use std::{collections::HashSet, sync::Arc};

use assign::{assign, rest};
pub(super) use catalog::{Catalog, ItemId, Kind};
use census::Census;
use detect::Detector;
pub(super) use detect::Use;
pub(crate) use entities::MARKERS;
pub use entities::Part;
pub use summary::Summary;

use super::{LayerKind, LevelError, Project, Settings, Terrain, View};
use crate::grid::Cell;

/// What a project has, whatever the settings.
#[derive(Debug)]
pub(super) struct Inventory {
    catalog: Catalog,
    census: Census,
}

impl Inventory {
    pub fn new(project: &Project) -> Self {
        let catalog = Catalog::new(project);
        let census = Census::new(project, &catalog);
        Self { catalog, census }
    }
}

/// What was taken for wall, floor, terrain and so on. It is the same for every level of a project.
#[derive(Debug)]
pub struct Roles {
    /// Where the levels are seen from.
    pub view: View,
    /// The side of a node in pixels.
    pub node_size: i32,
    inventory: Arc<Inventory>,
    uses: Vec<Use>,
    /// The terrain of all other ground.
    pub(super) rest: Option<Terrain>,
    /// What might be the walls, where the names do not say.
    doubts: Vec<ItemId>,
    /// Whether the settings list the walls, so that nothing else is one.
    names_walls: bool,
}

impl Roles {
    /// With no view in `settings`, it is found from the project.
    pub(super) fn new(
        project: &Project,
        inventory: &Arc<Inventory>,
        settings: &Settings,
    ) -> Result<Self, LevelError> {
        let Inventory { catalog, census } = &**inventory;
        let mut found = assign(catalog, census, settings, settings.view.unwrap_or(View::Side))?;
        if settings.view.is_none()
            && view::detect(catalog, census, &found.uses, &found.doubts) == View::Top
        {
            found = assign(catalog, census, settings, View::Top)?;
        }
        let Detector { view, uses, doubts, .. } = found;
        let finest = |wanted: &dyn Fn(ItemId, Kind) -> bool| {
            let items = catalog.all().filter(|&(id, item)| wanted(id, item.kind));
            items.filter_map(|(id, _)| census.grids[id]).min()
        };
        let node_size = (settings.node_size)
            .or_else(|| finest(&|id, _| uses[id].part == Some(Part::Wall) || uses[id].is_floor))
            .or_else(|| finest(&|_, kind| matches!(kind, Kind::Value { .. })))
            .or_else(|| {
                finest(&|_, kind| matches!(kind, Kind::Layer(it) if it != LayerKind::Entities))
            })
            .or_else(|| {
                project.levels.iter().flat_map(|it| &it.layers).map(|it| it.grid_size).min()
            });
        Ok(Self {
            view,
            node_size: node_size.unwrap_or(project.grid_size).max(1),
            inventory: inventory.clone(),
            uses,
            rest: rest(settings),
            doubts,
            names_walls: !settings.walls.is_empty(),
        })
    }

    /// An error if the names leave open what the walls are.
    pub(super) fn ensure_clear(&self) -> Result<(), LevelError> {
        if self.doubts.is_empty() {
            return Ok(());
        }
        let has_named_wall = |layer| {
            self.catalog().values_of(layer).any(|it| it.1.words.meaning() == words::Word::Wall)
        };
        // An answer replaces detection, so the walls that were found are offered too.
        let walls = self.catalog().all().filter(|&(id, item)| match item.kind {
            Kind::Layer(_) if has_named_wall(id) => false,
            Kind::Value { layer, .. } if self.uses[id].part.is_none() => {
                self.uses[layer].part == Some(Part::Wall) && has_named_wall(layer)
            }
            _ => self.uses[id].part == Some(Part::Wall),
        });
        let ids = self.doubts.iter().copied().chain(walls.map(|it| it.0));
        let flags = ids
            .filter(|&id| self.inventory.census.is_placed(id))
            .map(|id| &self.catalog().items[id].flag);
        let mut offered = HashSet::new();
        let candidates = flags.filter(|&flag| offered.insert(flag)).cloned().collect();
        Err(LevelError::UnclearWalls { candidates })
    }

    pub(super) fn catalog(&self) -> &Catalog {
        &self.inventory.catalog
    }

    /// What something with these items is, on a layer. Its own names outrank the layer's.
    pub(super) fn combined(
        &self,
        layer: Option<ItemId>,
        items: impl IntoIterator<Item = ItemId>,
    ) -> Use {
        let mut all = Use::default();
        for id in items {
            let own = self.uses[id];
            // In `Part`, the lesser of two that shape the ground is the stronger.
            all.part = all.part.into_iter().chain(own.part).min();
            (all.is_floor, all.cost) = (all.is_floor | own.is_floor, all.cost.or(own.cost));
        }
        let layer = layer.map_or_else(Use::default, |layer| self.uses[layer]);
        Use {
            part: all.part.or(layer.part),
            is_floor: all.is_floor | layer.is_floor,
            cost: all.cost.or(layer.cost),
            is_given: false,
        }
    }

    /// What the source itself says that a value is, unless the settings overrule that.
    pub(super) fn own_cell(&self, item: ItemId) -> Option<Cell> {
        let is_overruled =
            |&cell: &Cell| self.uses[item].is_given || cell == Cell::Wall && self.names_walls;
        self.catalog().items[item].cell.filter(|cell| !is_overruled(cell))
    }

    /// The part of the entities with this name.
    pub(crate) fn part(&self, entity: &str) -> Part {
        self.uses[self.catalog().entity(entity)].part.unwrap_or_default()
    }
}
