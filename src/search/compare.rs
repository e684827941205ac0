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
    searcher.route(grid, from, to, &options.warm_up());
    let trial = |options: Options| {
        let began = Instant::now();
        let route = searcher.route(grid, from, to, &options);
        Trial { algorithm: options.algorithm, route, time: began.elapsed() }
    };
    options.each_algorithm().map(trial).collect()
}

impl Options {
    /// The first search pays for memory and region labels, which is no algorithm's fault.
    pub(crate) fn warm_up(self) -> Self {
        Self { algorithm: Algorithm::Bidirectional, ..self }
    }

    /// These options with each algorithm. The heuristic and the weight go to those that take them.
    pub(crate) fn each_algorithm(self) -> impl Iterator<Item = Self> {
        Algorithm::ALL.iter().map(move |&algorithm| match algorithm.takes_heuristic() {
            true => Self { algorithm, ..self },
            false => Self { algorithm, heuristic: Heuristic::Octile, weight: 1.0, ..self },
        })
    }
}
