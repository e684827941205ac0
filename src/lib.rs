//! Pathfinding for LDtk levels in Bevy.

mod choice;
#[cfg(feature = "demo")]
pub mod cli;
pub mod grid;
#[cfg(feature = "plugin")]
pub mod level;
#[cfg(feature = "demo")]
pub mod project;
pub mod search;

pub use choice::UnknownChoice;
