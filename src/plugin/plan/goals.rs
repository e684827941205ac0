//! Turns each destination into nodes, as it is given and as its targets move.

use bevy::prelude::*;

use crate::{
    grid::Coord,
    plugin::{
        agent::{
            Aim, Destination, Journey, JourneyState, KeepApart, Missing, NoRouteReason, Order,
            Seeker, Urgency,
        },
        hierarchy::Hierarchy,
        map::{InPlay, NavGrid, NavMap},
        schedule::Phase,
    },
    search::Status,
};

pub fn plugin(app: &mut App) {
    Phase::Goals.add(app, find_goals);
}

fn find_goals(
    mut commands: Commands,
    mut agents: Query<(Entity, &mut Journey, Option<Ref<Destination>>)>,
    mut maps: Query<(&NavMap, &mut InPlay)>,
    keep_apart: Query<(), With<KeepApart>>,
    hierarchy: Hierarchy,
) {
    for (entity, journey, destination) in &mut agents {
        let journey = journey.into_inner();
        let Some(destination) = destination else {
            if journey.order.given.take().is_some() {
                drop_order(journey);
            }
            continue;
        };
        let is_new = journey.order.given != Some(destination.last_changed());
        if is_new {
            take_order(journey, &destination);
        }
        let is_next_leg =
            destination.aim == Aim::Patrol && destination.targets.len() > 1 && ends_leg(journey);
        // While it waits, its goals hold still, or a fast quarry could keep it waiting for ever.
        let may_have_moved =
            !journey.is_planning() && destination.entities(journey.order.legs).next().is_some();
        if !(journey.order.is_outdated
            || may_have_moved
            || journey.order.goals.is_empty() && journey.failure().is_none())
        {
            continue;
        }

        let Some((location, (map, mut in_play))) =
            journey.location.as_ref().and_then(|it| Some((it, maps.get_mut(it.map).ok()?)))
        else {
            if let Some(reason) = maps.iter().find_map(|(map, in_play)| why_off_map(map, in_play)) {
                journey.fail(&mut commands, entity, reason);
            }
            continue;
        };
        let Some(grid) = journey.nav_grid(map) else {
            if let Err(error) = location.profile.grid.clone() {
                journey.cancel();
                journey.order.is_outdated = true;
                journey.fail(&mut commands, entity, (*error).into());
            }
            continue;
        };
        let home = journey.order.home.as_ref().and_then(|iid| map.frames.by_iid(iid));
        let seeker = Seeker {
            map,
            grid,
            home: home.unwrap_or(location.frame()),
            cell_size: hierarchy.cell_size(entity),
        };
        let found = seeker.goals(destination.current(journey.order.legs), &hierarchy);
        (journey.order.home, journey.order.is_outdated) = (Some(seeker.home.iid.clone()), false);
        match found {
            Ok(goals) => {
                let is_solid = |it| {
                    map.overlay.covers.is_unit(it) || journey.in_crowd() && keep_apart.contains(it)
                };
                let within = stopping_distance(&destination, journey.order.legs, is_solid);
                let urgency = match (is_new, is_next_leg) {
                    (true, _) => Urgency::NewOrder,
                    (_, true) => Urgency::Need,
                    _ => Urgency::Improvement,
                };
                set_goals(journey, grid, goals, within, urgency);
            }
            Err(Missing::Level(iid)) => {
                journey.cancel();
                journey.order.is_outdated = true;
                match map.error() {
                    Some(error) => journey.fail(&mut commands, entity, error.clone().into()),
                    None if map.scope.is_some() => {
                        journey.fail(&mut commands, entity, NoRouteReason::NoTarget)
                    }
                    None => _ = in_play.named.insert(iid),
                }
            }
            Err(Missing::Failure(reason)) => {
                journey.cancel();
                journey.fail(&mut commands, entity, reason);
            }
        }
    }
}

/// It cannot share a node with a target that is solid, so it stops beside it.
pub fn stopping_distance(
    destination: &Destination,
    legs: usize,
    is_solid: impl FnMut(Entity) -> bool,
) -> f64 {
    match f64::from(destination.stopping_distance) {
        given @ 1.0.. => given,
        _ if destination.entities(legs).any(is_solid) => 1.5,
        given => given.max(0.0),
    }
}

/// `None` while the levels are still loading.
fn why_off_map(map: &NavMap, in_play: &InPlay) -> Option<NoRouteReason> {
    match (map.area(), map.error()) {
        (Some(_), _) => Some(NoRouteReason::OffMap),
        (_, Some(error)) => Some(error.clone().into()),
        _ => in_play.lacks_level().then_some(NoRouteReason::NoLevel),
    }
}

fn drop_order(journey: &mut Journey) {
    match journey.state {
        JourneyState::Arrived(arrival) if arrival.status != Status::Nearest => journey.keep_post(),
        _ => {
            journey.state = JourneyState::Idle;
            journey.cancel();
        }
    }
}

/// Each order gets its own answer, unless the agent is already carrying it out.
fn take_order(journey: &mut Journey, destination: &Ref<Destination>) {
    let is_busy = matches!(journey.state, JourneyState::Waiting | JourneyState::Underway);
    if !is_busy || journey.order.aim != destination.aim {
        journey.state = JourneyState::Idle;
        journey.cancel();
    }
    journey.order = Order {
        given: Some(destination.last_changed()),
        home: None,
        aim: destination.aim,
        legs: 0,
        is_outdated: true,
        ..std::mem::take(&mut journey.order)
    };
}

/// Goes on to a patrol's next point as soon as the last step to this one has begun.
fn ends_leg(journey: &mut Journey) -> bool {
    let status = journey.route().map(|route| route.status);
    match (&journey.state, &mut journey.way.step) {
        (JourneyState::Underway, Some(step))
            if journey.way.ahead.is_empty() && step.arrival.is_none() =>
        {
            step.arrival = status;
        }
        (JourneyState::Arrived(_), _) => {}
        _ => return false,
    }
    journey.cancel();
    journey.order.legs += 1;
    true
}

fn set_goals(
    journey: &mut Journey,
    grid: &NavGrid,
    mut goals: Vec<Coord>,
    within: f64,
    urgency: Urgency,
) {
    let is_same = |goals: &[Coord]| goals == journey.order.goals && within == journey.order.within;
    let has_moved = urgency == Urgency::Improvement && !journey.order.goals.is_empty();
    if let Some(moves) = grid.board().moves().filter(|_| has_moved && !is_same(&goals)) {
        // A quarry that has leapt into the air is met where it will come down.
        goals.iter_mut().for_each(|goal| *goal = moves.landing(*goal).unwrap_or(*goal));
        goals.sort_unstable();
    }
    if is_same(&goals) {
        return;
    }
    let is_safe = journey.order.aim == Aim::Flee
        && goals.iter().all(|it| it.distance(journey.way.end()) >= within);
    (journey.order.goals, journey.order.within) = (goals, within);
    if has_moved && is_safe {
        return;
    }
    journey.order.version = journey.order.version.wrapping_add(1);
    if let JourneyState::Arrived(arrival) = &mut journey.state {
        arrival.is_outdated = true;
    }
    if !has_moved {
        journey.halt();
    }
    // A chase is no mere improvement: the old route ends in the wrong place.
    journey.replan(urgency.max(Urgency::Need));
}
