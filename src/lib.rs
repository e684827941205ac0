//! Pathfinding for LDtk levels in Bevy.
//!
//! | Module | Job | Feature |
//! |---|---|---|
//! | [`grid`], [`search`] | the node array and the searches, with no Bevy | none |
//! | [`platform`] | side views: routes that run, jump, fall and climb | none |
//! | `level`, `formats` | LDtk and MovingAI files and settings to a grid, with no Bevy | `level` |
//! | `check` | the proof that a game can be finished | `level` |
//! | `plugin` | agents that walk the levels that bevy_ecs_ldtk spawns | `plugin` |
//!
//! A game starts with the `plugin` module's guide and `use tilepath::prelude::*`.

#[cfg(feature = "level")]
pub mod check;
mod choice;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "level")]
pub mod formats;
pub mod grid;
#[cfg(feature = "level")]
pub mod level;
#[cfg(feature = "cli")]
mod picture;
pub mod platform;
#[cfg(feature = "plugin")]
pub mod plugin;
#[cfg(feature = "cli")]
mod project;
pub mod search;
#[cfg(feature = "demo")]
mod window;

pub use choice::UnknownChoice;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main;

/// What most programs need.
pub mod prelude {
    #[cfg(feature = "loader")]
    pub use crate::plugin::TilepathLoaderPlugin;
    #[cfg(feature = "gizmos")]
    pub use crate::plugin::{HideRoute, TilepathGizmosPlugin};
    pub use crate::{
        grid::{Coord, Corners, Cost},
        search::{Algorithm, Status, Unreachable},
    };
    #[cfg(feature = "plugin")]
    pub use crate::{
        level::{Settings, Terrain},
        plugin::{
            Agent, AgentSettings, Arrived, CostZone, Destination, Gait, Journey, KeepApart, Keys,
            Nav, NavMap, NavSettings, NavTile, NavTilemap, NoRoute, NoRouteReason, Obstacle,
            OpenTo, PickedUp, Planned, PlanningBudget, Scenery, SlowedByTerrain, Spot, Stepped,
            Target, TilepathPlugin, TilepathSystems,
        },
    };
}

/// Compiles the README's snippet.
#[cfg(all(doctest, feature = "plugin"))]
#[doc = include_str!("../README.md")]
struct Readme;
