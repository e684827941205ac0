//! Pathfinding for LDtk levels in Bevy.
//!
//! | Module | Job | Feature |
//! |---|---|---|
//! | [`grid`], [`search`] | the node array and the searches, with no Bevy | none |
//! | `level` | LDtk data and settings to a grid | `plugin` |
//! | `plugin` | agents that walk the levels that bevy_ecs_ldtk spawns | `plugin` |
//! | `project`, `demo`, `cli` | files, the window and the command line | `demo` |
//!
//! A game starts with the `plugin` module's guide and `use tilepath::prelude::*`.

mod choice;
#[cfg(feature = "demo")]
pub mod cli;
#[cfg(feature = "demo")]
pub mod demo;
pub mod grid;
#[cfg(feature = "plugin")]
pub mod level;
pub mod platform;
#[cfg(feature = "plugin")]
pub mod plugin;
#[cfg(feature = "demo")]
pub mod project;
pub mod search;

pub use choice::UnknownChoice;

/// What most programs need.
pub mod prelude {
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
            Agent, AgentSettings, Arrived, Destination, Gait, Journey, KeepApart, Nav, NavMap,
            NavSettings, NoRoute, NoRouteReason, Obstacle, Planned, PlanningBudget, Scenery, Spot,
            Stepped, Target, TilepathPlugin, TilepathSystems,
        },
    };
}

/// Compiles the README's snippet.
#[cfg(all(doctest, feature = "plugin"))]
#[doc = include_str!("../README.md")]
struct Readme;
