//! The system that takes one turn of each map's crowd.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{
    floor::{Floor, Seat},
    jams::{Jam, Jams, Steps},
    members::{Jostle, Member},
    pace::{limit_steps, turn_back_followers},
    pibt::Turn,
};
use crate::plugin::{
    agent::{Agent, Journey, JourneyState, SlowedByTerrain},
    map::NavMap,
    plan::PlanningBudget,
    schedule::Phase,
};

/// The part of the planning budget that jams get on top of it.
const JAM_SHARE: usize = 4;

pub fn plugin(app: &mut App) {
    app.register_required_components::<Agent, Jostle>();
    Phase::Crowds.add(app, choose_steps);
}

#[derive(Default)]
struct Memory {
    floor: Floor,
    /// By their maps.
    jams: BTreeMap<Entity, Vec<Jam>>,
    runs: u64,
}

fn choose_steps(
    mut commands: Commands,
    mut agents: Query<(Entity, &Agent, &mut Journey, &mut Jostle, Has<SlowedByTerrain>)>,
    maps: Query<&NavMap>,
    (time, budget): (Res<Time>, Res<PlanningBudget>),
    mut memory: Local<Memory>,
) {
    let is_astir = |journey: &Journey, jostle: &Jostle| {
        journey.in_crowd() && (journey.is_walking() || !jostle.blamed.is_empty())
    };
    if time.delta().is_zero()
        || memory.jams.is_empty()
            && !agents.iter().any(|(_, _, journey, jostle, _)| is_astir(journey, jostle))
    {
        return;
    }
    let count = agents.iter().len();
    let (mut crowds, seconds) = (BTreeMap::<_, Vec<_>>::new(), time.delta_secs_f64());
    for (entity, agent, journey, jostle, is_slowed) in
        agents.iter_mut().filter(|it| it.2.in_crowd())
    {
        let Some((id, map)) = journey.map().and_then(|id| Some((id, maps.get(id).ok()?))) else {
            continue;
        };
        let Some(ground) = journey.nav_grid(map) else {
            continue;
        };
        let is_held =
            agent.is_held() || !journey.is_walking() && map.overlay.covers.is_unit(entity);
        let (journey, jostle, speed) =
            (journey.into_inner(), jostle.into_inner(), f64::from(agent.speed));
        let mut member = Member {
            entity,
            journey,
            jostle,
            ground,
            speed,
            is_slowed,
            is_held,
            stride: default(),
        };
        member.age(seconds);
        member.note_stride(seconds);
        crowds.entry(id).or_insert_with(|| Vec::with_capacity(count)).push(member);
    }

    let Memory { floor, jams, runs } = &mut *memory;
    let mut old_jams = std::mem::take(jams);
    *runs += 1;
    for (map, mut members) in crowds {
        turn_back_followers(&mut members, seconds);
        seat(&members, floor);
        let old = old_jams.remove(&map).unwrap_or_default();
        let (going_on, steps) =
            tend_jams(&mut commands, &mut members, floor, old, budget.0 / JAM_SHARE, seconds);
        jams.extend((!going_on.is_empty()).then_some((map, going_on)));
        take_turn(&mut members, floor, steps, *runs, seconds);
        limit_steps(&mut members, floor);
    }
}

fn seat(members: &[Member], floor: &mut Floor) {
    floor.reset(members[0].ground.grid());
    for (index, member) in members.iter().enumerate() {
        let Seat { at, to, body } = member.stride.seat;
        floor.seat(at, body);
        if member.is_held {
            floor.claim(index, at);
        }
        if let Some(to) = to {
            floor.claim(index, to);
        }
    }
}

