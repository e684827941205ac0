//! In which order to fetch keys: a search over where the agent is and what it holds.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use super::{
    planner::{Planner, Trip},
    stops::{Stop, stops},
};
use crate::{
    grid::{Coord, Grid},
    level::{
        Board,
        locks::{Gates, KeySet},
    },
    search::Options,
};

/// The search gives up after this many states. Twelve keys have 12 × 2¹² at the most.
const MOST_STATES: usize = 100_000;
/// Or after this many routes that it had to search for anew.
const MOST_SEARCHES: usize = 400_000;

pub enum Order {
    /// The stops to make, as places in [`Errands::stops`].
    Found(Vec<usize>),
    Impossible,
    TooMany,
}

pub struct Errands<'a> {
    pub gates: Gates<'a>,
    /// The board with every door open.
    pub open: Board,
    /// Flights are slow to find, and are added only before an order is searched for.
    pub stops: Vec<Stop>,
    pub goals: &'a [Coord],
    /// The doors that are near enough to each node to matter there.
    doors_near: HashMap<Coord, Vec<usize>>,
    /// From a node to a stop, or to the goal, with every door open: its end, its cost, and the keys
    /// of the doors that it comes near.
    direct: HashMap<(Coord, Option<usize>), Option<(Coord, f64, KeySet)>>,
    searches: usize,
}

impl<'a> Errands<'a> {
    pub fn new(gates: Gates<'a>, goals: &'a [Coord]) -> Self {
        let (area, mut doors_near) = (gates.area, HashMap::<_, Vec<_>>::new());
        for door in 0..area.locks.doors.len() {
            gates.near(door).for_each(|node| doors_near.entry(node).or_default().push(door));
        }
        let (open, direct) = (gates.board.clone(), HashMap::new());
        Self { stops: stops(area), gates, open, goals, doors_near, direct, searches: 0 }
    }

    /// The doors that a trip comes near, in order, each once.
    pub fn doors_along(&self, trip: &Trip) -> Vec<usize> {
        let stepped = trip.route.legs().flat_map(|leg| {
            let crossed = Grid::line(if leg.teleport { leg.to } else { leg.from }, leg.to);
            crossed.chain([leg.from])
        });
        let flown = trip.moves.iter().flat_map(|made| made.nodes.iter().map(|it| it.0));
        let nodes = trip.route.corners().first().copied().into_iter().chain(stepped).chain(flown);
        let mut seen = KeySet::with_capacity(self.gates.area.locks.doors.len());
        let doors = nodes.filter_map(|node| self.doors_near.get(&node)).flatten().copied();
        doors.filter(|&door| !seen.put(door)).collect()
    }

    pub fn keys_along(&self, trip: &Trip) -> KeySet {
        let mut keys = self.gates.no_keys();
        let doors = self.doors_along(trip).into_iter();
        keys.extend(doors.flat_map(|door| self.gates.area.locks.doors[door].needs.iter().copied()));
        keys
    }

    /// The way to a stop, or to the goal.
    pub fn way(
        &self,
        planner: &mut Planner,
        board: &Board,
        from: Coord,
        to: Option<usize>,
        options: &Options,
    ) -> Trip {
        match to {
            Some(stop) => planner.visit(board, from, &self.stops[stop], options),
            None => planner.route(board, from, self.goals, options),
        }
    }

    fn nodes(&self, stop: Option<usize>) -> &[Coord] {
        stop.map_or(self.goals, |stop| &self.stops[stop].nodes)
    }

    /// All the keys that a flood can gather, if it need never find its way back; and whether it then
    /// meets the goal. No route can do better.
    pub fn gather(&mut self, from: Coord) -> (KeySet, bool) {
        let mut held = self.gates.no_keys();
        loop {
            let reach = self.gates.hold(&held).flood(from);
            let is_met = |nodes: &[Coord]| nodes.iter().any(|&node| reach.contains(node));
            let before = held.clone();
            let found =
                self.stops.iter().filter(|it| !it.keys.is_subset(&before) && is_met(&it.nodes));
            found.for_each(|stop| held.union_with(&stop.keys));
            if is_met(self.goals) || held == before {
                return (held, is_met(self.goals));
            }
        }
    }

