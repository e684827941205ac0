//! Zones under gravity: resting places that can all get to each other with every door shut.

use std::collections::{BTreeSet, HashMap};

use super::{
    components::components,
    zone::{ThingsAt, Way, Zone, Zones},
};
use crate::{
    check::things::Thing,
    grid::Coord,
    level::{Board, Gates, bounding},
};

/// A fall from this far above a door may still come through it.
const LONGEST_FALL: i32 = 256;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Place(Coord),
    Thing(usize),
}

struct Perch {
    node: Coord,
    /// Where one move leads with every door shut.
    free: BTreeSet<Outcome>,
    /// Where it leads only through doors, and through which.
    gated: Vec<(Outcome, Vec<usize>)>,
}

fn outcomes(board: &Board, node: Coord, things_at: &ThingsAt) -> BTreeSet<Outcome> {
    let mut all = BTreeSet::new();
    let Some(graph) = board.moves() else {
        return all;
    };
    if !graph.rests_at(node) {
        // The door that it stood on has opened.
        all.extend(graph.landing(node).map(Outcome::Place));
    } else {
        graph.successors(board.grid(), node, |to, _| _ = all.insert(Outcome::Place(to)));
        graph.touches(board.grid(), node, |at| {
            all.extend(
                things_at.get(&at).into_iter().flatten().map(|&thing| Outcome::Thing(thing)),
            );
        });
    }
    all
}

pub fn zones(
    mut open: Gates,
    things: &[Thing],
    things_at: &ThingsAt,
    players: &[(usize, Coord)],
) -> Zones {
    let mut shut = Gates::on(open.area, open.board.clone());
    shut.hold(&open.no_keys());
    let landing = |node| shut.board.moves()?.landing(node);
    let starts =
        Vec::from_iter(players.iter().filter_map(|&(level, node)| Some((level, landing(node)?))));

    let (mut places, mut numbers) = (Vec::new(), HashMap::new());
    let mut pending = Vec::from_iter(starts.iter().map(|it| it.1));
    while let Some(node) = pending.pop() {
        if *numbers.entry(node).or_insert(places.len()) == places.len() {
            let free = outcomes(&shut.board, node, things_at);
            let all =
                (!open.area.locks.doors.is_empty()).then(|| outcomes(&open.board, node, things_at));
            let gated = Vec::from_iter(
                all.iter().flat_map(|all| all.difference(&free)).map(|&it| (it, Vec::new())),
            );
            let onward = free.iter().chain(gated.iter().map(|it| &it.0));
            pending.extend(
                onward.filter_map(|end| if let Outcome::Place(to) = end { Some(to) } else { None }),
            );
            places.push(Perch { node, free, gated });
        }
    }
    name_doors(&mut places, &mut shut, &mut open, things_at);

    // A place where a key is picked up stands alone, so that a way through it is known to give the key.
    let body = open.board.grid().body();
    let underfoot = Vec::from_iter(places.iter().map(|place| {
        let here = body.nodes(place.node).filter_map(|node| things_at.get(&node)).flatten();
        Vec::from_iter(here.copied().filter(|&thing| !things[thing].keys.is_empty()))
    }));
    let number = |end: &Outcome| {
        if let Outcome::Place(to) = end { numbers.get(to).copied() } else { None }
    };
    let joined = |from: usize| {
        let underfoot = &underfoot;
        let onward = places[from].free.iter().filter_map(number);
        onward.filter(move |&to| underfoot[from].is_empty() && underfoot[to].is_empty())
    };
    let (zone_of, count) = components(places.len(), joined);
    let mut all = Vec::from_iter((0..count).map(|_| Zone::default()));
    for ((place, &own), underfoot) in places.into_iter().zip(&zone_of).zip(&underfoot) {
        let (zone, from) = (&mut all[own], place.node);
        zone.nodes.push(from);
        zone.underfoot.extend(underfoot);
        for (end, doors) in place.free.into_iter().map(|end| (end, Vec::new())).chain(place.gated) {
            match (end, number(&end).map(|to| zone_of[to])) {
                (Outcome::Thing(thing), _) => {
                    zone.things.push(Way::new(thing, doors, (from, from)))
                }
                (Outcome::Place(to), Some(other)) if other != own => {
                    zone.exits.push(Way::new(other, doors, (from, to)))
                }
                _ => {}
            }
        }
    }
    let starts = starts.into_iter().map(|(level, node)| (level, zone_of[numbers[&node]])).collect();
    Zones { all, starts }
}

/// Finds the doors that each gated move needs, by opening each alone and by shutting each alone.
fn name_doors(places: &mut [Perch], shut: &mut Gates, open: &mut Gates, things_at: &ThingsAt) {
    let (doors, body) = (&open.area.locks.doors, open.board.grid().body());
    let jump = open.board.moves().map(|graph| graph.jump()).unwrap_or_default();
    let boxes = Vec::from_iter(doors.iter().map(|door| bounding(door.cells.iter().map(|it| it.0))));
    let is_near = |door: usize, node: Coord| {
        let Coord { x, y } = node - node.clamp_to(boxes[door].0, boxes[door].1);
        let sideways = 2 * jump.length as i32 + body.width + 4 + (-y).max(0);
        x.abs() <= sideways && (-LONGEST_FALL..=jump.height as i32 + body.height + 2).contains(&y)
    };
    let mut gated = Vec::from_iter(places.iter_mut().filter(|place| !place.gated.is_empty()));
    let reach = |place: &&mut Perch| open.board.moves()?.reach(open.board.grid(), place.node);
    let reaches = Vec::from_iter(gated.iter().map(reach));
    let may_meet = |door: usize, reach: Option<(Coord, Coord)>| {
        let (min, max) = boxes[door];
        reach.is_none_or(|(a, b)| a.x <= max.x && min.x <= b.x && a.y <= max.y && min.y <= b.y)
    };
    let mut alone = vec![Vec::new(); gated.len()];
    for door in 0..doors.len() {
        let (only_this, all_but_this) = (shut.swing([(door, false)]), open.swing([(door, true)]));
        for at in (0..reaches.len()).filter(|&at| may_meet(door, reaches[at])) {
            let (place, alone) = (&mut gated[at], &mut alone[at]);
            if !is_near(door, place.node) {
                continue;
            }
            let opened = outcomes(only_this, place.node, things_at);
            alone.extend(opened.difference(&place.free).map(|&end| (end, vec![door])));
            let left = outcomes(all_but_this, place.node, things_at);
            place
                .gated
                .iter_mut()
                .filter(|it| !left.contains(&it.0))
                .for_each(|it| it.1.push(door));
        }
        shut.swing([(door, true)]);
        open.swing([(door, false)]);
    }
    for (place, alone) in gated.into_iter().zip(alone) {
        place.gated.retain(|(end, _)| !alone.iter().any(|it| it.0 == *end));
        // Where no one door is vital and none is enough, all that are near are taken to be needed.
        for (_, needed) in place.gated.iter_mut().filter(|it| it.1.is_empty()) {
            needed.extend((0..doors.len()).filter(|&door| is_near(door, place.node)));
        }
        place.gated.extend(alone);
    }
}
