//! Answers at once, from any system.

mod blocking;
mod nav;
mod places;

pub use nav::{Nav, NavRoute};
