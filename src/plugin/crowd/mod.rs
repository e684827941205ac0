//! Steps for agents that keep apart.
//!
//! Agents have their own speeds, so there are no global rounds. In each run, those that stand on a
//! node choose their next by `pibt`. A group that gets nowhere that way is a jam, and `lacam`
//! searches for steps that free it.

mod corridors;
mod floor;
mod group;
mod jams;
mod lacam;
mod members;
mod pace;
mod pibt;
mod puzzle;
mod turns;

pub use turns::plugin;
