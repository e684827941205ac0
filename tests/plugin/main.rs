//! The plugin in a headless app, on a fixed clock.

mod agents;
#[allow(dead_code, reason = "the command line's tests use the rest")]
#[path = "../cli/builder.rs"]
mod builder;
mod crowds;
mod game;
mod loader;
mod obstacles;
mod orders;
mod queries;
mod worlds;
