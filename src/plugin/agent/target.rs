//! The ways to name a place, and which nodes each means now.

use bevy::prelude::*;
use bevy_ecs_ldtk::GridCoords;

use super::events::NoRouteReason;
use crate::{
    grid::Coord,
    level::{LevelError, Place},
    plugin::{
        hierarchy::Hierarchy,
        map::{Frame, NavGrid, NavMap, Spot},
    },
};

/// Somewhere to go. Most things that name a place convert into one.
#[derive(Reflect, Debug, Clone, PartialEq)]
pub enum Target {
    /// A node as the LDtk editor shows it. With no level, it is in the one that the agent is in.
    Node(Place),
    /// A cell of the agent's entity layer, counted as bevy_ecs_ldtk does: y up.
    GridCoords(GridCoords),
    /// A world position. One outside the levels means the closest node.
    Position(Vec2),
    /// An entity with a `Transform`, wherever it goes.
    Entity(Entity),
}

macro_rules! targets_from {
    ($($from:ty => $variant:ident),*) => {$(
        impl From<$from> for Target {
            fn from(place: $from) -> Self {
                Self::$variant(place.into())
            }
        }
    )*};
}

targets_from!(
    Coord => Node, (&str, Coord) => Node, &Spot => Node, Place => Node,
    GridCoords => GridCoords, Vec2 => Position, Entity => Entity
);

/// Why a target has no node.
pub enum Missing {
    /// It is in the level with this iid, which the map's grids do not hold yet.
    Level(String),
    Failure(NoRouteReason),
}

impl Missing {
    pub const GONE: Self = Self::Failure(NoRouteReason::NoTarget);

    pub fn reason(self) -> NoRouteReason {
        match self {
            Self::Level(_) => NoRouteReason::OffMap,
            Self::Failure(reason) => reason,
        }
    }
}

impl From<LevelError> for Missing {
    fn from(error: LevelError) -> Self {
        Self::Failure(error.into())
    }
}

/// The one for whom targets are looked up.
pub struct Seeker<'a> {
    pub map: &'a NavMap,
    pub grid: &'a NavGrid,
    /// The level that plain nodes are in.
    pub home: &'a Frame,
    /// The side of the cells that its `GridCoords` count.
    pub cell_size: Option<i32>,
}

impl Seeker<'_> {
    /// The node of the grid that `target` is on.
    pub fn node(&self, target: &Target, hierarchy: &Hierarchy) -> Result<Coord, Missing> {
        let (frames, home) = (&self.map.frames, &*self.home.iid);
        let in_level = |iid: &str, node| {
            let level = self.grid.area.find(iid).ok_or_else(|| Missing::Level(iid.to_owned()))?;
            Ok(level.try_to_grid(node)?)
        };
        let under =
            |position, level| frames.under(position, level).map(|frame| frame.node_at(position));
        match *target {
            Target::Node(Place { level: None, node }) => in_level(home, node),
            Target::Node(Place { level: Some(ref name), node }) => {
                in_level(self.map.find_level(name)?, node)
            }
            Target::GridCoords(coords) => {
                in_level(home, self.home.node_of_cell(coords, self.cell_size))
            }
            Target::Position(position) if !position.is_finite() => Err(Missing::GONE),
            Target::Position(position) => under(position, Some(home))
                .or_else(|| frames.nearest_node(position))
                .ok_or(Missing::GONE),
            Target::Entity(entity) => {
                let level = hierarchy.level_of(entity).or(Some(home));
                hierarchy.position(entity).and_then(|at| under(at, level)).ok_or(Missing::GONE)
            }
        }
    }

    /// The nodes at which `targets` are reached, sorted. One that is gone is passed over while others remain.
    pub fn goals(&self, targets: &[Target], hierarchy: &Hierarchy) -> Result<Vec<Coord>, Missing> {
        let mut goals = Vec::new();
        for target in targets {
            match self.node(target, hierarchy) {
                Ok(node) => self.add_goals(&mut goals, target, node),
                Err(Missing::Failure(NoRouteReason::NoTarget)) => {}
                Err(missing) => return Err(missing),
            }
        }
        goals.sort_unstable();
        goals.dedup();
        Some(goals).filter(|goals| !goals.is_empty()).ok_or(Missing::GONE)
    }

    fn add_goals(&self, goals: &mut Vec<Coord>, target: &Target, node: Coord) {
        let (grid, moves) = (self.grid.grid(), self.grid.board().moves());
        match (target, moves) {
            (Target::Node(_) | Target::GridCoords(_), _) | (_, Some(_)) => goals.push(node),
            // A large body is there as soon as any part of it is.
            (_, None) => {
                let corner = node + Coord::new(1 - grid.body().width, grid.body().height - 1);
                goals.extend(
                    grid.body().nodes(corner).filter(|&it| it == node || grid.is_usable(it)),
                );
            }
        }
    }
}
