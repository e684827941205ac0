//! Flights that pass through something and go on. The quickest to get there may land worst.

use super::{Move, MoveGraph, area::Area, goals::Goals};
use crate::grid::{Coord, Grid};

/// How far around a node take-offs are sought, beyond the size of the jump. Falls come from above.
const MARGIN: i32 = 12;

impl MoveGraph {
    /// The flights through any of `nodes`, but for those that another flight and a walk beat.
    pub fn flights_through(&self, grid: &Grid, nodes: &[Coord]) -> Vec<Move> {
        let (goals, jump) = (Goals::covering(grid, &self.terrain, nodes), self.jump());
        let around = goals.positions.iter().map(|&at| Area::of(at)).reduce(Area::with);
        let around = around.map(|it| it.grown(jump.height.max(jump.length) as i32 + MARGIN));
        let mut flights = Vec::new();
        for at in around.into_iter().flat_map(Area::coords) {
            if !self.node(grid, at).is_some_and(|it| goals.any_in(it.place.reach)) {
                continue;
            }
            let stance = self.stance(grid, at);
            let touches = stance.all_touches().into_iter().filter(|it| goals.contains(it.at));
            flights.extend(touches.map(|touch| stance.fly_through(&touch)));
            flights.extend(self.moves_from(grid, at).into_iter().filter(|made| {
                made.flight.is_some() && made.nodes.iter().any(|it| goals.contains(it.0))
            }));
        }
        flights.sort_by(|a, b| a.time.total_cmp(&b.time));
        let mut kept = Vec::<Move>::new();
        for flight in flights {
            let by = |other: &Move| {
                Some(
                    self.walk(flight.from, other.from)?
                        + other.time
                        + self.walk(other.to, flight.to)?,
                )
            };
            if !kept.iter().filter_map(by).any(|time| time <= flight.time) {
                kept.push(flight);
            }
        }
        kept
    }

    /// The time that it takes to walk between two places on one floor.
    fn walk(&self, from: Coord, to: Coord) -> Option<f64> {
        let mut between = Area::of(from).with(Area::of(to)).coords();
        (from.y == to.y && between.all(|at| self.rests_at(at))).then(|| from.distance(to))
    }
}
