//! Asks what the walls are, where the project's names do not say.

use bevy::prelude::*;

use super::{
    readout::Readout,
    widgets::{Spawner, button, column, figures, padded, prose, row, when, words},
};
use crate::window::{state::action::Action, theme};

const MOST_CANDIDATES: usize = 24;
const QUESTION: &str =
    "Which of these are walls? The names in this project do not say. Choose one or more.";

pub fn spawn(left: &mut Spawner) {
    let node = Node { row_gap: px(4), ..padded(12.0, 6.0, column()) };
    left.spawn((node, when(|now| !now.document.candidates.is_empty()))).with_children(|question| {
        question.spawn((Text::new(QUESTION), prose(theme::ACCENT)));
        question.spawn(Node { flex_wrap: FlexWrap::Wrap, row_gap: px(4), ..row() }).with_children(
            |choices| {
                for number in 0..MOST_CANDIDATES {
                    let name = words(move |now| candidate(now, number).unwrap_or_default());
                    let exists = when(move |now| number < now.document.candidates.len());
                    choices.spawn((
                        button(Action::Wall(number), (name, figures(theme::TEXT))),
                        exists,
                    ));
                }
                let save = words(|now| {
                    format!("Enter: save to {}.tilepath.toml", now.selection.file.name())
                });
                choices.spawn((
                    button(Action::SaveWalls, (save, figures(theme::ACCENT))),
                    when(|now| !now.document.is_asking()),
                ));
            },
        );
    });
}

fn candidate(now: &Readout, number: usize) -> Option<String> {
    let name = now.document.candidates.get(number)?;
    let tick = if now.selection.settings.walls.contains(name) { '■' } else { '□' };
    Some(match number + 1 {
        key @ ..=9 => format!("{key} {tick} {name}"),
        _ => format!("{tick} {name}"),
    })
}
