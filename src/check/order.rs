//! The order in which a game opens up.

use std::collections::{BTreeSet, HashSet};

use super::{attempt::Attempt, play::Event, things::Thing};
use crate::level::{Area, Placed};

/// The keys, doors, new levels and goals as they come, and the numbers of the levels entered.
pub fn order(area: &Area, things: &[Thing], attempt: &Attempt) -> (Vec<String>, HashSet<usize>) {
    let game = attempt.game();
    let (mut order, mut entered, mut held) = (Vec::new(), HashSet::new(), BTreeSet::new());
    for &event in &attempt.together.events {
        match event {
            Event::Zone(zone) => {
                let mut last: Option<&Placed> = None;
                for &node in &game.zones.all[zone].nodes {
                    last = last
                        .filter(|it| it.to_local(node).is_some())
                        .or_else(|| Some(area.locate(node)?.0));
                    order.extend(
                        last.filter(|it| entered.insert(it.number)).map(|it| it.name.clone()),
                    );
                }
            }
            Event::Door(door) => order.push(area.describe(area.locks.doors[door].entity)),
            Event::Thing(thing) => {
                let Thing { id, keys, is_required, .. } = &things[thing];
                let new = keys.iter().filter(|&&key| held.insert(key)).last();
                let item =
                    new.map(|&key| &area.locks.keys[key].name).filter(|it| !it.contains(' '));
                order.extend(match item {
                    Some(item) => Some(format!("{item} at {}", area.place(area.node_of(*id)))),
                    None => (new.is_some() || *is_required).then(|| area.describe(*id)),
                });
            }
        }
    }
    (order, entered)
}
