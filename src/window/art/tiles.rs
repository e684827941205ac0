//! Paints a level's layers of tiles, one over the other.

use std::collections::{HashMap, HashSet};

use bevy::math::{I64Vec2, IVec2, Rect};
use image::{Pixel, RgbaImage};

use super::images::Images;
use crate::level::{Layer, Level, Tile};

/// A level is painted in squares of this side, and only where it has tiles.
const CHUNK: i64 = 1024;
/// Tiles may lie this many deep, on average, before the time to paint them counts as well.
const USUAL_DEPTH: u64 = 4;

fn visible_layers(level: &Level) -> impl DoubleEndedIterator<Item = &Layer> {
    level.layers.iter().filter(|layer| layer.visible)
}

/// A square of a level.
struct Chunk {
    corner: I64Vec2,
    image: RgbaImage,
}

/// The pictures with their places, and whether they show all that the editor does.
pub fn paint(
    level: &Level,
    images: &mut Images,
    pixels_left: &mut u64,
) -> (Vec<(RgbaImage, Rect)>, bool) {
    let size = level.size.as_i64vec2();
    let (mut chunks, mut is_whole) = (HashMap::new(), true);
    let (mut room, mut work) = (*pixels_left, *pixels_left * USUAL_DEPTH);
    for layer in visible_layers(level).rev() {
        if layer.tiles.is_empty() {
            continue;
        }
        let Some(tileset) = layer.tileset.and_then(|number| images.tileset(number)) else {
            is_whole = false;
            continue;
        };
        let pixels = u64::from(layer.tile_size.unsigned_abs()).pow(2);
        let Some(rest) = work.checked_sub(pixels.saturating_mul(layer.tiles.len() as u64)) else {
            return (Vec::new(), false);
        };
        work = rest;
        for tile in &layer.tiles {
            let rect = layer.tile_rect(tile);
            let first = rect.min.max(I64Vec2::ZERO) / CHUNK;
            let last = (rect.max.min(size) - 1).div_euclid(I64Vec2::splat(CHUNK));
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let corner = I64Vec2::new(x, y) * CHUNK;
                let chunk = chunks.entry(corner).or_insert_with(|| {
                    let size = (size - corner).min(I64Vec2::splat(CHUNK));
                    room = room.saturating_sub(size.element_product() as u64);
                    let image = RgbaImage::new(size.x as u32, size.y as u32);
                    Chunk { corner, image }
                });
                if room == 0 {
                    return (Vec::new(), false);
                }
                chunk.draw(layer, tile, &tileset);
            }
        }
    }
    *pixels_left = room;
    let placed = |chunk: Chunk| {
        let rect = Rect::from_corners(chunk.corner.as_vec2(), chunk.end().as_vec2());
        (chunk.image, rect)
    };
    (chunks.into_values().map(placed).collect(), is_whole)
}

impl Chunk {
    fn end(&self) -> I64Vec2 {
        self.corner + I64Vec2::new(self.image.width().into(), self.image.height().into())
    }

    fn draw(&mut self, layer: &Layer, tile: &Tile, tileset: &RgbaImage) {
        let rect = layer.tile_rect(tile);
        let (min, max) = (rect.min.max(self.corner), rect.max.min(self.end()));
        let alpha = (tile.alpha * layer.opacity).clamp(0.0, 1.0);
        // One axis of the tileset's pixel under a pixel of the level.
        let source = |at: i64, axis: usize| {
            let along = match tile.flips >> axis & 1 {
                0 => at - rect.min[axis],
                _ => rect.max[axis] - 1 - at,
            };
            u32::try_from(i64::from(tile.source[axis]) + along).unwrap_or(u32::MAX)
        };
        for y in min.y..max.y {
            for x in min.x..max.x {
                if let Some(&pixel) = tileset.get_pixel_checked(source(x, 0), source(y, 1)) {
                    let at = ((x - self.corner.x) as u32, (y - self.corner.y) as u32);
                    let pixel = pixel.map_with_alpha(|it| it, |it| (f32::from(it) * alpha) as u8);
                    self.image[at].blend(&pixel);
                }
            }
        }
    }
}

/// Whether an IntGrid layer has no tiles of its own, and no others lie on most of its values.
/// The editor shows those in flat colours, and they would be invisible here.
pub fn has_bare_cells(level: &Level) -> bool {
    let is_bare = |cells: &Layer| {
        let size = IVec2::splat(cells.grid_size).as_i64vec2();
        let mut covered = HashSet::new();
        for layer in visible_layers(level) {
            for rect in layer.tiles.iter().map(|tile| layer.tile_rect(tile)) {
                let [a, b] = [rect.min, rect.max - 1]
                    .map(|px| (px - cells.offset.as_i64vec2()).div_euclid(size));
                covered.extend([(a.x, a.y), (a.x, b.y), (b.x, a.y), (b.x, b.y)]);
            }
        }
        let width = i64::from(cells.cells.x);
        let painted = (0..).zip(&cells.values).filter(|&(_, &value)| value != 0);
        let bare = (painted.clone()).filter(|(at, _)| !covered.contains(&(at % width, at / width)));
        bare.count() * 2 > painted.count()
    };
    let is_flat = |layer: &&Layer| !layer.values.is_empty() && layer.tiles.is_empty();
    visible_layers(level).filter(is_flat).any(is_bare)
}
