//! Keys, the mouse and files, turned into actions.

mod buttons;
#[cfg(not(target_family = "wasm"))]
mod files;
pub mod keys;
pub mod pointer;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((keys::plugin, buttons::plugin, pointer::plugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(files::plugin);
}
