//! What the window knows. Nothing here draws.

pub mod action;
pub mod clock;
pub mod comparison;
pub mod document;
pub mod ends;
pub mod far_ends;
pub mod findings;
pub mod inquiry;
pub mod layout;
pub mod playback;
pub mod reel;
mod rules;
pub mod selection;
pub mod study;
pub mod toggles;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (action::plugin, rules::plugin, toggles::plugin, document::plugin),
        (ends::plugin, inquiry::plugin, study::plugin, comparison::plugin),
        (playback::plugin, findings::plugin, clock::plugin),
    ));
}
