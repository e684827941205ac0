//! Where an agent is to go, and which nodes that means now.

use bevy::prelude::*;
use bevy_ecs_ldtk::GridCoords;

use super::{
    Journey, KeepApart, NavMap, NoRouteReason, Spot,
    frame::{Frame, Hierarchy},
};
use crate::{
    grid::Coord,
    level::{self, LevelError, Place},
};

/// Somewhere to go. Most things that name a place convert into one.
#[derive(Debug, Clone, PartialEq)]
pub enum Target {
    /// A node as the LDtk editor shows it. With no level, it is in the one that the agent is in.
    Node(Place),
    /// A node of the agent's level, counted as bevy_ecs_ldtk does: y up.
    GridCoords(GridCoords),
    /// A world position. One outside the levels means the closest node.
    Position(Vec2),
    /// An entity with a `Transform`, wherever it goes.
    Entity(Entity),
}

impl From<Coord> for Target {
    fn from(node: Coord) -> Self {
        Self::Node(Place { level: None, node })
    }
}

/// A level's name and a node of it.
impl From<(&str, Coord)> for Target {
    fn from((level, node): (&str, Coord)) -> Self {
        Self::Node(Place {
            level: Some(level.to_owned()),
            node,
        })
    }
}

impl From<&Spot> for Target {
    fn from(spot: &Spot) -> Self {
        (&*spot.level, spot.node).into()
    }
}

impl From<GridCoords> for Target {
    fn from(coords: GridCoords) -> Self {
        Self::GridCoords(coords)
    }
}

impl From<Vec2> for Target {
    fn from(position: Vec2) -> Self {
        Self::Position(position)
    }
}

impl From<Entity> for Target {
    fn from(entity: Entity) -> Self {
        Self::Entity(entity)
    }
}

/// Why a target has no node.
pub(super) enum Missing {
    /// It is in this level, which the map's grids do not hold yet.
    Level(String),
    Failure(NoRouteReason),
}

impl Missing {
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

impl Target {
    /// The node of `map`'s grid that this means, for an agent in the level `home`.
    pub(super) fn node(
        &self,
        map: &NavMap,
        home: &Frame,
        hierarchy: &Hierarchy,
    ) -> Result<Coord, Missing> {
        let gone = || Missing::Failure(NoRouteReason::NoTarget);
        let in_level = |iid: &str, node| {
            let level = map.area().and_then(|area| area.find(iid));
            Ok(level
                .ok_or_else(|| Missing::Level(iid.to_owned()))?
                .try_to_grid(node)?)
        };
        let under = |position, level| {
            map.frames
                .under(position, level)
                .map(|frame| frame.node_at(position))
        };
        match self {
            Self::Node(Place { level: None, node }) => in_level(&home.iid, *node),
            Self::Node(Place {
                level: Some(name),
                node,
            }) => in_level(&level::find_level(map.data(), name)?.iid, *node),
            Self::GridCoords(coords) => in_level(&home.iid, home.local_node(*coords)),
            Self::Position(position) if !position.is_finite() => Err(gone()),
            Self::Position(position) => under(*position, Some(&home.iid))
                .or_else(|| map.frames.nearest_node(*position))
                .ok_or_else(gone),
            Self::Entity(entity) => {
                let level = hierarchy.level_of(*entity).or(Some(&home.iid));
                hierarchy
                    .position(*entity)
                    .and_then(|position| under(position, level))
                    .ok_or_else(gone)
            }
        }
    }
}

/// Where an [`Agent`](super::Agent) is to go. Remove it to stop the agent.
///
/// The plugin removes it on arrival, unless the agent follows an entity or got only as near as it could.
#[derive(Component, Debug, Clone, PartialEq)]
pub struct Destination {
    /// The agent goes to whichever of these is cheapest to reach.
    pub targets: Vec<Target>,
    /// It stops once the target is in sight within this many nodes. A target that cannot be walked
    /// to, such as a chest, only has to be that close.
    pub stopping_distance: f32,
}

impl Destination {
    /// A node, a world position or an entity to chase.
    pub fn new(target: impl Into<Target>) -> Self {
        Self::nearest([target])
    }

