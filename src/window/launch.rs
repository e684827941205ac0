//! What the window is opened with, and why it may not open.

use crate::{
    level::{End, Settings},
    project::ProjectFile,
};

/// What the window opens with.
pub struct Launch {
    pub project: ProjectFile,
    /// Laid over the settings file's values, at each reload.
    pub flags: Settings,
    /// The level to show first.
    pub level: Option<String>,
    /// Where the player starts, in place of the level's player.
    pub from: Option<End>,
    /// Where the player goes, in place of the level's goals.
    pub to: Option<End>,
    /// Whether the player is held at the start.
    pub paused: bool,
    /// Whether each new route is printed as JSON.
    pub json: bool,
}

/// Why the window did not open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The project, its settings or an end could not be read.
    #[error("{0}")]
    Input(String),
    /// There is no display, or no graphics adapter.
    #[error("cannot open a window: {0}. `tilepath route` finds routes without one")]
    Platform(&'static str),
}
