//! Side views, with no Bevy.

mod edits;
mod levels;
mod limits;
mod replay;
mod rules;
mod searches;
mod simulation;
