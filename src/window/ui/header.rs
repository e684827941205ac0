//! The level's name and its caption.

use bevy::prelude::*;

use super::widgets::{
    Spawner, button, figures, heading, padded, paragraph, prose, row, when, words,
};
use crate::window::{
    phase::FramePhase,
    state::{
        action::{Action, Backwards},
        document::{Document, Loaded},
    },
    theme,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, name_window.run_if(on_message::<Loaded>).in_set(FramePhase::Draw));
}

/// A longer caption is cut, so that it cannot crowd the level out.
const LONGEST_CAPTION: usize = 240;

pub fn spawn(left: &mut Spawner) {
    let arrow = |arrow| button(Action::Level, (Text::new(arrow), figures(theme::TEXT)));
    let caption = words(|now| {
        let caption = now.document.selection.home().text("Caption");
        let caption = caption.unwrap_or(match now.document.is_asking() {
            true => "Say below what the walls are.",
            false => "Click anywhere, and the player finds its way there.",
        });
        caption.chars().take(LONGEST_CAPTION).collect::<String>().replace('\n', " ")
    });
    left.spawn((
        Node { column_gap: px(12), overflow: Overflow::clip(), ..padded(12.0, 6.0, row()) },
        children![
            (
                Node { column_gap: px(3), ..row() },
                when(|now| now.selection.reader().levels.len() > 1),
                children![(arrow("◂"), Backwards), arrow("▸")],
            ),
            (
                words(|now| now.document.selection.home().name.clone()),
                heading(theme::ACCENT),
                TextLayout::no_wrap()
            ),
            paragraph((caption, prose(theme::TEXT))),
        ],
    ));
}

fn name_window(document: Res<Document>, mut window: Single<&mut Window>) {
    let (project, level) = (document.selection.file.name(), &document.selection.home().name);
    window.title = format!("tilepath - {project} - {level}").replace(char::is_control, " ");
}
