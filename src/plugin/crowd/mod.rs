//! Steps for agents that keep apart: priority inheritance with backtracking (PIBT, Okumura et al.).
//!
//! The agent that has been on its way longest chooses first. If another stands where it wants to
//! go, that one must choose next, and so on; if it cannot move, the first chooses again. Where a
//! corridor leaves no room to push past, the first backs out and draws the other after it.
//!
//! Agents have their own speeds, so there are no global rounds. Those standing on a node choose,
//! and all that one choice sets moving take equally long over their steps.

mod corridors;
mod detours;

use std::{
    collections::BTreeMap,
    hash::{BuildHasher, Hash},
};

use bevy::{
    platform::{collections::HashMap, hash::FixedHasher},
    prelude::*,
};

use super::{
    Agent, Journey, KeepApart, NavMap,
    journey::{Passage, Waypoint},
};
use crate::grid::{Coord, Grid};

/// The longest chain of agents that one can push.
const MOST_PUSHED: usize = 256;
/// How far along its route an agent looks to rejoin it, and others look to keep out of its way.
const LOOKAHEAD: usize = 3;

/// After this many setbacks, those within `ELBOW_ROOM` nodes of an agent move only when it moves
/// them, for `STRUGGLE_STEPS` at a time. Otherwise they could undo each swap as it makes it.
const MOST_SETBACKS: u32 = 16;
const ELBOW_ROOM: f64 = 8.0;
const STRUGGLE_STEPS: f64 = 100.0;

struct Member<'a> {
    journey: &'a mut Journey,
    grid: &'a Grid,
    speed: f32,
    /// Where it goes next; its own node if it stays.
    choice: Option<Waypoint>,
}

impl Member<'_> {
    fn is_held(&self) -> bool {
        self.speed.is_nan() || self.speed <= 0.0
    }

    /// It lets go every so often, so that one who can never get through holds no one up for good.
    fn struggles(&self) -> bool {
        let steps = self.journey.seniority * f64::from(self.speed);
        self.journey.setbacks > MOST_SETBACKS && steps % (2.0 * STRUGGLE_STEPS) < STRUGGLE_STEPS
    }

    fn next(&self) -> Option<Waypoint> {
        self.journey
            .ahead
            .front()
            .copied()
            .filter(|next| next.is_open_from(self.grid, self.journey.node))
    }

    fn will_pass(&self, node: Coord, steps: usize) -> bool {
        self.journey
            .ahead
            .iter()
            .take(steps)
            .any(|waypoint| waypoint.node == node)
    }
}

#[derive(Default)]
struct Crowd<'a> {
    members: Vec<Member<'a>>,
    /// Who stands on or is leaving each node.
    occupants: HashMap<Coord, usize>,
    /// Who is entering or staying on each node.
    claims: HashMap<Coord, usize>,
    /// The members that stand on a node, each with its seniority.
    standing: Vec<(f64, usize)>,
    /// The seniority and the node of each member that keeps being set back.
    struggling: Vec<(f64, Coord)>,
    /// The members that the current choice has set moving.
    moving: Vec<usize>,
    /// Varies the tie-breaks from one run to the next, which gets a crowd out of cycles.
    seed: u64,
}

pub(super) fn choose_steps(
    mut agents: Query<(&Agent, &mut Journey), With<KeepApart>>,
    maps: Query<&NavMap>,
    time: Res<Time>,
    mut runs: Local<u64>,
) {
    if time.delta().is_zero() || !agents.iter().any(|(.., journey)| !journey.ahead.is_empty()) {
        return;
    }
    *runs += 1;
    let count = agents.iter().len();
    let mut crowds: BTreeMap<Entity, Crowd> = BTreeMap::new();
    for (agent, journey) in agents.iter_mut().filter(|(_, journey)| journey.in_crowd) {
        let journey = journey.into_inner();
        let Some((entity, map)) = journey
            .map()
            .and_then(|map| Some((map, maps.get(map).ok()?)))
        else {
            continue;
        };
        let Some(layer) = journey.layer(map) else {
            continue;
        };
        if journey.is_walking() {
            journey.seniority += time.delta_secs_f64();
        } else {
            (journey.seniority, journey.setbacks) = (0.0, 0);
        }
        let crowd = crowds.entry(entity).or_insert_with(|| Crowd {
            members: Vec::with_capacity(count),
            occupants: HashMap::with_capacity(count),
            claims: HashMap::with_capacity(count),
            seed: *runs,
            ..default()
        });
        crowd.add(Member {
            journey,
            grid: layer.grid(),
            speed: agent.speed,
            choice: None,
        });
    }
    for crowd in crowds.values_mut() {
        crowd.take_turns();
    }
}

