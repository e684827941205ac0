//! Moves agents along their routes, and shows those.

#[cfg(feature = "gizmos")]
mod gizmos;
mod manual;
mod news;
mod step_timer;
mod whereabouts;

use bevy::prelude::*;
#[cfg(feature = "gizmos")]
pub use gizmos::{HideRoute, RouteGizmos, TilepathGizmosPlugin};

pub fn plugin(app: &mut App) {
    app.add_plugins((step_timer::plugin, whereabouts::plugin));
}
