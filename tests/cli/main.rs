//! The headless commands, run as a user runs them, and the reader beneath them.

mod bad_input;
mod bench;
mod builder;
mod check;
#[cfg(feature = "demo")]
mod demo_project;
mod files;
mod locks;
mod misread;
mod mutation;
mod names;
mod nodes;
mod public_projects;
mod route;
mod sandbox;
mod settings;
mod shared;
mod side_view;
mod worlds;
