//! A map from a grid that the game has made.

use bevy::{math::Affine2, prelude::*};

use crate::{
    grid::Grid,
    level::Project,
    plugin::map::{InPlay, NavMap},
};

/// The pixels of a node in a project that is made from a grid, and the scale that makes them `tile`.
pub fn pixels(tile: Vec2) -> (i32, Vec2) {
    if !(tile.is_finite() && tile.min_element() > 0.0) {
        error!("a tile must be larger than nothing, not {tile}; it is taken to be 1 wide");
        return (1, Vec2::ONE);
    }
    let px = (tile.x.round() as i32).clamp(1, 1 << 12);
    (px, tile / px as f32)
}

impl NavMap {
    /// A map of one level, named `Level`, with the cells, costs, rules and teleporters of `grid`.
    ///
    /// A node is `tile_size` wide, and the entity's `Transform` is the level's bottom-left corner.
    /// Inserting another replaces the map, as for the next floor.
    pub fn from_grid(grid: &Grid, tile_size: f32) -> impl Bundle + use<> {
        let (px, scale) = pixels(Vec2::splat(tile_size));
        (Self::new(Project::from_grid(grid, px)), InPlay::placed(Affine2::from_scale(scale)))
    }
}
