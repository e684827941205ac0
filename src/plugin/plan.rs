//! Finds routes for the agents that want one, within a budget.

use std::{borrow::Cow, collections::VecDeque, time::Duration};

use bevy::{
    platform::time::Instant,
    prelude::*,
    tasks::{ComputeTaskPool, TaskPool},
};

use super::{
    Journey, NavMap, Planned,
    events::tell,
    fields::{awaits, can_share, grow_fields},
    frame::point,
    journey::{Passage, Waypoint},
    layer::Layer,
    review::way_out,
};
use crate::{
    grid::{Coord, Grid},
    search::{Algorithm, Options, Route, Searcher, Status},
};

/// How much planning one run of the schedule may do, in nodes searched. The rest waits its turn.
///
/// It counts work and not time, so that the same inputs give the same moves on any machine.
#[derive(Resource, Debug, Clone, Copy, PartialEq, Eq)]
pub struct PlanningBudget(pub usize);

impl Default for PlanningBudget {
    fn default() -> Self {
        Self(100_000)
    }
}

/// How far from a target that cannot be walked to an agent looks for a place to stop.
const MOST_REACH: f64 = 64.0;
/// An agent stops waiting for a field that edits keep spoiling after this many runs.
const PATIENCE: u32 = 30;

struct Plan {
    route: Route,
    ahead: VecDeque<Waypoint>,
    time: Duration,
    work: usize,
    revision: u64,
}

pub(super) fn plan_routes(
    mut commands: Commands,
    mut agents: Query<(Entity, &mut Journey)>,
    mut maps: Query<&mut NavMap>,
    budget: Res<PlanningBudget>,
    mut searchers: Local<Vec<Searcher>>,
) {
    let mut queue = Vec::new();
    for (entity, mut journey) in &mut agents {
        if let (Some(waited), Some(footing)) = (journey.waited, journey.footing) {
            journey.waited = Some(waited.saturating_add(1));
            queue.push((waited, entity, footing.map));
        }
    }
    queue.sort_by_key(|&(waited, entity, _)| (std::cmp::Reverse(waited), entity.index()));
    let mut left = budget.0.max(1);
    let journeys = queue
        .iter()
        .filter_map(|&(_, entity, _)| Some(agents.get(entity).ok()?.1));
    left -= grow_fields(journeys, &mut maps, left / 2).min(left - 1);

    let pool = ComputeTaskPool::get_or_init(TaskPool::default);
    searchers.resize_with(pool.thread_num().max(1), Searcher::new);
    let mut queue = &queue[..];
    let mut batch_size = 1;
    while left > 0 && !queue.is_empty() {
        let batch = queue
            .split_off(..batch_size.min(queue.len()))
            .unwrap_or_default();
        let requests = batch.iter().filter_map(|&(_, entity, map)| {
            Some((entity, agents.get(entity).ok()?.1, maps.get(map).ok()?))
        });
        let plans = plan_all(pool, &mut searchers, &requests.collect::<Vec<_>>());
        let work = plans.iter().map(|(_, plan)| plan.work).sum::<usize>();
        left = left.saturating_sub(work);
        // Batches grow while they fit, since each one has to wake the threads.
        batch_size = (left / (work / batch.len()).max(1)).clamp(1, batch.len() * 4);
        for (entity, plan) in plans {
            if let Ok((_, mut journey)) = agents.get_mut(entity) {
                adopt(&mut commands, entity, &mut journey, plan);
            }
        }
    }
}

fn plan_all(
    pool: &TaskPool,
    searchers: &mut [Searcher],
    requests: &[(Entity, &Journey, &NavMap)],
) -> Vec<(Entity, Plan)> {
    let run = |searcher: &mut Searcher, requests: &[(Entity, &Journey, &NavMap)]| {
        let plans = requests
            .iter()
            .filter_map(|&(entity, journey, map)| Some((entity, plan(searcher, journey, map)?)));
        plans.collect::<Vec<_>>()
    };
    if requests.len() < 8 {
        return run(&mut searchers[0], requests);
    }
    let shares = requests.chunks(requests.len().div_ceil(searchers.len()));
    let plans = pool.scope(|scope| {
        for (share, searcher) in shares.zip(searchers) {
            scope.spawn(async move { run(searcher, share) });
        }
    });
    plans.into_iter().flatten().collect()
}

/// `None` if the agent has to wait.
fn plan(searcher: &mut Searcher, journey: &Journey, map: &NavMap) -> Option<Plan> {
    let layer = journey.layer(map)?;
    let (grid, goals) = (layer.grid(), &journey.goals[..]);
    let mut ahead = way_out(journey, map, layer);
    let start = ahead.back().map_or(journey.origin(), |exit| exit.node);

    let began = Instant::now();
    let field = layer.fields.get(goals).filter(|_| can_share(journey));
    let (route, work) = match field {
        Some(field) if field.cost(start).is_some() => (field.route(grid, start), 0),
        Some(field)
            if ahead.is_empty()
                && journey.waited < Some(PATIENCE)
                && awaits(field, grid, start, goals) =>
        {
            return None;
        }
        _ => search(searcher, journey, layer, start),
    };
    let time = began.elapsed();

    let here = journey.step.map_or(journey.point, |step| step.to.point());
    if route.is_found() && ahead.is_empty() && here.distance(point(start)) > 0.01 {
        ahead.push_back(Waypoint::new(start, Passage::Force));
    }
    let escape = ahead.len();
    add_waypoints(&mut ahead, &route, grid);
    stop_short(&mut ahead, escape, journey, &route, grid);
    Some(Plan {
        work: work + 16 + ahead.len() / 8,
        route,
        ahead,
        time,
        revision: map.revision(),
    })
}

