//! The guess at the cost that remains, allowing for cheap terrain and for teleporters.

use super::Heuristic;
use crate::grid::{Coord, DIAGONAL, Grid, STRAIGHT, Units};

/// With more goals and teleporters than this, the box around them all stands in for them.
const MOST_BEACONS: usize = 32;

pub(crate) struct Estimate {
    /// What each node adds along the longer axis and along the shorter. `None` for the second
    /// means a straight line. Both allow for the cheapest terrain and for the caller's weight.
    rates: (Units, Option<Units>),
    /// The box around the goals.
    target: (Coord, Coord),
    /// Other places worth heading for, each with the least cost that remains from there.
    beacons: Vec<(Coord, Units)>,
    /// Whether there is one goal and no teleporter.
    is_plain: bool,
}

impl Estimate {
    /// Guesses nothing, which turns A* into Dijkstra's algorithm.
    pub const ZERO: Self = Self {
        rates: (0, Some(0)),
        target: (Coord::new(0, 0), Coord::new(0, 0)),
        beacons: Vec::new(),
        is_plain: true,
    };

    /// The best guess that is never too high.
    #[inline]
    pub fn towards(grid: &Grid, goal: Coord) -> Self {
        Self::new(grid, grid.teleporters(), &[goal], Heuristic::Octile, 1.0)
    }

    /// `links` are the teleporters as the search crosses them; `goals` is not empty.
    #[inline]
    pub fn new(
        grid: &Grid,
        links: &[(Coord, Coord)],
        goals: &[Coord],
        heuristic: Heuristic,
        weight: f64,
    ) -> Self {
        // The cap keeps the longest side's estimate within 64 bits.
        let scale = ((grid.cheapest_cost().weight() as f64 * weight) as u64).min(1 << 32);
        let shorter = match heuristic {
            Heuristic::Octile if grid.rules().diagonal => Some(DIAGONAL - STRAIGHT),
            Heuristic::Octile | Heuristic::Manhattan => Some(STRAIGHT),
            Heuristic::Chebyshev => Some(0),
            Heuristic::Euclidean => None,
        };
        let mut estimate = Self {
            rates: (STRAIGHT * scale, shorter.map(|rate| rate * scale)),
            target: (goals[0], goals[0]),
            beacons: Vec::new(),
            is_plain: goals.len() + links.len() == 1,
        };
        if goals.len() + links.len() > MOST_BEACONS {
            let (min, max) = &mut estimate.target;
            for at in goals.iter().chain(links.iter().map(|(entrance, _)| entrance)) {
                *min = Coord::new(min.x.min(at.x), min.y.min(at.y));
                *max = Coord::new(max.x.max(at.x), max.y.max(at.y));
            }
            return estimate;
        }
        estimate.beacons.extend(goals[1..].iter().map(|&goal| (goal, 0)));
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

    #[inline(always)]
    pub fn at(&self, at: Coord) -> Units {
        if self.is_plain {
            return self.between(at, self.target.0);
        }
        let direct = self.between(at, at.clamp_to(self.target.0, self.target.1));
        let by_beacon =
            |&(beacon, rest): &(Coord, Units)| self.between(at, beacon).saturating_add(rest);
        self.beacons.iter().map(by_beacon).fold(direct, Units::min)
    }

    #[inline(always)]
    fn between(&self, a: Coord, b: Coord) -> Units {
        let (dx, dy) = a.span(b);
        match self.rates {
            (longer, Some(shorter)) => longer * dx.max(dy) + shorter * dx.min(dy),
            (rate, None) => (rate as f64 * a.distance(b)) as Units,
        }
    }
}
