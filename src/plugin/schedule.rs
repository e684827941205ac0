//! The order of the plugin's systems.

use bevy::{
    ecs::{intern::Interned, schedule::ScheduleLabel, system::ScheduleSystem},
    prelude::*,
};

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

/// The parts of those sets, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Phase {
    Settings,
    Tilemaps,
    Levels,
    Tiles,
    LevelEntities,
    Obstacles,

    Locate,
    Goals,
    Review,
    Routes,

    Crowds,
    Steps,
    Whereabouts,
}

#[derive(Resource)]
struct Chosen(Interned<dyn ScheduleLabel>);

pub fn configure(app: &mut App, schedule: Interned<dyn ScheduleLabel>) {
    use Phase::*;
    use TilepathSystems::{Map, Move, Plan};
    let sets = (
        (Map, Plan, Move).chain(),
        (Settings, Tilemaps, Levels, Tiles, LevelEntities, Obstacles).chain().in_set(Map),
        (Locate, Goals, Review, Routes).chain().in_set(Plan),
        (Crowds, Steps, Whereabouts).chain().in_set(Move),
    );
    app.insert_resource(Chosen(schedule)).configure_sets(schedule, sets);
}

impl Phase {
    /// Runs `systems` in this phase, in the schedule that the game chose.
    pub fn add<M>(self, app: &mut App, systems: impl IntoScheduleConfigs<ScheduleSystem, M>) {
        let schedule = app.world().resource::<Chosen>().0;
        app.add_systems(schedule, systems.in_set(self));
    }
}