fn tend_jams(
    commands: &mut Commands,
    members: &mut Vec<Member>,
    floor: &Floor,
    mut old: Vec<Jam>,
    budget: usize,
    seconds: f64,
) -> (Vec<Jam>, Vec<Steps>) {
    if old.is_empty() && !members.iter().any(|it| it.stride.is_stuck || it.stride.has_given_up) {
        return default();
    }
    let numbers =
        members.iter().enumerate().map(|(index, member)| (member.entity, index)).collect();
    let mut jams = Jams { members, floor, numbers };
    jams.wake();
    let (mut all_steps, share) = (Vec::<Steps>::new(), budget.div_ceil(old.len().max(1)).max(1));
    for _ in 0..old.len() {
        let jam = old.remove(0);
        if let Some((jam, steps)) = jams.advance(commands, jam, &old, share, seconds) {
            old.push(jam);
            all_steps.push(steps);
        }
    }
    // One new jam a run is enough. It holds still from now, and is searched from the next run on.
    let is_free = |&it: &usize| !all_steps.iter().flatten().any(|step| step.0 == it);
    let stuck =
        (0..jams.members.len()).filter(|&it| jams.members[it].stride.is_stuck).filter(is_free);
    if let Some(first) = stuck
        .max_by(|&a, &b| jams.members[a].jostle.unrest.total_cmp(&jams.members[b].jostle.unrest))
    {
        let begun = jams
            .begin(first, 0, &old)
            .and_then(|jam| jams.advance(commands, jam, &old, 0, seconds));
        match begun {
            Some((jam, steps)) => {
                old.push(jam);
                all_steps.push(steps);
            }
            None => jams.members[first].jostle.unrest /= 2.0,
        }
    }
    (old, all_steps)
}

/// Jams go first. Then the member that has been on its way longest chooses, and so on.
fn take_turn(
    members: &mut Vec<Member>,
    floor: &mut Floor,
    jams: Vec<Steps>,
    seed: u64,
    seconds: f64,
) {
    let mut standing =
        Vec::from_iter((0..members.len()).filter(|&it| floor.seats[it].to.is_none()));
    standing.sort_by(|&a, &b| members[b].jostle.seniority.total_cmp(&members[a].jostle.seniority));
    for &index in &standing {
        give_up_taken_post(members, floor, index);
        let next = members[index].journey.way.ahead.front();
        if next.is_some_and(|next| floor.in_the_way(index, next.node).any(|it| members[it].is_held))
        {
            members[index].meet_held();
        }
    }

    let mut turn = Turn::new(floor, &*members, seed);
    let is_standing = |&(it, _): &(usize, _)| members[it].journey.way.step.is_none();
    let jams = Vec::from_iter(
        jams.into_iter().map(|steps| Vec::from_iter(steps.into_iter().filter(is_standing))),
    );
    let stay = |floor: &mut Floor, steps: &Steps| {
        steps.iter().for_each(|&(it, _)| floor.claim(it, floor.seats[it].at))
    };
    jams.iter().for_each(|steps| stay(turn.floor, steps));
    for steps in &jams {
        steps.iter().for_each(|&(it, _)| turn.floor.release(it));
        if !turn.impose(steps) {
            stay(turn.floor, steps);
        }
    }
    for &index in &standing {
        let shares = turn.floor.in_the_way(index, turn.floor.seats[index].at).next().is_some();
        if shares || !members[index].journey.way.ahead.is_empty() {
            turn.lead(index);
        }
    }

    for index in standing {
        let member = &mut members[index];
        let recentres = |to| member.next().is_some_and(|next| next.node == to);
        if let Some(to) =
            floor.seats[index].to.filter(|&to| to != member.journey.way.node || recentres(to))
        {
            member.set_off(to);
            member.note_stride(seconds);
        }
    }
}

/// One that was pushed off its goal goes back, unless another has arrived there since.
fn give_up_taken_post(members: &mut [Member], floor: &Floor, index: usize) {
    let Some(post) = members[index].journey.post().filter(|&post| post != floor.seats[index].at)
    else {
        return;
    };
    let is_holder = |it: usize| members[it].journey.post() == Some(floor.seats[it].at);
    if floor.in_the_way(index, post).any(is_holder) {
        let journey = &mut *members[index].journey;
        journey.way.ahead.clear();
        journey.request = None;
        if let JourneyState::Arrived(arrival) = &mut journey.state {
            arrival.node = journey.way.node;
        }
        if journey.order.given.is_none() {
            (journey.state, journey.order.goals) = (JourneyState::Idle, Vec::new());
        }
    }
}
