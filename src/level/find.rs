//! Finding levels, and what is in them.

use std::{fmt, str::FromStr};

use bevy_ecs_ldtk::ldtk::{
    EntityInstance, FieldValue, LayerInstance, LdtkJson, Level, WorldLayout,
};

use super::{LevelError, words};
use crate::grid::Coord;

/// The levels that share one map in the editor.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub name: &'a str,
    pub layout: WorldLayout,
    pub levels: &'a [Level],
}

/// The project's own list of levels, then each of its worlds.
pub(super) fn worlds(json: &LdtkJson) -> impl Iterator<Item = World<'_>> {
    let layout = json.world_layout.unwrap_or_default();
    let root = World {
        name: "World",
        layout,
        levels: &json.levels,
    };
    std::iter::once(root).chain(json.worlds.iter().map(|world| World {
        name: &world.identifier,
        layout: world.world_layout.unwrap_or_default(),
        levels: &world.levels,
    }))
}

/// Every level of every world, in the editor's order.
pub fn levels(json: &LdtkJson) -> impl Iterator<Item = &Level> {
    worlds(json).flat_map(|world| world.levels)
}

/// Every level of every world, to change.
pub(crate) fn levels_mut(json: &mut LdtkJson) -> impl Iterator<Item = &mut Level> {
    json.levels
        .iter_mut()
        .chain(json.worlds.iter_mut().flat_map(|world| &mut world.levels))
}

/// The levels of the world that holds `level`.
pub fn world_of<'a>(json: &'a LdtkJson, level: &'a Level) -> &'a [Level] {
    let holds = |levels: &&[Level]| levels.iter().any(|other| other.iid == level.iid);
    worlds(json)
        .map(|world| world.levels)
        .find(holds)
        .unwrap_or(std::slice::from_ref(level))
}

/// The level with this name, whatever its case. An iid or `WORLD/LEVEL` also does.
pub fn find_level<'a>(json: &'a LdtkJson, name: &str) -> Result<&'a Level, LevelError> {
    let (world_name, level_name) = name.split_once('/').unzip();
    let all = || {
        worlds(json)
            .filter(|world| {
                world_name.is_none_or(|name| words::key(name) == words::key(world.name))
            })
            .flat_map(|world| world.levels.iter().map(move |level| (world.name, level)))
    };
    let wanted = level_name.unwrap_or(name);
    let mut found: Vec<_> = all()
        .filter(|(_, level)| level.identifier == wanted || level.iid == wanted)
        .collect();
    if found.is_empty() {
        found = words::named(all(), wanted, |(_, level)| &level.identifier);
    }
    let name = name.to_owned();
    match found[..] {
        [(_, level)] => Ok(level),
        [] => {
            let known = levels(json).map(|level| level.identifier.clone()).collect();
            Err(LevelError::UnknownName {
                kind: "level",
                name,
                known,
            })
        }
        _ => {
            let full_name =
                |(world, level): &(&str, &Level)| format!("{world}/{}", level.identifier);
            Err(LevelError::AmbiguousLevel {
                name,
                choices: found.iter().map(full_name).collect(),
            })
        }
    }
}

/// The first level with a player, else the first.
pub fn default_level(json: &LdtkJson) -> Result<&Level, LevelError> {
    default_level_among(levels(json))
}

/// The first of these levels with a player, else the first.
pub fn default_level_among<'a>(
    levels: impl IntoIterator<Item = &'a Level>,
) -> Result<&'a Level, LevelError> {
    let mut levels = levels.into_iter().peekable();
    let first = levels.peek().copied();
    levels
        .find(|level| has_player(level))
        .or(first)
        .ok_or(LevelError::NoLevels)
}

pub(super) fn has_player(level: &Level) -> bool {
    let mut seen = std::collections::HashSet::new();
    let mut names = entities(level).map(|(_, entity)| entity.identifier.as_str());
    names.any(|name| seen.insert(name) && words::is_player(name))
}

/// The text of the level's `Caption` field.
pub fn caption(level: &Level) -> Option<&str> {
    level
        .field_instances
        .iter()
        .find_map(|field| match &field.value {
            FieldValue::String(text) if words::key(&field.identifier) == "caption" => {
                text.as_deref()
            }
            _ => None,
        })
}

/// A level's layers, top first.
pub(crate) fn layers(level: &Level) -> &[LayerInstance] {
    level.layer_instances.as_deref().unwrap_or_default()
}

/// A level's entities, each with its layer.
pub(super) fn entities(level: &Level) -> impl Iterator<Item = (&LayerInstance, &EntityInstance)> {
    layers(level)
        .iter()
        .flat_map(|layer| layer.entity_instances.iter().map(move |e| (layer, e)))
}

/// The iids of the entities that an entity's fields point at.
pub(super) fn references(entity: &EntityInstance) -> impl Iterator<Item = &str> {
    let fields = entity
        .field_instances
        .iter()
        .flat_map(|field| match &field.value {
            FieldValue::EntityRef(one) => std::slice::from_ref(one),
            FieldValue::EntityRefs(many) => many,
            _ => &[],
        });
    fields
        .flatten()
        .map(|reference| reference.entity_iid.as_str())
}

/// A node as a person writes it: `X,Y` or `LEVEL:X,Y`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The level's name, if one was given.
    pub level: Option<String>,
    /// The node, from the level's top-left corner.
    pub node: Coord,
}

impl FromStr for Place {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let (level, node) = text.rsplit_once(':').unzip();
        let node = node
            .unwrap_or(text)
            .parse()
            .map_err(|_| LevelError::BadSetting {
                name: "a place",
                expected: "X,Y or LEVEL:X,Y in whole nodes, such as 3,4".to_owned(),
                value: format!("\"{text}\""),
            })?;
        Ok(Self {
            level: level.map(|name| name.trim().to_owned()),
            node,
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.level {
            Some(level) => write!(f, "{level}:{}", self.node),
            None => self.node.fmt(f),
        }
    }
}
