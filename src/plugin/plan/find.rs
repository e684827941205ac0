//! Finds the routes of some agents: from a field or by a search, on all cores.

use super::{
    escape::way_out,
    fields::{awaits, shared_grid},
    search::Search,
};
use crate::{
    level::Planner,
    plugin::{
        agent::{Journey, Passage, Plan, Urgency, Waypoint},
        map::{Cover, NavMap, point},
    },
};
use bevy::{platform::time::Instant, prelude::*, tasks::TaskPool};
use std::collections::VecDeque;

/// An agent stops waiting for a field that edits keep spoiling after this many runs.
const PATIENCE: u32 = 30;

/// Agents that still have a good way ahead are in no hurry, so their work counts this many times.
const LEISURE: usize = 8;

pub struct Found {
    pub plan: Plan,
    pub ahead: VecDeque<Waypoint>,
    pub work: usize,
}

pub fn find_all(
    pool: &TaskPool,
    planners: &mut [Planner],
    requests: &[(Entity, &Journey, &NavMap)],
) -> Vec<(Entity, Found)> {
    let run = |planner: &mut Planner, requests: &[(Entity, &Journey, &NavMap)]| {
        Vec::from_iter(
            requests
                .iter()
                .filter_map(|&(entity, journey, map)| Some((entity, find(planner, journey, map)?))),
        )
    };
    if requests.len() < 8 {
        return run(&mut planners[0], requests);
    }
    let shares = requests.chunks(requests.len().div_ceil(planners.len()));
    let found = pool.scope(|scope| {
        for (share, planner) in shares.zip(planners) {
            scope.spawn(async move { run(planner, share) });
        }
    });
    found.into_iter().flatten().collect()
}

/// A unit's own obstacles are lifted for its search, and stay so if it then sets off.
pub fn find_for_unit(
    planner: &mut Planner,
    unit: Entity,
    journey: &Journey,
    map: &mut NavMap,
) -> Option<Found> {
    let id = *journey.location.as_ref()?.profile.grid.as_ref().ok()?;
    let ground = map.nav_grid(id)?;
    let lifted = ground.cells_under(&map.overlay, unit);
    let laid = Vec::from_iter(lifted.iter().map(|&(node, _)| (node, ground.grid().cell(node))));
    let editing = if laid.is_empty() { 0 } else { ground.grid().len() / 32 };
    map.nav_grid_mut(id)?.area.board.set_many(lifted);
    let found = find(planner, journey, map);
    map.nav_grid_mut(id)?.area.board.set_many(laid);
    if found.as_ref().is_some_and(|found| !found.ahead.is_empty()) {
        let parts = map.overlay.covers.of_unit(unit);
        map.set_covers(Vec::from_iter(
            parts.map(|(id, cover)| (id, Some(Cover { nodes: Vec::new(), ..cover.clone() }))),
        ));
    }
    found.map(|found| Found { work: found.work + editing, ..found })
}

/// `None` if the agent has to wait.
fn find(planner: &mut Planner, journey: &Journey, map: &NavMap) -> Option<Found> {
    let (ground, profile, request) =
        (journey.nav_grid(map)?, &journey.location.as_ref()?.profile, journey.request?);
    let (grid, order, way) = (ground.grid(), &journey.order, &journey.way);
    let search = Search {
        map,
        ground,
        board: ground.board(),
        order,
        options: profile.options,
        fetches_keys: profile.basis.has_keys,
    };
    let mut first = way_out(journey, map, ground);
    let start = first.last().map_or(way.origin(), |exit| exit.node);

    let began = Instant::now();
    let field = shared_grid(journey).and_then(|_| ground.fields.get(&order.goals));
    let (trip, work) = match field.filter(|it| it.changed.is_empty()).map(|it| &it.field) {
        Some(field) if field.cost(start).is_some() => (field.route(grid, start).into(), 0),
        Some(field)
            if first.is_empty()
                && request.waited <= PATIENCE
                && awaits(field, grid, start, &order.goals) =>
        {
            return None;
        }
        _ => search.run(planner, start),
    };
    let time = began.elapsed();

    let here = way.step.as_ref().map_or(way.point, |step| step.to.point());
    let is_off_centre = here.distance(point(start)) > 0.01 && ground.board().moves().is_none();
    if trip.route.is_found() && first.is_empty() && is_off_centre {
        first.push(Waypoint::new(start, Passage::Force));
    }
    let mut ahead = search.waypoints(&trip);
    first.into_iter().rev().for_each(|waypoint| ahead.push_front(waypoint));
    let weight = if request.urgency == Urgency::Improvement { LEISURE } else { 1 };
    Some(Found {
        work: (work + 16 + ahead.len() / 8) * weight,
        ahead,
        plan: Plan { trip, revision: map.revision(), time },
    })
}
