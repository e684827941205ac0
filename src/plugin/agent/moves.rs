//! A side view's moves, and any route's lines, in the world's units.

use bevy::prelude::*;

use super::{journey::Journey, way::feet_to_point};
use crate::{
    grid::Body,
    level::Trip,
    platform::{Move, MoveKind},
    plugin::map::{Frames, body_centre, node_under, point},
};

/// A move of a side view, for a game's own physics. Positions are those of the body's middle.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct NavMove {
    /// What the body does.
    pub kind: MoveKind,
    /// Where it leaves the ground, up to a node from where the move starts. `None` if it does not.
    pub takeoff: Option<Vec2>,
    /// Its velocity there, or along the ground or the ladder, in units a second.
    pub velocity: Vec2,
    /// The acceleration that the flight assumes, in units a second squared.
    pub gravity: Vec2,
    /// How long it is in the air.
    pub air_time: f32,
    /// Where the move ends.
    pub to: Vec2,
}

impl Journey {
    fn move_in_hand(&self) -> Option<&Move> {
        let next = || self.way.move_to(self.way.waypoints().next()?);
        self.way.flight().map(|flight| &flight.planned).or_else(next)
    }

    /// In a side view, the move that the agent is making or about to make at `speed`, which is its
    /// [`Agent::speed`](super::Agent::speed).
    pub fn current_move(&self, speed: f32) -> Option<NavMove> {
        let (location, planned) = (self.location.as_ref()?, self.move_in_hand()?);
        let vector = |[x, y]: [f64; 2]| location.frame().direction(Vec2::new(x as f32, y as f32));
        let along =
            location.frame().direction(point(planned.to - planned.from).normalize_or_zero());
        let flight = planned.flight;
        Some(NavMove {
            kind: planned.kind,
            takeoff: flight
                .map(|it| location.position(feet_to_point(it.takeoff, location.profile.body))),
            velocity: flight.map_or(along, |it| vector(it.velocity)) * speed,
            gravity: vector([0.0, flight.map_or(0.0, |it| it.gravity)]) * speed * speed,
            air_time: flight.map_or(0.0, |it| (it.end - it.start) as f32 / speed),
            to: location.position(point(planned.to)),
        })
    }

    /// Where the flight in hand has the body `seconds` after take-off. Steer for its `x`: a jump that
    /// curls round a ledge does not keep its first sideways speed.
    pub fn flight_position(&self, speed: f32, seconds: f32) -> Option<Vec2> {
        let (location, planned) = (self.location.as_ref()?, self.move_in_hand()?);
        let feet = planned.point_at(planned.flight?.start + f64::from(seconds * speed));
        Some(location.position(feet_to_point(feet, location.profile.body)))
    }
}

impl Frames {
    /// The lines that the middle of `body` follows on a trip, arcs included. A teleport parts two.
    pub fn lines(&self, trip: &Trip, body: Body) -> Vec<Vec<Vec2>> {
        let mut lines = vec![Vec::from_iter(trip.route.corners().first().copied().map(point))];
        let mut add = |at: Vec2, is_teleport: bool| match lines.last_mut() {
            Some(line) if !is_teleport => line.push(at),
            _ => lines.push(vec![at]),
        };
        for planned in &trip.moves {
            for &[_, x, y] in planned.arc.iter().skip(1) {
                add(feet_to_point([x, y], body), planned.kind == MoveKind::Teleport);
            }
        }
        for leg in trip.route.legs().take_while(|_| trip.moves.is_empty()) {
            add(point(leg.to), leg.teleport);
        }
        let position =
            |at: Vec2| Some(self.holding(node_under(at))?.position(at + body_centre(body)));
        lines.into_iter().map(|line| line.into_iter().filter_map(position).collect()).collect()
    }
}
