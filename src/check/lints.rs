//! What is wrong with a level's shape, whoever plays it.

use std::collections::{BTreeMap, HashSet};

use super::report::Finding;
use crate::{
    grid::{Coord, Grid},
    level::{Area, Code, MARKERS, Part, Placed, PlacedEntity, Reader},
};

fn nodes(level: &Placed) -> impl Iterator<Item = Coord> + use<> {
    let (min, max) = level.bounds;
    (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Coord::new(x, y)))
}

pub fn markers(level: &Placed) -> Option<Finding> {
    let [bottom_left, top_right] = MARKERS;
    let marker = |which| level.entities.iter().find(|it| it.part == Part::Marker(which));
    let node = |it: &PlacedEntity| level.lattice().node_at(it.rect.centre());
    let (entity, message) = match [0, 1].map(marker) {
        [Some(a), Some(b)] if node(a).x > node(b).x || node(a).y < node(b).y => (
            a,
            format!(
                "the markers are swapped: {bottom_left} is right of or above {top_right} at {}",
                node(b)
            ),
        ),
        [Some(a), None] => (a, format!("the marker {bottom_left} is alone: add {top_right}")),
        [None, Some(b)] => (b, format!("the marker {top_right} is alone: add {bottom_left}")),
        _ => return None,
    };
    Some(Finding::about(Code::Markers, level, entity, message).fault_if(true))
}

/// The floor of `open`, which has every door open, that lies in none of the `reached` regions.
pub fn sealed_floor(open: &Grid, level: &Placed, reached: &HashSet<u32>) -> Vec<Finding> {
    let (mut sealed, mut last_reached) = (BTreeMap::<_, Vec<_>>::new(), None);
    for node in nodes(level) {
        match open.region(level.to_grid(node)) {
            Some(region) if last_reached == Some(region) || reached.contains(&region) => {
                last_reached = Some(region)
            }
            Some(region) => sealed.entry(region).or_default().push(node),
            None => {}
        }
    }
    // Ground that runs to the level's edge, with nothing on it, is the outside of a building.
    let has_entity =
        level.entities.iter().filter(|it| !matches!(it.part, Part::Marker(_) | Part::Wall));
    let has_entity =
        HashSet::<u32>::from_iter(has_entity.filter_map(|it| open.region(level.to_grid(it.node))));
    let margin = open.rules().radius as i32 + open.body().width.max(open.body().height);
    let (min, max) =
        (level.bounds.0 + Coord::new(margin, margin), level.bounds.1 - Coord::new(margin, margin));
    let is_at_edge =
        |node: &Coord| node.x < min.x || node.y < min.y || node.x > max.x || node.y > max.y;
    sealed.retain(|region, nodes| has_entity.contains(region) || !nodes.iter().any(is_at_edge));
    let mut sealed = Vec::from_iter(sealed.into_values());
    sealed.sort_unstable_by_key(|nodes| (nodes[0].y, nodes[0].x));
    let finding = |nodes: Vec<Coord>| {
        let message = format!(
            "sealed-off floor, {} node{}",
            nodes.len(),
            if nodes.len() == 1 { "" } else { "s" }
        );
        let finding = Finding::warning(Code::Sealed, level, nodes[0], message);
        Finding { nodes, ..finding }
    };
    sealed.into_iter().map(finding).collect()
}

pub fn corner_gaps(grid: &Grid, level: &Placed) -> Vec<Finding> {
    let is_blocked = |node| !grid.cell(level.to_grid(node)).is_walkable();
    let starts = nodes(level).take_while(|_| grid.rules().joins_corners());
    let steps = starts.flat_map(|from| [-1, 1].map(|x| (from, from + Coord::new(x, 1))));
    let gap = |(from, to): (Coord, Coord)| {
        let (side, below) = (Coord::new(to.x, from.y), Coord::new(from.x, to.y));
        (is_blocked(side)
            && is_blocked(below)
            && grid.can_step(level.to_grid(from), level.to_grid(to)))
        .then(|| {
            let message = format!(
                "the walls at {side} and {below} touch only at a corner, and an agent squeezes \
                 through from {from} to {to}"
            );
            Finding::warning(Code::Squeeze, level, from, message)
        })
    };
    steps.filter_map(gap).collect()
}

/// `other` is the number of a level that touches this one, but whose nodes do not line up with it.
pub fn broken_seam(reader: &Reader, level: &Placed, other: usize) -> Finding {
    let other = &reader.levels[other];
    let corner = other.corner.as_i64vec2() - level.world_px.as_i64vec2();
    let node = level.lattice().node_at(corner).clamp_to(Coord::default(), level.last());
    let message = format!(
        "this level touches {}, but their nodes do not line up, so no route crosses",
        other.name
    );
    Finding::warning(Code::Seam, level, node, message)
}

pub fn keyless_doors(area: &Area) -> impl Iterator<Item = Finding> {
    area.locks.keyless.iter().map(|&door| {
        let (level, door) = area.entity(door);
        let message =
            format!("{} is locked, but the project has no key, so it is taken as open", door.name);
        Finding::about(Code::Keyless, level, door, message)
    })
}
