//! Zones for an agent that steps: connected nodes that no door blocks.

use std::collections::HashMap;

use super::zone::{ThingsAt, Way, Zone, Zones};
use crate::{
    check::things::Thing,
    grid::{Coord, STEPS},
    level::Gates,
};

const NONE: u32 = u32::MAX;

pub fn zones(
    mut gates: Gates,
    things: &[Thing],
    things_at: &ThingsAt,
    players: &[(usize, Coord)],
) -> Zones {
    let grid = gates.board.grid().clone();
    let id = |node: Coord| grid.id(node) as usize;
    // Each node of a door or a key is a zone of its own, with the doors that block it.
    let mut special = HashMap::<Coord, Vec<usize>>::new();
    for door in 0..gates.area.locks.doors.len() {
        let near = gates.near(door).filter(|&node| grid.is_usable(node));
        let shut = gates.swing([(door, true)]).grid();
        near.filter(|&it| !shut.is_usable(it))
            .for_each(|it| special.entry(it).or_default().push(door));
        gates.swing([(door, false)]);
    }
    for &node in things.iter().filter(|it| !it.keys.is_empty()).flat_map(|it| &it.nodes) {
        special.entry(node).or_default();
    }
    let mut is_special = vec![false; grid.len()];
    special.keys().filter(|&&it| grid.contains(it)).for_each(|&it| is_special[id(it)] = true);

    // A diagonal step that needs a free side can be made as two straight ones.
    let steps = &STEPS[..if grid.rules().joins_corners() { 8 } else { 4 }];
    let around =
        |node: Coord| steps.iter().map(move |&step| node + step).filter(|&it| grid.is_usable(it));
    let (mut all, mut zone_of) = (Vec::<Zone>::new(), vec![NONE; grid.len()]);
    for first in grid.coords().filter(|&node| grid.is_usable(node)) {
        if zone_of[id(first)] != NONE {
            continue;
        }
        zone_of[id(first)] = all.len() as u32;
        let (mut nodes, mut done) = (vec![first], 0);
        while let Some(&node) = nodes.get(done).filter(|_| !is_special[id(first)]) {
            done += 1;
            for next in around(node).filter(|&it| !is_special[id(it)]) {
                if std::mem::replace(&mut zone_of[id(next)], all.len() as u32) == NONE {
                    nodes.push(next);
                }
            }
        }
        all.push(Zone { nodes, ..Zone::default() });
    }

    let zone = |node: Coord| grid.is_usable(node).then(|| zone_of[id(node)] as usize);
    let mut pairs =
        Vec::from_iter(special.keys().flat_map(|&a| around(a).flat_map(move |b| [(a, b), (b, a)])));
    pairs.sort_unstable();
    for &(a, b) in pairs.iter().chain(grid.teleporters()) {
        if let Some((from, to)) = zone(a).zip(zone(b)).filter(|(from, to)| from != to) {
            let mut doors =
                Vec::from_iter([a, b].iter().filter_map(|it| special.get(it)).flatten().copied());
            doors.sort_unstable();
            doors.dedup();
            all[from].exits.push(Way::new(to, doors, (a, b)));
        }
    }
    for (&node, here) in things_at {
        if let Some(zone) = zone(node) {
            all[zone]
                .things
                .extend(here.iter().map(|&thing| Way::new(thing, Vec::new(), (node, node))));
            all[zone]
                .underfoot
                .extend(here.iter().filter(|&&thing| !things[thing].keys.is_empty()));
        }
    }
    let starts = players.iter().filter_map(|&(level, node)| Some((level, zone(node)?))).collect();
    Zones { all, starts }
}
