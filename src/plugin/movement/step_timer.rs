//! The step timer: moves agents along their routes, the same at any frame rate.

use bevy::prelude::*;

use super::{manual::follow, news::News};
use crate::plugin::{
    agent::{Agent, Aim, Destination, Gait, Journey, JourneyState, Keys, Passage, SlowedByTerrain},
    map::{NavMap, point},
    schedule::Phase,
};

/// Keeps rounding from holding a step over to the next frame.
const ALLOWANCE: f64 = 1e-6;

pub fn plugin(app: &mut App) {
    Phase::Steps.add(app, take_steps);
}

fn take_steps(
    mut commands: Commands,
    mut agents: Query<(
        (Entity, &Agent, &mut Journey, &mut Transform),
        (Option<&Destination>, Option<&mut Keys>, Has<SlowedByTerrain>),
    )>,
    maps: Query<&NavMap>,
    time: Res<Time>,
) {
    for ((entity, agent, mut journey, transform), (destination, keys, is_slowed)) in &mut agents {
        let is_done = !journey.is_walking() && journey.state != JourneyState::Underway;
        if is_done && !journey.seen.is_adrift && journey.way.spare == 0.0 && keys.is_none() {
            continue;
        }
        let journey = &mut *journey;
        let Some(map) = journey.map().and_then(|map| maps.get(map).ok()) else {
            continue;
        };
        let Some(ground) = journey.nav_grid(map) else {
            continue;
        };
        let mut news =
            News { commands: &mut commands, entity, ground, overlay: &map.overlay, keys };
        if journey.way.step.is_none() {
            news.pick_up(journey.way.node);
        }
        let seconds = time.delta_secs_f64() + std::mem::take(&mut journey.way.spare);
        let is_adrift = std::mem::take(&mut journey.seen.is_adrift);
        let has_moved = match agent.gait {
            Gait::Manual => follow(journey, &mut news, agent.speed, seconds) || is_adrift,
            _ if journey.is_walking() && !agent.is_held() => {
                advance(journey, &mut news, f64::from(agent.speed), is_slowed, seconds);
                true
            }
            _ => is_adrift || journey.is_walking(),
        };
        if has_moved {
            show(journey, agent.gait, transform);
        }
        if journey.state == JourneyState::Underway && !journey.is_walking() {
            news.arrive(journey, destination);
        }
    }
}

/// Spends `seconds` on as many steps as they pay for.
fn advance(journey: &mut Journey, news: &mut News, speed: f64, is_slowed: bool, mut seconds: f64) {
    let (ground, in_crowd) = (news.ground, journey.in_crowd());
    // A step begins only with time to spend, so a held agent plans from the node that it stands on.
    while seconds > 0.0 {
        let way = &mut journey.way;
        if way.step.is_none() && !in_crowd {
            match way.ahead.pop_front() {
                Some(next) if way.allows(ground, way.node, &next) => way.begin_step(next),
                Some(_) => return journey.halt(),
                None => {}
            }
        }
        let Some(step) = &mut way.step else { return };
        let (whole, before) = (step.length(is_slowed.then_some(ground)) / speed, step.progress);
        let limit = std::mem::replace(&mut step.limit, 1.0);
        step.progress = (before + seconds / whole).min(limit).clamp(before, 1.0);
        way.point = step.point(ground.grid().body());
        let is_over = step.progress > 1.0 - ALLOWANCE;
        pass_nodes_in_flight(journey, news);
        let Some(step) = journey.way.step.take_if(|_| is_over) else {
            return;
        };
        seconds = (seconds - whole * (1.0 - before)).max(0.0);
        journey.way.point = step.to.point();
        // Their next step is chosen in the next run.
        let chooses_later =
            in_crowd || journey.order.aim == Aim::Patrol && journey.way.ahead.is_empty();
        journey.way.spare = if chooses_later { seconds.min(whole) } else { 0.0 };
        news.end_step(journey, &step);
    }
}

fn pass_nodes_in_flight(journey: &mut Journey, news: &mut News) {
    while let Some(step) = &mut journey.way.step
        && let Some(flight) = &mut step.flight
        && let Some(&(node, time)) = flight.planned.nodes.get(flight.passed)
        && time <= step.progress * flight.planned.time
    {
        flight.passed += 1;
        news.come_to(journey, node, Passage::Force);
    }
}

fn show(journey: &mut Journey, gait: Gait, transform: Mut<Transform>) {
    let Some(location) = &journey.location else {
        return;
    };
    let way = &journey.way;
    let shown = if gait == Gait::Snap && way.step.is_some() { point(way.node) } else { way.point };
    journey.seen.translation = journey.seen.from_world.transform_point2(location.position(shown));
    let translation = journey.seen.translation.extend(transform.translation.z);
    transform.map_unchanged(|it| &mut it.translation).set_if_neq(translation);
}
