//! What `auto` works out ahead of its queries.
//!
//! An [`Index`] is built for one state of a grid. After an edit its stored jumps are of no more use,
//! but its landmarks are: [`aged`] keeps their bounds true. [`upkeep`] decides when to build anew.

mod aged;
mod build;
mod candidates;
mod districts;
mod graph;
mod landmarks;
mod placement;
mod signposts;
mod slices;
mod starts;
mod upkeep;

pub(crate) use build::Index;
pub(crate) use graph::Graph;
pub(crate) use landmarks::{Bound, Landmarks};
pub(super) use upkeep::Upkeep;
