//! An area's board with its doors as some keys leave them.

use std::collections::HashMap;

use crate::{
    grid::{Cell, Coord},
    level::{Area, Board, bounding},
};

/// Places in [`Locks::keys`](crate::level::Locks::keys).
pub type KeySet = fixedbitset::FixedBitSet;

pub struct Gates<'a> {
    pub area: &'a Area,
    pub board: Board,
    is_shut: Vec<bool>,
    /// How many shut doors cover each node.
    covers: HashMap<Coord, u32>,
}

impl<'a> Gates<'a> {
    /// Every door is open.
    pub fn new(area: &'a Area) -> Self {
        Self::on(area, area.board.clone())
    }

    /// The same, on a board that differs from the area's in its jump.
    pub fn on(area: &'a Area, mut board: Board) -> Self {
        let cells = area.locks.doors.iter().flat_map(|door| door.cells.iter().copied());
        board.set_many(cells.filter(|&(node, cell)| area.grid().cell(node) != cell));
        Self { area, board, is_shut: vec![false; area.locks.doors.len()], covers: HashMap::new() }
    }

    pub fn no_keys(&self) -> KeySet {
        KeySet::with_capacity(self.area.locks.keys.len())
    }

    /// The nodes where a door can make a difference to the agent's radius, its body or a corner.
    pub fn near(&self, door: usize) -> impl Iterator<Item = Coord> + use<> {
        let (grid, cells) = (self.area.grid(), &self.area.locks.doors[door].cells);
        let (margin, body) = (grid.rules().radius as i32 + 1, grid.body());
        let (min, max) = bounding(cells.iter().map(|it| it.0));
        let min = grid.clamp(min - Coord::new(margin + body.width - 1, margin));
        let max = grid.clamp(max + Coord::new(margin, margin + body.height - 1));
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Coord::new(x, y)))
    }

    /// Opens the doors that `held` opens, and shuts the others.
    pub fn hold(&mut self, held: &KeySet) -> &Board {
        let doors = self.area.locks.doors.iter().enumerate();
        self.swing(doors.map(|(at, door)| (at, !door.needs.iter().all(|&key| held[key]))))
    }

    /// Shuts or opens some doors.
    pub fn swing(&mut self, doors: impl IntoIterator<Item = (usize, bool)>) -> &Board {
        let mut touched = Vec::new();
        for (door, shut) in doors {
            if std::mem::replace(&mut self.is_shut[door], shut) != shut {
                for &(node, cell) in &self.area.locks.doors[door].cells {
                    let count = self.covers.entry(node).or_default();
                    *count = if shut { *count + 1 } else { *count - 1 };
                    touched.push((node, cell));
                }
            }
        }
        if !touched.is_empty() {
            let now = |(node, open)| (node, if self.covers[&node] > 0 { Cell::Wall } else { open });
            self.board.set_many(touched.into_iter().map(now));
        }
        &self.board
    }
}
