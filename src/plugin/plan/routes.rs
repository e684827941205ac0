//! Finds routes for the agents that want one, within a budget.

use std::{cmp::Reverse, collections::VecDeque};

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPool},
};

use super::{
    escape::way_out,
    fields::{awaits, grow_fields, shared_grid},
    search::Search,
};
use crate::{
    grid::Coord,
    level::Planner,
    plugin::{
        agent::{Journey, JourneyState, Passage, Plan, Planned, Urgency, Way, Waypoint, tell},
        map::{Cover, NavGrid, NavMap, changing, point},
        schedule::Phase,
    },
    search::Status,
};

/// How much planning one run of the schedule may do, in nodes searched. The rest waits its turn.
///
/// It counts work and not time, so that the same inputs give the same moves on any machine.
#[derive(Resource, Reflect, Debug, Clone, Copy, PartialEq, Eq)]
#[reflect(Resource, Default)]
pub struct PlanningBudget(pub usize);

impl Default for PlanningBudget {
    fn default() -> Self {
        Self(100_000)
    }
}

/// An agent stops waiting for a field that edits keep spoiling after this many runs.
const PATIENCE: u32 = 30;
/// Agents that still have a good way ahead are in no hurry, so their work counts this many times.
const LEISURE: usize = 8;

pub fn plugin(app: &mut App) {
    app.register_type::<PlanningBudget>()
        .init_resource::<PlanningBudget>();
    Phase::Routes.add(app, plan_routes);
}

struct Found {
    plan: Plan,
    ahead: VecDeque<Waypoint>,
    work: usize,
}

fn plan_routes(
    mut commands: Commands,
    mut agents: Query<(Entity, &mut Journey)>,
    mut maps: Query<&mut NavMap>,
    budget: Res<PlanningBudget>,
    mut planners: Local<Vec<Planner>>,
) {
    let mut queue = Vec::new();
    for (entity, mut journey) in agents
        .iter_mut()
        .filter(|(_, journey)| journey.is_planning())
    {
        if let (Some(map), Some(request)) = (journey.map(), &mut journey.request) {
            queue.push((
                (
                    request.urgency == Urgency::Improvement,
                    Reverse(request.waited),
                ),
                entity,
                map,
            ));
            request.waited = request.waited.saturating_add(1);
        }
    }
    queue.sort_by_key(|&(rank, entity, _)| (rank, entity.index()));
    let mut left = budget.0.max(1);
    let journeys = queue
        .iter()
        .filter_map(|&(_, entity, _)| Some(agents.get(entity).ok()?.1));
    left -= grow_fields(journeys, &mut maps, left / 2).min(left - 1);

    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    planners.resize_with(pool.thread_num().max(1), Planner::new);
    let (mut queue, mut batch_size) = (&queue[..], 1);
    while left > 0 && !queue.is_empty() {
        let batch = queue
            .split_off(..batch_size.min(queue.len()))
            .unwrap_or_default();
        let requests = batch
            .iter()
            .filter_map(|&(_, entity, map)| Some((entity, agents.get(entity).ok()?.1, map)));
        let is_unit = |&(entity, _, map): &(Entity, _, Entity)| {
            maps.get(map)
                .is_ok_and(|it| it.overlay.covers.is_unit(entity))
        };
        let (units, others): (Vec<_>, Vec<_>) = requests.partition(is_unit);
        let others = others
            .into_iter()
            .filter_map(|(entity, journey, map)| Some((entity, journey, maps.get(map).ok()?)));
        let mut found = find_all(pool, &mut planners, &others.collect::<Vec<_>>());
        for (entity, journey, map) in units {
            let Ok(mut map) = maps.get_mut(map) else {
                continue;
            };
            found.extend(
                changing(&mut map, |map| {
                    find_for_unit(&mut planners[0], entity, journey, map)
                })
                .map(|it| (entity, it)),
            );
        }

        let work = found.iter().map(|(_, found)| found.work).sum::<usize>();
        left = left.saturating_sub(work);
        // Batches grow while they fit, since each one has to wake the threads.
        batch_size = (left / (work / batch.len()).max(1)).clamp(1, batch.len() * 4);
        for (entity, found) in found {
            let Ok((_, mut journey)) = agents.get_mut(entity) else {
                continue;
            };
            let ground = journey
                .map()
                .and_then(|map| journey.nav_grid(maps.get(map).ok()?));
            adopt(&mut commands, entity, &mut journey, ground, found);
        }
    }
}

