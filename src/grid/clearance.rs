//! Which nodes have room for the body and the radius, in time that does not grow with the radius.

use std::sync::Arc;

use super::{Body, Coord, Grid, MAX_SIDE};

impl Grid {
    /// The radius in whole nodes.
    fn reach(&self) -> i32 {
        (self.rules.radius as i32).clamp(0, MAX_SIDE as i32)
    }

    /// The corners of the nodes whose room depends on the cells from `min` to `max`.
    pub(crate) fn affected_by(&self, min: Coord, max: Coord) -> (Coord, Coord) {
        let (reach, Body { width, height }) = (self.reach(), self.body);
        (
            self.clamp(min - Coord::new(reach + width - 1, reach)),
            self.clamp(max + Coord::new(reach, reach + height - 1)),
        )
    }

    /// Works out again which nodes from `min` to `max` are usable.
    pub(super) fn update_usable(&mut self, min: Coord, max: Coord) {
        let (size, body) = (self.size, self.body);
        // The body covers nodes above its position and to the right of it.
        let first = self.clamp(min - Coord::new(0, body.height - 1));
        let last = self.clamp(max + Coord::new(body.width - 1, 0));
        let columns = (last.x - first.x + 1) as usize;
        let mut room = Vec::with_capacity(columns * (last.y - first.y + 1) as usize);
        for y in first.y..=last.y {
            let cells = &self.cells[size.row(y, first.x, last.x)];
            room.extend(cells.iter().map(|cell| cell.is_walkable()));
        }
        if self.reach() > 0 {
            self.keep_radius(&mut room, first, last);
        }
        keep_body(&mut room, columns, body);
        let usable = Arc::make_mut(&mut self.usable);
        let rows = room.chunks(columns).skip((min.y - first.y) as usize);
        for (y, row) in (min.y..=max.y).zip(rows) {
            let nodes = size.row(y, min.x, max.x);
            usable[nodes.clone()].copy_from_slice(&row[..nodes.len()]);
        }
    }

    /// Takes from `room`, which has the nodes from `min` to `max`, those too near a blocked one.
    fn keep_radius(&self, room: &mut [bool], min: Coord, max: Coord) {
        let (reach, width) = (self.reach(), self.width());
        let room_columns = (max.x - min.x + 1) as usize;
        // One ring beyond the grid is enough to stand for all that lies outside.
        let (left, right) = ((min.x - reach).max(-1), (max.x + reach).min(self.width()));
        let (top, bottom) = ((min.y - reach).max(-1), (max.y + reach).min(self.height()));
        let columns = (right - left + 1) as usize;

        // A blocked node `rows` away shadows this many nodes to either side, or none at -1.
        let radius = self.rules.radius.max(0.0).min(MAX_SIDE as f64);
        let shadows: Vec<i32> = (0..=reach)
            .map(|rows| (radius * radius - f64::from(rows).powi(2)).sqrt() as i32)
            .chain([-1])
            .collect();
        let far = reach + 1;

        // The first sweep looks at blocked nodes above, the second at those below.
        let mut clear = vec![true; columns];
        for downwards in [true, false] {
            let first = if downwards { top } else { bottom };
            let inside = |x: i32| (0..width).contains(&x) && (0..self.height()).contains(&first);
            let mut rows_to_blocked =
                Vec::from_iter((left..=right).map(|x| if inside(x) { far } else { 0 }));
            for row in 0..=bottom - top {
                let y = if downwards { top + row } else { bottom - row };
                if (0..self.height()).contains(&y) {
                    let cells = &self.cells[self.size.row(y, left.max(0), right.min(width - 1))];
                    for (rows, cell) in
                        rows_to_blocked[usize::from(left < 0)..].iter_mut().zip(cells)
                    {
                        *rows = if cell.is_walkable() { (*rows + 1).min(far) } else { 0 };
                    }
                }
                if !(min.y..=max.y).contains(&y) {
                    continue;
                }
                clear.fill(true);
                let shadow = |rows: &i32| shadows[*rows as usize];
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear));
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear).rev());
                let nodes = room[(y - min.y) as usize * room_columns..][..room_columns].iter_mut();
                for (usable, clear) in nodes.zip(&clear[(min.x - left) as usize..]) {
                    *usable &= clear;
                }
            }
        }
    }
}

/// Carries each shadow along a row, in the order given.
fn cast<'a>(row: impl Iterator<Item = (i32, &'a mut bool)>) {
    let mut remaining = -1;
    for (shadow, clear) in row {
        remaining = shadow.max(remaining - 1);
        *clear &= remaining < 0;
    }
}

/// Leaves in `room` only the positions from which all of `body` has room.
fn keep_body(room: &mut [bool], columns: usize, body: Body) {
    for _ in 1..body.width {
        for row in room.chunks_mut(columns) {
            (1..columns).for_each(|x| row[x - 1] &= row[x]);
            row[columns - 1] = false;
        }
    }
    for _ in 1..body.height {
        (columns..room.len()).rev().for_each(|node| room[node] &= room[node - columns]);
        room[..columns].fill(false);
    }
}
