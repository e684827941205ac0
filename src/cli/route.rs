//! `tilepath route`.

use std::fmt::Write;

use serde::Serialize;

use super::{
    args::RouteArgs,
    draw, image,
    output::{
        ERROR, Error, FAINT, GOOD, STRONG, WARNING, count, labelled, plain, print, print_json,
    },
};
use crate::{
    grid::Coord,
    level::{Area, Planner, Request, Run, Summary, Trip, TripReport, bounding, missed_by, rounded},
    platform::{MoveKind, SideSearcher},
    search::{Options, Status, Unreachable, Why},
};

/// One line of `--json`.
#[derive(Serialize)]
struct Line<'a> {
    #[serde(flatten)]
    trip: TripReport<'a>,
    algorithm: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    shortest_cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    time_us: Option<f64>,
}

/// A request with both of its ends known.
struct Job {
    area: Area,
    home: String,
    whole_world: bool,
    from: Coord,
    goals: Vec<Coord>,
    options: Options,
}

pub fn run(args: &RouteArgs) -> Result<bool, Error> {
    let (request, project) = (&args.request, args.request.level.open()?);
    args.image
        .as_deref()
        .map_or(Ok(()), |path| image::check_name(path, &project))?;
    let (flags, file) = (request.flags(), project.settings()?);
    let settings = flags.over(&file);
    let Request {
        area,
        home,
        whole_world,
        from,
        goals,
    } = project
        .reader
        .request(request.level.level.as_deref(), request.ends(), &settings)?;
    let home = project.reader.levels[home].name.clone();
    let Some(from) = from.filter(|_| !goals.is_empty()) else {
        let (lacks, flags) = match (from, goals.is_empty()) {
            (None, true) => ("player and no goal", "--from X,Y and --to X,Y"),
            (None, _) => ("player", "--from X,Y"),
            _ => ("goal", "--to X,Y or --to ENTITY"),
        };
        return Err(format!(
            "level {home} has no {lacks}; give {flags} (tilepath grid shows the nodes)"
        )
        .into());
    };
    if let Some(objection) = area
        .board
        .moves()
        .and_then(|_| SideSearcher::objection(&settings.options()))
    {
        return Err(format!("{objection}; leave it out, or give --view top or --fly").into());
    }
    let job = Job {
        area,
        home,
        whole_world,
        from,
        goals,
        options: settings.options(),
    };

    let mut planner = Planner::new();
    let run = planner.timed(&job.area, from, &job.goals, &job.options);
    let is_sure = job.options.gives_shortest(job.area.grid());
    let must_measure = run.trip.route.is_found() && (args.compare || !is_sure);
    let shortest = must_measure.then(|| {
        planner
            .unlock(&job.area, from, &job.goals, &job.options.exact())
            .route
            .cost
    });
    if let Some(path) = &args.image {
        image::of_trip(
            &job.area,
            job.frame(&run.trip).0,
            &run.trip,
            job.ends(&run.trip),
        )
        .write(path)?;
    }
    match (
        args.compare
            .then(|| planner.compare(&job.area, from, &job.goals, &job.options)),
        request.level.json,
    ) {
        (Some(runs), true) => runs
            .iter()
            .try_for_each(|it| print_json(&job.line(it, shortest, true)))?,
        (Some(runs), false) => print(&job.table(&runs, &run.trip, shortest))?,
        (None, true) => print_json(&job.line(&run, shortest, false))?,
        (None, false) => print(&job.text(&run, shortest, &job.area.ignores(&flags)))?,
    }
    Ok(run.trip.route.is_found())
}

