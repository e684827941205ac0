//! A route in words and characters.

use std::fmt::Write;

use super::job::Job;
use crate::{
    cli::{
        draw,
        output::{ERROR, FAINT, GOOD, STRONG, WARNING, count, labelled, plain},
    },
    level::{Run, Summary, Trip, missed_by, rounded},
    search::{Status, Unreachable, Why},
};

impl Job {
    fn heading(&self, trip: &Trip) -> String {
        let [from, to] = self.ends(trip).map(|end| plain(self.area.place(end)));
        match self.area.levels.len() {
            1 => format!("{STRONG}{}{STRONG:#}: from {from} to {to}\n\n", plain(&self.home)),
            _ => format!("From {STRONG}{from}{STRONG:#} to {STRONG}{to}{STRONG:#}\n\n"),
        }
    }

    pub fn text(&self, Run { algorithm, trip, time }: &Run, shortest: Option<f64>) -> String {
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

        let mut levels =
            Vec::from_iter(trip.route.path().iter().filter_map(|&it| self.area.place(it).level));
        levels.dedup();
        let opens = trip.opens.iter().map(|it| {
            (
                "opens",
                format!("{} with {}", self.area.describe(it.door), self.area.describe(it.with)),
            )
        });
        let expanded = count(trip.route.expanded, "node");
        let notes = [
            ("levels", levels.join(" > ")),
            ("jump", self.area.board.moves().map(|it| it.jump().to_string()).unwrap_or_default()),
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
            Some(_) => count(trip.jumps(), "jump"),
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
                let dug =
                    route.path().into_iter().filter(|&node| !self.area.grid().is_usable(node));
                format!("{WARNING}Dug{WARNING:#} through {}: {totals}", count(dug.count(), "node"))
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
                let why = plain(trip.why(&self.area, self.from, &self.goals).unwrap_or_default());
                format!("{ERROR}No route{ERROR:#}: {why}{hint}")
            }
        }
    }

    pub fn table(&self, runs: &[Run], trip: &Trip, shortest: Option<f64>) -> String {
        let mut text = self.heading(trip);
        let Some(shortest) = shortest else {
            return text + &self.verdict(trip) + "\n";
        };
        let row = |[name, cost, expanded, time, note]: [&str; 5]| {
            format!("{name:13} {cost:>11} {expanded:>10} {time:>10}  {note}").trim_end().to_owned()
        };
        writeln!(text, "{FAINT}{}{FAINT:#}", row(["algorithm", "cost", "expanded", "time", ""]))
            .ok();
        for Run { algorithm, trip: Trip { route, .. }, time } in runs {
            let note = match missed_by(route.cost, shortest) {
                Some(miss) => format!("{WARNING}missed by {miss}{WARNING:#}"),
                None if rounded(route.cost) < rounded(shortest) => {
                    "shorter, at any angle".to_owned()
                }
                None => "shortest".to_owned(),
            };
            let (name, cost) = (algorithm.to_string(), format!("{:.3}", route.cost));
            text +=
                &(row([&name, &cost, &route.expanded.to_string(), &format!("{time:.1?}"), &note])
                    + "\n");
        }
        if trip.route.status != Status::Reached {
            writeln!(text, "\n{}", self.verdict(trip)).ok();
        }
        text
    }
}

/// A cost to three decimals, or to six where three would show nothing.
fn number(cost: f64) -> String {
    if cost < 0.01 { rounded(cost) } else { (cost * 1e3).round() / 1e3 }.to_string()
}
