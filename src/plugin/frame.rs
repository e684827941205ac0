//! The one place that converts between nodes (y down), `GridCoords` (y up) and world positions.

use std::sync::Arc;

use bevy::{
    ecs::system::SystemParam,
    math::{Affine2, Affine3A},
    prelude::*,
};
use bevy_ecs_ldtk::{GridCoords, LevelIid};

use super::whereabouts::Whereabouts;
use crate::{grid::Coord, level::Placed};

/// A node of a level, and where it is.
#[derive(Debug, Clone, PartialEq)]
pub struct Spot {
    /// The level's name.
    pub level: Arc<str>,
    /// The node, from the level's top-left corner, as the LDtk editor shows it.
    pub node: Coord,
    /// The same node as bevy_ecs_ldtk counts it, from the bottom-left corner.
    pub grid_coords: GridCoords,
    /// The world position of its centre.
    pub position: Vec2,
}

/// Where one level lies, in the grid and in the world.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Frame {
    pub iid: Arc<str>,
    pub name: Arc<str>,
    pub spawned: bool,
    pub origin: Coord,
    pub last: Coord,
    pub node_size: i32,
    px_height: i32,
    /// That of the level's entity, whose origin is the level's bottom-left corner.
    pub transform: Affine2,
    /// From points of the grid, on which node centres are whole numbers.
    to_world: Affine2,
    pub to_grid: Affine2,
}

impl Frame {
    pub fn new(level: &Placed) -> Self {
        let mut frame = Self {
            iid: level.iid.as_str().into(),
            name: level.name.as_str().into(),
            spawned: false,
            transform: Affine2::IDENTITY,
            origin: level.origin,
            last: level.origin + Coord::new(level.width - 1, level.height - 1),
            node_size: level.node_size,
            px_height: level.px_size.y,
            to_world: Affine2::IDENTITY,
            to_grid: Affine2::IDENTITY,
        };
        frame.place(Affine2::IDENTITY);
        frame
    }

    /// Moves the level, and says whether that changed anything.
    pub fn place(&mut self, transform: Affine2) -> bool {
        if !is_invertible(transform) {
            return false;
        }
        let scale = Vec2::new(1.0, -1.0) * self.node_size as f32;
        let offset = (0.5 - point(self.origin)) * scale + Vec2::Y * self.px_height as f32;
        let to_world = transform * Affine2::from_scale_angle_translation(scale, 0.0, offset);
        (self.transform, self.to_grid) = (transform, to_world.inverse());
        std::mem::replace(&mut self.to_world, to_world) != to_world
    }

    pub fn contains(&self, node: Coord) -> bool {
        self.clamp(node) == node
    }

    pub fn clamp(&self, node: Coord) -> Coord {
        node.clamp_to(self.origin, self.last)
    }

    pub fn position(&self, point: Vec2) -> Vec2 {
        self.to_world.transform_point2(point)
    }

    /// The node under a world position. It may lie outside the level.
    pub fn node_at(&self, position: Vec2) -> Coord {
        node_under(self.to_grid.transform_point2(position))
    }

    /// The cell that holds a node's centre, in a layer whose cells are `size` pixels wide.
    pub fn grid_coords(&self, local: Coord, size: i32) -> GridCoords {
        let cell = ((point(local) + 0.5) * self.node_size as f32 / size as f32)
            .floor()
            .as_ivec2();
        GridCoords::new(cell.x, (self.px_height - 1) / size - cell.y)
    }

    /// The level's own node for `GridCoords` whose cells are the size of nodes.
    pub fn local_node(&self, coords: GridCoords) -> Coord {
        Coord::new(
            coords.x,
            (self.last.y - self.origin.y).saturating_sub(coords.y),
        )
    }
}

pub(super) fn is_invertible(transform: Affine2) -> bool {
    transform.matrix2.determinant().is_normal() && transform.is_finite()
}

/// The centre of a node, as a point of the grid.
pub(super) fn point(node: Coord) -> Vec2 {
    Vec2::new(node.x as f32, node.y as f32)
}

