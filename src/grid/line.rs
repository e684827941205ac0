//! Straight lines between node centres: what they cross, and whether they are clear.

use super::{Coord, Grid, STRAIGHT, Units};

/// The nodes that the line from `from` to `to` passes through, each with its share of the length.
fn crossings(from: Coord, to: Coord) -> impl Iterator<Item = (Coord, f64)> {
    let (dx, dy) = from.span(to);
    let heading = from.heading(to);
    // On this clock the line meets every edge at a whole number, so a corner is hit exactly.
    let (column_time, row_time) = (2 * dy.max(1), 2 * dx.max(1));
    let end = column_time * row_time / 2;
    let mut next_column = if dx == 0 { end } else { column_time / 2 };
    let mut next_row = if dy == 0 { end } else { row_time / 2 };
    let (mut at, mut now) = (from, 0);
    std::iter::from_fn(move || {
        let leaves = next_column.min(next_row).min(end);
        let crossing = (now < end).then(|| (at, (leaves - now) as f64 / end as f64));
        if next_column == leaves {
            at.x += heading.x;
            next_column += column_time;
        }
        if next_row == leaves {
            at.y += heading.y;
            next_row += row_time;
        }
        now = leaves;
        crossing
    })
}

impl Grid {
    /// The nodes that the straight line between two centres passes through, ends included.
    pub fn line(from: Coord, to: Coord) -> impl Iterator<Item = Coord> {
        crossings(from, to).map(|(at, _)| at)
    }

    /// Whether the straight line between two centres stays on usable nodes, and keeps the corner
    /// rule wherever it passes exactly through a corner.
    pub fn line_of_sight(&self, from: Coord, to: Coord) -> bool {
        let mut last = from;
        self.contains(from)
            && self.contains(to)
            && Self::line(from, to).all(|at| {
                let before = std::mem::replace(&mut last, at);
                let side = |x, y| u8::from(self.is_usable(Coord::new(x, y)));
                self.is_usable(at)
                    && (at.x == before.x
                        || at.y == before.y
                        || self
                            .rules
                            .passable_corners(side(at.x, before.y), side(before.x, at.y))
                            != 0)
            })
    }

    /// The line's length in each node times that node's cost.
    pub(crate) fn line_units(&self, from: Coord, to: Coord) -> Units {
        let weight = match self.uniform_cost() {
            Some(cost) if self.is_usable(from) && self.is_usable(to) => cost.weight() as f64,
            // A single step is half in each node, and Theta* asks for eight of them at every node.
            _ if from.distance_squared(to) <= 2 => {
                (self.weight(from) + self.weight(to)) as f64 / 2.0
            }
            _ => crossings(from, to)
                .map(|(at, share)| share * self.weight(at) as f64)
                .sum(),
        };
        (from.distance(to) * weight * STRAIGHT as f64).round() as Units
    }
}
