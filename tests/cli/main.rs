//! The headless commands, run as a user runs them, and the reader beneath them.

mod art;
mod bad_input;
mod bench;
mod builder;
mod check;
mod demo_project;
mod files;
mod mutation;
mod names;
mod nodes;
mod public_projects;
mod route;
mod sandbox;
mod settings;
mod shared;
mod worlds;
