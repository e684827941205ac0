//! Which nodes are wide enough for the radius, in time that does not grow with the radius.

use super::{Coord, Grid, MAX_SIDE};

impl Grid {
    /// The radius in whole nodes.
    pub(super) fn reach(&self) -> i32 {
        (self.rules.radius as i32).clamp(0, MAX_SIDE as i32)
    }

    /// Works out again which nodes from `min` to `max` are usable.
    pub(super) fn update_usable(&mut self, min: Coord, max: Coord) {
        let (first, last) = (
            Coord::default(),
            Coord::new(self.width - 1, self.height - 1),
        );
        let (min, max) = (min.clamp_to(first, last), max.clamp_to(first, last));
        let reach = self.reach();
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
            let mut rows_to_blocked = vec![far; columns];
            for row in 0..=bottom - top {
                let y = if downwards { top + row } else { bottom - row };
                for (x, rows) in (left..).zip(&mut rows_to_blocked) {
                    let walkable = self.cell(Coord::new(x, y)).is_walkable();
                    *rows = if walkable { (*rows + 1).min(far) } else { 0 };
                }
                if !(min.y..=max.y).contains(&y) {
                    continue;
                }
                clear.fill(true);
                let shadow = |rows: &i32| shadows[*rows as usize];
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear));
                cast(rows_to_blocked.iter().map(shadow).zip(&mut clear).rev());
                for x in min.x..=max.x {
                    let at = Coord::new(x, y);
                    let so_far = downwards || self.usable.get(at);
                    self.usable.set(at, so_far && clear[(x - left) as usize]);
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
