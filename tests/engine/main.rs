//! The grid and the search, with no Bevy.

mod known_bugs;
mod properties;
mod reference;
