//! A node as a game sees it.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_ecs_ldtk::GridCoords;

use crate::{
    grid::Coord,
    level::{Place, Terrain},
};

/// A node of a level, and where it is. Two are equal if they are the same node.
#[derive(Debug, Clone)]
pub struct Spot {
    /// The level's name.
    pub level: Arc<str>,
    /// The node, from the level's top-left corner, as the LDtk editor shows it.
    pub node: Coord,
    /// The cell of the level's entity layer that it is in, as bevy_ecs_ldtk counts: y up.
    pub grid_coords: GridCoords,
    /// The world position of its centre.
    pub position: Vec2,
    /// What it costs to enter now, for the agent concerned.
    pub terrain: Terrain,
}

impl PartialEq for Spot {
    fn eq(&self, other: &Self) -> bool {
        self.node == other.node && self.level == other.level
    }
}

impl Eq for Spot {}

impl Hash for Spot {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.level, self.node).hash(state);
    }
}

impl From<Coord> for Place {
    fn from(node: Coord) -> Self {
        Self { level: None, node }
    }
}

/// A level's name and a node of it.
impl From<(&str, Coord)> for Place {
    fn from((level, node): (&str, Coord)) -> Self {
        Self { level: Some(level.to_owned()), node }
    }
}

impl From<&Spot> for Place {
    fn from(spot: &Spot) -> Self {
        (&*spot.level, spot.node).into()
    }
}
