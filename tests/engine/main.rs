//! The grid and the search, with no Bevy.

mod benchmarks;
mod edits;
mod index;
mod known_bugs;
mod painting;
mod properties;
mod reference;
#[path = "../cli/shared.rs"]
mod shared;
mod terrain;
