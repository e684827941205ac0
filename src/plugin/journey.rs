//! Where an agent is on its way.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use bevy::{ecs::change_detection::Tick, math::Affine2, prelude::*};

use super::{
    NavMap, NoRoute, NoRouteReason, events::tell, frame::point, layer::Layer, map::LayerId,
};
use crate::{
    grid::{Coord, Grid},
    level::LevelError,
    search::{Options, Route, Status},
};

/// A node to walk to next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Waypoint {
    pub node: Coord,
    /// How far from the node's centre an any-angle route passes.
    pub offset: Vec2,
    pub kind: Passage,
}

/// How an agent gets to a waypoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Passage {
    Walk,
    Teleport,
    /// Over nodes that may be unusable: digging, or getting out from under an obstacle.
    Force,
}

impl Waypoint {
    pub fn new(node: Coord, kind: Passage) -> Self {
        Self {
            node,
            offset: Vec2::ZERO,
            kind,
        }
    }

    pub fn point(&self) -> Vec2 {
        point(self.node) + self.offset
    }

    /// Whether an agent on `from` may go here now.
    pub fn is_open_from(&self, grid: &Grid, from: Coord) -> bool {
        match self.kind {
            // A line of sight, as an any-angle route may cross a corner with diagonals off.
            Passage::Walk => grid.line_of_sight(from, self.node),
            Passage::Teleport => grid.can_teleport(from, self.node),
            Passage::Force => true,
        }
    }
}

/// A move under way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Step {
    pub to: Waypoint,
    /// The node being left. After turning back, it is the one that was being entered.
    pub leaving: Coord,
    /// The point of the grid where it began.
    pub start: Vec2,
    /// From 0 to 1.
    pub progress: f64,
    /// In a crowd, a step takes as long as was agreed when it began.
    pub seconds: Option<f64>,
}

/// Which grid an agent is on, and as of when.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Footing {
    pub map: Entity,
    pub layout: u64,
    pub generation: u64,
    pub layer: LayerId,
}

/// An [`Agent`](super::Agent)'s route and its progress along it. The plugin keeps it up to date.
///
/// Its nodes are those of the [`NavMap`]'s grid, which for a single level are the level's own.
#[derive(Component, Debug, Clone, Default)]
pub struct Journey {
    pub(super) footing: Option<Footing>,
    pub(super) options: Options,
    /// Whether it had `AgentSettings` when it was last placed.
    pub(super) has_own_settings: bool,
    /// Why its own settings give it no grid, if they do not.
    pub(super) bad_settings: Option<Box<LevelError>>,
    /// Whether it takes its steps in turn with the others that keep apart.
    pub(super) in_crowd: bool,
    /// The last node that it came to.
    pub(super) node: Coord,
    /// Where it is, as a point of the grid.
    pub(super) point: Vec2,
    pub(super) step: Option<Step>,
    pub(super) ahead: VecDeque<Waypoint>,
    /// Whether its node has ever been usable since the game put it somewhere.
    pub(super) has_stood_clear: bool,

    pub(super) from_world: Affine2,
    /// The translation that the plugin last saw or set. Any other is the game's doing.
    pub(super) translation: Vec2,
    /// Whether its level has moved, and its Transform has yet to follow.
    pub(super) adrift: bool,
    pub(super) next_position: Option<Vec2>,

    /// When the destination that it is acting on was set.
    pub(super) order: Option<Tick>,
    /// The level that a destination's plain nodes are in.
    pub(super) home: Option<Arc<str>>,
    /// Sorted. Empty when there is nowhere to go.
    pub(super) goals: Vec<Coord>,
    /// Whether the destination must be looked up again.
    pub(super) goals_outdated: bool,
    pub(super) within: f64,
    /// How many runs of the schedule it has waited for a route, if it wants one.
    pub(super) waited: Option<u32>,
    pub(super) route: Option<Route>,
    /// The map's revision when that was found.
    pub(super) planned_at: u64,
    pub(super) search_time: Duration,
    pub(super) failure: Option<NoRouteReason>,
    /// Whether the end of `ahead` is an arrival to tell of.
    pub(super) will_arrive: bool,
    /// Where it last arrived, until it sets off for somewhere else.
    pub(super) arrived_at: Option<Coord>,
    /// Whether the game has heard that it reached these goals. In a crowd it is pushed off its node
    /// at times, and goes back with no word to the game.
    pub(super) announced: bool,

