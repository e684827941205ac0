//! The one place that converts between nodes (y down), `GridCoords` and world positions (y up).

use std::sync::Arc;

use bevy::{math::Affine2, prelude::*};
use bevy_ecs_ldtk::{
    GridCoords,
    utils::{grid_coords_to_ldtk_grid_coords, ldtk_grid_coords_to_grid_coords},
};

use super::spot::Spot;
use crate::{
    grid::{Body, Coord, Grid},
    level::{LayerKind, Placed, Project, Terrain},
    plugin::hierarchy::is_invertible,
};

/// From the editor's directions to Bevy's.
const Y_UP: Vec2 = Vec2::new(1.0, -1.0);
/// How far beyond a level's edge, in nodes, is still on it.
const EDGE: f32 = 0.001;

/// Where one level lies, in the grid and in the world.
#[derive(Debug, Clone, PartialEq)]
pub struct Frame {
    pub iid: Arc<str>,
    pub name: Arc<str>,
    pub depth: i32,
    pub is_spawned: bool,
    /// Its first and last node in the grid.
    pub origin: Coord,
    pub last: Coord,
    pub node_size: i32,
    /// The side of a cell of its entity layer.
    cell_size: i32,
    px_height: i32,
    /// Its bottom-left corner on the editor's world map.
    pub corner: Vec2,
    /// From points of the grid, on which node centres are whole numbers, to the editor's pixels.
    to_pixels: Affine2,
    /// From those pixels to the level's entity, whose origin is its bottom-left corner.
    to_level: Affine2,
    to_world: Affine2,
    pub to_grid: Affine2,
}

impl Frame {
    /// `stands` says that bevy_ecs_ldtk draws the level. See [`overhang`].
    pub fn new(project: &Project, level: &Placed, stands: bool) -> Self {
        let (size, px_height) = (level.node_size as f32, level.px_size.y);
        let first_centre = (0.5 - point(level.origin)) * size + level.shift.as_vec2();
        let top = px_height + if stands { overhang(project, level.number) } else { 0 };
        let cell_size = grid_size(project, level.number, LayerKind::Entities);
        let mut frame = Self {
            iid: level.iid.as_str().into(),
            name: level.name.as_str().into(),
            depth: level.depth,
            is_spawned: false,
            origin: level.origin,
            last: level.to_grid(level.last()),
            node_size: level.node_size,
            cell_size: cell_size.unwrap_or(level.node_size),
            px_height,
            corner: (level.world_px.as_vec2() + Vec2::Y * px_height as f32) * Y_UP,
            to_pixels: Affine2::from_scale_angle_translation(Vec2::splat(size), 0.0, first_centre),
            to_level: Affine2::from_scale_angle_translation(Y_UP, 0.0, Vec2::Y * top as f32),
            to_world: Affine2::IDENTITY,
            to_grid: Affine2::IDENTITY,
        };
        frame.place(Affine2::IDENTITY);
        frame
    }

    /// Moves the level's entity, unless that would scale it to nothing.
    pub fn place(&mut self, transform: Affine2) {
        if is_invertible(transform) {
            self.to_world = transform * self.to_level * self.to_pixels;
            self.to_grid = self.to_world.inverse();
        }
    }

    pub fn contains(&self, node: Coord) -> bool {
        self.clamp(node) == node
    }

    pub fn clamp(&self, node: Coord) -> Coord {
        node.clamp_to(self.origin, self.last)
    }

    /// Whether a world position is in the level or on its edge.
    pub fn covers(&self, position: Vec2) -> bool {
        let at = self.to_grid.transform_point2(position);
        at.cmpge(point(self.origin) - 0.5 - EDGE).all()
            && at.cmple(point(self.last) + 0.5 + EDGE).all()
    }

    pub fn position(&self, point: Vec2) -> Vec2 {
        self.to_world.transform_point2(point)
    }

    pub fn direction(&self, vector: Vec2) -> Vec2 {
        self.to_world.transform_vector2(vector)
    }

    /// The node of the level that is closest to a world position.
    pub fn node_at(&self, position: Vec2) -> Coord {
        self.clamp(node_under(self.to_grid.transform_point2(position)))
    }

    /// The editor's pixel at a node's centre.
    pub fn pixel(&self, node: Coord) -> Vec2 {
        self.to_pixels.transform_point2(point(node))
    }

    /// The side of a cell and the number of rows, in a layer of `cell_size` or else the entity layer.
    fn cells(&self, cell_size: Option<i32>) -> (f32, i32) {
        let size = cell_size.unwrap_or(self.cell_size);
        (size as f32, (self.px_height - 1) / size + 1)
    }

    /// The cell that holds a node's centre.
    pub fn grid_coords(&self, node: Coord, cell_size: Option<i32>) -> GridCoords {
        let (size, rows) = self.cells(cell_size);
        ldtk_grid_coords_to_grid_coords((self.pixel(node) / size).floor().as_ivec2(), rows)
    }

    /// The level's own node that holds a cell's centre. It may lie outside the level.
    pub fn node_of_cell(&self, coords: GridCoords, cell_size: Option<i32>) -> Coord {
        let (size, rows) = self.cells(cell_size);
        let near = IVec2::from(coords).clamp(IVec2::splat(-1 << 20), IVec2::splat(1 << 20));
        let centre = (grid_coords_to_ldtk_grid_coords(near.into(), rows).as_vec2() + 0.5) * size;
        node_under((centre - self.pixel(self.origin)) / self.node_size as f32)
    }

    pub fn spot(&self, grid: &Grid, node: Coord) -> Spot {
        Spot {
            level: self.name.clone(),
            node: node - self.origin,
            grid_coords: self.grid_coords(node, None),
            position: self.position(point(node)),
            terrain: grid.cell(node).cost().map_or(Terrain::Wall, Terrain::Cost),
        }
    }
}

fn grid_size(project: &Project, level: usize, kind: LayerKind) -> Option<i32> {
    let mut layers = project.levels[level].layers.iter();
    layers.find(|layer| project.layers[layer.def].kind == kind).map(|layer| layer.grid_size.max(1))
}

/// How many pixels higher than the editor bevy_ecs_ldtk draws a level's tiles. The editor hangs
/// them from the top, but it stands the last row, which may be partial, on the bottom edge.
pub fn overhang(project: &Project, level: usize) -> i32 {
    let kinds = [LayerKind::IntGrid, LayerKind::Tiles, LayerKind::AutoLayer];
    let size = kinds.into_iter().find_map(|kind| grid_size(project, level, kind));
    size.map_or(0, |size| project.levels[level].size.y.saturating_neg().rem_euclid(size))
}

/// The centre of a node, as a point of the grid.
pub fn point(node: Coord) -> Vec2 {
    Vec2::new(node.x as f32, node.y as f32)
}

/// It rounds down and not towards zero, so it is right on both sides of the origin.
pub fn node_under(point: Vec2) -> Coord {
    let node = (point + 0.5).floor().as_ivec2();
    Coord::new(node.x, node.y)
}

/// From a body's position, which is its bottom-left node, to its middle.
pub fn body_centre(body: Body) -> Vec2 {
    Vec2::new((body.width - 1) as f32, (1 - body.height) as f32) / 2.0
}
