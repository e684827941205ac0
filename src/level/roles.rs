use bevy_ecs_ldtk::ldtk::{LayerInstance, LdtkJson, Type};

use super::{
    LevelError, Settings, Terrain,
    catalog::{self, Catalog, Prefer},
    detect,
    source::{Mark, Source},
};
use crate::grid::Cost;

/// What was taken for wall, floor and terrain. It is the same for every level of a project.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roles {
    pub(super) walls: Vec<Source>,
    /// Exceptions within the layers of `walls`.
    openings: Vec<Source>,
    pub(super) floor: Vec<Source>,
    /// Terrain that the settings block, on top of `walls`.
    pub(super) blocked: Vec<Source>,
    pub(super) costs: Vec<(Source, Cost)>,
    /// The terrain of all other ground.
    pub(super) rest: Option<Terrain>,
    pub(super) node_size: i32,
    pub(super) left_walkable: Vec<String>,
    pub(super) players: Vec<String>,
    pub(super) goals: Vec<String>,
}

/// What a mark does to the nodes under it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effect {
    pub wall: bool,
    pub floor: bool,
    pub cost: Option<Cost>,
}

impl Roles {
    pub(super) fn new(json: &LdtkJson, settings: &Settings) -> Result<Self, LevelError> {
        settings.validate()?;
        let catalog = Catalog::new(json);
        let mut roles = Self::default();
        roles.add_terrain(&catalog, settings)?;
        let priced: Vec<_> = roles
            .costs
            .iter()
            .map(|(source, _)| source.clone())
            .collect();

        roles.floor = match given(&catalog, &settings.floor)? {
            Some(floor) => floor,
            None => detect::floor(&catalog, &priced),
        };
        match given(&catalog, &settings.walls)? {
            Some(walls) => {
                // What the user calls a wall is no floor, whatever its name.
                roles.floor.retain(|floor| {
                    !settings.floor.is_empty() || !walls.iter().any(|wall| wall.includes(floor))
                });
                roles.walls = walls;
            }
            None => roles.detect_walls(&catalog, settings, &priced)?,
        }
        roles.node_size = settings
            .node_size
            .unwrap_or_else(|| roles.finest_grid(&catalog));
        roles.left_walkable = roles.walkable_names(&catalog);
        Ok(roles)
    }

    fn add_terrain(&mut self, catalog: &Catalog, settings: &Settings) -> Result<(), LevelError> {
        let (exact, bare): (Vec<_>, Vec<_>) = settings
            .cost
            .iter()
            .partition(|(name, _)| name.contains(':'));
        let mut taken = Vec::new();
        for (name, &terrain) in exact.into_iter().chain(bare) {
            if name.trim() == "*" {
                self.rest = Some(terrain);
                continue;
            }
            let mut sources = catalog.resolve(name, Prefer::Value)?;
            sources.retain(|source| !taken.contains(source));
            taken.extend_from_slice(&sources);
            match terrain {
                Terrain::Cost(cost) => self
                    .costs
                    .extend(sources.into_iter().map(|source| (source, cost))),
                Terrain::Wall => self.blocked.extend(sources),
            }
        }
        // A value's cost outranks its layer's.
        self.costs.sort_by_key(|(source, _)| source.is_layer());
        Ok(())
    }

    fn detect_walls(
        &mut self,
        catalog: &Catalog,
        settings: &Settings,
        priced: &[Source],
    ) -> Result<(), LevelError> {
        let floor_is_given = !settings.floor.is_empty() && !self.floor.is_empty();
        let found = detect::walls(catalog, &self.floor, priced);
        // Naming a floor, or terrain that blocks, answers the question as well as naming walls.
        let answered =
            floor_is_given || !self.blocked.is_empty() || self.rest == Some(Terrain::Wall);
        if !answered && !found.doubts.is_empty() {
            let candidates = found.doubts.iter().map(Source::flag).collect();
            return Err(LevelError::UnclearWalls { candidates });
        }
        (self.walls, self.openings) = (found.walls, found.openings);
        if floor_is_given {
            self.walls.retain(|wall| !self.floor.contains(wall));
            self.openings
                .extend(self.floor.iter().filter(|floor| !floor.is_layer()).cloned());
        }
        Ok(())
    }

    pub(super) fn effect(&self, layer: &LayerInstance, mark: Mark) -> Effect {
        // An IntGrid layer is its values. The tiles that its rules place are decoration.
        let is_decoration =
            layer.layer_instance_type == Type::IntGrid && matches!(mark, Mark::Tile { .. });
        self.effect_on(if is_decoration { "" } else { &layer.identifier }, mark)
    }

    pub(super) fn effect_on(&self, layer: &str, mark: Mark) -> Effect {
        let covers = |source: &Source| source.covers(layer, mark);
        let is_opening = || {
            self.openings
                .iter()
                .any(|open| !open.is_layer() && covers(open))
        };
        let is_wall = |wall: &Source| covers(wall) && !(wall.is_layer() && is_opening());
        Effect {
            wall: self.walls.iter().any(is_wall) || self.blocked.iter().any(covers),
            floor: self.floor.iter().any(covers),
            cost: self
                .costs
                .iter()
                .find(|(source, _)| covers(source))
                .map(|&(_, cost)| cost),
        }
    }

    /// The finest grid among the wall and floor layers, else among the layers most like them.
    fn finest_grid(&self, catalog: &Catalog) -> i32 {
        let finest = |wanted: &dyn Fn(&LayerInstance) -> bool| {
            let layers = catalog::instances(catalog.json).filter(|layer| layer.grid_size > 0);
            layers.fold(None, |best: Option<i32>, layer| {
                let is_finer = best.is_none_or(|best| layer.grid_size < best);
                if is_finer && wanted(layer) {
                    Some(layer.grid_size)
                } else {
                    best
                }
            })
        };
        let is_on = |source: &Source, layer: &LayerInstance| {
            source.layer().map_or_else(
                || catalog.holds(layer, source),
                |name| name == layer.identifier,
            )
        };
        finest(&|layer| {
            self.walls
                .iter()
                .chain(&self.floor)
                .any(|source| is_on(source, layer))
        })
        .or_else(|| finest(&|layer| layer.layer_instance_type == Type::IntGrid))
        .or_else(|| finest(&|layer| layer.layer_instance_type != Type::Entities))
        .or_else(|| finest(&|_| true))
        .unwrap_or(catalog.json.default_grid_size.max(1))
    }

    /// Whether any value of this IntGrid layer can have a role.
    pub(super) fn concerns(&self, layer: &str) -> bool {
        let priced = self.costs.iter().map(|(source, _)| source);
        let mut sources = self
            .walls
            .iter()
            .chain(&self.floor)
            .chain(&self.blocked)
            .chain(priced);
        sources.any(|source| source.layer() == Some(layer))
    }
}

/// What the settings name, or `None` if they leave it to detection.
fn given(catalog: &Catalog, names: &[String]) -> Result<Option<Vec<Source>>, LevelError> {
    let mut sources = Vec::new();
    for name in names
        .iter()
        .filter(|name| !name.trim().eq_ignore_ascii_case("none"))
    {
        sources.extend(catalog.resolve(name, Prefer::Layer)?);
    }
    Ok((!names.is_empty()).then_some(sources))
}
