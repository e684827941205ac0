//! Redrawing a layer as one tile for each cell, from a tight atlas.
//!
//! bevy_ecs_ldtk snaps tiles to the grid, needs a tileset's padding to equal its spacing and its
//! width to be whole tiles, and takes a tilemap for each tile of a stack. Baking what the editor
//! shows in each cell into a tile of its own leaves it none of those cases.

use std::collections::{BTreeMap, HashMap};

use bevy::math::{I64Vec2, IVec2, Vec2};
use bevy_ecs_ldtk::ldtk::{LayerInstance, Level, TileInstance};
use image::{Pixel, RgbaImage};

use super::images::MAX_SIDE;
use crate::level::{PxRect, narrow};

/// A layer with at most one tile in each cell.
pub(super) struct Baked {
    pub atlas: RgbaImage,
    /// Each cell, row by row, and the number of its tile in the atlas.
    pub cells: Vec<(IVec2, i32)>,
}

/// The part of one tile that falls in one cell.
#[derive(PartialEq, Eq, Hash)]
struct Piece {
    /// The tile's corner in the tileset.
    source: IVec2,
    /// The tile's corner, and the part of it to draw, in pixels from the cell's corner.
    corner: IVec2,
    min: IVec2,
    max: IVec2,
    flips: i32,
    alpha: u8,
}

pub(super) fn tiles(layer: &LayerInstance) -> impl Iterator<Item = &TileInstance> {
    layer.grid_tiles.iter().chain(&layer.auto_layer_tiles)
}

/// Bakes a layer whose tiles are `tile_size` pixels, hung on their cells by `pivot`. It gives
/// `None` if that takes more than `max_pieces` pieces of tiles, or more than one texture.
pub(super) fn bake(
    level: &Level,
    layer: &LayerInstance,
    tileset: &RgbaImage,
    tile_size: i32,
    pivot: Vec2,
    max_pieces: usize,
) -> Option<Baked> {
    let side = u32::try_from(layer.grid_size)
        .ok()
        .filter(|side| (1..=MAX_SIDE).contains(side))?;
    let grid = I64Vec2::splat(side.into());
    let layer_corner = PxRect::on_layer(layer, I64Vec2::ZERO, IVec2::ZERO).min;
    let level_size = IVec2::new(level.px_wid, level.px_hei).as_i64vec2();
    let hang = (pivot * (side as f32 - tile_size as f32))
        .as_ivec2()
        .as_i64vec2();

    let mut stacks: BTreeMap<(i64, i64), Vec<Piece>> = BTreeMap::new();
    let mut pieces_left = max_pieces;
    for tile in tiles(layer) {
        let rect = PxRect::on_layer(layer, tile.px.as_i64vec2() + hang, IVec2::splat(tile_size));
        let (min, max) = (rect.min.max(I64Vec2::ZERO), rect.max.min(level_size));
        if min.cmpge(max).any() {
            continue;
        }
        let [first, last] = [min, max - 1].map(|px| (px - layer_corner).div_euclid(grid));
        for (y, x) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (y, x))) {
            pieces_left = pieces_left.checked_sub(1)?;
            let cell = layer_corner + I64Vec2::new(x, y) * grid;
            stacks.entry((y, x)).or_default().push(Piece {
                source: tile.src,
                corner: narrow(rect.min - cell),
                min: narrow((min - cell).max(I64Vec2::ZERO)),
                max: narrow((max - cell).min(grid)),
                flips: tile.f,
                alpha: (tile.a * 255.0) as u8,
            });
        }
    }

    let mut numbers = HashMap::new();
    let number = |(&(y, x), stack)| {
        let next = numbers.len() as i32;
        (
            narrow(I64Vec2::new(x, y)),
            *numbers.entry(stack).or_insert(next),
        )
    };
    let cells = stacks.iter().map(number).collect();
    let columns = (numbers.len().isqrt() + 1) as u32;
    let width = columns
        .checked_mul(side)
        .filter(|&width| width <= MAX_SIDE)?;
    let mut atlas = RgbaImage::new(
        width,
        (numbers.len() as u32).div_ceil(columns).max(1) * side,
    );
    for (stack, number) in numbers {
        let slot = IVec2::new(number % columns as i32, number / columns as i32) * side as i32;
        stack
            .iter()
            .for_each(|piece: &Piece| piece.draw(tileset, tile_size, &mut atlas, slot));
    }
    Some(Baked { atlas, cells })
}

impl Piece {
    fn draw(&self, tileset: &RgbaImage, tile_size: i32, atlas: &mut RgbaImage, slot: IVec2) {
        // One axis of the tileset's pixel under a pixel of the cell.
        let source = |at: i32, axis: usize| {
            let along = at.checked_sub(self.corner[axis])?;
            let along = if self.flips >> axis & 1 == 1 {
                tile_size - 1 - along
            } else {
                along
            };
            u32::try_from(self.source[axis].checked_add(along)?).ok()
        };
        for y in self.min.y..self.max.y {
            for x in self.min.x..self.max.x {
                let pixel = source(x, 0).zip(source(y, 1));
                let Some(mut pixel) =
                    pixel.and_then(|(x, y)| tileset.get_pixel_checked(x, y).copied())
                else {
                    continue;
                };
                pixel[3] = (u16::from(pixel[3]) * u16::from(self.alpha) / 255) as u8;
                atlas
                    .get_pixel_mut((slot.x + x) as u32, (slot.y + y) as u32)
                    .blend(&pixel);
            }
        }
    }
}
