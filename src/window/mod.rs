//! The window. It uses only the plugin's public interface.
//!
//! Each folder uses only those before it: `art` paints levels, `state` knows what is on show,
//! `scene` puts that in the world, `input` changes it, `overlays` draw over it, and `ui` tells of it.

mod art;
mod engine;
mod input;
mod launch;
mod overlays;
mod phase;
mod redraw;
mod scene;
mod state;
mod theme;
mod ui;
mod worker;

use std::error::Error;

use bevy::prelude::*;
pub use launch::{Launch, WindowError};
use state::{
    clock::Clock,
    document::{Document, Endpoints, Loaded},
    ends::Ends,
    selection::{Selection, walls_or_none},
};

use crate::plugin::{TilepathGizmosPlugin, TilepathPlugin};

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<(), WindowError> {
    let (paused, json) = (launch.paused, launch.json);
    let (document, ends) = read(launch).map_err(|error| WindowError::Input(error.to_string()))?;
    let mut app = App::new();
    engine::add(&mut app)?;
    app.add_plugins((
        (TilepathPlugin::default(), TilepathGizmosPlugin),
        (phase::plugin, redraw::plugin, worker::plugin, theme::plugin),
        (state::plugin, scene::plugin, input::plugin, overlays::plugin, ui::plugin),
    ))
    .insert_resource(document.selection.clone())
    .insert_resource(document)
    .insert_resource(ends)
    .insert_resource(Clock::new(paused));
    if json {
        app.add_plugins(scene::json::plugin);
    }
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(WindowError::Platform("the graphics adapter failed")),
    }
}

/// The window asks about unclear walls itself, but all else must be right before it opens.
fn read(launch: Launch) -> Result<(Document, Ends), Box<dyn Error>> {
    let mut selection = Selection::new(launch.project, launch.flags)?;
    let ends = [launch.from.as_ref(), launch.to.as_ref()];
    let is_named = launch.level.is_some() || ends.iter().any(Option::is_some);
    let request = walls_or_none(&mut selection.shared_settings(), |settings| {
        selection.reader().request(launch.level.as_deref(), ends, settings)
    })?;
    if is_named {
        (selection.level, selection.whole_world) = (request.home, request.whole_world);
    }
    let document = Document::read(selection, Loaded::Scene)?;
    let (from, goals) = (request.from.filter(|_| is_named), &request.goals);
    let goals = if is_named { &goals[..] } else { &[] };
    let given = Endpoints::new(&document.layout, &request.area, from, goals);
    Ok((document, Ends::new(given)))
}
