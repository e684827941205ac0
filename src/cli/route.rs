//! `tilepath route`.

use std::{
    fmt::Write,
    time::{Duration, Instant},
};

use serde::Serialize;

use super::{
    Error,
    args::RouteArgs,
    draw, image, print, print_json,
    text::{ERROR, FAINT, GOOD, STRONG, WARNING, count, labelled, plain},
    trip::Trip,
};
use crate::{
    grid::Coord,
    project::report::{RouteReport, rounded},
    search::{self, Options, Route, Searcher, Status, Trial, Why},
};

/// One line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    route: RouteReport<'a>,
    algorithm: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_us: Option<f64>,
}

/// A request with both of its ends known.
struct Job {
    trip: Trip,
    ends: [Coord; 2],
    options: Options,
}

pub fn run(args: &RouteArgs) -> Result<bool, Error> {
    args.image.as_deref().map_or(Ok(()), image::check_name)?;
    let (project, settings) = args.request.open()?;
    let trip = Trip::new(&project, &settings, &args.request)?;
    let (Some(from), Some(to)) = (trip.from, trip.to) else {
        let (lacks, flags) = match (trip.from, trip.to) {
            (None, None) => ("player and no goal", "--from X,Y and --to X,Y"),
            (None, _) => ("player", "--from X,Y"),
            _ => ("goal", "--to X,Y"),
        };
        let level = &trip.home;
        return Err(format!(
            "level {level} has no {lacks}; give {flags} (tilepath grid shows the nodes)"
        )
        .into());
    };
    let job = Job {
        trip,
        ends: [from, to],
        options: settings.options(),
    };
    let grid = &job.trip.area.grid;

    let mut searcher = Searcher::new();
    let began = Instant::now();
    let route = searcher.route(grid, from, to, &job.options);
    let trial = Trial {
        algorithm: job.options.effective_algorithm(),
        time: began.elapsed(),
        route,
    };
    let must_measure =
        trial.route.is_found() && (args.compare || !job.options.gives_shortest(grid));

    let shortest = must_measure.then(|| searcher.route(grid, from, to, &job.options.exact()).cost);

    if let Some(path) = &args.image {
        image::write(
            path,
            grid,
            job.frame(&trial.route).0,
            &trial.route,
            job.ends,
        )?;
    }
    let trials = args
        .compare
        .then(|| search::compare(grid, from, to, &job.options));
    match (trials, args.request.level.json) {
        (Some(trials), true) => {
            trials
                .iter()
                .try_for_each(|trial| print_json(&job.line(trial, shortest, true)))?;
        }
        (Some(trials), false) => print(&job.table(&trials, &trial.route, shortest))?,
        (None, true) => print_json(&job.line(&trial, shortest, false))?,
        (None, false) => print(&job.text(&trial, shortest))?,
    }
    Ok(trial.route.is_found())
}

