//! The shortest route through locked doors.
//!
//! Most locks have nothing to do with a route. So it is first found as if all keys were held, and
//! only the keys of the doors that it comes near are then weighed, until it comes near no others.

use std::collections::HashMap;

use super::{
    errands::{Errands, Order},
    planner::{Opening, Planner, Trip},
    stops::add_flights,
    why::explain_lock,
};
use crate::{
    grid::Coord,
    level::{
        Area,
        locks::{Gates, KeySet},
    },
    search::{Options, Route, Status, Unreachable, Why},
};

impl Planner {
    /// Finds the shortest route to any of `goals`, with its detours for the keys and buttons of
    /// [`Area::locks`]. Keys are not used up, and doors stay open.
    pub fn unlock(&mut self, area: &Area, from: Coord, goals: &[Coord], options: &Options) -> Trip {
        if area.locks.doors.is_empty() {
            return self.route(&area.board, from, goals, options);
        }
        let mut errands = Errands::new(Gates::new(area), goals);
        let (held, may_reach) = errands.gather(from);
        if let Some(trip) =
            may_reach.then(|| self.fetch_and_go(&mut errands, from, options)).flatten()
        {
            return trip;
        }
        let nearest = self.route(errands.gates.hold(&held), from, goals, options).route;
        if let (Status::Nearest, Some(end)) = (nearest.status, nearest.end())
            && let Some(mut trip) =
                self.fetch_and_go(&mut Errands::new(Gates::new(area), &[end]), from, options)
        {
            trip.route.status = Status::Nearest;
            return trip;
        }
        // With no keys fetched, the policy for no route treats the doors as walls.
        let none = errands.gates.no_keys();
        let mut trip = self.route(errands.gates.hold(&none), from, goals, options);
        if !trip.route.is_found() {
            trip.locked_out = match may_reach {
                true => Some(
                    "no order of fetching the keys leads there: a way to one has no way back"
                        .to_owned(),
                ),
                false => explain_lock(self, &errands.open, area, &held, from, goals),
            };
        }
        if let (Some(_), Status::Unreachable(Why::Goal(_))) = (&trip.locked_out, trip.route.status)
        {
            trip.route = Route::none(Why::SealedOff);
        }
        trip
    }

    fn fetch_and_go(
        &mut self,
        errands: &mut Errands,
        from: Coord,
        options: &Options,
    ) -> Option<Trip> {
        add_flights(errands.gates.area, &mut errands.stops);
        let exact = Options::default();
        let mut assumed = errands.gates.no_keys();
        assumed.insert_range(..);
        let (stops, is_approximate) = loop {
            let stops = match errands.order(self, from, assumed.clone(), false) {
                Order::Found(stops) => stops,
                Order::Impossible if assumed.is_clear() || errands.open.moves().is_none() => {
                    return None;
                }
                // Under gravity, a door that is still shut may be the way up.
                Order::Impossible => {
                    assumed.clear();
                    continue;
                }
                Order::TooMany => match errands.order(self, from, errands.gates.no_keys(), true) {
                    Order::Found(stops) => break (stops, true),
                    _ => return None,
                },
            };
            let before = assumed.clone();
            for (leg, held) in self.legs(errands, from, &stops, &before, &exact) {
                errands.keys_along(&leg).difference(&held).for_each(|key| assumed.remove(key));
            }
            if assumed == before {
                break (stops, false);
            }
        };

        let options = Options { unreachable: Unreachable::Fail, ..*options };
        let legs = self.legs(errands, from, &stops, &errands.gates.no_keys(), &options);
        let opens = openings(errands, &stops, &legs);
        let mut legs = legs.into_iter().map(|(leg, _)| leg);
        let mut trip = legs.next().filter(|leg| leg.route.is_found())?;
        for leg in legs {
            trip.extend(Some(leg).filter(|leg| leg.route.is_found())?);
        }
        Some(Trip { opens, is_approximate, ..trip })
    }

    /// The way to each stop and then to the goal, each with the keys fetched before it.
    fn legs(
        &mut self,
        errands: &mut Errands,
        mut from: Coord,
        stops: &[usize],
        assumed: &KeySet,
        options: &Options,
    ) -> Vec<(Trip, KeySet)> {
        let (mut legs, mut held) = (Vec::new(), errands.gates.no_keys());
        for stop in stops.iter().copied().map(Some).chain([None]) {
            errands.gates.hold(&(&held | assumed));
            let leg = errands.way(self, &errands.gates.board, from, stop, options);
            from = leg.rest().map_or(from, |(end, _)| end);
            legs.push((leg, held.clone()));
            stop.into_iter().for_each(|stop| held.union_with(&errands.stops[stop].keys));
        }
        legs
    }
}

/// The doors that the legs could not pass if they were shut, each with what opened it.
fn openings(errands: &mut Errands, stops: &[usize], legs: &[(Trip, KeySet)]) -> Vec<Opening> {
    let (area, mut holders) = (errands.gates.area, HashMap::new());
    for stop in stops.iter().rev().map(|&stop| &errands.stops[stop]) {
        holders.extend(stop.keys.ones().map(|key| (key, stop.holder)));
    }
    let mut opens = Vec::new();
    let mut told = KeySet::with_capacity(area.locks.doors.len());
    for (leg, held) in legs {
        for door in errands.doors_along(leg) {
            let lock = &area.locks.doors[door];
            if told[door] || !lock.needs.iter().all(|&key| held[key]) {
                continue;
            }
            errands.gates.hold(held);
            let board = errands.gates.swing([(door, true)]);
            let passes = match board.moves() {
                Some(graph) => leg.moves.iter().all(|made| graph.allows(board.grid(), made)),
                None => leg.route.legs().all(|it| match it.teleport {
                    true => board.grid().can_teleport(it.from, it.to),
                    false => {
                        board.grid().can_step(it.from, it.to)
                            || board.grid().can_walk_straight(it.from, it.to)
                    }
                }),
            };
            if !passes {
                told.insert(door);
                opens.extend(
                    lock.needs.iter().map(|key| Opening { door: lock.entity, with: holders[key] }),
                );
            }
        }
    }
    opens
}