impl<'a> Crowd<'a> {
    fn add(&mut self, mut member: Member<'a>) {
        let index = self.members.len();
        let stays = member
            .is_held()
            .then(|| Waypoint::new(member.journey.node, Passage::Walk));
        member.choice = member.journey.step.map(|step| step.to).or(stays);
        let leaving = member
            .journey
            .step
            .map_or(member.journey.node, |step| step.leaving);
        self.occupants.insert(leaving, index);
        match member.choice {
            Some(choice) => _ = self.claims.insert(choice.node, index),
            None => self.standing.push((member.journey.seniority, index)),
        }
        if member.struggles() {
            self.struggling
                .push((member.journey.seniority, member.journey.node));
        }
        self.members.push(member);
    }

    fn take_turns(&mut self) {
        let mut standing = std::mem::take(&mut self.standing);
        standing.sort_by(|a, b| b.0.total_cmp(&a.0));
        for &(seniority, index) in &standing {
            let member = &self.members[index];
            // Two that were spawned on one node must part, even with nowhere to go.
            let shares = self.occupants.get(&member.journey.node) != Some(&index);
            let defers = || {
                self.struggling.iter().any(|&(senior, node)| {
                    senior > seniority && node.distance(member.journey.node) <= ELBOW_ROOM
                })
            };
            if member.choice.is_none() && (shares || !member.journey.ahead.is_empty() && !defers())
            {
                self.give_up_taken_post(index);
                self.go_round_held(index);
                self.choose(index, None, 0);
                self.set_off();
            }
        }
        for (_, index) in standing {
            self.members[index].journey.spare = 0.0;
        }
    }

    /// One that was pushed off its goal goes back, unless another has arrived there since.
    fn give_up_taken_post(&mut self, index: usize) {
        let post = self.members[index].journey.arrived_at;
        let holder = post
            .and_then(|post| self.occupants.get(&post))
            .filter(|&&holder| holder != index);
        if holder.is_some_and(|&holder| self.members[holder].journey.arrived_at == post) {
            let journey = &mut self.members[index].journey;
            journey.ahead.clear();
            (journey.arrived_at, journey.waited) = (None, None);
        }
    }

    /// Picks a member's next node, pushing others on as needed. Says whether it moves.
    fn choose(&mut self, index: usize, pusher: Option<usize>, depth: usize) -> bool {
        let here = self.members[index].journey.node;
        let drawn = pusher
            .is_none()
            .then(|| self.must_draw_out(index))
            .flatten();
        for to in self.candidates(index, pusher, drawn.is_some()) {
            let to_stay = to.node == here;
            if self.claims.contains_key(&to.node) || !to_stay && self.collides(here, to.node) {
                continue;
            }
            let in_the_way = self
                .occupants
                .get(&to.node)
                .copied()
                .filter(|&other| other != index && self.members[other].choice.is_none());
            if in_the_way.is_some() && (to_stay || depth >= MOST_PUSHED) {
                continue;
            }
            self.claim(index, to);
            if in_the_way.is_none_or(|other| self.choose(other, Some(index), depth + 1)) {
                let follows = |other: &usize| {
                    !to_stay
                        && self.members[*other].choice.is_none()
                        && !self.claims.contains_key(&here)
                };
                if let Some(other) = drawn.filter(follows) {
                    self.claim(other, Waypoint::new(here, Passage::Walk));
                    self.moving.push(other);
                }
                let recentres = self.members[index].next() == Some(to);
                self.moving.extend((!to_stay || recentres).then_some(index));
                return !to_stay;
            }
        }
        self.claim(index, Waypoint::new(here, Passage::Walk));
        false
    }

