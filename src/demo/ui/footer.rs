//! Below the level: the table of algorithms, the choice of walls, errors and hints.

use bevy::prelude::*;

use super::{
    LINE, Spawner, button, column, label,
    readout::{Readout, duration, excess},
    row, text, theme, when,
};
use crate::{demo::actions::Action, search::Algorithm};

const MOUSE_HINTS: &str =
    "Click: goal   Shift+click: player   Right: walls   Middle: pan   Wheel: zoom";
const MOST_CANDIDATES: usize = 24;

pub fn spawn(footer: &mut Spawner) {
    footer
        .spawn((column(), when(|now| now.table.shown)))
        .with_children(|table| {
            table.spawn(text(
                &table_line(["algorithm", "cost", "expanded", "time", "over the shortest"]),
                theme::ACCENT,
            ));
            for &algorithm in Algorithm::ALL {
                let line = label(theme::TEXT, move |now| {
                    trial_line(now, algorithm).unwrap_or_else(|| format!("  {algorithm:<20}..."))
                });
                table.spawn((Action::UseAlgorithm(algorithm), row(), children![line]));
            }
        });

    footer
        .spawn((column(), when(|now| !now.document.candidates.is_empty())))
        .with_children(|chooser| {
            chooser.spawn(text(
                "The names in this project do not say what the walls are. Click all that are:",
                theme::ACCENT,
            ));
            chooser
                .spawn(Node {
                    flex_wrap: FlexWrap::Wrap,
                    row_gap: px(4),
                    margin: UiRect::vertical(px(3)),
                    ..row()
                })
                .with_children(|choices| {
                    for number in 0..MOST_CANDIDATES {
                        let words = label(theme::TEXT, move |now| {
                            candidate(now, number).unwrap_or_default()
                        });
                        choices.spawn((
                            button(Action::Wall(number), words),
                            when(move |now| number < now.document.candidates.len()),
                        ));
                    }
                    let save = label(theme::ACCENT, |now| {
                        format!("Enter: save to {}.tilepath.toml", now.document.project.name)
                    });
                    choices.spawn((
                        button(Action::SaveWalls, save),
                        when(|now| !now.document.is_asking()),
                    ));
                });
        });

    let is_busy = |now: &Readout| now.watch.is_on() || now.table.shown;
    footer.spawn((
        column(),
        when(is_busy),
        children![label(theme::FAULT, |now| now.error())],
    ));
    // Its height is fixed, so that a message never moves the level. The least urgent give way.
    let notes = Node {
        height: px(LINE * 4.0),
        overflow: Overflow::clip(),
        ..column()
    };
    footer
        .spawn((notes, when(move |now| !is_busy(now))))
        .with_children(|notes| {
            let mut note = |label| _ = notes.spawn((column(), children![label]));
            let boxed = |color, words: fn(&Readout) -> String| label(color, words);
            note(boxed(theme::FAULT, |now| now.error()));
            note(boxed(theme::WARNING, |now| now.missing_images()));
            note(boxed(theme::WARNING, |now| now.first_finding()));
            note(boxed(theme::DIM, |now| {
                let area = now.map.area().filter(|_| !now.document.is_asking());
                area.map(|area| area.roles.summary().join("  |  "))
                    .unwrap_or_default()
            }));
            note(boxed(theme::DIM.with_alpha(0.6), |_| {
                MOUSE_HINTS.to_owned()
            }));
        });
}

fn table_line([name, cost, expanded, time, over]: [&str; 5]) -> String {
    format!("{name:<15}{cost:>10}{expanded:>10}{time:>12}   {over}")
}

fn trial_line(now: &Readout, algorithm: Algorithm) -> Option<String> {
    let trials = now.table.trials(&now.report)?;
    let trial_of = |algorithm| trials.iter().find(|trial| trial.algorithm == algorithm);
    let (trial, shortest) = (
        trial_of(algorithm)?,
        trial_of(Algorithm::Dijkstra)?.route.cost,
    );
    let mark = if now.settings.algorithm == Some(algorithm) {
        '>'
    } else {
        ' '
    };
    let cost = if trial.route.is_found() {
        format!("{:.2}", trial.route.cost)
    } else {
        "no route".to_owned()
    };
    let over = excess(trial.route.cost, shortest).unwrap_or_default();
    Some(table_line([
        &format!("{mark} {algorithm}"),
        &cost,
        &trial.route.expanded.to_string(),
        &duration(trial.time),
        &over,
    ]))
}

fn candidate(now: &Readout, number: usize) -> Option<String> {
    let name = now.document.candidates.get(number)?;
    let tick = if now.document.settings.walls.contains(name) {
        'x'
    } else {
        ' '
    };
    let key = if number < 9 {
        format!("{} ", number + 1)
    } else {
        String::new()
    };
    Some(format!("{key}[{tick}] {name}"))
}
