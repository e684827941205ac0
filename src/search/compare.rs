//! Every algorithm on one request.

use std::time::Duration;

use web_time::Instant;

use super::{Algorithm, Heuristic, Options, Route, Searcher};
use crate::grid::{Coord, Grid};

/// How one algorithm did.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What it found.
    pub route: Route,
    /// How long it took.
    pub time: Duration,
}

/// Runs each algorithm once. The heuristic and the weight go only to those that take them.
pub fn compare(grid: &Grid, from: Coord, to: Coord, options: &Options) -> Vec<Trial> {
    let mut searcher = Searcher::new();
    // The first search pays for memory and region labels, which is no algorithm's fault.
    searcher.route(grid, from, to, &Options { algorithm: Algorithm::Bidirectional, ..*options });
    let trial = |&algorithm: &Algorithm| {
        let mut options = Options { algorithm, ..*options };
        if !algorithm.takes_heuristic() {
            (options.heuristic, options.weight) = (Heuristic::Octile, 1.0);
        }
        let began = Instant::now();
        let route = searcher.route(grid, from, to, &options);
        Trial { algorithm, route, time: began.elapsed() }
    };
    Algorithm::ALL.iter().map(trial).collect()
}