impl Job {
    fn line(&self, trial: &Trial, shortest: Option<f64>, timed: bool) -> Line<'_> {
        let Trip {
            area,
            home,
            whole_world,
            ..
        } = &self.trip;
        Line {
            route: RouteReport::new(&area.levels, home, &trial.route, *whole_world),
            algorithm: trial.algorithm.to_string(),
            shortest_cost: shortest.map(rounded),
            time_us: timed.then(|| trial.time.as_nanos() as f64 / 1e3),
        }
    }

    /// The rectangle around the levels that the route and its ends lie in, and if that is one
    /// level, its origin.
    fn frame(&self, route: &Route) -> ((Coord, Coord), Option<Coord>) {
        let nodes = [&self.ends[..], &route.path()].concat();
        let levels = self.trip.area.levels.iter();
        let levels: Vec<_> = levels
            .filter(|level| nodes.iter().any(|&n| level.to_local(n).is_some()))
            .collect();
        let corners = (levels.iter()).flat_map(|level| {
            [
                level.origin,
                level.to_grid(Coord::new(level.width - 1, level.height - 1)),
            ]
        });
        (
            draw::bounding(corners),
            (levels.len() == 1).then(|| levels[0].origin),
        )
    }

    fn heading(&self) -> String {
        let [from, to] = self.ends.map(|end| plain(self.trip.place(end)));
        match self.trip.whole_world {
            true => format!("From {STRONG}{from}{STRONG:#} to {STRONG}{to}{STRONG:#}\n\n"),
            false => format!(
                "{STRONG}{}{STRONG:#}: from {from} to {to}\n\n",
                plain(&self.trip.home)
            ),
        }
    }

    fn text(&self, trial: &Trial, shortest: Option<f64>) -> String {
        let Trial {
            algorithm,
            route,
            time,
        } = trial;
        let (frame, zero) = self.frame(route);
        let drawing = draw::route(&self.trip.area.grid, frame, zero, route, self.ends);
        let mut text = format!("{}{drawing}\n{}\n", self.heading(), self.verdict(route));
        if let Some((shortest, miss)) = shortest.and_then(|cost| Some((cost, miss(route, cost)?))) {
            let shortest = number(shortest);
            writeln!(text, "{WARNING}Not the shortest{WARNING:#}: missed by {miss}; the shortest costs {shortest}").ok();
        } else if shortest.is_some() {
            text += "This search is not sure to find the shortest route, but here it did.\n";
        }

        let mut notes = Vec::new();
        if self.trip.whole_world && route.is_found() {
            let mut levels: Vec<_> = route
                .path()
                .iter()
                .filter_map(|&node| self.trip.place(node).level)
                .collect();
            levels.dedup();
            notes.push(format!("levels: {}", levels.join(" > ")));
        }
        if route.is_found() {
            let expanded = count(route.expanded, "node");
            notes.push(format!(
                "search: {algorithm}, {expanded} expanded, {}",
                duration(*time)
            ));
        }
        let is_about_nodes =
            |line: &String| !line.starts_with("player") && !line.starts_with("goal");
        notes.extend(
            self.trip
                .area
                .roles
                .summary()
                .into_iter()
                .filter(is_about_nodes),
        );
        text + &labelled(&notes)
    }

    fn verdict(&self, route: &Route) -> String {
        let legs = count(
            route.legs().count(),
            if self.options.is_any_angle() {
                "line"
            } else {
                "step"
            },
        );
        let totals = format!("cost {}, {legs}", number(route.cost));
        match route.status {
            Status::Reached => format!("{GOOD}Reached{GOOD:#}: {totals}"),
            Status::Nearest => {
                let end = plain(self.trip.place(route.end().unwrap_or(self.ends[0])));
                format!(
                    "{WARNING}Nearest{WARNING:#}: the goal cannot be reached, so the route ends at {end}; {totals}"
                )
            }
            Status::Dug => {
                let dug = route
                    .path()
                    .into_iter()
                    .filter(|&node| !self.trip.area.grid.is_usable(node));
                format!(
                    "{WARNING}Dug{WARNING:#} through {}: {totals}",
                    count(dug.count(), "node")
                )
            }
            Status::Unreachable(why) => {
                let is_worth_trying =
                    !matches!(why, Why::Start(_)) && self.options.unreachable == Default::default();
                let hint = if is_worth_trying {
                    "; try --unreachable nearest or dig"
                } else {
                    ""
                };
                format!("{ERROR}No route{ERROR:#}: {why}{hint}")
            }
        }
    }

    fn table(&self, trials: &[Trial], route: &Route, shortest: Option<f64>) -> String {
        let mut text = self.heading();
        let Some(shortest) = shortest else {
            return text + &self.verdict(route) + "\n";
        };
        let row = |[name, cost, expanded, time, note]: [&str; 5]| {
            format!("{name:13} {cost:>11} {expanded:>10} {time:>10}  {note}")
                .trim_end()
                .to_owned()
        };
        writeln!(
            text,
            "{FAINT}{}{FAINT:#}",
            row(["algorithm", "cost", "expanded", "time", ""])
        )
        .ok();
        for Trial {
            algorithm,
            route,
            time,
        } in trials
        {
            let note = match miss(route, shortest) {
                Some(miss) => format!("{WARNING}missed by {miss}{WARNING:#}"),
                None if rounded(route.cost) < rounded(shortest) => {
                    "shorter, at any angle".to_owned()
                }
                None => "shortest".to_owned(),
            };
            let (cost, expanded) = (format!("{:.3}", route.cost), route.expanded.to_string());
            writeln!(
                text,
                "{}",
                row([
                    &algorithm.to_string(),
                    &cost,
                    &expanded,
                    &duration(*time),
                    &note
                ])
            )
            .ok();
        }
        if route.status != Status::Reached {
            writeln!(text, "\n{}", self.verdict(route)).ok();
        }
        text
    }
}

/// By how much a route is dearer than the shortest, if it is.
fn miss(route: &Route, shortest: f64) -> Option<String> {
    let excess = rounded(route.cost - shortest);
    let share = if shortest > 0.0 {
        format!(" ({:.1}%)", excess / shortest * 100.0)
    } else {
        String::new()
    };
    (excess > 0.0).then(|| number(excess) + &share)
}

/// A cost to three decimals, or to six where three would show nothing.
fn number(cost: f64) -> String {
    if cost < 0.01 {
        rounded(cost)
    } else {
        (cost * 1e3).round() / 1e3
    }
    .to_string()
}

fn duration(time: Duration) -> String {
    format!("{time:.1?}")
}
