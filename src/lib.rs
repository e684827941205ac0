//! Pathfinding for LDtk levels in Bevy.

mod choice;
pub mod grid;
pub mod search;

pub use choice::UnknownChoice;