/// The route, and the work that it took.
fn search(
    searcher: &mut Searcher,
    journey: &Journey,
    layer: &Layer,
    start: Coord,
) -> (Route, usize) {
    let (grid, goals) = (layer.grid(), &journey.goals);
    let mut ends = Cow::from(goals);
    if journey.within > 0.0 && !grid.connects_to_any(start, goals) {
        let (flood, reach) = (grid.flood(start), journey.within.min(MOST_REACH) as i32);
        let around = |goal: Coord| {
            let square = (-reach..=reach)
                .flat_map(move |y| (-reach..=reach).map(move |x| goal + Coord::new(x, y)));
            square.filter(move |&node| node.distance(goal) <= journey.within)
        };
        let beside = Vec::from_iter(
            goals
                .iter()
                .copied()
                .flat_map(around)
                .filter(|&node| flood.contains(node)),
        );
        if !beside.is_empty() {
            ends = beside.into();
        }
    }
    let route = searcher.route_to_any(grid, start, &ends, &journey.options);
    // Finding the nearest node means looking at all that are nearer.
    let gap = route
        .end()
        .and_then(|end| ends.iter().map(|goal| goal.distance(end) as usize).min());
    let work = work_of(&route, layer, &journey.options) + gap.unwrap_or(0).pow(2);
    (route, work)
}

/// `auto` expands fewer nodes once its index has arrived, and the moves must not depend on when
/// that is. So its work is judged from the route.
fn work_of(route: &Route, layer: &Layer, options: &Options) -> usize {
    if options.effective_algorithm() != Algorithm::Auto || route.status == Status::Dug {
        return route.expanded;
    }
    let corners = route.corners();
    let length: f64 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
    layer.search_work(length) + corners.len() * 12
}

fn add_waypoints(ahead: &mut VecDeque<Waypoint>, route: &Route, grid: &Grid) {
    for leg in route.legs() {
        let digs =
            route.status == Status::Dug && !(grid.is_usable(leg.from) && grid.is_usable(leg.to));
        let kind = if digs { Passage::Force } else { Passage::Walk };
        let (start, along) = (point(leg.from), point(leg.to) - point(leg.from));
        if leg.teleport {
            ahead.push_back(Waypoint::new(leg.to, Passage::Teleport));
        } else if along.abs().max_element() <= 1.0 {
            ahead.push_back(Waypoint::new(leg.to, kind));
        } else {
            ahead.extend(Grid::line(leg.from, leg.to).skip(1).map(|node| {
                let offset = -(point(node) - start).reject_from(along);
                Waypoint { node, offset, kind }
            }));
        }
    }
}

/// Cuts the way ahead at the first node within the stopping distance. The first `keep` waypoints stay.
fn stop_short(
    ahead: &mut VecDeque<Waypoint>,
    keep: usize,
    journey: &Journey,
    route: &Route,
    grid: &Grid,
) {
    let (Some(&start), Some(end)) = (route.corners().first(), route.end()) else {
        return;
    };
    let is_close = |node: Coord| {
        journey
            .goals
            .iter()
            .any(|&goal| goal.distance(node) <= journey.within)
            && grid.line_of_sight(node, end)
    };
    let mut nodes = std::iter::once(start).chain(ahead.range(keep..).map(|waypoint| waypoint.node));
    if journey.within > 0.0
        && let Some(steps) = nodes.position(is_close)
    {
        ahead.truncate(keep + steps);
    }
}

fn adopt(commands: &mut Commands, entity: Entity, journey: &mut Journey, plan: Plan) {
    // An agent that has arrived, and plans again only to stay where it is, does not arrive twice.
    let end = plan.ahead.back().map_or(journey.origin(), |last| last.node);
    let is_news = journey.arrived_at != Some(end) || journey.status() != Some(plan.route.status);
    journey.will_arrive = plan.route.is_found() && is_news && !journey.announced;
    journey.arrived_at = journey
        .arrived_at
        .filter(|_| !journey.will_arrive)
        .map(|_| end);
    journey.planned_at = plan.revision;
    match plan.route.status {
        Status::Unreachable(why) if !journey.announced => {
            journey.fail(commands, entity, why.into())
        }
        _ => journey.failure = None,
    }
    journey.waited = None;
    journey.ahead = plan.ahead;
    journey.route = Some(plan.route);
    journey.search_time = plan.time;
    tell(commands, Planned { entity });
}
