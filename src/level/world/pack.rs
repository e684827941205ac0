//! Gives each level its place in one grid.
//!
//! Levels near each other keep their places as a block, and the blocks go on shelves, a void node
//! apart. A block that is mostly empty, such as a long staircase of rooms, is cut into pieces.
//! Each piece then has a copy of the levels just across the cut, which leads to the originals.

use std::collections::{BTreeSet, HashMap, HashSet};

use glam::I64Vec2;

use super::atlas::{Atlas, Meeting};
use crate::{
    grid::{Coord, MAX_SIDE},
    level::model::narrow,
};

/// A block of more nodes than this is cut up if it is mostly empty.
const MOST_WASTE: i64 = 1 << 22;
/// Pieces are cut no smaller than this.
const SMALLEST_PIECE: i64 = 128 * 128;

/// A level's place in the grid.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub level: usize,
    pub origin: Coord,
    pub is_copy: bool,
    /// Slots of one block lie as they do on the world map.
    pub block: usize,
}

/// The slots, originals first and in the order of `levels`, and the size of the grid.
pub fn pack(atlas: &Atlas, levels: &[usize]) -> (Vec<Slot>, I64Vec2) {
    let mut pieces = Vec::new();
    for block in blocks(atlas, levels) {
        let members = HashSet::<usize>::from_iter(block.iter().copied());
        for piece in cut(atlas, block, MOST_WASTE) {
            let own = HashSet::<usize>::from_iter(piece.iter().copied());
            let across = piece.iter().flat_map(|&level| atlas.meeting(level, Meeting::Joined));
            let copies =
                BTreeSet::from_iter(across.filter(|it| members.contains(it) && !own.contains(it)));
            let originals = piece.len();
            let all = [piece, copies.into_iter().collect()].concat();
            pieces.push((extent(atlas, &all), all, originals));
        }
    }
    pieces.sort_by_key(|((_, size), ..)| -size.y);

    let area: f64 =
        pieces.iter().map(|((_, size), ..)| (*size + 1).as_dvec2().element_product()).sum();
    let shelf_width =
        pieces.iter().map(|((_, size), ..)| size.x).fold(area.sqrt() as i64, i64::max);
    let (mut next, mut whole, mut slots) = (I64Vec2::ZERO, I64Vec2::ZERO, Vec::new());
    for (block, ((min, size), members, originals)) in pieces.into_iter().enumerate() {
        if next.x + size.x > shelf_width {
            next = I64Vec2::new(0, whole.y + 1);
        }
        slots.extend(members.into_iter().enumerate().map(|(place, level)| {
            let origin = narrow(next + atlas.corners[level] - min);
            Slot {
                level,
                origin: Coord::new(origin.x, origin.y),
                is_copy: place >= originals,
                block,
            }
        }));
        whole = whole.max(next + size);
        next.x += size.x + 1;
    }
    slots.sort_by_key(|slot| (slot.is_copy, slot.level));
    (slots, whole)
}

/// The levels that can keep their places together: all that are near, unless they lie on each other.
fn blocks(atlas: &Atlas, levels: &[usize]) -> Vec<Vec<usize>> {
    let mut block_of = HashMap::<_, _>::from_iter(levels.iter().map(|&level| (level, None)));
    let mut blocks = Vec::new();
    for &first in levels {
        let (number, mut block) = (Some(blocks.len()), Vec::new());
        // Those that join go first, so that a level which is merely near cannot crowd them out.
        let (mut joined, mut near) = (vec![first], Vec::new());
        while let Some(level) = joined.pop().or_else(|| near.pop()) {
            let is_under = |other| block_of.get(&other) == Some(&number);
            if block_of.get(&level) == Some(&None)
                && !atlas.meeting(level, Meeting::Stacked).any(is_under)
            {
                block_of.insert(level, number);
                block.push(level);
                joined.extend(atlas.meeting(level, Meeting::Joined));
                near.extend(atlas.meeting(level, Meeting::Near));
            }
        }
        blocks.extend((!block.is_empty()).then_some(block));
    }
    blocks
}

/// The top-left corner and the size of the rectangle around some levels.
fn extent(atlas: &Atlas, levels: &[usize]) -> (I64Vec2, I64Vec2) {
    let min = levels.iter().map(|&it| atlas.corners[it]).fold(I64Vec2::MAX, I64Vec2::min);
    let max = levels.iter().map(|&it| atlas.corners[it] + atlas.sizes[it]).fold(min, I64Vec2::max);
    (min, max - min)
}

/// Halves a block of more than `allowed` nodes until its pieces are dense enough.
fn cut(atlas: &Atlas, mut levels: Vec<usize>, allowed: i64) -> Vec<Vec<usize>> {
    let (_, size) = extent(atlas, &levels);
    let used: i64 = levels.iter().map(|&it| atlas.sizes[it].element_product()).sum();
    let fits =
        size.max_element() <= MAX_SIDE as i64 && size.element_product() <= allowed.max(4 * used);
    if fits || levels.len() == 1 {
        return vec![levels];
    }
    levels.sort_by_key(|&it| atlas.corners[it][usize::from(size.y > size.x)]);
    let rest = levels.split_off(levels.len() / 2);
    [levels, rest].into_iter().flat_map(|half| cut(atlas, half, SMALLEST_PIECE)).collect()
}
