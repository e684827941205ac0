//! Agents that find their way through the levels that bevy_ecs_ldtk spawns.
#![doc = include_str!("../../docs/plugin.md")]

mod agent;
mod crowd;
mod destination;
mod events;
mod fields;
mod frame;
#[cfg(feature = "gizmos")]
mod gizmos;
mod journey;
mod layer;
mod load;
mod locate;
mod map;
mod obstacle;
mod plan;
mod query;
mod rebuild;
mod review;
mod walk;
mod whereabouts;

pub use agent::{Agent, AgentSettings, Gait, KeepApart};
use bevy::{
    ecs::{intern::Interned, schedule::ScheduleLabel},
    prelude::*,
};
use bevy_ecs_ldtk::assets::LdtkProject;
pub use destination::{Destination, Target};
pub use events::{Arrived, NoRoute, NoRouteReason, Planned, Stepped};
pub use frame::{Frames, Spot};
#[cfg(feature = "gizmos")]
pub use gizmos::{HideRoute, RouteGizmos, TilepathGizmosPlugin};
pub use journey::Journey;
pub use load::Scenery;
pub use map::NavMap;
pub use obstacle::Obstacle;
pub use plan::PlanningBudget;
pub use query::{Nav, NavRoute};

use crate::level::Settings;

/// Gives every LDtk world a [`NavMap`], and walks each [`Agent`] to its [`Destination`].
#[derive(Debug, Clone)]
pub struct TilepathPlugin {
    schedule: Interned<dyn ScheduleLabel>,
    settings: Settings,
}

impl Default for TilepathPlugin {
    fn default() -> Self {
        Self {
            schedule: Update.intern(),
            settings: Settings::default(),
        }
    }
}

impl TilepathPlugin {
    /// Plans and moves in `schedule` instead of `Update`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        Self {
            schedule: schedule.intern(),
            ..self
        }
    }

    /// Starts with these [`NavSettings`].
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }
}

/// How levels are read, and the rules of agents that have no [`AgentSettings`]. Change it at any time.
#[derive(Resource, Debug, Clone, Default, PartialEq, Deref, DerefMut)]
pub struct NavSettings(pub Settings);

/// The plugin's systems, in the order that they run.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum TilepathSystems {
    /// Brings grids up to date with levels, settings and obstacles.
    Map,
    /// Finds each agent's node, and a route for those that need one.
    Plan,
    /// Moves agents, and tells of steps and arrivals.
    Move,
}

impl Plugin for TilepathPlugin {
    fn build(&self, app: &mut App) {
        use TilepathSystems::{Map, Move, Plan};
        app.insert_resource(NavSettings(self.settings.clone()))
            .init_resource::<PlanningBudget>()
            .add_message::<Planned>()
            .add_message::<NoRoute>()
            .add_message::<Stepped>()
            .add_message::<Arrived>()
            // Asset events must be read every frame, whatever the game's schedule.
            .add_systems(
                PreUpdate,
                load::read_projects.run_if(resource_exists::<Assets<LdtkProject>>),
            )
            .configure_sets(self.schedule, (Map, Plan, Move).chain())
            .add_systems(
                self.schedule,
                (
                    (load::follow_levels, obstacle::block_nodes)
                        .chain()
                        .in_set(Map),
                    (
                        locate::locate_agents,
                        destination::find_goals,
                        review::review_routes,
                        plan::plan_routes,
                    )
                        .chain()
                        .in_set(Plan),
                    (
                        walk::walk,
                        crowd::choose_steps,
                        whereabouts::note_whereabouts,
                    )
                        .chain()
                        .in_set(Move),
                ),
            );
    }
}
