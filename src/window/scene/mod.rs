//! What stands in the world: the levels, their entities, the player and the crowd.

pub mod camera;
pub mod crowd;
pub mod edits;
mod entities;
mod guide;
pub mod json;
pub mod levels;
pub mod locks;
mod map;
pub mod player;
mod sprites;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (camera::plugin, map::plugin, levels::plugin, entities::plugin, edits::plugin),
        (sprites::plugin, player::plugin, guide::plugin, locks::plugin, crowd::plugin),
    ));
}