impl Job {
    fn line(&self, run: &Run, shortest: Option<f64>, timed: bool) -> Line<'_> {
        let why = run.trip.why(&self.area, self.from, &self.goals);
        Line {
            trip: TripReport::new(&self.area, &self.home, &run.trip, self.whole_world, why),
            algorithm: run.algorithm.to_string(),
            shortest_cost: shortest.map(rounded),
            time_us: timed.then(|| run.time.as_nanos() as f64 / 1e3),
        }
    }

    /// The start, and the goal that the trip came to or closest to.
    fn ends(&self, trip: &Trip) -> [Coord; 2] {
        let end = trip.route.end().unwrap_or(self.from);
        let goal = self
            .goals
            .iter()
            .copied()
            .min_by_key(|goal| goal.distance_squared(end));
        [self.from, goal.unwrap_or(end)]
    }

    /// The rectangle around the levels that the route and its ends lie in, and if that is one
    /// level, its origin.
    fn frame(&self, trip: &Trip) -> ((Coord, Coord), Option<Coord>) {
        let nodes = [&self.ends(trip)[..], &trip.route.path()].concat();
        let levels = nodes
            .iter()
            .filter_map(|&node| Some(self.area.locate(node)?.0));
        let corners = levels
            .clone()
            .flat_map(|level| [level.origin, level.to_grid(level.last())]);
        let origin = levels
            .clone()
            .map(|level| level.origin)
            .reduce(|a, b| a.min(b));
        (
            bounding(corners.chain(nodes.iter().copied())),
            origin.filter(|&it| levels.clone().all(|level| level.origin == it)),
        )
    }

    fn heading(&self, trip: &Trip) -> String {
        let [from, to] = self.ends(trip).map(|end| plain(self.area.place(end)));
        match self.area.levels.len() {
            1 => format!(
                "{STRONG}{}{STRONG:#}: from {from} to {to}\n\n",
                plain(&self.home)
            ),
            _ => format!("From {STRONG}{from}{STRONG:#} to {STRONG}{to}{STRONG:#}\n\n"),
        }
    }

    fn text(
        &self,
        Run {
            algorithm,
            trip,
            time,
        }: &Run,
        shortest: Option<f64>,
        ignored: &[String],
    ) -> String {
        let (frame, zero) = self.frame(trip);
        let drawing = draw::route(&self.area, frame, zero, trip, self.ends(trip));
        let mut text = format!("{}{drawing}\n{}\n", self.heading(trip), self.verdict(trip));
        if let Some((shortest, miss)) =
            shortest.and_then(|it| Some((it, missed_by(trip.route.cost, it)?)))
        {
            let shortest = number(shortest);
            writeln!(text, "{WARNING}Not the shortest{WARNING:#}: missed by {miss}; the shortest costs {shortest}").ok();
        } else if trip.is_approximate {
            text += "There are too many locks to weigh, so this route may not be the shortest.\n";
        } else if shortest.is_some() {
            text += "This search is not sure to find the shortest route, but here it did.\n";
        }

        let mut levels = Vec::from_iter(
            trip.route
                .path()
                .iter()
                .filter_map(|&it| self.area.place(it).level),
        );
        levels.dedup();
        let opens = trip.opens.iter().map(|it| {
            (
                "opens",
                format!(
                    "{} with {}",
                    self.area.describe(it.door),
                    self.area.describe(it.with)
                ),
            )
        });
        let expanded = count(trip.route.expanded, "node");
        let notes = [
            ("levels", levels.join(" > ")),
            (
                "jump",
                self.area
                    .board
                    .moves()
                    .map(|it| it.jump().to_string())
                    .unwrap_or_default(),
            ),
            ("no effect here", ignored.join(", ")),
            (
                "search",
                if trip.route.is_found() {
                    format!("{algorithm}, {expanded} expanded, {time:.1?}")
                } else {
                    String::new()
                },
            ),
        ];
        let notes = opens
            .chain(notes)
            .filter(|it| !it.1.is_empty())
            .map(|(label, text)| Summary { label, text });
        text + &labelled(&Vec::from_iter(notes.chain(self.area.roles.summary())))
    }

    fn verdict(&self, trip: &Trip) -> String {
        let route = &trip.route;
        let legs = match self.area.board.moves() {
            Some(_) => count(
                trip.moves
                    .iter()
                    .filter(|it| it.kind == MoveKind::Jump)
                    .count(),
                "jump",
            ),
            None if self.options.is_any_angle() => count(route.legs().count(), "line"),
            None => count(route.legs().count(), "step"),
        };
        let totals = format!("cost {}, {legs}", number(route.cost));
        match route.status {
            Status::Reached => format!("{GOOD}Reached{GOOD:#}: {totals}"),
            Status::Nearest => {
                let end = plain(self.area.place(route.end().unwrap_or(self.from)));
                format!(
                    "{WARNING}Nearest{WARNING:#}: the goal cannot be reached, so the route ends at {end}; {totals}"
                )
            }
            Status::Dug => {
                let dug = route
                    .path()
                    .into_iter()
                    .filter(|&node| !self.area.grid().is_usable(node));
                format!(
                    "{WARNING}Dug{WARNING:#} through {}: {totals}",
                    count(dug.count(), "node")
                )
            }
            Status::Unreachable(why) => {
                let hint = match why {
                    _ if self.options.unreachable != Unreachable::Fail => "",
                    _ if trip.locked_out.is_some() => "; try --have ITEM or --doors open",
                    Why::Start(_) => "",
                    _ if self.area.board.moves().is_some() => {
                        "; try --jump or --unreachable nearest"
                    }
                    _ => "; try --unreachable nearest or dig",
                };
                let why = plain(
                    trip.why(&self.area, self.from, &self.goals)
                        .unwrap_or_default(),
                );
                format!("{ERROR}No route{ERROR:#}: {why}{hint}")
            }
        }
    }

    fn table(&self, runs: &[Run], trip: &Trip, shortest: Option<f64>) -> String {
        let mut text = self.heading(trip);
        let Some(shortest) = shortest else {
            return text + &self.verdict(trip) + "\n";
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
        for Run {
            algorithm,
            trip: Trip { route, .. },
            time,
        } in runs
        {
            let note = match missed_by(route.cost, shortest) {
                Some(miss) => format!("{WARNING}missed by {miss}{WARNING:#}"),
                None if rounded(route.cost) < rounded(shortest) => {
                    "shorter, at any angle".to_owned()
                }
                None => "shortest".to_owned(),
            };
            let (name, cost) = (algorithm.to_string(), format!("{:.3}", route.cost));
            text += &(row([
                &name,
                &cost,
                &route.expanded.to_string(),
                &format!("{time:.1?}"),
                &note,
            ]) + "\n");
        }
        if trip.route.status != Status::Reached {
            writeln!(text, "\n{}", self.verdict(trip)).ok();
        }
        text
    }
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
