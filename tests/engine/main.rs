//! The grid and the search, with no Bevy.

mod benchmarks;
mod index;
mod known_bugs;
mod properties;
mod reference;
#[path = "../cli/shared.rs"]
mod shared;
