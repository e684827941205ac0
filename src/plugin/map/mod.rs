//! The grids of a map, what has been done to them, and where they lie in the world.

mod changes;
mod covers;
mod editing;
mod edits;
mod excerpt;
mod frame;
mod frames;
mod grid;
mod levels;
mod nav_map;
mod reading;
mod spot;

pub use changes::Patch;
pub use covers::{Cover, CoverId, Effect};
pub use edits::{Edit, EditError, Ground};
pub use excerpt::Excerpt;
pub use frame::{Frame, body_centre, node_under, overhang, point};
pub use frames::Frames;
pub use grid::{Gone, GridId, Items, NavGrid, Overlay, SharedField, holds, opens};
pub use levels::{InPlay, plugin};
pub use nav_map::{NavMap, changing};
pub use spot::Spot;
