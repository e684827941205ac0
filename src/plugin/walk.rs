//! The step timer: moves agents along their routes, the same at any frame rate.

use bevy::prelude::*;

use super::{
    Agent, Arrived, Destination, Gait, Journey, NavMap, Stepped,
    events::tell,
    frame::{node_under, point},
    journey::{Passage, Step, Waypoint},
};
use crate::{grid::Grid, search::Status};

/// An agent that the game moves has come to a waypoint within this many nodes of it.
const CLOSE_ENOUGH: f32 = 0.25;

impl Waypoint {
    /// How long it takes to get here from `start` at `speed`.
    pub(super) fn seconds_from(&self, start: Vec2, speed: f32) -> f64 {
        match self.kind {
            _ if speed.is_nan() || speed <= 0.0 => f64::INFINITY,
            Passage::Teleport => 0.0,
            _ => f64::from(start.distance(self.point())) / f64::from(speed),
        }
    }
}

impl Step {
    pub(super) fn point(&self) -> Vec2 {
        let share = if self.to.kind == Passage::Teleport {
            self.progress.round()
        } else {
            self.progress
        };
        self.start.lerp(self.to.point(), share as f32)
    }
}

pub(super) fn walk(
    mut commands: Commands,
    mut agents: Query<(
        Entity,
        &Agent,
        &mut Journey,
        &mut Transform,
        Option<&Destination>,
    )>,
    maps: Query<&NavMap>,
    time: Res<Time>,
) {
    for (entity, agent, mut journey, mut transform, destination) in &mut agents {
        if !journey.is_walking()
            && !journey.will_arrive
            && journey.next_position.is_none()
            && !journey.adrift
        {
            continue;
        }
        let journey = &mut *journey;
        let Some(map) = journey.map().and_then(|map| maps.get(map).ok()) else {
            continue;
        };
        let Some(layer) = journey.layer(map) else {
            continue;
        };
        let mut reach = |journey: &mut Journey, waypoint: Waypoint| {
            if std::mem::replace(&mut journey.node, waypoint.node) != waypoint.node
                && let Some(spot) = map.frames.spot(waypoint.node)
            {
                tell(
                    &mut commands,
                    Stepped {
                        entity,
                        spot,
                        teleported: waypoint.kind == Passage::Teleport,
                    },
                );
            }
        };
        let position_of = |node, at| map.frames.holding(node).map(|frame| frame.position(at));

        let mut moves = std::mem::take(&mut journey.adrift) && agent.gait != Gait::Manual;
        if agent.gait == Gait::Manual {
            moves |= follow(journey, &mut reach);
        } else if journey.is_walking() {
            advance(
                journey,
                layer.grid(),
                agent.speed,
                time.delta_secs_f64(),
                &mut reach,
            );
            moves = true;
        }
        let shown = if agent.gait == Gait::Snap && journey.step.is_some() {
            point(journey.node)
        } else {
            journey.point
        };
        if moves
            && let Some(position) =
                position_of(node_under(shown), shown).or_else(|| position_of(journey.node, shown))
        {
            journey.translation = journey.from_world.transform_point2(position);
            let translation = journey.translation.extend(transform.translation.z);
            transform
                .reborrow()
                .map_unchanged(|it| &mut it.translation)
                .set_if_neq(translation);
        }
        let next = journey.waypoints().next().copied();
        journey.next_position = next.and_then(|next| position_of(next.node, next.point()));

        if journey.will_arrive && !journey.is_walking() {
            arrive(&mut commands, entity, journey, map, destination);
        }
    }
}

/// Spends `seconds` on as many steps as they pay for.
fn advance(
    journey: &mut Journey,
    grid: &Grid,
    speed: f32,
    mut seconds: f64,
    reach: &mut impl FnMut(&mut Journey, Waypoint),
) {
    // A step begins only with time to spend, so a held agent plans from the node that it stands on.
    while seconds > 0.0 && (speed > 0.0 || journey.in_crowd) {
        if journey.step.is_none() && !journey.in_crowd {
            match journey.ahead.pop_front() {
                Some(next) if next.is_open_from(grid, journey.node) => {
                    journey.begin_step(next, None)
                }
                Some(_) => journey.halt(),
                None => {}
            }
        }
        let Some(step) = &mut journey.step else { break };
        let whole = step
            .seconds
            .unwrap_or_else(|| step.to.seconds_from(step.start, speed));
        let needed = whole * (1.0 - step.progress);
        // The allowance keeps rounding from holding a step over to the next frame.
        if needed > seconds + 1e-7 {
            step.progress += seconds / whole;
            journey.point = step.point();
            break;
        }
        let to = step.to;
        seconds -= needed;
        (journey.step, journey.point, journey.spare) = (None, to.point(), seconds.max(0.0));
        reach(journey, to);
    }
}

/// Ticks off the waypoints that the game has moved the agent to or past. Says whether it then teleported.
fn follow(journey: &mut Journey, reach: &mut impl FnMut(&mut Journey, Waypoint)) -> bool {
    if let Some(step) = journey.step.take() {
        journey.ahead.push_front(step.to);
    }
    let (at, node) = (journey.point, node_under(journey.point));
    let is_at = |waypoint: &Waypoint| waypoint.point().distance(at) <= CLOSE_ENOUGH;
    let passed = match journey.ahead.front() {
        Some(next) if is_at(next) => 1,
        _ if node == journey.node => 0,
        _ => {
            let later = journey
                .ahead
                .iter()
                .position(|waypoint| waypoint.node == node);
            later.map_or(0, |index| index + usize::from(is_at(&journey.ahead[index])))
        }
    };
    for _ in 0..passed {
        if let Some(waypoint) = journey.ahead.pop_front() {
            reach(journey, waypoint);
        }
    }
    let mut teleported = false;
    while let Some(exit) = journey
        .ahead
        .pop_front_if(|next| next.kind == Passage::Teleport)
    {
        (journey.point, teleported) = (exit.point(), true);
        reach(journey, exit);
    }
    teleported
}

fn arrive(
    commands: &mut Commands,
    entity: Entity,
    journey: &mut Journey,
    map: &NavMap,
    destination: Option<&Destination>,
) {
    let (Some(status), Some(spot)) = (journey.status(), map.frames.spot(journey.node)) else {
        return;
    };
    (journey.will_arrive, journey.arrived_at, journey.seniority) = (false, Some(journey.node), 0.0);
    journey.announced = status != Status::Nearest;
    if journey.announced && !destination.is_some_and(Destination::is_chase) {
        journey.goals = Vec::from_iter(journey.arrived_at.filter(|_| journey.in_crowd));
        (journey.within, journey.waited) = (0.0, None);
        let order = journey.order;
        commands
            .entity(entity)
            .queue_silenced(move |mut agent: EntityWorldMut| {
                // The game may have given it a new one since the route was planned.
                if agent
                    .get_change_ticks::<Destination>()
                    .map(|ticks| ticks.changed)
                    == order
                {
                    agent.remove::<Destination>();
                }
            });
    }
    tell(
        commands,
        Arrived {
            entity,
            spot,
            status,
        },
    );
}