/// It rounds down and not towards zero, so it is right on both sides of the origin.
pub(super) fn node_under(point: Vec2) -> Coord {
    let node = (point + 0.5).floor().as_ivec2();
    Coord::new(node.x, node.y)
}

/// From a level's bottom-left corner to another's, as the editor's world map has them.
pub(super) fn offset_between(from: &Placed, to: &Placed) -> Affine2 {
    let corner = |level: &Placed| level.world_px.as_vec2() + Vec2::Y * level.px_size.y as f32;
    Affine2::from_translation((corner(to) - corner(from)) * Vec2::new(1.0, -1.0))
}

/// Where a [`NavMap`](super::NavMap)'s levels lie in the world.
///
/// Nodes here are those of the map's grid, which for a single level are the level's own.
#[derive(Debug, Clone, Default)]
pub struct Frames(pub(super) Vec<Frame>);

impl Frames {
    pub(super) fn holding(&self, node: Coord) -> Option<&Frame> {
        self.0.iter().find(|frame| frame.contains(node))
    }

    pub(super) fn by_iid(&self, iid: &str) -> Option<&Frame> {
        self.0.iter().find(|frame| *frame.iid == *iid)
    }

    /// Where levels overlap, `preferred` wins, and then one that is spawned.
    pub(super) fn under(&self, position: Vec2, preferred: Option<&str>) -> Option<&Frame> {
        let under = self
            .0
            .iter()
            .filter(|frame| position.is_finite() && frame.contains(frame.node_at(position)));
        under.min_by_key(|frame| (Some(&*frame.iid) != preferred, !frame.spawned))
    }

    /// The node under a world position, if a level is there.
    pub fn node_at(&self, position: Vec2) -> Option<Coord> {
        self.under(position, None)
            .map(|frame| frame.node_at(position))
    }

    /// The node under a world position or, outside the levels, the one closest to it.
    pub fn nearest_node(&self, position: Vec2) -> Option<Coord> {
        self.node_at(position).or_else(|| {
            let nodes = self.0.iter().map(|frame| {
                let node = frame.clamp(frame.node_at(position));
                (frame.position(point(node)).distance_squared(position), node)
            });
            nodes
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .map(|(_, node)| node)
        })
    }

    /// The world position of a node's centre.
    pub fn position(&self, node: Coord) -> Option<Vec2> {
        self.holding(node).map(|frame| frame.position(point(node)))
    }

    /// A node's level, its place in that level, and its world position.
    pub fn spot(&self, node: Coord) -> Option<Spot> {
        self.holding(node).map(|frame| Spot {
            level: frame.name.clone(),
            node: node - frame.origin,
            grid_coords: frame.grid_coords(node - frame.origin, frame.node_size),
            position: frame.position(point(node)),
        })
    }
}

/// World transforms, worked out on the spot. `GlobalTransform` is a frame late, and a server may
/// not propagate it at all.
#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, &'static Transform>,
    pub parents: Query<'w, 's, &'static ChildOf>,
    levels: Query<'w, 's, &'static LevelIid>,
    agents: Query<'w, 's, &'static Whereabouts>,
}

impl Hierarchy<'_, '_> {
    pub fn world_transform(&self, entity: Entity) -> Affine2 {
        let chain = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        let locals = chain.filter_map(|entity| self.transforms.get(entity).ok());
        locals.fold(Affine2::IDENTITY, |below, local| {
            flatten(local.compute_affine()) * below
        })
    }

    /// The iid of the level that an agent was last in, or that any other entity belongs to.
    pub fn level_of(&self, entity: Entity) -> Option<&str> {
        let spawned_by = || {
            self.parents
                .iter_ancestors(entity)
                .find_map(|it| self.levels.get(it).ok())
                .map(LevelIid::as_str)
        };
        self.agents
            .get(entity)
            .ok()
            .and_then(Whereabouts::level)
            .or_else(spawned_by)
    }

    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        self.transforms
            .contains(entity)
            .then(|| self.world_transform(entity).translation)
    }
}

fn flatten(affine: Affine3A) -> Affine2 {
    Affine2::from_cols(
        affine.x_axis.xy(),
        affine.y_axis.xy(),
        affine.translation.xy(),
    )
}
