//! A grid as `bevy_northstar` takes it.

use bevy::math::UVec3;
use bevy_northstar::prelude::*;
use tilepath::grid::{self, Coord};

pub fn place(at: Coord) -> UVec3 {
    UVec3::new(at.x as u32, at.y as u32, 0)
}

pub fn build(grid: &grid::Grid) -> Grid<OrdinalNeighborhood> {
    let settings = GridSettingsBuilder::new_2d(grid.width() as u32, grid.height() as u32)
        .add_neighbor_filter(filter::NoCornerCutting)
        .build();
    let mut peer = Grid::<OrdinalNeighborhood>::new(&settings);
    for at in grid.coords().filter(|&at| !grid.is_usable(at)) {
        peer.set_nav(place(at), Nav::Impassable);
    }
    peer.build();
    peer
}