    fn claim(&mut self, index: usize, to: Waypoint) {
        self.members[index].choice = Some(to);
        self.claims.insert(to.node, index);
    }

    /// Whether a step would swap with another, or cross it diagonally.
    fn collides(&self, from: Coord, to: Coord) -> bool {
        let goes = |from, to| {
            self.occupants
                .get(&from)
                .and_then(|&it| self.members[it].choice)
                .is_some_and(|it| it.node == to)
        };
        let (a, b) = (Coord::new(from.x, to.y), Coord::new(to.x, from.y));
        goes(to, from) || a != from && b != from && (goes(a, b) || goes(b, a))
    }

    /// Where a member could go, best first.
    fn candidates(&self, index: usize, pusher: Option<usize>, backs_out: bool) -> Vec<Waypoint> {
        let member = &self.members[index];
        let (here, next) = (member.journey.node, member.next());
        let others = member
            .grid
            .steps(here)
            .chain([here])
            .filter(|&node| next.is_none_or(|next| next.node != node));
        let mut candidates: Vec<_> = next
            .into_iter()
            .chain(others.map(|node| Waypoint::new(node, Passage::Walk)))
            .collect();
        let after_next = member
            .journey
            .ahead
            .get(1)
            .filter(|it| it.kind == Passage::Walk);
        candidates.sort_by_cached_key(|to| {
            let is_next = Some(*to) == next;
            let gains = is_next
                || to.node != here
                    && after_next.is_some_and(|it| member.grid.can_step(to.node, it.node));
            // Going on ahead of the pusher is no help if it ends in having to swap with it.
            let gains = gains
                && !pusher.is_some_and(|pusher| self.needs_swap(pusher, index, here, to.node));
            let hinders =
                pusher.is_some_and(|pusher| self.members[pusher].will_pass(to.node, LOOKAHEAD));
            let rank = match (gains, to.node == here) {
                (true, _) if backs_out => 4,
                (true, _) => 0,
                (_, true) if backs_out => 3,
                (_, true) => 1,
                _ => 2 + u8::from(hinders),
            };
            let occupied = self.occupants.contains_key(&to.node);
            (rank, occupied, !is_next, self.shuffle((index, to.node)))
        });
        candidates
    }

    fn shuffle(&self, key: impl Hash) -> u64 {
        FixedHasher.hash_one((self.seed, key))
    }

    /// Starts the chosen steps. None ends before the step out of the node that it enters.
    fn set_off(&mut self) {
        let moving = std::mem::take(&mut self.moving);
        let spare = moving
            .iter()
            .map(|&index| self.members[index].journey.spare)
            .fold(f64::MAX, f64::min);
        let (mut seconds, mut head_start) = (1e-6_f64, spare);
        for member in moving.iter().map(|&index| &self.members[index]) {
            let Some(to) = member.choice else { continue };
            seconds = seconds.max(to.seconds_from(member.journey.point, member.speed));
            if let Some(leader) = self
                .occupants
                .get(&to.node)
                .and_then(|&it| self.members[it].journey.step)
            {
                let whole = leader.seconds.unwrap_or_default();
                seconds = seconds.max(whole * (1.0 - leader.progress) + spare + 1e-6);
                head_start = head_start.min(whole * leader.progress);
            }
        }
        for index in moving {
            let member = &mut self.members[index];
            if let Some(to) = member.choice {
                detours::mend_route(member, to);
                member.journey.begin_step(to, Some(seconds));
                // The time left over from the last step counts towards this one.
                if let Some(step) = &mut member.journey.step {
                    step.progress = (head_start / seconds).min(0.99);
                }
            }
        }
    }
}
