use bevy_ecs_ldtk::ldtk::{LayerInstance, LdtkJson, Type};

use super::{
    LevelError, Placed, Settings, Terrain,
    catalog::{self, Catalog, Prefer, Source, Value},
    detect,
    error::list,
    words::{self, Word},
};
use crate::grid::Cost;

/// What was taken for wall, floor and terrain. It is the same for every level of a project.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Roles {
    walls: Vec<Source>,
    /// Exceptions within the layers of `walls`.
    openings: Vec<Source>,
    floor: Vec<Source>,
    /// Terrain that the settings block, on top of `walls`.
    blocked: Vec<Source>,
    costs: Vec<(Source, Cost)>,
    /// The terrain of all other ground.
    pub(super) rest: Option<Terrain>,
    pub(super) node_size: i32,
    left_walkable: Vec<String>,
    players: Vec<String>,
    goals: Vec<String>,
}

/// One thing that is painted or placed on a layer.
#[derive(Clone, Copy)]
pub(super) enum Mark<'a> {
    Value(i32),
    Tile { tags: &'a [&'a str], auto: bool },
    Entity(&'a str),
}

/// What a mark does to the nodes under it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Effect {
    pub wall: bool,
    pub floor: bool,
    pub cost: Option<Cost>,
}

impl Source {
    fn covers(&self, layer: &str, mark: Mark) -> bool {
        match (self, mark) {
            (Self::Layer(_), Mark::Value(0)) => false,
            (Self::Layer(name), _) => name == layer,
            (
                Self::Value {
                    layer: name,
                    number,
                    ..
                },
                Mark::Value(value),
            ) => *number == value && name == layer,
            (Self::Tag { name, auto: any }, Mark::Tile { tags, auto }) => {
                (*any || !auto) && tags.contains(&name.as_str())
            }
            (Self::Entity(name), Mark::Entity(entity)) => name == entity,
            _ => false,
        }
    }

    fn includes(&self, other: &Self) -> bool {
        self == other
            || matches!((self, other), (Self::Layer(name), Self::Value { layer, .. }) if name == layer)
    }

    fn is_layer(&self) -> bool {
        matches!(self, Self::Layer(_))
    }
}

impl Roles {
    pub(super) fn new(json: &LdtkJson, settings: &Settings) -> Result<Self, LevelError> {
        settings.validate()?;
        let catalog = Catalog::new(json);
        let mut roles = Self::default();
        for (name, &terrain) in &settings.cost {
            if name.trim() == "*" {
                roles.rest = Some(terrain);
                continue;
            }
            let sources = catalog.resolve(name, Prefer::Value)?.into_iter();
            match terrain {
                Terrain::Cost(cost) => roles.costs.extend(sources.map(|source| (source, cost))),
                Terrain::Wall => roles.blocked.extend(sources),
            }
        }
        // A value's cost outranks its layer's.
        roles.costs.sort_by_key(|(source, _)| source.is_layer());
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

    fn effect_on(&self, layer: &str, mark: Mark) -> Effect {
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
        let is_on = |source: &Source, layer: &LayerInstance| match source {
            Source::Layer(name) | Source::Value { layer: name, .. } => layer.identifier == *name,
            _ => catalog.holds(layer, source),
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

    /// The values that have no role, and the tags and entities that a user might expect to block.
    fn walkable_names(&self, catalog: &Catalog) -> Vec<String> {
        let has_no_role = |layer, mark| self.effect_on(layer, mark) == Effect::default();
        let mut names = Vec::new();
        for layer in &catalog.layers {
            let is_void = |value: &Value| {
                let is_beside = |floor: &Value| self.floor.contains(&floor.source());
                !is_beside(value) && layer.values.iter().any(is_beside)
            };
            let idle = |v: &&Value| has_no_role(layer.name, Mark::Value(v.number)) && !is_void(v);
            names.extend(
                layer
                    .values
                    .iter()
                    .filter(idle)
                    .map(|value| value.source().flag()),
            );
        }
        let might_block = |name: &str| {
            words::is_door(name) || matches!(words::meaning(name), Word::Thing | Word::Hazard)
        };
        for &name in catalog.tags.iter().filter(|name| might_block(name)) {
            let mark = Mark::Tile {
                tags: &[name],
                auto: false,
            };
            if self.effect_on("", mark) == Effect::default() && catalog.is_used(&Source::tag(name))
            {
                names.push(Source::tag(name).to_string());
            }
        }
        let entities = catalog.entities.iter().filter(|name| might_block(name));
        let entities = entities.filter(|name| has_no_role("", Mark::Entity(name)));
        names.extend(entities.map(|&name| Source::Entity(name.to_owned()).to_string()));
        names
    }

    /// Notes which entities were taken for player and goal.
    pub(super) fn note_entities(&mut self, levels: &[Placed]) {
        let names = |names: &mut dyn Iterator<Item = &str>| {
            catalog::distinct(names, |&name| name)
                .into_iter()
                .map(str::to_owned)
                .collect()
        };
        self.players = names(
            &mut levels
                .iter()
                .filter_map(Placed::player_entity)
                .map(|e| &*e.name),
        );
        self.goals = names(
            &mut levels
                .iter()
                .flat_map(Placed::goal_entities)
                .map(|e| &*e.name),
        );
    }

    /// Short lines that say what was taken for wall, floor, player and goal, what terrain costs,
    /// and what was left walkable.
    pub fn summary(&self) -> Vec<String> {
        let names = |sources: &[Source]| sources.iter().map(Source::to_string).collect::<Vec<_>>();
        let mut costs: Vec<_> = self
            .costs
            .iter()
            .map(|(source, cost)| format!("{source} = {}", cost.get()))
            .collect();
        costs.extend(
            self.rest
                .map(|terrain| format!("all other ground = {terrain}")),
        );
        let floor = match self.floor[..] {
            [] => "all that is no wall".to_owned(),
            _ => list(&names(&self.floor)),
        };
        let mut lines = vec![
            format!(
                "walls: {}",
                list(&[names(&self.walls), names(&self.blocked)].concat())
            ),
            format!("floor: {floor}"),
            format!("player: {}", list(&self.players)),
            format!("goal: {}", list(&self.goals)),
        ];
        for (label, names) in [("costs", &costs), ("left walkable", &self.left_walkable)] {
            lines.extend((!names.is_empty()).then(|| format!("{label}: {}", list(names))));
        }
        lines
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
