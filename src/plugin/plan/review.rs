//! What agents do when the ground changes: turn back, plan again, or walk out.

use bevy::prelude::*;

use super::escape::escape;
use crate::{
    grid::{Coord, UNITS_PER_STEP},
    platform::Move,
    plugin::{
        agent::{Aim, Footing, Journey, JourneyState, Passage, Urgency},
        map::{NavGrid, NavMap, Patch},
        schedule::Phase,
    },
    search::{Estimate, Heuristic, Route, Status, Unreachable},
};

/// With more patches than this, looking at each for every agent costs more than it saves.
const MOST_PATCHES: usize = 48;

pub fn plugin(app: &mut App) {
    Phase::Review.add(app, review_routes);
}

fn review_routes(mut agents: Query<(Entity, &mut Journey)>, mut maps: Query<&mut NavMap>) {
    for (entity, mut journey) in &mut agents {
        let Some(map) = journey.map().and_then(|map| maps.get(map).ok()) else {
            continue;
        };
        let Some(ground) = journey.nav_grid(map) else {
            continue;
        };
        let has_changed = !ground.changes.is_empty();
        if !has_changed && !journey.is_planning() && !journey.way.ahead.is_empty() {
            continue;
        }
        let journey = &mut *journey;
        check_step(journey, ground);
        let is_lodged = map.overlay.covers.is_unit(entity) && !journey.is_walking();
        if has_changed {
            react(journey, map, ground, is_lodged);
        }
        let Some(footing) = journey.location.as_ref().map(|it| it.footing) else {
            continue;
        };
        let is_stranded = journey.way.ahead.is_empty() && !journey.is_planning() && !is_lodged;
        let is_clear = ground.holds_up(journey.way.origin());
        let is_known = footing.is_trapped && !has_changed;
        let is_trapped = !is_clear && is_stranded && (is_known || !escape(journey, map, ground));
        if let Some(location) = &mut journey.location {
            location.footing =
                Footing { has_stood_clear: footing.has_stood_clear || is_clear, is_trapped };
        }
    }
    for mut map in &mut maps {
        map.bypass_change_detection().nav_grids_mut().for_each(|grid| grid.changes.clear());
    }
}

/// A step into a node that has closed is taken back. A flight that is cut off becomes a fall.
fn check_step(journey: &mut Journey, ground: &NavGrid) {
    let way = &mut journey.way;
    let Some(step) = way.step.as_ref().filter(|step| step.to.passage != Passage::Force) else {
        return;
    };
    let is_open = ground.holds_up(step.to.node);
    match &step.flight {
        None if !is_open && ground.holds_up(way.node) => way.turn_back(),
        Some(it)
            if !is_open || it.planned.nodes[it.passed..].iter().any(|it| !ground.fits(it.0)) =>
        {
            way.step = None
        }
        _ => return,
    }
    journey.halt();
}

/// Plans again only if the changes block the route, make it dearer, or could offer a better one.
fn react(journey: &mut Journey, map: &NavMap, ground: &NavGrid, is_lodged: bool) {
    let all = ground.changes.patches();
    let joined = (all.len() > MOST_PATCHES).then(|| all.clone().reduce(Patch::join)).flatten();
    let patches = all.take_while(|_| joined.is_none()).chain(joined);
    // Under gravity a new wall is also new ground, and a gap where there was one is also a hole.
    let has_gravity = ground.board().moves().is_some();
    let worse = patches.clone().filter(|patch| patch.is_worse || has_gravity);
    let worst = worse.filter_map(|patch| effect_on_way(journey, map, ground, patch)).max();
    let mut better = patches.filter(|patch| patch.is_better || has_gravity);

    let (order, options) = (&journey.order, journey.location.as_ref().map(|it| it.profile.options));
    let may_gain = match journey.plan.as_deref().map(|plan| (&plan.trip.route, plan.revision)) {
        Some((route, _)) if route.status == Status::Dug => return journey.halt(),
        Some((route, revision)) if route.status == Status::Reached => {
            let is_news = |patch: &Patch| patch.bad_since <= revision || has_gravity;
            let mut news = better.filter(is_news).peekable();
            journey.state == JourneyState::Underway
                && order.aim != Aim::Flee
                && news.peek().is_some()
                && could_shorten(journey, route, ground, news)
        }
        Some((route, _))
            if !route.is_found()
                && options.is_some_and(|it| it.unreachable == Unreachable::Fail) =>
        {
            let is_plain = order.within == 0.0
                && !has_gravity
                && !is_lodged
                && ground.area.locks.doors.is_empty();
            let (grid, start) = (ground.grid(), journey.way.end());
            better.next().is_some()
                && (!is_plain
                    || !grid.is_usable(start)
                    || grid.connects_to_any(start, &order.goals))
        }
        _ => better.next().is_some(),
    };
    match worst {
        Some(Urgency::Need) => journey.halt(),
        _ if may_gain && !journey.is_walking() => journey.replan(Urgency::Need),
        _ if may_gain || worst.is_some() => journey.replan(Urgency::Improvement),
        _ => {}
    }
}

