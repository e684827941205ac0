//! Every algorithm on one request.

use std::time::Duration;

use web_time::Instant;

use super::planner::{Planner, Trip};
use crate::{
    grid::Coord,
    level::Area,
    platform::SideSearcher,
    search::{Algorithm, Options},
};

/// How one algorithm did.
#[derive(Debug, Clone)]
pub struct Run {
    /// The algorithm.
    pub algorithm: Algorithm,
    /// What it found.
    pub trip: Trip,
    /// How long it took.
    pub time: Duration,
}

impl Planner {
    /// [`unlock`](Self::unlock), with a clock.
    pub fn timed(&mut self, area: &Area, from: Coord, goals: &[Coord], options: &Options) -> Run {
        let began = Instant::now();
        let trip = self.unlock(area, from, goals, options);
        Run { algorithm: options.effective_algorithm(), time: began.elapsed(), trip }
    }

    /// What the shortest route costs, to measure those that `options` give against.
    pub fn shortest_cost(
        &mut self,
        area: &Area,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> f64 {
        self.unlock(area, from, goals, &options.exact()).route.cost
    }

    /// Runs each algorithm that the view has. The heuristic and the weight go to those that take them.
    pub fn compare(
        &mut self,
        area: &Area,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> Vec<Run> {
        let has_meaning =
            |it: &Options| area.board.moves().is_none() || SideSearcher::objection(it).is_none();
        self.unlock(area, from, goals, &options.warm_up());
        options
            .each_algorithm()
            .filter(has_meaning)
            .map(|options| self.timed(area, from, goals, &options))
            .collect()
    }
}
