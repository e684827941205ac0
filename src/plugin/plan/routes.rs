//! Finds routes for the agents that want one, within a budget.

use std::cmp::Reverse;

use bevy::{
    prelude::*,
    tasks::{ComputeTaskPool, TaskPool},
};

use super::{
    fields::grow_fields,
    find::{Found, find_all, find_for_unit},
};
use crate::{
    grid::Coord,
    level::Planner,
    plugin::{
        agent::{Journey, JourneyState, Passage, Planned, Urgency, Way, Waypoint, tell},
        map::{NavGrid, NavMap, changing, point},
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

pub fn plugin(app: &mut App) {
    app.register_type::<PlanningBudget>().init_resource::<PlanningBudget>();
    Phase::Routes.add(app, plan_routes);
}

fn plan_routes(
    mut commands: Commands,
    mut agents: Query<(Entity, &mut Journey)>,
    mut maps: Query<&mut NavMap>,
    budget: Res<PlanningBudget>,
    mut planners: Local<Vec<Planner>>,
) {
    let mut queue = Vec::new();
    for (entity, mut journey) in agents.iter_mut().filter(|(_, journey)| journey.is_planning()) {
        if let (Some(map), Some(request)) = (journey.map(), &mut journey.request) {
            queue.push((
                (request.urgency == Urgency::Improvement, Reverse(request.waited)),
                entity,
                map,
            ));
            request.waited = request.waited.saturating_add(1);
        }
    }
    queue.sort_by_key(|&(rank, entity, _)| (rank, entity.index()));
    let mut left = budget.0.max(1);
    let journeys = queue.iter().filter_map(|&(_, entity, _)| Some(agents.get(entity).ok()?.1));
    left -= grow_fields(journeys, &mut maps, left / 2).min(left - 1);

    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    planners.resize_with(pool.thread_num().max(1), Planner::new);
    let (mut queue, mut batch_size) = (&queue[..], 1);
    while left > 0 && !queue.is_empty() {
        let batch = queue.split_off(..batch_size.min(queue.len())).unwrap_or_default();
        let requests = batch
            .iter()
            .filter_map(|&(_, entity, map)| Some((entity, agents.get(entity).ok()?.1, map)));
        let is_unit = |&(entity, _, map): &(Entity, _, Entity)| {
            maps.get(map).is_ok_and(|it| it.overlay.covers.is_unit(entity))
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
                changing(&mut map, |map| find_for_unit(&mut planners[0], entity, journey, map))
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
            let ground = journey.map().and_then(|map| journey.nav_grid(maps.get(map).ok()?));
            adopt(&mut commands, entity, &mut journey, ground, found);
        }
    }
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
    if let Some(ground) =
        ground.filter(|_| journey.request.is_some_and(|it| it.urgency == Urgency::NewOrder))
    {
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
