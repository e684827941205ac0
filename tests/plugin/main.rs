//! The plugin in a headless app, on a fixed clock.

mod agents;
#[allow(dead_code, reason = "the command line's tests use the rest")]
#[path = "../cli/builder.rs"]
mod builder;
mod costs;
mod crowds;
mod errands;
mod game;
mod jams;
mod loader;
mod locks;
mod maps;
mod obstacles;
mod orders;
mod queries;
#[path = "../cli/shared.rs"]
mod shared;
mod side_view;
mod units;
mod worlds;
