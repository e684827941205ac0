//! Joins the node arrays of several levels into one grid.

use std::collections::HashMap;

use glam::I64Vec2;

use super::{
    atlas::{Atlas, Meeting},
    pack::Slot,
};
use crate::{
    grid::{Cell, Coord, Grid, GridError, Rules},
    level::node_array::NodeArray,
};

/// `nodes` has the array of each slot.
pub fn stitch(
    atlas: &Atlas,
    slots: &[Slot],
    nodes: &[&NodeArray],
    size: I64Vec2,
) -> Result<Grid, GridError> {
    if let [only] = nodes {
        return Ok(only.grid.clone());
    }
    Grid::check_size(size.x as u64, size.y as u64)?;
    let mut cells = vec![Cell::Void; size.element_product() as usize];
    let index = |at: Coord| (i64::from(at.y) * size.x + i64::from(at.x)) as usize;
    for (slot, NodeArray { grid, .. }) in slots.iter().zip(nodes) {
        grid.coords().for_each(|node| {
            // Where levels overlap, whatever blocks in either blocks.
            let (cell, own) = (&mut cells[index(slot.origin + node)], grid.cell(node));
            if *cell == Cell::Void || own != Cell::Void && cell.is_walkable() && own != Cell::FLOOR
            {
                *cell = own;
            }
        });
    }
    for node in false_seams(atlas, slots, nodes) {
        cells[index(node)] = Cell::Void;
    }
    Grid::new(size.x as i32, size.y as i32, cells, Rules::default())
}

/// A partial node at a level's edge can reach across a gap to a level that it does not touch.
/// These are the ones that would let a route through.
fn false_seams(atlas: &Atlas, slots: &[Slot], nodes: &[&NodeArray]) -> Vec<Coord> {
    let places = HashMap::<_, _>::from_iter(
        slots.iter().zip(0..).map(|(it, at)| ((it.block, it.level), at)),
    );
    let mut leaks = Vec::new();
    for (slot, own) in slots.iter().zip(nodes) {
        for other in atlas.meeting(slot.level, Meeting::Near) {
            let end = |level: usize| atlas.corners[level] + atlas.sizes[level];
            let (ahead, behind) =
                (atlas.corners[other] - end(slot.level), atlas.corners[slot.level] - end(other));
            let Some(&at) = places
                .get(&(slot.block, other))
                .filter(|_| ahead.max_element() == 0 && behind.max_element() <= 0)
            else {
                continue;
            };
            let (theirs, offset): (&NodeArray, _) = (nodes[at], slot.origin - slots[at].origin);
            let around = |node: Coord| {
                (0..9).map(move |it| node + offset + Coord::new(it % 3 - 1, it / 3 - 1))
            };
            let is_leak = |&node: &Coord| {
                own.grid.cell(node).is_walkable()
                    && around(node).any(|it| theirs.grid.cell(it).is_walkable())
            };
            leaks.extend(own.grid.coords().filter(is_leak).map(|node| slot.origin + node));
        }
    }
    leaks
}
