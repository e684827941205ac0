//! Keeps up with an agent that the game moves.

use super::news::News;
use crate::plugin::{
    agent::{Journey, Passage, Waypoint},
    map::{node_under, point},
};

/// It has come to a waypoint within this many nodes of it.
const CLOSE_ENOUGH: f32 = 0.25;
/// One that has kept its height for this many seconds is not in the air.
const SETTLING: f64 = 0.12;

/// Ticks off the waypoints that the agent has been moved to or past. Says whether it then teleported.
pub fn follow(journey: &mut Journey, news: &mut News, speed: f32, seconds: f64) -> bool {
    match journey.way.step.take_if(|step| step.flight.is_none()) {
        Some(step) if step.arrival.is_none() => journey.way.ahead.push_front(step.to),
        Some(step) => news.end_step(journey, &step),
        None => follow_flight(journey, news, speed, seconds),
    }
    if journey.way.step.is_some() {
        return false;
    }
    for _ in 0..passed(journey) {
        if let Some(waypoint) = journey.way.ahead.pop_front() {
            news.come_to(journey, waypoint.node, waypoint.passage);
        }
    }
    let mut teleported = false;
    while let Some(exit) = journey.way.ahead.pop_front_if(|next| next.passage == Passage::Teleport)
    {
        (journey.way.point, teleported) = (exit.point(), true);
        news.come_to(journey, exit.node, exit.passage);
    }
    let way = &mut journey.way;
    if let Some(next) = way.ahead.front().copied().filter(|next| way.flight_to(next).is_some()) {
        way.ahead.pop_front();
        way.begin_step(next);
    }
    teleported
}

fn passed(journey: &Journey) -> usize {
    let way = &journey.way;
    let is_at = |waypoint: &Waypoint| {
        let gap = (waypoint.point() - way.point).abs();
        // A sprite that is not the body's height stands with its middle off the node's.
        let stands = matches!(waypoint.passage, Passage::Move(_)) && waypoint.node.y == way.node.y;
        if stands { gap.x <= CLOSE_ENOUGH && gap.y < 0.5 } else { gap.length() <= CLOSE_ENOUGH }
    };
    let node = node_under(way.point);
    let mut on_foot =
        way.ahead.iter().take_while(|it| way.flight_to(it).is_none()).enumerate().peekable();
    match on_foot.peek() {
        Some((_, next)) if is_at(next) => 1,
        _ if node == way.node => 0,
        _ => on_foot
            .find(|(_, it)| it.node == node)
            .map_or(0, |(index, it)| index + usize::from(is_at(it))),
    }
}

/// Ends a flight where the agent comes down. If that is not where it should, it plans again.
fn follow_flight(journey: &mut Journey, news: &mut News, speed: f32, seconds: f64) {
    let (at, node) = (journey.way.point, node_under(journey.way.point));
    let Some(step) = &mut journey.way.step else {
        return;
    };
    let Some(flight) = &mut step.flight else {
        return;
    };
    let rise = std::mem::replace(&mut flight.height, at.y) - at.y;
    if rise.abs() > 1e-4 {
        (flight.is_rising, flight.steady) = (rise > 0.0, 0.0);
    } else {
        flight.steady += seconds;
    }
    step.progress += seconds * f64::from(speed.max(0.0)) / flight.planned.time;

    let (from, is_settled) = (flight.planned.from, flight.steady >= SETTLING);
    let is_falling = !flight.is_rising && at.y >= point(step.to.node).y - CLOSE_ENOUGH;
    let has_landed = node == step.to.node && (is_falling || is_settled);
    let is_running_up = node.y == from.y && node.x.abs_diff(from.x) <= 1 && step.progress < 1.0;
    let has_missed =
        is_settled && !is_running_up && (news.ground.holds_up(node) || step.progress > 2.0);
    news.come_to(journey, node, Passage::Force);
    if let Some(step) = journey.way.step.take_if(|_| has_landed || has_missed) {
        match has_landed {
            true => news.end_step(journey, &step),
            false => journey.halt(),
        }
    }
}
