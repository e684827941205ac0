//! From a trip to the waypoints that an agent walks.

use std::collections::VecDeque;

use crate::{
    grid::Grid,
    level::Trip,
    platform::{Move, MoveKind},
    plugin::{
        agent::{Passage, Waypoint},
        map::point,
    },
    search::Status,
};

pub fn add_trip(ahead: &mut VecDeque<Waypoint>, trip: &Trip, grid: &Grid) {
    if !trip.moves.is_empty() {
        return add_moves(ahead, &trip.moves);
    }
    let route = &trip.route;
    for leg in route.legs() {
        let digs =
            route.status == Status::Dug && !(grid.is_usable(leg.from) && grid.is_usable(leg.to));
        let passage = match (leg.teleport, digs, route.any_angle) {
            (true, ..) => Passage::Teleport,
            (_, true, _) => Passage::Force,
            (.., true) => Passage::Line,
            _ => Passage::Step,
        };
        let (start, along) = (point(leg.from), point(leg.to - leg.from));
        if leg.teleport || along.abs().max_element() <= 1.0 {
            ahead.push_back(Waypoint::new(leg.to, passage));
        } else {
            ahead.extend(Grid::line(leg.from, leg.to).skip(1).map(|node| {
                let offset = -(point(node) - start).reject_from(along);
                Waypoint { node, offset, passage }
            }));
        }
    }
}

/// A flight is one waypoint, so that nothing can come between its take-off and its landing.
pub fn add_moves(ahead: &mut VecDeque<Waypoint>, moves: &[Move]) {
    for (planned, index) in moves.iter().zip(0..) {
        let by = |node| Waypoint::new(node, Passage::Move(index));
        match (planned.kind, planned.flight) {
            (MoveKind::Teleport, _) => {
                ahead.push_back(Waypoint::new(planned.to, Passage::Teleport))
            }
            (_, Some(_)) => ahead.push_back(by(planned.to)),
            (_, None) => ahead.extend(planned.nodes.iter().map(|&(node, _)| by(node))),
        }
    }
}
