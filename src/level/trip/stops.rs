//! The ways to pick up each key.

use std::collections::BTreeMap;

use crate::{
    grid::Coord,
    level::{Area, EntityId, locks::KeySet},
    platform::Move,
};

/// One way to come to something that gives keys.
#[derive(Clone)]
pub struct Stop {
    pub holder: EntityId,
    pub keys: KeySet,
    pub nodes: Vec<Coord>,
    /// The flight that picks them up. With none, it is the quickest way to any of the nodes.
    pub flight: Option<Move>,
}

/// A stop at each holder of keys or, from the top, at each of its nodes.
pub fn stops(area: &Area) -> Vec<Stop> {
    let mut holders = BTreeMap::new();
    for (number, key) in area.locks.keys.iter().enumerate() {
        for &holder in &key.holders {
            let none = || KeySet::with_capacity(area.locks.keys.len());
            holders.entry(holder).or_insert_with(none).insert(number);
        }
    }
    let mut stops = Vec::new();
    for (holder, keys) in holders {
        let (level, entity) = area.entity(holder);
        let nodes = area.approaches(level, entity);
        let size = if area.board.moves().is_some() { nodes.len().max(1) } else { 1 };
        let stop = |nodes: &[Coord]| Stop {
            holder,
            keys: keys.clone(),
            nodes: nodes.to_vec(),
            flight: None,
        };
        stops.extend(nodes.chunks(size).map(stop));
    }
    stops
}

/// Where keys hang in the air, the way on differs with the flight. So each flight is a stop too.
pub fn add_flights(area: &Area, stops: &mut Vec<Stop>) {
    let Some(graph) = area.board.moves() else {
        return;
    };
    for stop in std::mem::take(stops) {
        let is_in_air = !stop.nodes.iter().any(|&node| graph.rests_at(node));
        let flights = is_in_air.then(|| graph.flights_through(area.grid(), &stop.nodes));
        for flight in [None].into_iter().chain(flights.into_iter().flatten().map(Some)) {
            stops.push(Stop { flight, ..stop.clone() });
        }
    }
}
