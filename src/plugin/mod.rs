//! Agents that find their way through LDtk levels, tilemaps and generated grids.
#![doc = include_str!("../../docs/plugin.md")]
#![doc = include_str!("../../docs/plugin-worlds.md")]

// Each module uses only those before it.
mod schedule;

mod hierarchy;
mod reflect;
mod settings;

mod map;

mod agent;

mod plan;
mod sources;

mod crowd;
mod movement;
mod query;

pub use agent::{
    Agent, AgentSettings, Aim, Arrival, Arrived, Destination, Gait, Journey, JourneyState,
    KeepApart, Keys, NavMove, NoRoute, NoRouteReason, PickedUp, Planned, SlowedByTerrain, Stepped,
    Target,
};
use bevy::{
    ecs::{intern::Interned, schedule::ScheduleLabel},
    prelude::*,
};
pub use map::{Edit, EditError, Frames, Ground, NavMap, Spot};
#[cfg(feature = "gizmos")]
pub use movement::{HideRoute, RouteGizmos, TilepathGizmosPlugin};
pub use plan::PlanningBudget;
pub use query::{Nav, NavRoute};
pub use schedule::TilepathSystems;
pub use settings::NavSettings;
#[cfg(feature = "loader")]
pub use sources::TilepathLoaderPlugin;
pub use sources::{CostZone, NavTile, NavTilemap, Obstacle, OpenTo, Scenery};

use crate::level::Settings;

/// Gives every LDtk world a [`NavMap`], and walks each [`Agent`] to its [`Destination`].
#[derive(Debug, Clone)]
pub struct TilepathPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    settings: Settings,
}

impl Default for TilepathPlugin {
    fn default() -> Self {
        Self { schedule: Update.intern(), settings: Settings::default() }
    }
}

impl TilepathPlugin {
    /// Plans and moves in `schedule` instead of `Update`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern(), ..self }
    }

    /// Starts with these [`NavSettings`].
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }
}

impl Plugin for TilepathPlugin {
    fn build(&self, app: &mut App) {
        schedule::configure(app, self.schedule);
        app.insert_resource(NavSettings(self.settings.clone())).add_plugins((
            settings::plugin,
            map::plugin,
            agent::plugin,
            plan::plugin,
            sources::plugin,
            crowd::plugin,
            movement::plugin,
        ));
    }

    fn finish(&self, app: &mut App) {
        sources::add_asset_loaders(app);
    }
}
