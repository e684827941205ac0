//! The guess at the cost that remains, allowing for cheap terrain and for teleporters.

use super::Heuristic;
use crate::grid::{Coord, DIAGONAL, Grid, STRAIGHT, Units};

/// With more goals and teleporters than this, the box around them all stands in for them.
const MOST_BEACONS: usize = 32;

pub(super) struct Estimate {
    heuristic: Heuristic,
    /// The cheapest terrain's cost, times the caller's weight.
    scale: u64,
    /// The box around the goals.
    target: (Coord, Coord),
    /// Other places worth heading for, each with the least cost that remains from there.
    beacons: Vec<(Coord, Units)>,
}

impl Estimate {
    /// Guesses nothing, which turns A* into Dijkstra's algorithm.
    pub const ZERO: Self = Self {
        heuristic: Heuristic::Chebyshev,
        scale: 0,
        target: (Coord::new(0, 0), Coord::new(0, 0)),
        beacons: Vec::new(),
    };

    /// `links` are the teleporters as the search crosses them; `goals` is not empty.
    pub fn new(
        grid: &Grid,
        links: &[(Coord, Coord)],
        goals: &[Coord],
        heuristic: Heuristic,
        weight: f64,
    ) -> Self {
        let mut estimate = Self {
            heuristic: match heuristic {
                Heuristic::Octile if !grid.rules().diagonal => Heuristic::Manhattan,
                other => other,
            },
            scale: (grid.cheapest_cost().weight() as f64 * weight) as u64,
            target: (goals[0], goals[0]),
            beacons: Vec::new(),
        };
        if goals.len() + links.len() > MOST_BEACONS {
            let (min, max) = &mut estimate.target;
            for at in goals
                .iter()
                .chain(links.iter().map(|(entrance, _)| entrance))
            {
                *min = Coord::new(min.x.min(at.x), min.y.min(at.y));
                *max = Coord::new(max.x.max(at.x), max.y.max(at.y));
            }
            return estimate;
        }
        estimate
            .beacons
            .extend(goals[1..].iter().map(|&goal| (goal, 0)));
        // An entrance is a beacon if its exit is nearer the goal. Nearest exits go first.
        while let Some((remaining, entrance)) = links
            .iter()
            .map(|&(entrance, exit)| (estimate.at(exit), entrance))
            .filter(|&(remaining, entrance)| remaining < estimate.at(entrance))
            .min()
        {
            estimate.beacons.push((entrance, remaining));
        }
        estimate
    }

    pub fn at(&self, at: Coord) -> Units {
        let direct = self.between(at, at.clamp_to(self.target.0, self.target.1));
        let by_beacon =
            |&(beacon, rest): &(Coord, Units)| self.between(at, beacon).saturating_add(rest);
        self.beacons.iter().map(by_beacon).fold(direct, Units::min)
    }

    fn between(&self, a: Coord, b: Coord) -> Units {
        let (dx, dy) = a.span(b);
        self.scale.saturating_mul(match self.heuristic {
            Heuristic::Octile => STRAIGHT * dx.abs_diff(dy) + DIAGONAL * dx.min(dy),
            Heuristic::Euclidean => (STRAIGHT as f64 * a.distance(b)) as u64,
            Heuristic::Manhattan => STRAIGHT * (dx + dy),
            Heuristic::Chebyshev => STRAIGHT * dx.max(dy),
        })
    }
}
