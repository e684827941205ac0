//! Where maps come from, and the entities that change them.

mod grid;
mod ldtk;
mod level_entities;
#[cfg(feature = "loader")]
mod loader;
mod obstacles;
mod settings_file;
mod shapes;
mod tilemap;

use bevy::prelude::*;
pub use ldtk::Scenery;
#[cfg(feature = "loader")]
pub use loader::TilepathLoaderPlugin;
pub use obstacles::{CostZone, Laid, Obstacle, Obstacles, OpenTo};
pub use tilemap::{NavTile, NavTilemap};

pub fn plugin(app: &mut App) {
    app.add_plugins((ldtk::plugin, level_entities::plugin, obstacles::plugin, tilemap::plugin));
}

/// Runs once all plugins are built, since `AssetPlugin` may come later, or not at all.
pub fn add_asset_loaders(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() {
        settings_file::plugin(app);
    }
}