fn find_all(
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
fn find_for_unit(
    planner: &mut Planner,
    unit: Entity,
    journey: &Journey,
    map: &mut NavMap,
) -> Option<Found> {
    let id = *journey.location.as_ref()?.profile.grid.as_ref().ok()?;
    let ground = map.nav_grid(id)?;
    let lifted = ground.cells_under(&map.overlay, unit);
    let laid = Vec::from_iter(
        lifted
            .iter()
            .map(|&(node, _)| (node, ground.grid().cell(node))),
    );
    let editing = if laid.is_empty() {
        0
    } else {
        ground.grid().len() / 32
    };
    map.nav_grid_mut(id)?.area.board.set_many(lifted);
    let found = find(planner, journey, map);
    map.nav_grid_mut(id)?.area.board.set_many(laid);
    if found.as_ref().is_some_and(|found| !found.ahead.is_empty()) {
        let parts = map.overlay.covers.of_unit(unit);
        map.set_covers(Vec::from_iter(parts.map(|(id, cover)| {
            (
                id,
                Some(Cover {
                    nodes: Vec::new(),
                    ..cover.clone()
                }),
            )
        })));
    }
    found.map(|found| Found {
        work: found.work + editing,
        ..found
    })
}

/// `None` if the agent has to wait.
fn find(planner: &mut Planner, journey: &Journey, map: &NavMap) -> Option<Found> {
    let (ground, profile, request) = (
        journey.nav_grid(map)?,
        &journey.location.as_ref()?.profile,
        journey.request?,
    );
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
    let (trip, work) = match field {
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
    first
        .into_iter()
        .rev()
        .for_each(|waypoint| ahead.push_front(waypoint));
    let weight = if request.urgency == Urgency::Improvement {
        LEISURE
    } else {
        1
    };
    Some(Found {
        work: (work + 16 + ahead.len() / 8) * weight,
        ahead,
        plan: Plan {
            trip,
            revision: map.revision(),
            time,
        },
    })
}

fn adopt(
    commands: &mut Commands,
    entity: Entity,
    journey: &mut Journey,
    ground: Option<&NavGrid>,
    found: Found,
) {
    let (way, status) = (&mut journey.way, found.plan.trip.route.status);
    (way.ahead, way.moves) = (found.ahead, found.plan.trip.moves.clone());
    if let Some(ground) = ground.filter(|_| {
        journey
            .request
            .is_some_and(|it| it.urgency == Urgency::NewOrder)
    }) {
        turn_round(way, ground);
    }
    let end = way.end();
    match (&mut journey.state, status) {
        // An agent that has arrived, and plans again only to stay where it is, does not arrive twice.
        (JourneyState::Arrived(it), _) if !it.is_outdated && it.status != Status::Nearest => {
            if found.plan.trip.route.is_found() {
                it.node = end;
            }
        }
        (JourneyState::Arrived(it), _) if (it.node, it.status) == (end, status) => {
            it.is_outdated = false
        }
        (_, Status::Unreachable(why)) => journey.fail(commands, entity, why.into()),
        _ => journey.state = JourneyState::Underway,
    }
    (journey.request, journey.plan) = (None, Some(Box::new(found.plan)));
    tell(commands, Planned { entity });
}

/// Gives up the step under way, if going back is the shorter way onto the new route.
fn turn_round(way: &mut Way, ground: &NavGrid) {
    let (Some(step), Some(&next)) = (&way.step, way.ahead.front()) else {
        return;
    };
    let is_plain = |it: &Waypoint| {
        matches!(it.passage, Passage::Step | Passage::Move(_)) && way.flight_to(it).is_none()
    };
    let by = |node: Coord| way.point.distance(point(node)) + point(node).distance(next.point());
    let rejoins = next.node == way.node
        || next.passage == Passage::Step && way.allows(ground, way.node, &next);
    let may_turn =
        step.flight.is_none() && step.to.passage != Passage::Teleport && step.to.node != way.node;
    if may_turn
        && is_plain(&next)
        && rejoins
        && ground.holds_up(way.node)
        && by(way.node) < by(step.to.node)
    {
        way.turn_back();
        way.ahead.pop_front_if(|next| next.node == way.node);
    }
}
