//! One search for an order. The walk and `Nav::route` share it, so that a preview equals the walk.

use std::{borrow::Cow, collections::VecDeque};

use bevy::platform::collections::HashMap;

use super::waypoints::add_trip;
use crate::{
    grid::Coord,
    level::{Area, Board, Lock, Planner, Trip},
    plugin::{
        agent::{Aim, Order, Waypoint},
        map::{NavGrid, NavMap, holds},
    },
    search::{Algorithm, Options, Route, Status},
};

/// How far from a target that cannot be walked to an agent looks for a place to stop, and how far it flees.
const MOST_REACH: f64 = 64.0;

pub struct Search<'a> {
    pub map: &'a NavMap,
    pub ground: &'a NavGrid,
    /// The ground's board, less the agent's own obstacles.
    pub board: &'a Board,
    pub order: &'a Order,
    pub options: Options,
    pub fetches_keys: bool,
}

impl Search<'_> {
    /// The trip, and about how many nodes' worth of work it was.
    pub fn run(&self, planner: &mut Planner, start: Coord) -> (Trip, usize) {
        if self.order.aim == Aim::Flee {
            return self.flee(planner, start);
        }
        let ends = self.ends(start);
        let trip = match self.locks() {
            Some(area) => planner.unlock(&area, start, &ends, &self.options),
            None => planner.route(self.board, start, &ends, &self.options),
        };
        // Finding the nearest node means looking at all that are nearer.
        let gap =
            trip.route.end().and_then(|end| ends.iter().map(|it| it.distance(end) as usize).min());
        let copying = if trip.opens.is_empty() { 0 } else { self.board.grid().len() / 4 };
        let work = self.work_of(&trip.route) + gap.unwrap_or(0).pow(2) + copying;
        (trip, work)
    }

    /// The waypoints of `trip`, as far as the first that is within the stopping distance.
    pub fn waypoints(&self, trip: &Trip) -> VecDeque<Waypoint> {
        let (mut ahead, order, grid) = (VecDeque::new(), self.order, self.board.grid());
        add_trip(&mut ahead, trip, grid);
        let (Some(&start), Some(end)) = (trip.route.corners().first(), trip.route.end()) else {
            return ahead;
        };
        let is_close = |node: Coord| {
            order.goals.iter().any(|&goal| goal.distance(node) <= order.within)
                && grid.can_walk_straight(node, end)
                && self.board.moves().is_none_or(|moves| moves.rests_at(node))
        };
        let mut nodes = std::iter::once(start).chain(ahead.iter().map(|waypoint| waypoint.node));
        if order.within > 0.0
            && order.aim != Aim::Flee
            && let Some(steps) = nodes.position(is_close)
        {
            ahead.truncate(steps);
        }
        ahead
    }

    /// The goals or, if none can be reached, the nodes within the stopping distance of one.
    fn ends(&self, start: Coord) -> Cow<'_, [Coord]> {
        let Order { goals, within, .. } = self.order;
        let flood = (*within > 0.0).then(|| self.board.flood(start));
        let Some(flood) = flood.filter(|flood| !goals.iter().any(|&goal| flood.contains(goal)))
        else {
            return goals.into();
        };
        let reach = within.min(MOST_REACH) as i32;
        let around = |&goal: &Coord| {
            let square = (-reach..=reach)
                .flat_map(move |y| (-reach..=reach).map(move |x| goal + Coord::new(x, y)));
            square.filter(move |&node| node.distance(goal) <= *within)
        };
        let beside =
            Vec::from_iter(goals.iter().flat_map(around).filter(|&node| flood.rests_at(node)));
        if beside.is_empty() { goals.into() } else { beside.into() }
    }

    /// The area with just those locks that the agent has yet to open, if it is to fetch their keys.
    fn locks(&self) -> Option<Area> {
        let (area, overlay) = (&self.ground.area, &self.map.overlay);
        // What else stands in a doorway is there whatever the keys.
        let is_clear = |&(node, _): &(Coord, _)| {
            overlay.covers.at(node).next().is_none() && !overlay.edits.in_grid.contains_key(&node)
        };
        let lacks = |&key: &usize| !holds(&self.ground.items, area, &area.locks.keys[key]);
        let remaining = |lock: &Lock| Lock {
            entity: lock.entity,
            cells: lock.cells.iter().copied().filter(is_clear).collect(),
            needs: lock.needs.iter().copied().filter(lacks).collect(),
        };
        let doors =
            self.ground.shut_doors(overlay).take_while(|_| self.fetches_keys).map(remaining);
        let doors = Vec::from_iter(doors.filter(|lock| !lock.cells.is_empty()));
        (!doors.is_empty()).then(|| {
            let mut left = area.clone();
            (left.board, left.locks.doors) = (self.board.clone(), doors);
            for key in &mut left.locks.keys {
                key.holders.retain(|&it| !overlay.is_despawned(&area.entity(it).1.iid));
            }
            left
        })
    }

    /// To the cheapest node that is far enough from all threats or, with none, to the farthest.
    fn flee(&self, planner: &mut Planner, start: Coord) -> (Trip, usize) {
        let (threats, wanted) = (&self.order.goals, self.order.within.min(MOST_REACH));
        let gap = |node: Coord| threats.iter().map(|it| it.distance(node)).fold(wanted, f64::min);
        let (mut end, mut work) = (start, 0);
        if gap(start) < wanted {
            let budget =
                2.0 * wanted * self.board.grid().cell(start).cost().map_or(1.0, |it| it.get());
            let mut theirs = HashMap::new();
            for (node, cost) in threats.iter().flat_map(|&threat| self.board.range(threat, budget))
            {
                theirs.entry(node).and_modify(|it: &mut f64| *it = it.min(cost)).or_insert(cost);
            }
            let range = self.board.range(start, budget);
            work = (range.len() + theirs.len()) * 4 + self.board.grid().len() / 16;
            for (node, cost) in range {
                if gap(node) > gap(end) && theirs.get(&node).is_none_or(|&it| cost <= it) {
                    end = node;
                }
            }
        }
        let mut trip = planner.route(self.board, start, &[end], &self.options);
        if trip.route.is_found() && gap(end) < wanted {
            trip.route.status = Status::Nearest;
        }
        (trip, work)
    }

    /// `auto` expands fewer nodes once its index has arrived, and the moves must not depend on when
    /// that is. So its work is judged from the route.
    fn work_of(&self, route: &Route) -> usize {
        let is_auto =
            self.options.effective_algorithm() == Algorithm::Auto && self.board.moves().is_none();
        if !is_auto || route.status == Status::Dug {
            return route.expanded;
        }
        let corners = route.corners();
        let length: f64 = corners.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        self.ground.search_work(length) + corners.len() * 12
    }
}
