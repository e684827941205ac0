//! Paints levels as the editor shows them. It touches no part of the app, so a job can run it.

mod background;
mod images;
#[cfg(test)]
mod tests;
mod tiles;

use std::collections::HashMap;

use bevy::prelude::*;
use image::RgbaImage;
use images::{Images, crop, flatten};
pub use images::{SHARP, texture};

use crate::level::{EntityTile, Project};

/// The most pixels of tiles that are painted at once. A level past it is drawn in plain colours.
const MOST_PIXELS: u64 = 48 << 20;
/// Up to this many pixels, art is enlarged so that it is even at any zoom.
const FEW_PIXELS: usize = 1 << 20;

/// The pictures of some levels.
#[derive(Default)]
pub struct Art {
    pub patches: Vec<ArtPatch<Image>>,
    pub entities: HashMap<EntityTile, Image>,
    /// The images that could not be read, as the project names them.
    pub missing: Vec<String>,
    /// The levels whose tiles do not show them, so that they need the plain picture.
    pub plain_levels: Vec<usize>,
}

/// A picture on a level.
pub struct ArtPatch<I> {
    pub level: usize,
    pub image: I,
    /// In the level's pixels, y down.
    pub rect: Rect,
    pub is_background: bool,
}

impl Art {
    /// Paints `levels`, of which the earlier have first call on [`MOST_PIXELS`]. `read` gives the
    /// image at a path from the project.
    pub fn paint(
        project: &Project,
        levels: &[usize],
        read: impl FnMut(&str) -> Option<RgbaImage>,
    ) -> Self {
        let (mut art, mut images) = (Self::default(), Images::new(project, read));
        let (mut patches, mut pixels_left) = (Vec::new(), MOST_PIXELS);
        for &number in levels {
            let level = &project.levels[number];
            let patch = |is_background| {
                move |(image, rect)| ArtPatch { level: number, image, rect, is_background }
            };
            let (mut chunks, is_whole) = tiles::paint(level, &mut images, &mut pixels_left);
            if !is_whole || chunks.is_empty() || tiles::has_bare_cells(level) {
                art.plain_levels.push(number);
            } else if level.background.is_none() {
                // The adapter would blend what is translucent otherwise than the editor does.
                chunks.iter_mut().for_each(|(image, _)| flatten(image, level.color));
            }
            patches.extend(chunks.into_iter().map(patch(false)));
            patches.extend(background::paint(level, &mut images).map(patch(true)));
            for tile in level.entities().filter_map(|entity| entity.tile) {
                if !art.entities.contains_key(&tile)
                    && let Some(tileset) = images.tileset(tile.tileset)
                    && let Some(part) = crop(&tileset, tile.corner, tile.size)
                {
                    let scale = scale_for(part.len() * 16);
                    art.entities.insert(tile, texture(part, scale));
                }
            }
        }
        let scale = scale_for(patches.iter().map(|it| it.image.len() / 4).sum());
        art.patches.extend(patches.into_iter().map(|patch| ArtPatch {
            image: texture(patch.image, scale),
            level: patch.level,
            rect: patch.rect,
            is_background: patch.is_background,
        }));
        art.missing = images.missing;
        art
    }
}

fn scale_for(pixels: usize) -> u32 {
    if pixels <= FEW_PIXELS { SHARP } else { 1 }
}
