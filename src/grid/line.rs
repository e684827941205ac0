//! Straight lines between node centres: what they cross, and whether they are clear.

use super::{Cell, Coord, Grid, STRAIGHT, Units};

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

/// Whether `place` lies beside the line from `from` to `to`, no further than `radius` from it.
fn is_beside(from: Coord, to: Coord, place: Coord, radius: f64) -> bool {
    let [(x, y), (px, py)] = [to - from, place - from].map(|it| (f64::from(it.x), f64::from(it.y)));
    let (length_squared, along, across) = (x * x + y * y, x * px + y * py, x * py - y * px);
    (0.0..=length_squared).contains(&along) && across * across <= radius * radius * length_squared
}

impl Grid {
    /// The nodes that the straight line between two centres passes through, ends included.
    pub fn line(from: Coord, to: Coord) -> impl Iterator<Item = Coord> {
        crossings(from, to).map(|(at, _)| at)
    }

    /// Whether an agent at `from` can see `to`. Only walls between the two block the view, and it
    /// does not slip between two that touch at a corner. It is the same both ways.
    pub fn can_see(&self, from: Coord, to: Coord) -> bool {
        self.can_see_through(from, to, |at| self.cell(at) != Cell::Wall)
    }

    pub(crate) fn can_see_through(
        &self,
        from: Coord,
        to: Coord,
        is_open: impl Fn(Coord) -> bool,
    ) -> bool {
        let enters = |at| at == from || at == to || is_open(at);
        self.is_line_clear(from, to, enters, |a, b| is_open(a) || is_open(b))
    }

    /// Whether an agent can walk the straight line between two centres. The line must stay on usable
    /// nodes, keep the radius from all that is not walkable, and keep the corner rule wherever it
    /// passes exactly through a corner.
    pub fn can_walk_straight(&self, from: Coord, to: Coord) -> bool {
        let (columns, rows) = from.span(to);
        // Along the grid's own directions, the rules for steps have the last word.
        let may_graze = self.rules.radius >= 0.5 && columns.min(rows) > 0 && columns != rows;
        let enters = |at| self.is_usable(at) && !(may_graze && self.grazes(from, to, at));
        let side = |at| u8::from(self.is_usable(at));
        let passes = |a, b| self.rules.passable_corners(side(a), side(b)) != 0;
        self.is_line_clear(from, to, enters, passes)
    }

    /// Another name for [`can_walk_straight`](Self::can_walk_straight).
    pub fn line_of_sight(&self, from: Coord, to: Coord) -> bool {
        self.can_walk_straight(from, to)
    }

    /// Whether a line `enters` each of its nodes, and `passes` between those beside each corner.
    #[inline]
    fn is_line_clear(
        &self,
        from: Coord,
        to: Coord,
        enters: impl Fn(Coord) -> bool,
        passes: impl Fn(Coord, Coord) -> bool,
    ) -> bool {
        let mut last = from;
        self.contains(from)
            && self.contains(to)
            && Self::line(from, to).all(|at| {
                let before = std::mem::replace(&mut last, at);
                enters(at)
                    && (at.x == before.x
                        || at.y == before.y
                        || passes(Coord::new(at.x, before.y), Coord::new(before.x, at.y)))
            })
    }

    /// Whether a line comes within the radius of a blocked node as it crosses the usable node `at`.
    fn grazes(&self, from: Coord, to: Coord, at: Coord) -> bool {
        if self.around(self.id(at)) == 0xff {
            return false;
        }
        // Only a thin ring is out of reach from the node's centre, but within reach from its corners.
        let (inner, outer) = (self.rules.radius, self.rules.radius + 0.71);
        let half_width =
            |radius: f64, y: i32| (radius.powi(2) - f64::from(y).powi(2)).sqrt() as i32;
        let ring = (-(outer as i32)..=outer as i32).flat_map(|y| {
            let columns = half_width(inner, y)..=half_width(outer, y);
            columns.flat_map(move |x| [x, -x].map(|x| at + Coord::new(x, y)))
        });
        ring.filter(|&place| is_beside(from, to, place, inner))
            .any(|place| self.body.nodes(place).any(|node| !self.cell(node).is_walkable()))
    }

    /// The line's length in each node times that node's cost.
    #[inline]
    pub(crate) fn line_units(&self, from: Coord, to: Coord) -> Units {
        let weight = match self.uniform_cost() {
            Some(cost) if self.is_usable(from) && self.is_usable(to) => cost.weight() as f64,
            // A single step is half in each node, and Theta* asks for eight of them at every node.
            _ if from.distance_squared(to) <= 2 => {
                (self.weight(from) + self.weight(to)) as f64 / 2.0
            }
            _ => crossings(from, to).map(|(at, share)| share * self.weight(at) as f64).sum(),
        };
        (from.distance(to) * weight * STRAIGHT as f64 + 0.5) as i64 as Units
    }
}
