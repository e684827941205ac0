//! Answers at once, from any system.

mod nav;
mod places;

pub use nav::{Nav, NavRoute};
