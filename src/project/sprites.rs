//! How entities look.

use std::collections::HashMap;

use bevy::{
    color::Color,
    math::{IVec2, URect},
};
use bevy_ecs_ldtk::ldtk::{LdtkJson, Level, TilesetRectangle};

use super::{
    art::visible_layers,
    images::{Images, crop},
};
use crate::level::{PxRect, narrow};

/// How the editor shows an entity.
#[derive(Debug, Clone, PartialEq)]
pub struct EntitySprite {
    /// Its level's iid.
    pub level_iid: String,
    /// Its own iid.
    pub iid: String,
    /// Its name.
    pub name: String,
    /// Its top-left corner in pixels from the level's, y down.
    pub top_left: IVec2,
    /// Its size in pixels.
    pub size: IVec2,
    /// Its colour in the editor.
    pub color: Color,
    /// The name of an image in [`Art::images`](super::Art::images) and the part of it to show.
    pub tile: Option<(String, URect)>,
}

/// Cuts each entity tile out of its tileset once.
pub(super) struct Sprites<'a> {
    json: &'a LdtkJson,
    cut: HashMap<[i32; 5], Option<(String, URect)>>,
}

impl<'a> Sprites<'a> {
    pub fn new(json: &'a LdtkJson) -> Self {
        Self {
            json,
            cut: HashMap::new(),
        }
    }

    pub fn of_level(&mut self, level: &Level, images: &mut Images<'a>) -> Vec<EntitySprite> {
        let mut sprites = Vec::new();
        for layer in visible_layers(level).rev() {
            for entity in &layer.entity_instances {
                let rect = PxRect::of_entity(layer, entity);
                sprites.push(EntitySprite {
                    level_iid: level.iid.clone(),
                    iid: entity.iid.clone(),
                    name: entity.identifier.clone(),
                    top_left: narrow(rect.min),
                    size: narrow(rect.max - rect.min),
                    color: entity.smart_color,
                    tile: entity.tile.and_then(|tile| self.tile(tile, images)),
                });
            }
        }
        sprites
    }

    fn tile(&mut self, tile: TilesetRectangle, images: &mut Images<'a>) -> Option<(String, URect)> {
        let TilesetRectangle {
            tileset_uid,
            x,
            y,
            w,
            h,
        } = tile;
        let cut_out = || {
            let tileset = self
                .json
                .defs
                .tilesets
                .iter()
                .find(|set| set.uid == tileset_uid)?;
            let image = images.get(tileset.rel_path.as_ref()?)?;
            let [min, size] =
                [(x, y), (w, h)].map(|pair| IVec2::from(pair).max(IVec2::ZERO).as_uvec2());
            let part = crop(
                &image,
                URect {
                    min,
                    max: min + size,
                },
            )?;
            Some((
                images.add(&part),
                URect::new(0, 0, part.width(), part.height()),
            ))
        };
        self.cut
            .entry([tileset_uid, x, y, w, h])
            .or_insert_with(cut_out)
            .clone()
    }
}
