//! Several levels as one grid.

mod atlas;
mod links;
mod pack;
mod stitch;

pub(crate) use atlas::{Atlas, Meeting};
pub(super) use links::{Link, is_destination, links};
pub(super) use pack::{Slot, pack};
pub(super) use stitch::stitch;
