//! Groups that get nowhere by pushing: finds them, has their steps searched for, and plays those.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    floor::Floor,
    group::Group,
    lacam::{Lacam, Outcome, Places},
    members::{Errand, Member},
};
use crate::{
    grid::Coord,
    plugin::agent::{JourneyState, NoRoute, NoRouteReason, Urgency, tell},
};

/// Each attempt takes in more: this many nodes to either side, and at most this many agents.
const ATTEMPTS: [(i32, usize); 3] = [(16, 32), (32, 96), (64, 256)];
/// The most work of an attempt that leaves some of the ground out, and of the last one.
const MOST_WORK: [usize; 2] = [1 << 21, 1 << 25];
/// A solution is dropped when others keep a turn of it from being made for this many steps' time.
const MOST_DELAY: f64 = 8.0;

pub struct Jam {
    /// The first is the one that found itself stuck. Those that are held come after the pieces.
    group: Vec<Errand>,
    pieces: usize,
    origin: Coord,
    /// Which attempt comes next, unless this one already has all that there is.
    next_attempt: Option<usize>,
    progress: Progress,
}

enum Progress {
    Searching(Box<Lacam>),
    Playing { turns: Vec<Places>, made: usize, delay: f64 },
}

/// The jams of one crowd in one run.
pub struct Jams<'a, 'm> {
    pub members: &'a mut Vec<Member<'m>>,
    pub floor: &'a Floor,
    pub numbers: EntityHashMap<usize>,
}

/// What a jam asks of its members in this run: each with its own node, and the one to go to.
pub type Steps = Vec<(usize, Coord)>;

impl Jams<'_, '_> {
    /// The members of a group, unless one has gone or has had other orders since.
    fn find(&self, group: &[Errand]) -> Option<Vec<usize>> {
        let number = |errand: &Errand| {
            self.numbers
                .get(&errand.entity)
                .copied()
                .filter(|&it| self.members[it].errand() == *errand)
        };
        group.iter().map(number).collect()
    }

    /// Lets those that had given up try again, once the others have changed.
    pub fn wake(&mut self) {
        for index in 0..self.members.len() {
            let member = &self.members[index];
            let is_waiting = member.journey.plan.is_none()
                && member.jostle.blamed.first() == Some(&member.errand());
            if !member.jostle.blamed.is_empty()
                && (!is_waiting || self.find(&member.jostle.blamed).is_none())
            {
                self.members[index].jostle.blamed.clear();
                if is_waiting {
                    self.members[index].journey.replan(Urgency::Need);
                }
            }
        }
    }

    /// The jam round `first`, unless that has members of one of `others`.
    pub fn begin(&self, first: usize, attempt: usize, others: &[Jam]) -> Option<Jam> {
        let Group { puzzle, movers, held, origin, is_whole } =
            Group::new(self.members, self.floor, first, ATTEMPTS[attempt]);
        let group = Vec::from_iter(movers.iter().chain(&held).map(|&it| self.members[it].errand()));
        let mut taken = others.iter().flat_map(|jam| &jam.group[..jam.pieces]);
        let is_taken =
            taken.any(|it| group[..movers.len()].iter().any(|own| own.entity == it.entity));
        (!is_taken).then(|| Jam {
            group,
            pieces: movers.len(),
            origin,
            next_attempt: Some(attempt + 1).filter(|&next| !is_whole && next < ATTEMPTS.len()),
            progress: Progress::Searching(Box::new(Lacam::new(puzzle))),
        })
    }

    /// Takes a jam one run further. Returns it, with the steps that it asks for, unless it is over.
    pub fn advance(
        &mut self,
        commands: &mut Commands,
        mut jam: Jam,
        others: &[Jam],
        budget: usize,
        seconds: f64,
    ) -> Option<(Jam, Steps)> {
        let Some(group) = self.find(&jam.group) else {
            let numbers = Vec::from_iter(
                jam.group.iter().filter_map(|it| self.numbers.get(&it.entity).copied()),
            );
            numbers.into_iter().for_each(|it| self.members[it].calm_down());
            return None;
        };
        let group = &group[..jam.pieces];
        let stay =
            Vec::from_iter(group.iter().map(|&it| (it, self.members[it].journey.way.origin())));
        match &mut jam.progress {
            Progress::Searching(search) => match search.run(budget) {
                Outcome::Solved(turns) => {
                    jam.progress = Progress::Playing { turns, made: 0, delay: 0.0 }
                }
                Outcome::Unfinished
                    if search.work < MOST_WORK[usize::from(jam.next_attempt.is_none())] => {}
                _ => {
                    let Some(attempt) = jam.next_attempt else {
                        self.give_up(commands, group[0], jam.group);
                        return None;
                    };
                    let jam = self.begin(group[0], attempt, others)?;
                    let group = self.find(&jam.group[..jam.pieces])?;
                    return Some((
                        jam,
                        group
                            .into_iter()
                            .map(|it| (it, self.members[it].journey.way.origin()))
                            .collect(),
                    ));
                }
            },
            Progress::Playing { .. }
                if group.iter().any(|&it| self.members[it].journey.way.step.is_some()) => {}
            Progress::Playing { turns, made, delay } => {
                let is_at = |places: &Places| {
                    stay.iter().zip(&**places).all(|(&(_, node), &at)| node == at + jam.origin)
                };
                if turns.get(*made + 1).is_some_and(is_at) {
                    (*made, *delay) = (*made + 1, 0.0);
                }
                *delay += seconds * self.members[group[0]].speed;
                let next =
                    turns.get(*made + 1).filter(|_| is_at(&turns[*made]) && *delay < MOST_DELAY);
                let steps = next.map(|places| {
                    Vec::from_iter(
                        group.iter().zip(&**places).map(|(&it, &at)| (it, at + jam.origin)),
                    )
                });
                let is_open = |&(it, to): &(usize, Coord)| {
                    let (grid, at) =
                        (self.members[it].ground.grid(), self.members[it].journey.way.node);
                    at == to || grid.can_step(at, to) || grid.can_teleport(at, to)
                };
                let steps = steps.filter(|steps| steps.iter().all(is_open));
                if steps.is_none() {
                    group.iter().for_each(|&it| self.members[it].calm_down());
                }
                return steps.map(|steps| (jam, steps));
            }
        }
        Some((jam, stay))
    }

    /// The one that was stuck comes to rest, and leaves the others to their own goals.
    fn give_up(&mut self, commands: &mut Commands, index: usize, group: Vec<Errand>) {
        for errand in &group {
            self.members[self.numbers[&errand.entity]].calm_down();
        }
        let member = &mut self.members[index];
        let journey = &mut *member.journey;
        journey.way.ahead.clear();
        (journey.request, journey.plan) = (None, None);
        let (entity, reason) = (member.entity, NoRouteReason::Crowded);
        match journey.state {
            // If it gets back later, that is no new arrival.
            JourneyState::Arrived(_) => tell(commands, NoRoute { entity, reason }),
            _ => journey.fail(commands, entity, reason),
        }
        member.jostle.blamed = group;
    }
}
