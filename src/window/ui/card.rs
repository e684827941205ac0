//! The result of the search, at the top of the panel.

use bevy::prelude::*;

use super::{
    readout::{Readout, capitalised, duration, title},
    widgets::{
        LINE, Spawner, column, figures, heading, padded, prose, row, stretched, tint, words,
    },
};
use crate::{
    level::missed_by,
    search::Status,
    window::{state::study::Answer, theme},
};

type Measure = fn(&Answer) -> Option<String>;

const FIGURES: [(&str, Measure); 4] = [
    ("cost", |it| it.trip.route.is_found().then(|| format!("{:.2}", it.trip.route.cost))),
    ("steps", |it| it.trip.route.is_found().then(|| it.steps.to_string())),
    ("nodes expanded", |it| Some(it.trip.route.expanded.to_string())),
    ("time", |it| Some(duration(it.time))),
];

pub fn spawn(panel: &mut Spawner) {
    panel.spawn((padded(10.0, 7.0, column()), BackgroundColor(theme::BACKDROP))).with_children(
        |card| {
            card.spawn((
                words(|now| outcome(now).0),
                heading(theme::TEXT),
                tint(|now| outcome(now).1),
                TextLayout::no_wrap(),
            ));
            for (name, figure) in FIGURES {
                let value = move |answer: &Answer| figure(answer).unwrap_or("–".to_owned());
                let before = words(move |now| {
                    let pair = now.study.previous.as_ref().zip(now.study.answer.as_ref());
                    let pair =
                        pair.filter(|&(old, new)| name != "time" && value(old) != value(new));
                    pair.map(|(old, _)| format!("{} →", value(old))).unwrap_or_default()
                });
                let after =
                    words(move |now| now.study.answer.as_ref().map(value).unwrap_or_default());
                card.spawn((
                    row(),
                    children![
                        (
                            words(move |now| if name == "steps" && !now.steps() {
                                "jumps"
                            } else {
                                name
                            }
                            .to_owned()),
                            prose(theme::DIM),
                            TextLayout::no_wrap(),
                            stretched(default())
                        ),
                        (before, figures(theme::PREVIOUS), TextLayout::no_wrap()),
                        (after, figures(theme::TEXT), TextLayout::no_wrap()),
                    ],
                ));
            }
            // It keeps its height, so that the rows below do not move under the pointer.
            let remarks =
                Node { min_height: px(LINE * 3.0), margin: UiRect::top(px(4)), ..column() };
            card.spawn((
                remarks,
                children![(words(|now| remarks_on(now).unwrap_or_default()), prose(theme::TEXT))],
            ));
        },
    );
}

fn outcome(now: &Readout) -> (String, Color) {
    let (name, status) =
        (title(now.algorithm()), now.study.answer.as_ref().map(|it| it.trip.route.status));
    match status {
        _ if now.document.is_asking() => ("Choose the walls".to_owned(), theme::ACCENT),
        None => ("Searching…".to_owned(), theme::DIM),
        Some(Status::Reached) => (format!("{name} found a route"), theme::SUCCESS),
        Some(Status::Nearest) => ("As near as it gets".to_owned(), theme::WARNING),
        Some(Status::Dug) => ("Digging through".to_owned(), theme::WARNING),
        Some(Status::Unreachable(_)) => ("No route".to_owned(), theme::FAULT),
    }
}

/// Why there is no route, or how good this one is.
fn remarks_on(now: &Readout) -> Option<String> {
    let Answer { trip, shortest, why, question, .. } = now.study.answer.as_ref()?;
    if let Some(why) = why {
        return Some(format!("{}.", capitalised(why)));
    }
    let mut remarks = vec![match shortest.map(|shortest| missed_by(trip.route.cost, shortest)) {
        _ if trip.route.status != Status::Reached => "The goal cannot be walked to.".to_owned(),
        _ if trip.is_approximate => "With this many locks, a shorter route may exist.".to_owned(),
        Some(Some(excess)) => format!("It misses the shortest by {excess}."),
        Some(None) => "It is the shortest, but only by luck.".to_owned(),
        None if now.steps() => "No route on the grid is shorter.".to_owned(),
        None => "No way to run and jump is quicker.".to_owned(),
    }];
    let cheapest = question.area.grid().cheapest_cost().get();
    if !now.progress.held.is_empty() {
        remarks.push(format!("Picked up or pressed: {}.", now.progress.held.join(", ")));
    } else if cheapest < 1.0 && now.algorithm().takes_weight() {
        remarks.push(format!(
            "Cheap terrain scales the guess h by {cheapest}, so more nodes are expanded."
        ));
    }
    Some(remarks.join(" "))
}
