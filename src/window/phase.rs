//! The order of a frame.

use bevy::prelude::*;

use crate::plugin::TilepathSystems;

/// The window's systems, in the order that they run, around the plugin's.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum FramePhase {
    /// Turns keys, clicks and file changes into actions.
    Input,
    /// Carries actions out.
    Act,
    /// Takes up a level once it has been read.
    Load,
    /// Spawns what the document shows.
    Spawn,
    /// Settles the start and the goals, now that the grid is up to date.
    Ends,
    /// Sends the player and the crowd.
    Send,
    /// Settles which search the window is about.
    Pose,
    /// Works out what there is to say about the route.
    Study,
    /// Leads the player along that route, where the level is large.
    Guide,
    /// Aims the cameras.
    Aim,
    /// Draws.
    Draw,
    /// Shows what was drawn, and decides whether another frame is needed.
    Finish,
}

pub fn plugin(app: &mut App) {
    use FramePhase::*;
    let order = (
        (Input, Act, Load, Spawn).chain(),
        TilepathSystems::Map,
        (Ends, Send).chain(),
        TilepathSystems::Plan,
        TilepathSystems::Move,
        (Pose, Study, Guide, Aim, Draw, Finish).chain(),
    );
    app.configure_sets(Update, order.chain());
}
