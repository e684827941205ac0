//! What is asked for, and the answer as JSON.

use serde::Serialize;

use crate::{
    grid::Coord,
    level::{Area, Run, Trip, TripReport, bounding, rounded},
    search::Options,
};

/// A request with both of its ends known.
pub struct Job {
    pub area: Area,
    pub home: String,
    pub whole_world: bool,
    pub from: Coord,
    pub goals: Vec<Coord>,
    pub options: Options,
}

/// One line of `--json`.
#[derive(Serialize)]
pub struct Line<'a> {
    #[serde(flatten)]
    trip: TripReport<'a>,
    algorithm: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_us: Option<f64>,
}

impl Job {
    pub fn line(
        &self,
        run: &Run,
        shortest: Option<f64>,
        why: Option<String>,
        timed: bool,
    ) -> Line<'_> {
        Line {
            trip: TripReport::new(&self.area, &self.home, &run.trip, self.whole_world, why),
            algorithm: run.algorithm.to_string(),
            shortest_cost: shortest.map(rounded),
            time_us: timed.then(|| run.time.as_nanos() as f64 / 1e3),
        }
    }

    /// The start, and the goal that the trip came to or closest to.
    pub fn ends(&self, trip: &Trip) -> [Coord; 2] {
        let end = trip.route.end().unwrap_or(self.from);
        let goal = self.goals.iter().copied().min_by_key(|goal| goal.distance_squared(end));
        [self.from, goal.unwrap_or(end)]
    }

    /// The rectangle around the levels that the route and its ends lie in, and if that is one
    /// level, its origin.
    pub fn frame(&self, trip: &Trip) -> ((Coord, Coord), Option<Coord>) {
        let nodes = [&self.ends(trip)[..], &trip.route.path()].concat();
        let levels = nodes.iter().filter_map(|&node| Some(self.area.locate(node)?.0));
        let corners = levels.clone().flat_map(|level| [level.origin, level.to_grid(level.last())]);
        let origin = levels.clone().map(|level| level.origin).reduce(|a, b| a.min(b));
        (
            bounding(corners.chain(nodes.iter().copied())),
            origin.filter(|&it| levels.clone().all(|level| level.origin == it)),
        )
    }
}
