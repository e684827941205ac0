//! The window. It uses only the plugin's public interface.

mod actions;
mod art;
mod camera;
mod canvas;
mod cast;
mod crowd;
mod document;
mod ends;
mod findings;
mod marks;
mod overlay;
mod pace;
mod picks;
mod pointer;
mod props;
mod reload;
mod report;
mod rules;
mod sprites;
mod stage;
mod table;
mod ui;
mod watch;

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
};
use bevy_ecs_ldtk::LdtkPlugin;
use document::Document;

use crate::{
    level::{Place, Settings},
    plugin::{TilepathGizmosPlugin, TilepathPlugin, TilepathSystems},
    project::Project,
};

/// What the window opens with.
pub struct Launch {
    /// The project to show.
    pub project: Project,
    /// Lays the command line's flags over the settings file's values, at each reload.
    pub apply_flags: Box<dyn Fn(&mut Settings) + Send + Sync>,
    /// The level to show first.
    pub level: Option<String>,
    /// Where the player starts, in place of the level's player.
    pub from: Option<Place>,
    /// Where the player goes, in place of the level's goal.
    pub to: Option<Place>,
    /// Whether the player is held at the start.
    pub paused: bool,
    /// Whether each new route is printed as JSON.
    pub json: bool,
}

/// Why the window did not open.
#[derive(Debug, thiserror::Error)]
pub enum WindowError {
    /// The project or its settings could not be read.
    #[error("{0}")]
    Input(String),
    /// There is no display, or no graphics adapter.
    #[error("cannot open a window: {0}. `tilepath route` finds routes without one")]
    Platform(&'static str),
}

/// The window's systems, in the order that they run, around the plugin's.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Phase {
    /// Turns keys, clicks and file changes into actions.
    Input,
    /// Carries actions out.
    Act,
    /// Spawns what the document shows.
    Stage,
    /// Places the player and the goal, now that the grid is up to date.
    Cast,
    /// Works out what there is to say about the new route.
    Study,
    /// Draws.
    Draw,
    /// Decides whether another frame is needed.
    Pace,
}

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    let (paused, json) = (launch.paused, launch.json);
    let document = Document::start(launch).map_err(WindowError::Input)?;
    let mut app = App::new();
    // An asset source must be there before `AssetPlugin`.
    app.add_plugins(art::source);
    add_engine(&mut app)?;
    app.add_plugins((
        LdtkPlugin,
        TilepathPlugin::default().with_settings(document.settings.clone()),
        TilepathGizmosPlugin,
        (
            actions::plugin,
            rules::plugin,
            pointer::plugin,
            reload::plugin,
            document::plugin,
        ),
        (
            stage::plugin,
            art::plugin,
            props::plugin,
            sprites::plugin,
            ends::plugin,
            cast::plugin,
            crowd::plugin,
        ),
        (
            report::plugin,
            table::plugin,
            findings::plugin,
            watch::plugin,
            overlay::plugin,
            marks::plugin,
        ),
        (camera::plugin, ui::plugin, pace::plugin),
    ))
    .insert_resource(document)
    .insert_resource(pace::Pace::new(paused))
    .insert_resource(report::PrintJson(json))
    .configure_sets(
        Update,
        (
            (Phase::Input, Phase::Act, Phase::Stage).chain(),
            TilepathSystems::Map,
            Phase::Cast,
            TilepathSystems::Plan,
            TilepathSystems::Move,
            (Phase::Study, Phase::Draw, Phase::Pace).chain(),
        )
            .chain(),
    );
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(WindowError::Platform("the graphics adapter failed")),
    }
}

/// Bevy reports a missing display or adapter only by panicking, so that is caught here, quietly.
fn add_engine(app: &mut App) -> Result<(), WindowError> {
    let window = Window {
        title: "tilepath".into(),
        resolution: (1280, 800).into(),
        ..default()
    };
    let plugins = DefaultPlugins
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin {
            level: Level::WARN,
            filter: "wgpu=error,winit=error,bevy_render=error".into(),
            ..default()
        })
        // An idle window draws no more frames, so none may be drawn with a pipeline missing.
        .set(RenderPlugin {
            synchronous_pipeline_compilation: true,
            ..default()
        });

    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    added.map_err(|_| {
        let has_display = app
            .world()
            .contains_resource::<bevy::winit::EventLoopProxyWrapper>();
        WindowError::Platform(if has_display {
            "no graphics adapter was found"
        } else {
            "no display was found"
        })
    })
}
