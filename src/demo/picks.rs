//! A sensible start and goal for a level that has none.

use std::collections::BTreeMap;

use crate::{
    grid::Coord,
    level::{Area, Placed},
};

fn nodes_of(level: &Placed) -> impl Iterator<Item = Coord> {
    (0..level.height)
        .flat_map(move |y| (0..level.width).map(move |x| level.to_grid(Coord::new(x, y))))
}

/// The usable node nearest to `goal`'s far side, or to the top-left corner, on the ground that
/// matters most: where the goal is, else where most entities are, else the largest.
pub fn start(area: &Area, level: &Placed, goal: Option<Coord>) -> Option<Coord> {
    let grid = &area.grid;
    if let Some(goal) = goal.filter(|&goal| grid.is_usable(goal)) {
        return furthest(area, level, goal);
    }
    let mut scores: BTreeMap<u32, (usize, usize)> = BTreeMap::new();
    for region in level
        .entities
        .iter()
        .filter_map(|entity| grid.region(level.to_grid(entity.node)))
    {
        scores.entry(region).or_default().0 += 1;
    }
    for region in nodes_of(level).filter_map(|node| grid.region(node)) {
        scores.entry(region).or_default().1 += 1;
    }
    // An entity in a closet does not make the closet the level.
    let largest = scores.values().map(|&(_, nodes)| nodes).max()?;
    let (&best, _) = scores
        .iter()
        .max_by_key(|&(_, &(entities, nodes))| (nodes * 5 >= largest, entities, nodes))?;
    nodes_of(level)
        .filter(|&node| grid.region(node) == Some(best))
        .min_by_key(|node| node.x + node.y)
}

/// The node of `level` that can be walked to from `from` and lies furthest from it.
pub fn furthest(area: &Area, level: &Placed, from: Coord) -> Option<Coord> {
    let region = area.grid.region(from)?;
    let nodes = nodes_of(level).filter(|&node| area.grid.region(node) == Some(region));
    nodes.max_by_key(|node| (node.x - from.x).pow(2) + (node.y - from.y).pow(2))
}