    /// Whichever of `targets` is cheapest to reach.
    pub fn nearest(targets: impl IntoIterator<Item = impl Into<Target>>) -> Self {
        Self {
            targets: targets.into_iter().map(Into::into).collect(),
            stopping_distance: 0.0,
        }
    }

    /// Sets the [`stopping_distance`](Self::stopping_distance).
    pub fn within(self, nodes: f32) -> Self {
        Self {
            stopping_distance: nodes,
            ..self
        }
    }

    pub(super) fn is_chase(&self) -> bool {
        self.targets
            .iter()
            .any(|target| matches!(target, Target::Entity(_)))
    }

    /// The targets' nodes, sorted. A target that is gone is passed over while others remain.
    fn goals(
        &self,
        map: &NavMap,
        home: &Frame,
        hierarchy: &Hierarchy,
    ) -> Result<Vec<Coord>, Missing> {
        let mut goals = Vec::new();
        for target in &self.targets {
            match target.node(map, home, hierarchy) {
                Ok(node) => goals.push(node),
                Err(Missing::Failure(NoRouteReason::NoTarget)) => {}
                Err(missing) => return Err(missing),
            }
        }
        goals.sort_unstable();
        goals.dedup();
        if goals.is_empty() {
            Err(Missing::Failure(NoRouteReason::NoTarget))
        } else {
            Ok(goals)
        }
    }
}

pub(super) fn find_goals(
    mut commands: Commands,
    mut agents: Query<(Entity, &mut Journey, Option<Ref<Destination>>)>,
    mut maps: Query<&mut NavMap>,
    keep_apart: Query<(), With<KeepApart>>,
    hierarchy: Hierarchy,
) {
    for (entity, journey, destination) in &mut agents {
        let journey = journey.into_inner();
        let Some(destination) = destination else {
            let holds_post = journey.announced && journey.arrived_at.is_some();
            if !journey.goals.is_empty() && !holds_post {
                journey.cancel();
            }
            journey.failure = None;
            continue;
        };
        let Some(mut map) = journey.map().and_then(|map| maps.get_mut(map).ok()) else {
            continue;
        };
        let is_new =
            journey.order.replace(destination.last_changed()) != Some(destination.last_changed());
        if is_new {
            // Each order gets its own answer, unless the agent is already carrying it out.
            if !journey.will_arrive && !journey.is_planning() {
                journey.cancel();
            }
            (journey.home, journey.failure, journey.goals_outdated) = (None, None, true);
        }
        if let Some(error) = &journey.bad_settings {
            let reason = (**error).clone().into();
            journey.fail(&mut commands, entity, reason);
            continue;
        }
        // While it waits, its goals hold still, or a fast quarry could keep it waiting for ever.
        let may_have_moved = !journey.is_planning() && (map.moved || destination.is_chase());
        if !(journey.goals_outdated || may_have_moved) {
            continue;
        }
        let home = journey.home.as_ref().and_then(|iid| map.frames.by_iid(iid));
        let Some(home) = home.or(map.frames.holding(journey.node)) else {
            continue;
        };
        journey.home = Some(home.iid.clone());
        journey.goals_outdated = false;

        match destination.goals(&map, home, &hierarchy) {
            Ok(goals) => {
                // It cannot share a node with a quarry that keeps apart, so it stops beside it.
                let is_solid = |target: &Target| matches!(target, Target::Entity(it) if keep_apart.contains(*it));
                let least = if journey.in_crowd && destination.targets.iter().any(is_solid) {
                    1.5
                } else {
                    0.0
                };
                let within = f64::from(destination.stopping_distance).max(least);
                if goals != journey.goals || within != journey.within {
                    (journey.goals, journey.within, journey.announced) = (goals, within, false);
                    if is_new {
                        journey.halt();
                    }
                    journey.replan();
                }
            }
            Err(Missing::Level(iid)) => {
                journey.cancel();
                journey.goals_outdated = true;
                match map.error() {
                    Some(error) => journey.fail(&mut commands, entity, error.clone().into()),
                    None => _ = map.named.insert(iid),
                }
            }
            Err(Missing::Failure(reason)) => {
                journey.cancel();
                journey.fail(&mut commands, entity, reason);
            }
        }
    }
}
