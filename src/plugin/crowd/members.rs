//! The agents of one crowd, as a turn sees them.

use bevy::prelude::*;

use super::{
    floor::{Seat, Walkers},
    pibt::LOOKAHEAD,
};
use crate::{
    grid::{Coord, Grid},
    plugin::{
        agent::{Journey, JourneyState, Passage, Step, Urgency, Waypoint},
        map::NavGrid,
    },
};

/// An agent that has got no nearer for this many steps' time is in a jam.
const MOST_UNREST: f64 = 12.0;

/// How an agent has been faring in its crowd.
#[derive(Component, Debug, Default)]
pub struct Jostle {
    /// Seconds on its way, which give it the right of way.
    pub seniority: f64,
    /// For how many steps' time it has got no nearer to its goal.
    pub unrest: f64,
    /// The version of its order, and the fewest steps that it has had left of that.
    pub nearest: Option<(u32, usize)>,
    /// If it has given up: itself and those that it could not get past, as they then were.
    pub blamed: Vec<Errand>,
}

/// All that a solution for a group takes for granted about one member.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Errand {
    pub entity: Entity,
    version: u32,
    is_held: bool,
}

pub struct Member<'a> {
    pub entity: Entity,
    pub journey: &'a mut Journey,
    pub jostle: &'a mut Jostle,
    pub ground: &'a NavGrid,
    pub speed: f64,
    pub is_slowed: bool,
    /// Whether it cannot be pushed.
    pub is_held: bool,
    /// A copy of what each turn needs of its journey, which is too large to read often.
    pub stride: Stride,
}

#[derive(Default)]
pub struct Stride {
    pub seat: Seat,
    /// How far its step would get in this run if it followed nobody.
    pub reach: Option<f64>,
    pub has_just_turned: bool,
    pub is_stuck: bool,
    pub has_given_up: bool,
}

impl Member<'_> {
    /// Brings the [`Stride`] up to date, for a run of `seconds`.
    pub fn note_stride(&mut self, seconds: f64) {
        let (way, jostle) = (&self.journey.way, &self.jostle);
        let step = way.step.as_ref();
        let whole = |step: &Step| step.length(self.is_slowed.then_some(self.ground)) / self.speed;
        let gain = |step| {
            if self.is_held { 0.0 } else { (seconds + way.spare) / whole(step) }
        };
        self.stride = Stride {
            seat: Seat {
                at: step.map_or(way.node, |it| it.leaving),
                to: step.map(|it| it.to.node),
                body: self.ground.grid().body(),
            },
            reach: step.map(|step| step.progress + gain(step)),
            has_just_turned: step.is_some_and(|it| it.has_just_turned),
            is_stuck: jostle.unrest > MOST_UNREST && !self.is_held && !way.ahead.is_empty(),
            has_given_up: !jostle.blamed.is_empty(),
        };
    }

    /// Nothing but a search gets it round one that cannot be pushed, so it need not wait long.
    pub fn meet_held(&mut self) {
        if self.jostle.unrest > 1.5 {
            self.jostle.unrest += MOST_UNREST;
        }
    }

    pub fn calm_down(&mut self) {
        (self.jostle.unrest, self.jostle.nearest, self.stride.is_stuck) = (0.0, None, false);
    }

    pub fn errand(&self) -> Errand {
        Errand { entity: self.entity, version: self.journey.order.version, is_held: self.is_held }
    }

    pub fn next(&self) -> Option<Waypoint> {
        let way = &self.journey.way;
        way.ahead.front().copied().filter(|next| way.allows(self.ground, way.node, next))
    }

    /// Where it wants to end up.
    pub fn goal(&self) -> Option<Coord> {
        let (journey, end) = (&*self.journey, self.journey.way.end());
        let is_bound = journey.state == JourneyState::Underway || !journey.way.ahead.is_empty();
        (is_bound || journey.post() == Some(end)).then_some(end)
    }

    /// Lets `seconds` go by.
    pub fn age(&mut self, seconds: f64) {
        let (jostle, way) = (&mut *self.jostle, &self.journey.way);
        let steps = if self.is_held { 0.0 } else { seconds * self.speed };
        let now = (self.journey.order.version, way.ahead.len());
        if !way.is_walking() {
            // Two that take turns to push each other off their goals are at rest much of the time.
            (jostle.seniority, jostle.unrest) = (0.0, (jostle.unrest - steps / 8.0).max(0.0));
        } else if jostle
            .nearest
            .is_some_and(|(version, fewest)| version == now.0 && fewest <= now.1)
        {
            let cost = self.ground.grid().cell(way.origin()).cost().filter(|_| self.is_slowed);
            jostle.seniority += seconds;
            jostle.unrest += steps / cost.map_or(1.0, |it| it.get().max(1.0));
        } else {
            (jostle.seniority, jostle.unrest, jostle.nearest) =
                (jostle.seniority + seconds, 0.0, Some(now));
        }
    }

    /// Begins the step to `node`. The way ahead then starts from there: by rejoining the route if
    /// it is next to it, and else by coming back.
    pub fn set_off(&mut self, node: Coord) {
        let (grid, next, has_goal) = (self.ground.grid(), self.next(), self.goal().is_some());
        let way = &mut self.journey.way;
        if let Some(next) = next.filter(|next| next.node == node) {
            way.ahead.pop_front();
            return way.begin_step(next);
        }
        let here = way.node;
        let by = |from, to| {
            Waypoint::new(
                to,
                if grid.can_step(from, to) { Passage::Step } else { Passage::Teleport },
            )
        };
        let near =
            way.ahead.iter().take(LOOKAHEAD).take_while(|it| it.passage != Passage::Teleport);
        let joins = near
            .enumerate()
            .filter(|(_, it)| it.node == node || grid.can_step(node, it.node))
            .last();
        let joins = joins.map(|(index, it)| index + usize::from(it.node == node));
        way.begin_step(by(here, node));
        match joins {
            Some(passed) => _ = way.ahead.drain(..passed),
            None if !has_goal => {}
            None if grid.can_step(node, here) => {
                way.ahead.push_front(by(node, here));
                self.journey.replan(Urgency::Improvement);
            }
            None => self.journey.halt(),
        }
    }
}

impl Walkers for Vec<Member<'_>> {
    fn grid(&self, walker: usize) -> &Grid {
        self[walker].ground.grid()
    }

    fn ahead(&self, walker: usize, _: Coord) -> impl Iterator<Item = Coord> {
        self[walker].journey.way.ahead.iter().map(|waypoint| waypoint.node)
    }

    fn next(&self, walker: usize, _: Coord) -> Option<Coord> {
        self[walker].next().map(|waypoint| waypoint.node)
    }

    fn has_goal(&self, walker: usize) -> bool {
        self[walker].goal().is_some()
    }
}
