//! From names and settings to what each layer, value, tile and entity is.

mod catalog;
mod census;
mod detect;
mod entities;
mod summary;
mod view;
pub(super) mod words;

use std::{collections::BTreeMap, sync::Arc};

use catalog::Prefer;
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
        let mut found = assign(inventory, settings, settings.view.unwrap_or(View::Side))?;
        if settings.view.is_none()
            && view::detect(catalog, census, &found.uses, &found.doubts) == View::Top
        {
            found = assign(inventory, settings, View::Top)?;
        }
        let Detector {
            view, uses, doubts, ..
        } = found;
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
                project
                    .levels
                    .iter()
                    .flat_map(|it| &it.layers)
                    .map(|it| it.grid_size)
                    .min()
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
            self.catalog()
                .values_of(layer)
                .any(|it| it.1.words.meaning() == words::Word::Wall)
        };
        // An answer replaces detection, so the walls that were found are offered too.
        let walls = self.catalog().all().filter(|&(id, item)| match item.kind {
            Kind::Layer(_) if has_named_wall(id) => false,
            Kind::Value { layer, .. } if self.uses[id].part.is_none() => {
                self.uses[layer].part == Some(Part::Wall) && has_named_wall(layer)
            }
            _ => self.uses[id].part == Some(Part::Wall),
        });
        let mut candidates = Vec::new();
        for id in self.doubts.iter().copied().chain(walls.map(|it| it.0)) {
            let flag = &self.catalog().items[id].flag;
            if self.inventory.census.is_placed(id) && !candidates.contains(flag) {
                candidates.push(flag.clone());
            }
        }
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
        self.catalog().items[item]
            .cell
            .filter(|cell| !is_overruled(cell))
    }

    /// The part of the entities with this name.
    pub(crate) fn part(&self, entity: &str) -> Part {
        self.uses[self.catalog().entity(entity)]
            .part
            .unwrap_or_default()
    }
}

fn rest(settings: &Settings) -> Option<Terrain> {
    settings
        .cost
        .iter()
        .find(|(name, _)| name.trim() == "*")
        .map(|(_, &terrain)| terrain)
}

/// A table's entries by item. Those that name a layer come last, so that they outrank bare names.
fn by_item<T: Copy>(
    catalog: &Catalog,
    table: &BTreeMap<String, T>,
    prefer: Prefer,
) -> Result<Vec<(ItemId, T)>, LevelError> {
    let mut entries = Vec::from_iter(table.iter().filter(|(name, _)| name.trim() != "*"));
    entries.sort_by_key(|(name, _)| name.contains(':'));
    let mut found = Vec::new();
    for (name, &value) in entries {
        found.extend(
            catalog
                .resolve(name, prefer)?
                .into_iter()
                .map(|id| (id, value)),
        );
    }
    Ok(found)
}

fn listed(catalog: &Catalog, names: &[String]) -> Result<Vec<ItemId>, LevelError> {
    let names = names
        .iter()
        .filter(|name| !name.trim().eq_ignore_ascii_case("none"));
    let items: Result<Vec<_>, _> = names
        .map(|name| catalog.resolve(name, Prefer::Layer))
        .collect();
    Ok(items?.concat())
}

/// Takes what the settings say, and detects the rest.
fn assign<'a>(
    inventory: &'a Inventory,
    settings: &Settings,
    view: View,
) -> Result<Detector<'a>, LevelError> {
    let Inventory { catalog, census } = inventory;
    let mut uses = vec![Use::default(); catalog.items.len()];
    let give = |known: &mut Use, part| (known.part, known.is_given) = (Some(part), true);
    // Naming a floor, or terrain that blocks, answers the question as well as naming walls.
    let floor = listed(catalog, &settings.floor)?;
    let mut is_answered = !floor.is_empty() || rest(settings) == Some(Terrain::Wall);
    for id in floor {
        uses[id].is_floor = true;
        give(&mut uses[id], Part::Other);
    }
    for (id, terrain) in by_item(catalog, &settings.cost, Prefer::Value)? {
        match terrain {
            Terrain::Cost(cost) => {
                uses[id] = Use {
                    cost: Some(cost),
                    is_floor: uses[id].is_floor,
                    ..Use::default()
                }
            }
            Terrain::Wall => give(&mut uses[id], Part::Wall),
        }
        is_answered |= terrain == Terrain::Wall;
    }
    let walls = listed(catalog, &settings.walls)?;
    for &id in &walls {
        give(&mut uses[id], Part::Wall);
    }
    for (id, role) in by_item(catalog, &settings.roles, Prefer::Value)? {
        let is_priced = Part::from(role) == Part::Hazard && uses[id].cost.is_some();
        give(
            &mut uses[id],
            if is_priced { Part::Other } else { role.into() },
        );
    }
    // What the settings say of a layer holds for all its values, but for ladders and the like.
    for (id, item) in catalog.all() {
        if let Kind::Value { layer, number: 1.. } = item.kind {
            let keeps_part = uses[layer].is_floor || view == View::Side && walls.contains(&layer);
            uses[id].is_given |= uses[layer].is_given && !keeps_part;
        }
    }

    let mut detector = Detector {
        catalog,
        census,
        view,
        uses,
        doubts: Vec::new(),
    };
    detector.find_parts();
    if settings.floor.is_empty() {
        detector.find_floor();
        // What the user calls a wall is no floor, whatever its name.
        for &wall in &walls {
            let ids = catalog.values_of(wall).map(|it| it.0).chain([wall]);
            ids.for_each(|id| detector.uses[id].is_floor = false);
        }
    }
    if settings.walls.is_empty() {
        detector.find_walls();
    }
    detector
        .doubts
        .retain(|&id| !is_answered && !detector.uses[id].is_given);
    Ok(detector)
}
