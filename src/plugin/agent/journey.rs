//! Where an agent is on its way.

use std::{sync::Arc, time::Duration};

use bevy::{ecs::change_detection::Tick, math::Affine2, prelude::*};

use super::{
    destination::Aim,
    events::{NoRoute, NoRouteReason, tell},
    location::Location,
    way::Way,
};
use crate::{
    grid::Coord,
    level::Trip,
    plugin::map::{NavGrid, NavMap, Spot, point},
    search::{Route, Status},
};

/// How far an agent has got with its destination.
#[derive(Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(opaque, Debug, Default, Clone, PartialEq)]
#[non_exhaustive]
pub enum JourneyState {
    /// It has none.
    #[default]
    Idle,
    /// It has no route yet.
    Waiting,
    /// It is on its route, and [`Arrived`](super::Arrived) will tell of the end.
    Underway,
    /// That has been told. In a crowd it may be pushed off its node, and goes back with no word.
    Arrived(Arrival),
    /// [`NoRoute`] has told why it cannot go.
    Failed(NoRouteReason),
}

/// How a journey ended.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Arrival {
    /// `Nearest` if this is only as close as the agent could get.
    pub status: Status,
    pub(crate) node: Coord,
    /// Whether the targets have moved since.
    pub(crate) is_outdated: bool,
}

/// A destination, in nodes of the grid.
#[derive(Debug, Clone, Default)]
pub struct Order {
    /// When the destination was set, while there is one.
    pub given: Option<Tick>,
    /// The iid of the level that its plain nodes are in.
    pub home: Option<Arc<str>>,
    pub aim: Aim,
    /// How many points of a patrol have been passed.
    pub legs: usize,
    /// Sorted. Empty when there is nowhere to go.
    pub goals: Vec<Coord>,
    pub within: f64,
    /// Whether the targets must be looked up again.
    pub is_outdated: bool,
    /// Goes up whenever the agent is to go somewhere else.
    pub version: u32,
}

/// Why a route is wanted, most pressing last.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Urgency {
    /// The route in hand still leads there, but another may be better.
    Improvement,
    Need,
    /// It is worth turning round for.
    NewOrder,
}

#[derive(Debug, Clone, Copy)]
pub struct Request {
    pub urgency: Urgency,
    /// In runs of the schedule.
    pub waited: u32,
}

/// The latest search's result.
#[derive(Debug, Clone)]
pub struct Plan {
    pub trip: Trip,
    /// The map's revision then.
    pub revision: u64,
    pub time: Duration,
}

/// The agent's `Transform` as the plugin last saw or set it. Any other is the game's doing.
#[derive(Debug, Clone, Default)]
pub struct Seen {
    pub translation: Vec2,
    pub from_world: Affine2,
    /// Whether its level has moved, and the `Transform` has yet to follow.
    pub is_adrift: bool,
}

/// An [`Agent`](super::Agent)'s route and its progress along it. The plugin keeps it up to date.
#[derive(Component, Reflect, Debug, Clone, Default)]
#[reflect(Component, Default)]
pub struct Journey {
    pub(crate) state: JourneyState,
    #[reflect(ignore)]
    pub(crate) location: Option<Location>,
    #[reflect(ignore)]
    pub(crate) order: Order,
    #[reflect(ignore)]
    pub(crate) request: Option<Request>,
    #[reflect(ignore)]
    pub(crate) plan: Option<Box<Plan>>,
    #[reflect(ignore)]
    pub(crate) way: Way,
    #[reflect(ignore)]
    pub(crate) seen: Seen,
}

impl Journey {
    /// How far it has got with its destination.
    pub fn state(&self) -> &JourneyState {
        &self.state
    }

    /// The entity whose [`NavMap`] the agent is on.
    pub fn map(&self) -> Option<Entity> {
        self.location.as_ref().map(|location| location.map)
    }

    /// The last node that the agent came to, with its level.
    pub fn spot(&self) -> Option<&Spot> {
        self.location.as_ref().map(|location| &location.spot)
    }

    /// That node, as its level counts.
    pub fn node(&self) -> Option<Coord> {
        self.spot().map(|spot| spot.node)
    }

    /// That node in the map's [grid](NavMap::grid).
    pub fn grid_node(&self) -> Option<Coord> {
        self.location.as_ref().map(|_| self.way.node)
    }