    /// Seconds on its way, which give it the right of way in a crowd.
    pub(super) seniority: f64,
    /// How often it has been pushed or has backed off its route on that way.
    pub(super) setbacks: u32,
    /// Seconds left over from a step in a crowd, for the next one.
    pub(super) spare: f64,
}

impl Journey {
    /// The entity whose [`NavMap`] the agent is on.
    pub fn map(&self) -> Option<Entity> {
        self.footing.map(|footing| footing.map)
    }

    /// The last node that the agent came to.
    pub fn node(&self) -> Option<Coord> {
        self.footing.map(|_| self.node)
    }

    /// The latest search's result. It stays after arrival, until the next destination.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// How long that search took.
    pub fn search_time(&self) -> Duration {
        self.search_time
    }

    /// Why there is no route, if there is none.
    pub fn failure(&self) -> Option<&NoRouteReason> {
        self.failure.as_ref()
    }

    /// Whether the agent is waiting for its turn to plan.
    pub fn is_planning(&self) -> bool {
        self.waited.is_some()
    }

    /// Whether the agent has anywhere left to walk.
    pub fn is_walking(&self) -> bool {
        self.step.is_some() || !self.ahead.is_empty()
    }

    /// The nodes still to come.
    pub fn remaining(&self) -> impl Iterator<Item = Coord> {
        self.waypoints().map(|waypoint| waypoint.node)
    }

    /// The world position to head for next.
    pub fn next_position(&self) -> Option<Vec2> {
        self.next_position
    }

    pub(super) fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.step.iter().map(|step| &step.to).chain(&self.ahead)
    }

    /// Where a new route starts: a step under way is finished first.
    pub(super) fn origin(&self) -> Coord {
        self.step.map_or(self.node, |step| step.to.node)
    }

    pub(super) fn layer<'a>(&self, map: &'a NavMap) -> Option<&'a Layer> {
        map.layers.get(&self.footing?.layer)
    }

    pub(super) fn status(&self) -> Option<Status> {
        self.route.as_ref().map(|route| route.status)
    }

    /// Asks for a new route, and walks on along the old one meanwhile.
    pub(super) fn replan(&mut self) {
        if !self.goals.is_empty() {
            self.waited.get_or_insert(0);
        }
    }

    /// Gives up the way ahead, and asks for a new route.
    pub(super) fn halt(&mut self) {
        self.ahead.clear();
        self.will_arrive = false;
        self.replan();
    }

    /// Forgets where it was going.
    pub(super) fn cancel(&mut self) {
        self.goals.clear();
        self.waited = None;
        self.route = None;
        (self.arrived_at, self.announced) = (None, false);
        self.halt();
    }

    /// Records why there is no route, and tells of it unless that is already known.
    pub(super) fn fail(&mut self, commands: &mut Commands, entity: Entity, reason: NoRouteReason) {
        if self.failure.as_ref() != Some(&reason) {
            self.failure = Some(reason.clone());
            tell(commands, NoRoute { entity, reason });
        }
    }

    pub(super) fn begin_step(&mut self, to: Waypoint, seconds: Option<f64>) {
        self.step = Some(Step {
            to,
            leaving: self.node,
            start: self.point,
            progress: 0.0,
            seconds,
        });
    }

    /// Goes back the way it came, to the node that it was leaving.
    pub(super) fn turn_back(&mut self) {
        let Some(step) = self.step else { return };
        let to = Waypoint {
            node: self.node,
            offset: step.start - point(self.node),
            ..step.to
        };
        let (start, progress) = (step.to.point(), 1.0 - step.progress);
        self.step = Some(Step {
            to,
            leaving: step.to.node,
            start,
            progress,
            ..step
        });
        self.halt();
    }
}
