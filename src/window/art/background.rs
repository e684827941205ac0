//! A level's background image.

use bevy::math::{IVec2, Rect, UVec2, Vec2};
use image::RgbaImage;

use super::images::{Images, crop};
use crate::{formats::image::MAX_SIDE, level::Level};

/// The image, cropped or repeated as the editor shows it, and where it lies.
pub fn paint<'a>(level: &'a Level, images: &mut Images<'a>) -> Option<(RgbaImage, Rect)> {
    let background = level.background.as_ref()?;
    let image = images.get(&background.path)?;
    let whole = Rect::from_corners(Vec2::ZERO, level.size.as_vec2());
    if let Some(pivot) = background.repeats_from {
        return Some((repeated(&image, level.size, pivot)?, whole));
    }
    let [x, y, width, height] = background.crop;
    let (corner, size) = (background.top_left.as_vec2(), Vec2::new(width, height));
    let rect = Rect::from_corners(corner, corner + size * background.scale).intersect(whole);
    let part = crop(&image, Vec2::new(x, y).as_ivec2(), size.ceil().as_ivec2())?;
    Some((part, rect))
}

fn repeated(image: &RgbaImage, size: IVec2, pivot: Vec2) -> Option<RgbaImage> {
    let tile = UVec2::from(image.dimensions());
    let shift = (pivot * (tile.as_ivec2() - size).as_vec2()).as_ivec2();
    let shift = shift.rem_euclid(tile.as_ivec2()).as_uvec2();
    let pixel = |x, y| image[((UVec2::new(x, y) + shift) % tile).into()];
    (size.max_element() as u32 <= MAX_SIDE / 2)
        .then(|| RgbaImage::from_fn(size.x as u32, size.y as u32, pixel))
}
