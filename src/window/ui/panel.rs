//! The route's figures, and each key beside its setting. Every row is a button.

use bevy::prelude::*;

use super::{
    card,
    folds::{CHECK, FOLDS, ROLES},
    readout::{Readout, capitalised},
    rows::{self, PanelRow},
    widgets::{
        LINE, Spawner, button, column, figures, padded, prose, row, stretched, tint, when, words,
    },
};
use crate::{
    check::{Finding, Severity},
    window::{
        input::keys,
        state::{
            action::Action,
            findings::{Marked, PAGE},
        },
        theme,
    },
};

const WIDTH: f32 = 272.0;

pub fn spawn(window: &mut Spawner) {
    let node = Node { width: px(WIDTH), padding: UiRect::all(px(10)), row_gap: px(8), ..column() };
    window.spawn((node, BackgroundColor(theme::PANEL))).with_children(|panel| {
        card::spawn(panel);
        panel.spawn(column()).with_children(|main| {
            rows::MAIN.iter().for_each(|it| spawn_row(main, it, theme::TEXT));
        });
        let clipped = Node { overflow: Overflow::clip(), ..stretched(column()) };
        panel.spawn(clipped).with_children(|folds| {
            (0..FOLDS.len()).for_each(|number| spawn_fold(folds, number));
        });
        let text = (words(help), prose(theme::ACCENT));
        panel.spawn((column(), children![text]));
    });
}

/// The meaning of the row under the pointer.
fn help(now: &Readout) -> String {
    let pointed = now.buttons.iter().find(|it| *it.1 != Interaction::None).map(|it| *it.0);
    let mut rows = rows::MAIN.iter().chain(FOLDS.iter().flat_map(|fold| fold.1));
    let row = rows.find(|row| Some(row.action) == pointed && (row.value)(now).is_some());
    row.map_or("", |row| row.help).to_owned()
}

fn spawn_row(parent: &mut Spawner, &PanelRow { action, name, value, .. }: &PanelRow, color: Color) {
    let key =
        Node { width: px(48), justify_content: JustifyContent::Center, ..padded(0.0, 0.0, row()) };
    parent.spawn((
        (action, padded(3.0, 2.5, row()), when(move |now| value(now).is_some())),
        children![
            (
                key,
                BackgroundColor(theme::RAISED),
                children![(Text(keys::names(action)), figures(theme::ACCENT))]
            ),
            (Text::new(name), prose(color), TextLayout::no_wrap(), stretched(default())),
            (
                words(move |now| value(now).unwrap_or_default()),
                figures(theme::TEXT),
                TextLayout::no_wrap()
            ),
        ],
    ));
}

fn spawn_fold(parent: &mut Spawner, number: usize) {
    let (name, rows) = FOLDS[number];
    let is_open = move |now: &Readout| now.open_fold.0 == Some(number);
    let arrow = words(move |now| if is_open(now) { "▾" } else { "▸" }.to_owned());
    let badge = words(move |now| if number == CHECK { found(now) } else { String::new() });
    let worst = tint(|now| now.findings.list.first().map_or(theme::DIM, color_of));
    parent.spawn((
        (Action::Fold(number), padded(3.0, 3.0, row())),
        children![
            (arrow, figures(theme::DIM)),
            (Text::new(name), prose(theme::DIM), TextLayout::no_wrap(), stretched(default())),
            (badge, prose(theme::DIM), worst, TextLayout::no_wrap()),
        ],
    ));
    parent.spawn((column(), when(is_open))).with_children(|fold| {
        rows.iter().for_each(|it| spawn_row(fold, it, theme::DIM));
        match number {
            CHECK => spawn_findings(fold),
            ROLES => {
                _ = fold.spawn((
                    padded(3.0, 0.0, column()),
                    children![(words(roles), prose(theme::TEXT))],
                ))
            }
            _ => {}
        }
    });
}

fn roles(now: &Readout) -> String {
    if now.open_fold.0 != Some(ROLES) || now.document.is_asking() {
        return String::new();
    }
    let lines = now.document.area.roles.summary();
    Vec::from_iter(lines.iter().map(|line| capitalised(&line.to_string()))).join("\n")
}

fn found(now: &Readout) -> String {
    match (now.findings.marked, now.findings.list.len()) {
        (Marked::Nothing, _) => "off".to_owned(),
        (_, 0) => String::new(),
        (_, count) => format!("{count} found"),
    }
}

fn color_of(finding: &Finding) -> Color {
    match finding.severity {
        Severity::Fault => theme::FAULT,
        Severity::Warning => theme::WARNING,
    }
}

fn listed<'a>(now: &'a Readout, row: usize) -> Option<&'a Finding> {
    now.findings.list.get(now.findings.first_listed + row)
}

fn spawn_findings(fold: &mut Spawner) {
    let is_clean =
        |now: &Readout| now.findings.list.is_empty() && now.findings.marked != Marked::Nothing;
    fold.spawn((
        padded(3.0, 2.0, column()),
        when(is_clean),
        children![(Text::new("Nothing was found here."), prose(theme::DIM))],
    ));
    for number in 0..PAGE {
        let text = words(move |now| {
            let Some(Finding { level, node, message, .. }) = listed(now, number) else {
                return String::new();
            };
            match now.selection.whole_world {
                true => format!("{level}:{node}  {}", capitalised(message)),
                false => format!("{node}  {}", capitalised(message)),
            }
        });
        let color = tint(move |now| listed(now, number).map_or(theme::TEXT, color_of));
        // The whole of a long one is told where it is pointed at on the level.
        let lines = Node { max_height: px(LINE * 3.0), overflow: Overflow::clip(), ..column() };
        fold.spawn((
            (
                Action::Finding(number),
                padded(3.0, 2.0, column()),
                when(move |now| listed(now, number).is_some()),
            ),
            children![(lines, children![(text, prose(theme::TEXT), color)])],
        ));
    }
    let page = words(|now| {
        let (first, count) = (now.findings.first_listed, now.findings.list.len());
        format!("{} to {} of {count}; more ›", first + 1, count.min(first + PAGE))
    });
    fold.spawn((
        row(),
        when(|now| now.findings.list.len() > PAGE),
        children![button(Action::MoreFindings, (page, prose(theme::TEXT)))],
    ));
}
