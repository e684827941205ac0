//! The rows of the panel: what each is called, what it means, and how it stands.

use super::readout::Readout;
use crate::window::state::action::Action;

pub struct PanelRow {
    pub action: Action,
    pub name: &'static str,
    /// `None` where the row does not apply, which hides it.
    pub value: fn(&Readout) -> Option<String>,
    pub help: &'static str,
}

pub const fn row(
    action: Action,
    name: &'static str,
    help: &'static str,
    value: fn(&Readout) -> Option<String>,
) -> PanelRow {
    PanelRow { action, name, value, help }
}

pub fn either(first: bool, yes: &str, no: &str) -> Option<String> {
    Some(if first { yes } else { no }.to_owned())
}

pub fn on_off(on: bool) -> Option<String> {
    either(on, "on", "off")
}

pub fn only_if(applies: bool, value: impl ToString) -> Option<String> {
    applies.then(|| value.to_string())
}

/// Those that are never folded away.
pub const MAIN: &[PanelRow] = &[
    row(
        Action::Diagonals,
        "diagonals",
        "Whether a step may go to a corner neighbour. It costs √2.",
        |now| on_off(now.settings().diagonal).filter(|_| now.steps()),
    ),
    row(
        Action::Corners,
        "corners",
        "A diagonal step may avoid all walls, cut past one, or squeeze between two.",
        |now| only_if(now.steps() && now.settings().diagonal, now.settings().corners),
    ),
    row(
        Action::JumpHeight,
        "jump height",
        "The highest ledge that the player gets onto, in nodes.",
        |now| Some(now.document.area.board.moves()?.jump().height.to_string()),
    ),
    row(
        Action::JumpLength,
        "jump length",
        "The widest level gap that the player gets over, in nodes.",
        |now| Some(now.document.area.board.moves()?.jump().length.to_string()),
    ),
    row(
        Action::Flood,
        "what is in reach",
        "Shades all that can be reached from the start, on foot and in the air.",
        |now| on_off(now.toggles.flood).filter(|_| !now.steps()),
    ),
    row(
        Action::Watch,
        "watch the search",
        "Plays the search one node at a time, and says why each is next.",
        |now| on_off(now.playback.panes == 1),
    ),
    row(Action::Level, "next level", "With Shift, the one before.", |now| {
        let count = now.selection.reader().levels.len();
        only_if(count > 1, format!("{} of {count}", now.selection.level + 1))
    }),
    row(
        Action::ClearWalls,
        "clear painted walls",
        "Undoes all that the right button has painted or erased.",
        |now| only_if(!now.edits.is_empty(), ""),
    ),
];
