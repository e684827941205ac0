//! What agents do when the ground changes: turn back, plan again, or walk out.

use std::collections::{BTreeMap, HashMap, VecDeque};

use bevy::prelude::*;

use super::{
    Journey, NavMap,
    journey::{Passage, Waypoint},
    layer::Layer,
    map::Change,
};
use crate::{
    grid::Coord,
    search::{Route, Status, Unreachable},
};

/// With more changed nodes than this, looking at each for every agent costs more than it saves.
const MOST_CHANGES: usize = 64;
/// How many nodes an agent looks at for a way out from under an obstacle.
const MOST_ESCAPE_NODES: usize = 4096;

pub(super) fn review_routes(mut agents: Query<&mut Journey>, mut maps: Query<&mut NavMap>) {
    let mut reclaimed = Vec::new();
    for mut journey in &mut agents {
        let Some(map) = journey.map().and_then(|map| maps.get(map).ok()) else {
            continue;
        };
        let Some(layer) = journey.layer(map) else {
            continue;
        };
        if map.changes.is_empty() && !journey.is_planning() && journey.is_walking() {
            continue;
        }
        let (journey, grid) = (&mut *journey, layer.grid());
        if let Some(step) = journey.step
            && step.to.kind != Passage::Force
            && !grid.is_usable(step.to.node)
            && grid.is_usable(journey.node)
        {
            journey.turn_back();
            reclaimed.extend(journey.in_crowd.then(|| (journey.map(), journey.node)));
        }
        if !map.changes.is_empty() {
            react(journey, map, layer);
        }
        if grid.is_usable(journey.origin()) {
            journey.has_stood_clear = true;
        } else if !journey.is_walking() && (journey.goals.is_empty() || !map.changes.is_empty()) {
            journey.ahead = way_out(journey, map, layer);
        }
    }
    turn_back_followers(&mut agents, reclaimed);
    for mut map in &mut maps {
        map.bypass_change_detection().changes.clear();
    }
}

/// In a crowd, whoever was entering a node that its last owner has come back to must go back too.
fn turn_back_followers(
    agents: &mut Query<&mut Journey>,
    mut reclaimed: Vec<(Option<Entity>, Coord)>,
) {
    while let Some((map, node)) = reclaimed.pop() {
        for mut journey in agents.iter_mut() {
            if journey.in_crowd
                && journey.map() == map
                && journey.origin() == node
                && journey.node != node
            {
                journey.turn_back();
                reclaimed.push((map, journey.node));
            }
        }
    }
}

/// Plans again only if the changes block the route, or could shorten it.
fn react(journey: &mut Journey, map: &NavMap, layer: &Layer) {
    let grid = layer.grid();
    // A node that was still open when the route was found offers nothing new.
    let is_news = |change| matches!(change, Change::Opened(since) if since <= journey.planned_at);
    let (may_block, may_shorten) = match &journey.route {
        Some(route) if route.status == Status::Dug => return journey.halt(),
        Some(route) if route.status == Status::Reached => {
            let nearby = nearby_changes(journey, route, layer, &map.changes);
            // An agent that is pushed about in a crowd can be off the route that was found.
            let may_block = journey.in_crowd || nearby.contains(&Change::Closed);
            (
                may_block,
                journey.will_arrive
                    && nearby.into_iter().any(is_news)
                    && !is_direct(journey, route, layer),
            )
        }
        Some(route)
            if !route.is_found()
                && journey.within == 0.0
                && journey.options.unreachable == Unreachable::Fail =>
        {
            let start = journey
                .ahead
                .back()
                .map_or(journey.origin(), |exit| exit.node);
            (
                true,
                !grid.is_usable(start) || grid.connects_to_any(start, &journey.goals),
            )
        }
        _ => (
            true,
            map.changes
                .iter()
                .any(|&(_, change)| change != Change::Closed),
        ),
    };
    let mut from = journey.origin();
    let is_open = |next: &Waypoint| {
        next.is_open_from(grid, std::mem::replace(&mut from, next.node))
            && (next.kind != Passage::Force || map.is_ground(layer, next.node))
    };
    if may_block && !journey.ahead.iter().all(is_open) {
        journey.halt();
    } else if may_shorten {
        journey.replan();
    }
}

/// The least that the way from `node` to a goal could cost.
fn least_onward(journey: &Journey, layer: &Layer, node: Coord, slack: f64) -> f64 {
    let costs = journey
        .goals
        .iter()
        .map(|&goal| layer.least_cost(node, goal, journey.options.is_any_angle(), slack));
    costs.fold(f64::MAX, f64::min)
}

/// Whether the route is as short as it would be with no walls at all.
fn is_direct(journey: &Journey, route: &Route, layer: &Layer) -> bool {
    least_onward(journey, layer, route.corners()[0], -1e-4) >= route.cost
}

/// The changes that a way as cheap as the rest of the route could pass.
fn nearby_changes(
    journey: &Journey,
    route: &Route,
    layer: &Layer,
    changes: &[(Coord, Change)],
) -> Vec<Change> {
    // A node matters to steps that pass it within the radius, or at a corner.
    let (slack, any_angle) = (
        (layer.settings.radius + 1.0) * 1.5,
        journey.options.is_any_angle(),
    );
    let rest = route.cost - layer.least_cost(route.corners()[0], journey.origin(), any_angle, 1.0);
    let is_near = |node| {
        layer.least_cost(journey.origin(), node, any_angle, slack)
            + least_onward(journey, layer, node, slack)
            < rest
    };
    let near = changes
        .iter()
        .filter(|&&(node, _)| changes.len() > MOST_CHANGES || is_near(node));
    near.map(|&(_, change)| change).collect()
}

/// The fewest steps from an unusable node to a usable one, for an agent that something closed in on.
/// Among equals, it takes the side from which it can go on to its goal.
pub(super) fn way_out(journey: &Journey, map: &NavMap, layer: &Layer) -> VecDeque<Waypoint> {
    let (grid, start) = (layer.grid(), journey.origin());
    let digs = journey.options.unreachable == Unreachable::Dig;
    let closed_in =
        || journey.has_stood_clear || map.has_obstacle_within(start, layer.settings.radius);
    if grid.is_usable(start) || digs || !closed_in() {
        return VecDeque::new();
    }
    let mut parents = HashMap::from([(start, start)]);
    let mut ring = vec![start];
    while !ring.is_empty() && parents.len() < MOST_ESCAPE_NODES {
        let mut found = BTreeMap::new();
        for &node in &ring {
            for next in node.sides() {
                if map.is_ground(layer, next) && !parents.contains_key(&next) {
                    found.entry(next).or_insert(node);
                }
            }
        }
        ring = found.keys().copied().collect();
        parents.extend(found);
        let exits = ring.iter().copied().filter(|&node| grid.is_usable(node));
        let leads_on = |node| grid.connects_to_any(node, &journey.goals);
        if let Some(exit) = exits.min_by_key(|&node| !leads_on(node)) {
            let back = std::iter::successors(Some(exit), |node| {
                Some(parents[node]).filter(|&it| it != start)
            });
            let mut steps: Vec<_> = back
                .map(|node| Waypoint::new(node, Passage::Force))
                .collect();
            steps.reverse();
            return steps.into();
        }
    }
    VecDeque::new()
}
