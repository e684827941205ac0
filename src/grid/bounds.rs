//! The part of a grid that belongs to a level, and the least that a route across it costs.

use std::sync::Arc;

use super::{Coord, Grid, Jump, STRAIGHT};

impl Grid {
    /// Adds a rectangle, corners included, that digging may use. With none, it may use the whole grid.
    pub fn add_bounds(&mut self, min: Coord, max: Coord) {
        let (size, nodes) = (self.size, self.len());
        let bounds = self.bounds.get_or_insert_with(|| vec![false; nodes].into());
        let (left, right) = (min.x.max(0), max.x.min(size.width - 1));
        if left <= right {
            let bounds = Arc::make_mut(bounds);
            for y in min.y.max(0)..=max.y.min(size.height - 1) {
                bounds[size.row(y, left, right)].fill(true);
            }
        }
    }

    /// Whether `at` lies within the [bounds](Self::add_bounds).
    pub fn in_bounds(&self, at: Coord) -> bool {
        let holds = |bounds: &[bool]| bounds[self.id(at) as usize];
        self.contains(at) && self.bounds.as_deref().is_none_or(holds)
    }

    /// No route from `from` to `to` costs less than this, whatever the terrain and the teleporters.
    /// `any_angle` allows for routes that are smoothed or found by Theta*. It takes no search.
    pub fn least_cost(&self, from: Coord, to: Coord, any_angle: bool) -> f64 {
        let (from, to) = (self.clamp(from), self.clamp(to));
        let distance = |a: Coord, b: Coord| match any_angle {
            true => a.distance(b),
            false => Jump::between(a, b, self.rules.diagonal).length() as f64 / STRAIGHT as f64,
        };
        let (mut to_entrance, mut from_exit) = (f64::INFINITY, f64::INFINITY);
        for &(entrance, exit) in self.teleporters() {
            to_entrance = to_entrance.min(distance(from, entrance));
            from_exit = from_exit.min(distance(exit, to));
        }
        distance(from, to).min(to_entrance + from_exit) * self.cheapest_cost.get()
    }
}
