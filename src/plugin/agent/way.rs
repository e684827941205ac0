//! The steps that an agent has before it, in nodes and points of the grid.

use std::collections::VecDeque;

use bevy::prelude::*;

use crate::{
    grid::{Body, Coord},
    platform::Move,
    plugin::map::{NavGrid, point},
    search::Status,
};

/// A node to go to next.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Waypoint {
    pub node: Coord,
    /// How far from the node's centre an any-angle route passes.
    pub offset: Vec2,
    pub passage: Passage,
}

/// How an agent gets to a waypoint.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passage {
    /// By one legal step.
    Step,
    /// Along an any-angle line, which may cross a corner with diagonals off.
    Line,
    Teleport,
    /// Over nodes that may be unusable: digging, or getting out from under an obstacle.
    Force,
    /// By one step of this one of [`Way::moves`] or, if that has a flight, by all of it.
    Move(u32),
}

impl Waypoint {
    pub fn new(node: Coord, passage: Passage) -> Self {
        Self { node, offset: Vec2::ZERO, passage }
    }

    pub fn point(&self) -> Vec2 {
        point(self.node) + self.offset
    }
}

/// The point of the grid for the middle of a body's feet, as moves give that.
pub fn feet_to_point([x, y]: [f64; 2], body: Body) -> Vec2 {
    Vec2::new(x as f32 - body.width as f32 / 2.0, y as f32 - 1.0)
}

/// A move through the air that has begun. It is seen through, whatever becomes of the route.
#[derive(Debug, Clone)]
pub struct Flight {
    pub planned: Move,
    /// How many of its nodes have been passed.
    pub passed: usize,
    /// If the game moves the agent: its last height, whether that was on the way up, and for how
    /// many seconds it has stayed there.
    pub height: f32,
    pub is_rising: bool,
    pub steady: f64,
}

/// A step under way.
#[derive(Debug, Clone)]
pub struct Step {
    pub to: Waypoint,
    /// The node being left. After turning back, it is the one that was being entered.
    pub leaving: Coord,
    /// The point where it began.
    pub start: Vec2,
    /// From 0 to 1.
    pub progress: f64,
    /// How far it may get in this run, behind the one that it follows in a crowd.
    pub limit: f64,
    /// Whether it has turned back, and the crowd has yet to hear of it.
    pub has_just_turned: bool,
    /// If its end is a point of a patrol, how that was reached.
    pub arrival: Option<Status>,
    pub flight: Option<Box<Flight>>,
}

impl Step {
    /// How long all of it takes, in units of one straight step. With `ground`, dear nodes take longer.
    pub fn length(&self, ground: Option<&NavGrid>) -> f64 {
        let cost = || ground?.grid().cell(self.to.node).cost();
        match (&self.flight, self.to.passage) {
            (Some(flight), _) => flight.planned.time,
            (_, Passage::Teleport) => 0.0,
            _ => {
                f64::from(self.start.distance(self.to.point())) * cost().map_or(1.0, |it| it.get())
            }
        }
    }

    pub fn point(&self, body: Body) -> Vec2 {
        let share = self.progress as f32;
        match (&self.flight, self.to.passage) {
            (Some(flight), _) => {
                let arc = |time| feet_to_point(flight.planned.point_at(time), body);
                arc(self.progress * flight.planned.time) + (self.start - arc(0.0)) * (1.0 - share)
            }
            (_, Passage::Teleport) => self.start.lerp(self.to.point(), share.round()),
            _ => self.start.lerp(self.to.point(), share),
        }
    }
}

#[derive(Debug, Clone, Default)]
pub struct Way {
    /// The last node that the agent came to.
    pub node: Coord,
    /// Where it is.
    pub point: Vec2,
    pub step: Option<Step>,
    pub ahead: VecDeque<Waypoint>,
    /// In a side view, the moves that the waypoints refer to.
    pub moves: Vec<Move>,
    /// Seconds left over from the last run, for a step that could not be known then.
    pub spare: f64,
}

impl Way {
    pub fn is_walking(&self) -> bool {
        self.step.is_some() || !self.ahead.is_empty()
    }

    pub fn waypoints(&self) -> impl Iterator<Item = &Waypoint> {
        self.step.iter().map(|step| &step.to).chain(&self.ahead)
    }

    /// Where a new route starts: at the end of the step under way.
    pub fn origin(&self) -> Coord {
        self.step.as_ref().map_or(self.node, |step| step.to.node)
    }

    pub fn end(&self) -> Coord {
        self.ahead.back().map_or(self.origin(), |last| last.node)
    }

    pub fn flight(&self) -> Option<&Flight> {
        self.step.as_ref()?.flight.as_deref()
    }

    pub fn move_to(&self, to: &Waypoint) -> Option<&Move> {
        match to.passage {
            Passage::Move(index) => self.moves.get(index as usize),
            _ => None,
        }
    }

    /// The move that leads to `to`, if that goes through the air.
    pub fn flight_to(&self, to: &Waypoint) -> Option<&Move> {
        self.move_to(to).filter(|planned| planned.flight.is_some())
    }

    /// The one check of a step: whether an agent on `from` may go to `to` now.
    pub fn allows(&self, ground: &NavGrid, from: Coord, to: &Waypoint) -> bool {
        let grid = ground.grid();
        match (to.passage, self.flight_to(to).zip(ground.board().moves())) {
            (_, Some((planned, moves))) => moves.allows(grid, planned),
            (Passage::Move(_), None) => ground.holds_up(to.node),
            (Passage::Step, _) => grid.can_step(from, to.node),
            (Passage::Line, _) => grid.can_walk_straight(from, to.node),
            (Passage::Teleport, _) => grid.can_teleport(from, to.node),
            (Passage::Force, _) => true,
        }
    }

    pub fn begin_step(&mut self, to: Waypoint) {
        let flight = self.flight_to(&to).cloned().map(|planned| {
            Box::new(Flight {
                planned,
                passed: 0,
                height: self.point.y,
                is_rising: false,
                steady: 0.0,
            })
        });
        self.step = Some(Step {
            to,
            leaving: self.node,
            start: self.point,
            progress: 0.0,
            limit: 1.0,
            has_just_turned: false,
            arrival: None,
            flight,
        });
    }

    /// Gives up the step under way, and goes back over the part of it that was made.
    pub fn turn_back(&mut self) {
        let Some(step) =
            self.step.as_mut().filter(|it| it.flight.is_none() && it.to.node != self.node)
        else {
            return;
        };
        let back = Waypoint { node: self.node, offset: step.start - point(self.node), ..step.to };
        (step.leaving, step.start, step.to) = (step.to.node, step.to.point(), back);
        (step.progress, step.has_just_turned, step.arrival) = (1.0 - step.progress, true, None);
    }

    /// Moves to a grid in which `translate` gives the same nodes. The way ahead is dropped.
    pub fn translate(&mut self, translate: impl Fn(Coord) -> Option<Coord>) -> Option<()> {
        let node = translate(self.node)?;
        let shift = point(node - self.node);
        self.step = self.step.take().and_then(|mut step| {
            (step.to.node, step.leaving) = (translate(step.to.node)?, translate(step.leaving)?);
            step.start += shift;
            (step.flight.is_none() || node == self.node).then_some(step)
        });
        (self.node, self.point) = (node, self.point + shift);
        self.ahead.clear();
        Some(())
    }
}
