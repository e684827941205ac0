//! Which nodes are wide enough for the radius, in time that does not grow with the radius.

use std::sync::Arc;

use super::{Coord, Grid, MAX_SIDE, row_spans};

impl Grid {
    /// The radius in whole nodes.
    pub(super) fn reach(&self) -> i32 {
        (self.rules.radius as i32).clamp(0, MAX_SIDE as i32)
    }

    /// Works out again which nodes from `min` to `max` are usable.
    pub(super) fn update_usable(&mut self, min: Coord, max: Coord) {
        let (min, max) = (self.clamp(min), self.clamp(max));
        let (reach, width) = (self.reach(), self.width);
        let span = row_spans(width);
        let usable = Arc::make_mut(&mut self.usable);
        for nodes in (min.y..=max.y).map(|y| span(y, min.x, max.x)) {
            for (usable, cell) in usable[nodes.clone()].iter_mut().zip(&self.cells[nodes]) {
                *usable = cell.is_walkable();
            }
        }
        if reach == 0 {
            return;
        }

        // One ring beyond the grid is enough to stand for all that lies outside.
        let (left, right) = ((min.x - reach).max(-1), (max.x + reach).min(self.width));
        let (top, bottom) = ((min.y - reach).max(-1), (max.y + reach).min(self.height));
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
            let inside = |x: i32| (0..width).contains(&x) && (0..self.height).contains(&first);
            let mut rows_to_blocked =
                Vec::from_iter((left..=right).map(|x| if inside(x) { far } else { 0 }));
            for row in 0..=bottom - top {
                let y = if downwards { top + row } else { bottom - row };
                if (0..self.height).contains(&y) {
                    let cells = &self.cells[span(y, left.max(0), right.min(width - 1))];
                    for (rows, cell) in rows_to_blocked[usize::from(left < 0)..]
                        .iter_mut()
                        .zip(cells)
                    {
                        *rows = if cell.is_walkable() {
                            (*rows + 1).min(far)
                        } else {
                            0
                        };
                    }
                }
                if !(min.y..=max.y).contains(&y) {
                    continue;
                }
                clear.fill(true);
                let shadow = |rows: &i32| shadows[*rows as usize];
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear));
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear).rev());
                let nodes = usable[span(y, min.x, max.x)].iter_mut();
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
