//! Groups that get nowhere by pushing: finds them, has their steps searched for, and plays those.

use bevy::{ecs::entity::EntityHashMap, prelude::*};

use super::{
    floor::Floor,
    lacam::{Lacam, Outcome, Places},
    members::{Errand, Member},
    puzzle::{Piece, Puzzle},
};
use crate::{
    grid::Coord,
    plugin::{
        agent::{JourneyState, NoRoute, NoRouteReason, Urgency, tell},
        map::{Excerpt, NavGrid},
    },
};

/// An agent that has got no nearer for this many steps' time is in a jam.
const MOST_UNREST: f64 = 12.0;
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
    Playing {
        turns: Vec<Places>,
        made: usize,
        delay: f64,
    },
}

/// The jams of one crowd in one run.
pub struct Jams<'a, 'm> {
    pub members: &'a mut Vec<Member<'m>>,
    pub floor: &'a Floor,
    pub numbers: EntityHashMap<usize>,
}

/// What a jam asks of its members in this run: each with its own node, and the one to go to.
pub type Steps = Vec<(usize, Coord)>;

impl Member<'_> {
    pub fn is_stuck(&self) -> bool {
        self.jostle.unrest > MOST_UNREST && !self.journey.way.ahead.is_empty()
    }

    /// Nothing but a search gets it round one that cannot be pushed, so it need not wait long.
    pub fn meet_held(&mut self) {
        if self.jostle.unrest > 1.5 {
            self.jostle.unrest += MOST_UNREST;
        }
    }

    fn calm_down(&mut self) {
        (self.jostle.unrest, self.jostle.nearest) = (0.0, None);
    }
}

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
    pub fn begin(&mut self, first: usize, attempt: usize, others: &[Jam]) -> Option<Jam> {
        let (mut reach, most) = ATTEMPTS[attempt];
        let centre = self.members[first].journey.way.origin();
        let gap = |member: &Member| {
            let (columns, rows) = member.journey.way.origin().span(centre);
            columns.max(rows) as i32
        };
        let mut near = Vec::from_iter(
            (0..self.members.len()).filter(|&it| gap(&self.members[it]) <= reach + 2),
        );
        near.sort_by_key(|&it| (it != first, gap(&self.members[it])));
        if let Some(&too_far) = near.get(most) {
            reach = (gap(&self.members[too_far]) - 1).clamp(1, reach);
        }
        let (held, mut free): (Vec<_>, Vec<_>) =
            near.into_iter().partition(|&it| self.members[it].is_held);

        let mut grounds = Vec::<(&NavGrid, Excerpt)>::new();
        let mut grid_of = |member: &Member<'_>, ground| {
            grounds
                .iter()
                .position(|it| std::ptr::eq(it.0, member.ground))
                .unwrap_or_else(|| {
                    grounds.push((ground, self.excerpt(ground, centre, reach)));
                    grounds.len() - 1
                })
        };
        free.retain(|&it| gap(&self.members[it]) <= reach);
        let grids = Vec::from_iter(
            free.iter()
                .map(|&it| grid_of(&self.members[it], self.members[it].ground)),
        );
        let (whole, Excerpt { origin, grid }) = (grounds[0].0.grid(), &grounds[0].1);
        let (origin, flood) = (*origin, grid.flood(centre - *origin));
        let leads_out = |node: Coord| {
            let exits = whole
                .teleporters()
                .iter()
                .filter(|it| it.0 == node + origin)
                .map(|it| it.1);
            whole
                .steps(node + origin)
                .chain(exits)
                .any(|next| !grid.contains(next - origin))
        };
        let is_on_edge = |node: &Coord| {
            node.x == 0
                || node.y == 0
                || !grid.contains(*node + Coord::new(1, 1))
                || whole.has_teleporters()
        };
        let is_whole = !grid
            .coords()
            .filter(is_on_edge)
            .any(|node| flood.contains(node) && leads_out(node));

        let (mut group, mut pieces) = (Vec::new(), Vec::<Piece>::new());
        let mut order = Vec::from_iter(free.into_iter().zip(grids));
        order.sort_by_key(|&(it, _)| (it != first, self.members[it].journey.post().is_some()));
        for (index, grid) in order {
            let (member, own) = (&self.members[index], &grounds[grid].1.grid);
            let start = member.journey.way.origin() - origin;
            if index == first
                || own.is_usable(start)
                    && (grid != 0 || flood.contains(start) || own.connects(start, centre - origin))
            {
                pieces.push(piece(member, grid, &grounds[grid].1, &pieces));
                group.push(member.errand());
            }
        }
        if others.iter().any(|jam| {
            jam.group[..jam.pieces]
                .iter()
                .any(|it| group.iter().any(|own| own.entity == it.entity))
        }) {
            return None;
        }
        group.extend(held.iter().map(|&it| self.members[it].errand()));
        let grids = grounds.into_iter().map(|it| it.1.grid).collect();
        let next_attempt = Some(attempt + 1).filter(|&next| !is_whole && next < ATTEMPTS.len());
        Some(Jam {
            group,
            pieces: pieces.len(),
            origin,
            next_attempt,
            progress: Progress::Searching(Box::new(Lacam::new(Puzzle::new(grids, pieces)))),
        })
    }

    /// The ground near `centre`, with a wall wherever a body would touch an agent that is held.
    fn excerpt(&self, ground: &NavGrid, centre: Coord, reach: i32) -> Excerpt {
        let whole = ground.grid();
        let is_held = |node| {
            [self.floor.occupant(node), self.floor.claimant(node)]
                .into_iter()
                .flatten()
                .any(|it| self.members[it].is_held)
        };
        let is_floor = |node| whole.is_usable(node) && !whole.body().nodes(node).any(is_held);
        let mut excerpt = Excerpt::new(whole, centre, reach, whole.rules(), is_floor);
        for &(entrance, exit) in whole.teleporters() {
            excerpt
                .grid
                .add_teleporter(entrance - excerpt.origin, exit - excerpt.origin);
        }
        excerpt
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
                jam.group
                    .iter()
                    .filter_map(|it| self.numbers.get(&it.entity).copied()),
            );
            numbers
                .into_iter()
                .for_each(|it| self.members[it].calm_down());
            return None;
        };
        let group = &group[..jam.pieces];
        let stay = Vec::from_iter(
            group
                .iter()
                .map(|&it| (it, self.members[it].journey.way.origin())),
        );
        match &mut jam.progress {
            Progress::Searching(search) => match search.run(budget) {
                Outcome::Solved(turns) => {
                    jam.progress = Progress::Playing {
                        turns,
                        made: 0,
                        delay: 0.0,
                    }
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
                if group
                    .iter()
                    .any(|&it| self.members[it].journey.way.step.is_some()) => {}
            Progress::Playing { turns, made, delay } => {
                let is_at = |places: &Places| {
                    stay.iter()
                        .zip(&**places)
                        .all(|(&(_, node), &at)| node == at + jam.origin)
                };
                if turns.get(*made + 1).is_some_and(is_at) {
                    (*made, *delay) = (*made + 1, 0.0);
                }
                *delay += seconds * self.members[group[0]].speed;
                let next = turns
                    .get(*made + 1)
                    .filter(|_| is_at(&turns[*made]) && *delay < MOST_DELAY);
                let steps = next.map(|places| {
                    Vec::from_iter(
                        group
                            .iter()
                            .zip(&**places)
                            .map(|(&it, &at)| (it, at + jam.origin)),
                    )
                });
                let is_open = |&(it, to): &(usize, Coord)| {
                    let (grid, at) = (
                        self.members[it].ground.grid(),
                        self.members[it].journey.way.node,
                    );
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

/// A member's part in a puzzle. One whose way leaves the excerpt heads for where it does.
fn piece(member: &Member, grid: usize, excerpt: &Excerpt, earlier: &[Piece]) -> Piece {
    let (way, body, is_first) = (
        &member.journey.way,
        member.ground.grid().body(),
        earlier.is_empty(),
    );
    let start = way.origin() - excerpt.origin;
    let end = member.goal().map(|goal| goal - excerpt.origin);
    let inside = way
        .ahead
        .iter()
        .map(|it| it.node - excerpt.origin)
        .take_while(|&node| excerpt.grid.contains(node));
    let stays_inside = inside.clone().count() == way.ahead.len();
    let goal = if stays_inside {
        end
    } else {
        inside.filter(|&node| excerpt.grid.is_usable(node)).last()
    };
    let overlaps = |other: &Piece, goal| {
        other.goal.is_some_and(|its| {
            other
                .body
                .nodes(its)
                .any(|node| body.nodes(goal).any(|it| it == node))
        })
    };
    let is_free = |&goal: &Coord| {
        excerpt.grid.connects(start, goal)
            && !earlier
                .iter()
                .any(|it| it.must_arrive && overlaps(it, goal))
    };
    let must_arrive = is_first || stays_inside && goal.as_ref().is_some_and(is_free);
    Piece {
        grid,
        body,
        start,
        goal: goal.filter(|_| must_arrive || member.journey.post().is_none()),
        must_arrive,
    }
}
