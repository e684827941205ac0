//! The table of all algorithms. A click on a line uses that one.

use bevy::prelude::*;

use super::{
    readout::{Readout, duration, title},
    widgets::{Spawner, column, figures, padded, row, tint, when, words},
};
use crate::{
    level::missed_by,
    search::Algorithm,
    window::{state::action::Action, theme},
};

pub fn spawn(left: &mut Spawner) {
    left.spawn((padded(8.0, 4.0, column()), when(|now| now.comparison.is_shown))).with_children(
        |table| {
            let heading = line(["algorithm", "cost", "expanded", "time", "over the shortest"]);
            table.spawn((padded(4.0, 0.0, row()), children![(Text(heading), figures(theme::DIM))]));
            for &algorithm in Algorithm::ALL {
                let waiting = move || line([title(algorithm), "…", "", "", ""]);
                let text = words(move |now| result(now, algorithm).unwrap_or_else(waiting));
                let color =
                    tint(
                        move |now| {
                            if now.algorithm() == algorithm { theme::ACCENT } else { theme::TEXT }
                        },
                    );
                table.spawn((
                    (Action::UseAlgorithm(algorithm), padded(4.0, 0.0, row())),
                    when(move |now| now.document.algorithms().contains(&algorithm)),
                    children![(text, figures(theme::TEXT), color, TextLayout::no_wrap())],
                ));
            }
        },
    );
}

fn line([name, cost, expanded, time, over]: [&str; 5]) -> String {
    format!("{name:<15}{cost:>10}{expanded:>11}{time:>13}   {over}")
}

fn result(now: &Readout, algorithm: Algorithm) -> Option<String> {
    let run_of = |algorithm| now.comparison.runs.iter().find(|run| run.algorithm == algorithm);
    let (run, shortest) = (run_of(algorithm)?, run_of(Algorithm::Dijkstra)?.trip.route.cost);
    let route = &run.trip.route;
    let cost = route.is_found().then(|| format!("{:.2}", route.cost));
    Some(line([
        title(algorithm),
        cost.as_deref().unwrap_or("no route"),
        &route.expanded.to_string(),
        &duration(run.time),
        &missed_by(route.cost, shortest).unwrap_or_default(),
    ]))
}
