//! From `--level`, `--from` and `--to` to an area and two nodes of its grid.

use bevy_ecs_ldtk::ldtk::Level;

use super::args::Request;
use crate::{
    grid::Coord,
    level::{self, Area, LevelError, Place, Placed, Settings},
    project::Project,
};

/// What a request asks for.
pub struct Trip {
    pub area: Area,
    /// Whether an end names a level, so that the route may cross the world.
    pub whole_world: bool,
    /// The name of the level in which an end that names none lies.
    pub home: String,
    /// The start in the area's grid, unless it was not given and there is no player.
    pub from: Option<Coord>,
    /// The goal in the area's grid, unless it was not given and there is none.
    pub to: Option<Coord>,
}

impl Trip {
    pub fn new(
        project: &Project,
        settings: &Settings,
        request: &Request,
    ) -> Result<Self, LevelError> {
        let json = &*project.data;
        let level_of = |end: &Option<Place>| {
            let name = end.as_ref().and_then(|place| place.level.as_ref());
            name.map(|name| level::find_level(json, name)).transpose()
        };
        let (from_level, to_level) = (level_of(&request.from)?, level_of(&request.to)?);
        let home = match (request.level.named(project)?.or(from_level), to_level) {
            (Some(level), _) => level,
            (None, Some(level)) => level::default_level_among(level::world_of(json, level))?,
            (None, None) => level::default_level(json)?,
        };
        let whole_world = from_level.or(to_level).is_some();
        let ends = [from_level, to_level].map(|level| level.unwrap_or(home));
        let area = match whole_world {
            true => Area::linked(json, &[home, ends[0], ends[1]], settings)?,
            false => Area::level(json, home, settings)?,
        };

        // An end that is not given is the home level's entity, or else that of a linked level.
        let locate =
            |given: &Option<Place>, level: &Level, entity: fn(&Placed) -> Option<Coord>| {
                let level = area.find(&level.iid).ok_or(LevelError::NoLevels)?;
                let own = |level: &Placed| entity(level).map(|node| level.to_grid(node));
                match given {
                    Some(place) => level.try_to_grid(place.node).map(Some),
                    None => Ok(own(level).or_else(|| area.levels.iter().find_map(own))),
                }
            };
        let from = locate(&request.from, ends[0], |level| level.player)?;
        let to = locate(&request.to, ends[1], |level| level.goals.first().copied())?;
        Ok(Self {
            area,
            whole_world,
            home: home.identifier.clone(),
            from,
            to,
        })
    }

    /// A node of the area's grid, as a person would write it.
    pub fn place(&self, node: Coord) -> Place {
        let found = self.area.locate(node);
        let level = found
            .filter(|_| self.whole_world)
            .map(|(level, _)| level.name.clone());
        Place {
            level,
            node: found.map_or(node, |(_, local)| local),
        }
    }
}
