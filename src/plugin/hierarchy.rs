//! Where entities are: in the world, and in which level.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, math::Affine2, prelude::*};
use bevy_ecs_ldtk::{LayerMetadata, LevelIid};

/// The iid of an agent's level. It is apart from the journey, so that a chaser can read its
/// quarry's while it writes its own.
#[derive(Component, Debug, Default)]
pub struct CurrentLevel(pub Option<Arc<str>>);

/// An entity that bevy_ecs_ldtk has put lower than the tiles that it stands on in the editor.
#[derive(Component, Debug, Clone, Copy)]
pub struct Sunk {
    /// Where it was put. Once it is anywhere else, it is taken to be where it shows.
    pub at: Vec2,
    pub depth: f32,
}

/// World transforms, worked out on the spot. `GlobalTransform` is a frame late, and a server may
/// not propagate it at all.
#[derive(SystemParam)]
pub struct Hierarchy<'w, 's> {
    transforms: Query<'w, 's, (&'static Transform, Option<&'static Sunk>)>,
    parents: Query<'w, 's, &'static ChildOf>,
    layers: Query<'w, 's, &'static LayerMetadata>,
    levels: Query<'w, 's, &'static LevelIid>,
    agents: Query<'w, 's, &'static CurrentLevel>,
}

impl Hierarchy<'_, '_> {
    /// The entity, its parent, and so on up.
    pub fn lineage(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.parents.iter_ancestors(entity))
    }

    pub fn world_transform(&self, entity: Entity) -> Affine2 {
        let locals = self.lineage(entity).filter_map(|it| self.transforms.get(it).ok());
        locals.fold(Affine2::IDENTITY, |below, (local, sunk)| flatten(local, sunk) * below)
    }

    pub fn position(&self, entity: Entity) -> Option<Vec2> {
        self.transforms.contains(entity).then(|| self.world_transform(entity).translation)
    }

    /// Whether its position is not yet what its `Transform` shows.
    pub fn is_sunk(&self, entity: Entity) -> bool {
        matches!(self.transforms.get(entity), Ok((transform, Some(sunk))) if sunk.at == transform.translation.xy())
    }

    /// The iid of the level that an agent was last in, or that any other entity belongs to.
    pub fn level_of(&self, entity: Entity) -> Option<&str> {
        let spawned_by = || self.lineage(entity).find_map(|it| self.levels.get(it).ok());
        let current = self.agents.get(entity).ok().and_then(|it| it.0.as_deref());
        current.or_else(|| spawned_by().map(LevelIid::as_str))
    }

    /// The side in pixels of the cells that the entity's `GridCoords` count, if it is on a layer.
    pub fn cell_size(&self, entity: Entity) -> Option<i32> {
        let layer = self.layers.get(self.parents.get(entity).ok()?.parent()).ok()?;
        Some(layer.grid_size.max(1))
    }
}

fn flatten(transform: &Transform, sunk: Option<&Sunk>) -> Affine2 {
    let (affine, at) = (transform.compute_affine(), transform.translation.xy());
    let depth = sunk.filter(|sunk| sunk.at == at).map_or(0.0, |sunk| sunk.depth);
    Affine2::from_cols(affine.x_axis.xy(), affine.y_axis.xy(), at + Vec2::Y * depth)
}

pub fn is_invertible(transform: Affine2) -> bool {
    transform.matrix2.determinant().is_normal() && transform.is_finite()
}