    fn direct(
        &mut self,
        planner: &mut Planner,
        from: Coord,
        to: Option<usize>,
    ) -> Option<&(Coord, f64, KeySet)> {
        if !self.direct.contains_key(&(from, to)) {
            let trip = self.way(planner, &self.open, from, to, &Options::default());
            let found = cost_of(&trip, to).map(|(end, cost)| (end, cost, self.keys_along(&trip)));
            self.direct.insert((from, to), found);
        }
        self.direct[&(from, to)].as_ref()
    }

    /// Where the way to a stop, or to the goal, ends, and its cost.
    fn leg(
        &mut self,
        planner: &mut Planner,
        from: Coord,
        to: Option<usize>,
        held: &KeySet,
    ) -> Option<(Coord, f64)> {
        let has_gravity = self.open.moves().is_some();
        match self.direct(planner, from, to) {
            Some((end, cost, needed)) if needed.is_subset(held) => return Some((*end, *cost)),
            // Under gravity, a shut door can be stood on.
            None if !has_gravity => return None,
            _ => self.searches += 1,
        }
        self.gates.hold(held);
        cost_of(&self.way(planner, &self.gates.board, from, to, &Options::default()), to)
    }

    /// The cheapest order or, `in_haste`, the first that works.
    pub fn order(
        &mut self,
        planner: &mut Planner,
        from: Coord,
        held: KeySet,
        in_haste: bool,
    ) -> Order {
        struct State {
            node: Coord,
            held: KeySet,
            cost: f64,
            /// The state before, and the stop that led here. At the goal there is no stop.
            came_by: Option<(usize, Option<usize>)>,
        }
        let mut states = vec![State { node: from, held, cost: 0.0, came_by: None }];
        let mut queue = BinaryHeap::from([Reverse((0, 0, 0))]);
        let (mut cheapest, mut within_reach) = (HashMap::new(), HashMap::new());
        self.searches = 0;
        for _ in 0..MOST_STATES {
            let Some(at) = queue.pop().map(|Reverse((.., at))| at) else {
                return Order::Impossible;
            };
            let State { node, ref held, cost, came_by } = states[at];
            if let Some((before, None)) = came_by {
                let back =
                    std::iter::successors(states[before].came_by, |&(at, _)| states[at].came_by);
                return Order::Found(
                    Vec::from_iter(back.filter_map(|it| it.1)).into_iter().rev().collect(),
                );
            }
            if self.searches > MOST_SEARCHES {
                break;
            }
            let held = held.clone();
            let useful: &Vec<Option<usize>> =
                within_reach.entry(held.clone()).or_insert_with(|| {
                    self.gates.hold(&held);
                    let reach = self.gates.board.flood(from);
                    let is_new = |stop: &Option<usize>| {
                        stop.is_none_or(|it| !self.stops[it].keys.is_subset(&held))
                    };
                    let all = (0..self.stops.len()).map(Some).chain([None]).filter(is_new);
                    all.filter(|&stop| self.nodes(stop).iter().any(|&it| reach.contains(it)))
                        .collect()
                });
            for &stop in useful {
                let Some((end, step)) = self.leg(planner, node, stop, &held) else {
                    continue;
                };
                let mut next = State {
                    node: end,
                    held: held.clone(),
                    cost: cost + step,
                    came_by: Some((at, stop)),
                };
                let mut rest = 0.0;
                if let Some(stop) = stop {
                    next.held.union_with(&self.stops[stop].keys);
                    let known = cheapest.entry((end, next.held.clone())).or_insert(f64::INFINITY);
                    if *known <= next.cost + 1e-9 || in_haste && known.is_finite() {
                        continue;
                    }
                    *known = next.cost;
                    rest = if in_haste {
                        0.0
                    } else {
                        self.direct(planner, end, None).map_or(0.0, |it| it.1)
                    };
                }
                let lacking =
                    if in_haste && stop.is_some() { next.held.count_zeroes(..) + 1 } else { 0 };
                queue.push(Reverse((lacking, (next.cost + rest).to_bits(), states.len())));
                states.push(next);
            }
        }
        Order::TooMany
    }
}

/// A trip to a stop goes on until it can rest, and one to the goal ends there.
fn cost_of(trip: &Trip, to: Option<usize>) -> Option<(Coord, f64)> {
    trip.rest().map(|(end, cost)| (end, if to.is_some() { cost } else { trip.route.cost }))
}
