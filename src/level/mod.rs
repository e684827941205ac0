//! LDtk data and [`Settings`] in, a [`Grid`](crate::grid::Grid) and its entities out.
//!
//! This is the one reader behind the plugin, the window and the commands. It reads the project's
//! data, not spawned entities, and expects every level to be inline. It accepts data that nobody
//! has validated: what it cannot read is a [`LevelError`].

mod area;
mod catalog;
mod check;
mod detect;
mod error;
mod find;
mod from_grid;
mod layout;
pub mod picture;
mod placed;
mod raster;
mod roles;
mod settings;
mod source;
mod summary;
mod suspects;
mod words;

pub use area::Area;
pub use check::{Finding, Report, Severity, Skipped, check};
pub use error::LevelError;
pub(crate) use find::levels_mut;
pub use find::{Place, caption, default_level, default_level_among, find_level, levels, world_of};
pub use from_grid::from_grid;
pub use placed::{Placed, PlacedEntity};
pub use roles::Roles;
pub use settings::{Settings, Terrain};
pub use words::{is_door, is_goal, is_marker, is_player, is_teleporter};

#[cfg(feature = "demo")]
pub(crate) use {
    catalog::tileset,
    find::layers,
    placed::{PxRect, narrow, validate},
    words::key,
};
