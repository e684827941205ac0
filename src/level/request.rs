//! From a level and two ends, as a person writes them, to an area and nodes of its grid.

use std::{collections::BTreeSet, fmt, str::FromStr};

use super::{
    Area, FieldValue, LevelError, Placed, Reader, Scope, Settings, locks::is_lock_field, names,
};
use crate::grid::Coord;

/// A node as a person writes it: `X,Y` or `LEVEL:X,Y`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    /// The level's name, if one was given.
    pub level: Option<String>,
    /// The node, from the level's top-left corner.
    pub node: Coord,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.level {
            Some(level) => write!(f, "{level}:{}", self.node),
            None => self.node.fmt(f),
        }
    }
}

/// An end of a route: `[LEVEL:]X,Y` or `[LEVEL:]ENTITY`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum End {
    /// A node.
    Node(Place),
    /// The entities of a name. A route goes to the cheapest to reach, and starts from the first.
    Entity {
        /// Their level's name, if one was given.
        level: Option<String>,
        /// Their name, one's iid, or an item that they hold.
        name: String,
    },
}

impl FromStr for End {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let (level, rest) = text.rsplit_once(':').unzip();
        let (level, rest) = (level.map(|name| name.trim().to_owned()), rest.unwrap_or(text).trim());
        match rest.parse() {
            Ok(node) => Ok(Self::Node(Place { level, node })),
            Err(_) if rest.contains(char::is_alphabetic) && !rest.contains(',') => {
                Ok(Self::Entity { level, name: rest.to_owned() })
            }
            Err(_) => Err(LevelError::BadSetting {
                name: "a place",
                expected: "X,Y or LEVEL:X,Y in whole nodes, such as 3,4, or an entity's name"
                    .to_owned(),
                value: format!("\"{text}\""),
            }),
        }
    }
}

/// A route to find.
#[derive(Debug, Clone)]
pub struct Request {
    /// The levels that it may cross.
    pub area: Area,
    /// The number of the level in which an end that names none lies.
    pub home: usize,
    /// Whether an end names a level, so that the route may cross the world.
    pub whole_world: bool,
    /// The start in the area's grid, unless it was not given and there is no player.
    pub from: Option<Coord>,
    /// The nodes that it may end at. There are none if it was not given and there is no goal.
    pub goals: Vec<Coord>,
}

impl Reader {
    /// Reads what a route between two ends needs. One that is not given is the player or the goals.
    pub fn request(
        &self,
        level: Option<&str>,
        [from, to]: [Option<&End>; 2],
        settings: &Settings,
    ) -> Result<Request, LevelError> {
        let named = |end: Option<&End>| match end {
            Some(
                End::Node(Place { level: Some(name), .. }) | End::Entity { level: Some(name), .. },
            ) => self.find_level(name).map(Some),
            _ => Ok(None),
        };
        let (from_level, to_level) = (named(from)?, named(to)?);
        let level = level.map(|name| self.find_level(name)).transpose()?;
        let home = match (level.or(from_level), to_level) {
            (Some(level), _) => level,
            (None, Some(level)) => self.default_among(self.world_of(level), settings)?,
            (None, None) => self.default_level(settings)?,
        };
        // An entity that the level lacks is looked for in the whole world.
        let holders = |end: Option<&End>, level: Option<usize>| match (end, level) {
            (Some(End::Entity { name, .. }), None)
                if self.entities_named(home, name).is_empty() =>
            {
                let all = 0..self.levels.len();
                Vec::from_iter(all.filter(|&at| !self.entities_named(at, name).is_empty()))
            }
            _ => Vec::from_iter(level),
        };
        let levels = [holders(from, from_level), holders(to, to_level)];
        let whole_world = levels.iter().any(|it| !it.is_empty());
        let scope = match whole_world {
            true => Scope::Linked([&[home][..], &levels[0], &levels[1]].concat()),
            false => Scope::Level(home),
        };
        let area = self.area(scope, settings)?;

        let (player, goals) = area.default_ends(&self.levels[home].iid);
        let nodes = |end: &End, levels: &[usize]| {
            let levels = if levels.is_empty() { &[home] } else { levels };
            let levels = levels.iter().filter_map(|&it| Some(&area.levels[area.place_of(it)?]));
            self.nodes_of(end, &area, levels)
        };
        let from = from.map(|end| nodes(end, &levels[0])).transpose()?;
        let goals = to.map_or(Ok(goals), |end| nodes(end, &levels[1]))?;
        let from = from.map_or(player, |nodes| nodes.first().copied());
        Ok(Request { area, home, whole_world, from, goals })
    }

    /// The places, among a level's entities, of those with this name or iid, or that hold this item.
    pub(crate) fn entities_named(&self, level: usize, name: &str) -> Vec<usize> {
        let (all, key) = (self.levels[level].entities().enumerate(), names::key(name));
        let mut found = names::named(all.clone(), name, |(_, entity)| &entity.name);
        if found.is_empty() {
            let holds = |(field, value): (&str, &FieldValue)| {
                matches!(value, FieldValue::Enum(item) if names::key(item) == key)
                    && !is_lock_field(field)
            };
            found
                .extend(all.filter(|(_, entity)| entity.iid == name || entity.values().any(holds)));
        }
        found.into_iter().map(|(at, _)| at).collect()
    }

    fn nodes_of<'a>(
        &self,
        end: &End,
        area: &Area,
        levels: impl Iterator<Item = &'a Placed>,
    ) -> Result<Vec<Coord>, LevelError> {
        let mut nodes = Vec::new();
        for level in levels {
            match end {
                End::Node(place) => nodes.push(level.try_to_grid(place.node)?),
                End::Entity { name, .. } => {
                    let mut found = Vec::from_iter(
                        self.entities_named(level.number, name)
                            .into_iter()
                            .map(|at| &level.entities[at]),
                    );
                    if found.is_empty() {
                        // A painted cell may stand in for an entity.
                        found = names::named(&level.entities, name, |it| &it.name);
                    }
                    if found.is_empty() {
                        let known =
                            BTreeSet::from_iter(level.entities.iter().map(|it| it.name.clone()));
                        let (kind, name, known) =
                            ("placed entity", name.clone(), known.into_iter().collect());
                        return Err(LevelError::UnknownName { kind, name, known });
                    }
                    nodes.extend(found.into_iter().flat_map(|entity| area.ends_at(level, entity)));
                }
            }
        }
        Ok(nodes)
    }
}
