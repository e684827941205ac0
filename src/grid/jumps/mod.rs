//! The geometry of jump point search: where shortest routes may turn, and the jumps between there.

mod edge;
mod jump;
mod rays;
mod scan;
mod turns;

pub(crate) use edge::{Edge, State, renumber};
pub(crate) use jump::Jump;
pub(crate) use rays::Rays;
pub(crate) use scan::{can_sweep, is_clear, scan, scan_steps};
pub(crate) use turns::{FRESH, HEADINGS, Heading, Turns, headings, paused, reverse};