/// Whether the way ahead is blocked near `patch`, or is dearer there.
fn effect_on_way(
    journey: &Journey,
    map: &NavMap,
    ground: &NavGrid,
    patch: Patch,
) -> Option<Urgency> {
    let (way, grid) = (&journey.way, ground.grid());
    // A node matters to steps that pass it within the radius and the body, or at a corner.
    let margin = grid.rules().radius as u64 + grid.body().width.max(grid.body().height) as u64 + 1;
    let may_leap = !way.moves.is_empty() || grid.has_teleporters();
    let (mut index, mut effect) = (0, None);
    while let Some(next) = way.ahead.get(index) {
        let gap = patch.gap(next.node).saturating_sub(margin) as usize;
        let passes = |planned: &Move| planned.nodes.iter().any(|it| patch.gap(it.0) <= margin);
        if gap == 0 || way.flight_to(next).is_some_and(passes) {
            let from = index.checked_sub(1).map_or(way.origin(), |before| way.ahead[before].node);
            let is_ground = || ground.cell(&map.overlay, next.node, |_, _| false).is_walkable();
            if !way.allows(ground, from, next) || next.passage == Passage::Force && !is_ground() {
                return Some(Urgency::Need);
            }
            effect = effect.or(ground.changes.is_dearer(next.node).then_some(Urgency::Improvement));
        }
        // Waypoints are one step apart, so those in between cannot be near.
        index += if may_leap { 1 } else { gap.max(1) };
    }
    effect
}

/// Whether a way through one of `patches` could be cheaper than the rest of the route.
fn could_shorten(
    journey: &Journey,
    route: &Route,
    ground: &NavGrid,
    mut patches: impl Iterator<Item = Patch>,
) -> bool {
    let (grid, here, goals) = (ground.grid(), journey.way.origin(), &journey.order.goals);
    let cheapest = grid.cheapest_cost().get();
    if ground.board().moves().is_some() {
        // A fall is quicker than any estimate, but nothing goes sideways faster than a run.
        let columns =
            |patch: Patch| f64::from(here.x.abs_diff(here.x.clamp(patch.min.x, patch.max.x)));
        return grid.has_teleporters()
            || patches.any(|patch| columns(patch) * cheapest < route.cost);
    }
    let heuristic = if route.any_angle { Heuristic::Euclidean } else { Heuristic::Octile };
    let towards = |ends: &[Coord]| Estimate::new(grid, grid.teleporters(), ends, heuristic, 1.0);
    let least = |estimate: &Estimate, from| estimate.at(from) as f64 / UNITS_PER_STEP;
    let (onward, start) = (towards(goals), route.corners()[0]);
    let rest = route.cost - least(&towards(&[here]), start) + cheapest;
    let is_near = |patch: Patch| {
        let (columns, rows) = patch.min.span(patch.max);
        let slack = (columns + rows) as f64 / 2.0
            + (grid.rules().radius + f64::from(grid.body().width + grid.body().height)) * 1.5;
        let middle =
            Coord::new(patch.min.x.midpoint(patch.max.x), patch.min.y.midpoint(patch.max.y));
        least(&towards(&[middle]), here) + least(&onward, middle) - 2.0 * slack * cheapest < rest
    };
    // A route that is as short as it would be with no walls at all cannot gain.
    least(&onward, start) + 1e-4 < route.cost && patches.any(is_near)
}