    /// The nodes still to come, each as its own level counts. `Nav::remaining` names the levels too.
    pub fn remaining(&self) -> impl Iterator<Item = Coord> {
        self.grid_remaining()
            .filter_map(|node| Some(node - self.location.as_ref()?.frame_at(node).origin))
    }

    /// The nodes still to come, in the map's grid. Of a jump or a fall, that is the landing.
    pub fn grid_remaining(&self) -> impl Iterator<Item = Coord> {
        self.way.waypoints().map(|waypoint| waypoint.node)
    }

    /// The world position to head for next.
    pub fn next_position(&self) -> Option<Vec2> {
        Some(self.location.as_ref()?.position(self.way.waypoints().next()?.point()))
    }

    /// The latest search's result, in nodes of the map's grid. It stays until the next destination.
    pub fn trip(&self) -> Option<&Trip> {
        self.plan.as_ref().map(|plan| &plan.trip)
    }

    /// That trip's route.
    pub fn route(&self) -> Option<&Route> {
        self.trip().map(|trip| &trip.route)
    }

    /// How long that search took.
    pub fn search_time(&self) -> Duration {
        self.plan.as_ref().map_or(Duration::ZERO, |plan| plan.time)
    }

    /// Why there is no route, if there is none.
    pub fn failure(&self) -> Option<&NoRouteReason> {
        match &self.state {
            JourneyState::Failed(reason) => Some(reason),
            _ => None,
        }
    }

    /// Whether the agent is waiting for its turn to plan.
    pub fn is_planning(&self) -> bool {
        self.request.is_some()
    }

    /// Whether the agent has anywhere left to walk.
    pub fn is_walking(&self) -> bool {
        self.way.is_walking()
    }

    pub(crate) fn nav_grid<'a>(&self, map: &'a NavMap) -> Option<&'a NavGrid> {
        map.nav_grid(*self.location.as_ref()?.profile.grid.as_ref().ok()?)
    }

    pub(crate) fn in_crowd(&self) -> bool {
        self.location.as_ref().is_some_and(|location| location.profile.in_crowd)
    }

    /// Takes the unit square round the origin to the nodes that its body is on, in the world.
    pub(crate) fn body_rectangle(&self) -> Option<Affine2> {
        let location = self.location.as_ref()?;
        let (frame, body) = (location.frame(), location.profile.body);
        let [x, y] = [Vec2::X * body.width as f32, Vec2::Y * body.height as f32]
            .map(|it| frame.direction(it) * 0.9);
        Some(Affine2::from_cols(x, y, location.position(point(self.way.node))))
    }

    /// The node where it has arrived.
    pub(crate) fn post(&self) -> Option<Coord> {
        match self.state {
            JourneyState::Arrived(arrival) => Some(arrival.node),
            _ => None,
        }
    }

    /// Asks for a new route, and walks on along the old one meanwhile.
    pub(crate) fn replan(&mut self, urgency: Urgency) {
        if !self.order.goals.is_empty() {
            let request = self.request.get_or_insert(Request { urgency, waited: 0 });
            request.urgency = request.urgency.max(urgency);
        }
    }

    /// Gives up the way ahead, and asks for a new route.
    pub(crate) fn halt(&mut self) {
        self.way.ahead.clear();
        if matches!(self.state, JourneyState::Idle | JourneyState::Underway)
            && !self.order.goals.is_empty()
        {
            self.state = JourneyState::Waiting;
        }
        self.replan(Urgency::Need);
    }

    /// Forgets where it was going. A failure is kept, so that it is not told twice.
    pub(crate) fn cancel(&mut self) {
        self.way.ahead.clear();
        self.order.goals.clear();
        self.order.version = self.order.version.wrapping_add(1);
        (self.request, self.plan) = (None, None);
        if self.failure().is_none() {
            self.state = JourneyState::Idle;
        }
    }

    /// Is done with its destination. In a crowd, it comes back to its node when pushed off it.
    pub(crate) fn keep_post(&mut self) {
        let goals = Vec::from_iter(self.post().filter(|_| self.in_crowd()));
        self.order =
            Order { goals, given: self.order.given, version: self.order.version, ..default() };
        self.request = None;
    }

    /// Records why there is no route, and tells of it unless that is already known.
    pub(crate) fn fail(&mut self, commands: &mut Commands, entity: Entity, reason: NoRouteReason) {
        if self.failure() != Some(&reason) {
            self.state = JourneyState::Failed(reason.clone());
            tell(commands, NoRoute { entity, reason });
        }
    }
}
