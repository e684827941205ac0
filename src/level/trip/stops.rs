//! The ways to pick up each key.

use std::collections::BTreeMap;

use crate::{
    grid::Coord,
    level::{Area, EntityId, locks::KeySet},
    platform::Move,
};

/// One way to come to something that gives keys.
pub struct Stop {
    pub holder: EntityId,
    pub keys: KeySet,
    pub nodes: Vec<Coord>,
    /// The flight that picks them up. With none, it is the quickest way to any of the nodes.
    pub flight: Option<Move>,
}

/// Each holder of keys has a stop for each way to it after which the way on differs.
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
        let stop = |nodes: &[Coord], flight| Stop {
            holder,
            keys: keys.clone(),
            nodes: nodes.to_vec(),
            flight,
        };
        let Some(graph) = area.board.moves() else {
            stops.extend(nodes.chunks(1).map(|node| stop(node, None)));
            continue;
        };
        stops.push(stop(&nodes, None));
        if !nodes.iter().any(|&node| graph.rests_at(node)) {
            let flights = graph.flights_through(area.grid(), &nodes);
            stops.extend(flights.into_iter().map(|flight| stop(&nodes, Some(flight))));
        }
    }
    stops
}
