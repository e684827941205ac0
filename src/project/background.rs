//! A level's background image.

use bevy::math::{IVec2, Rect, URect, UVec2, Vec2};
use bevy_ecs_ldtk::ldtk::{BgPos, Level, LevelBackgroundPosition};
use image::RgbaImage;

use super::images::{Images, MAX_SIDE, crop};

/// The name of the image, cropped or repeated as the editor shows it, and where it lies.
pub(super) fn background<'a>(
    level: &'a Level,
    images: &mut Images<'a>,
) -> Option<(String, LevelBackgroundPosition)> {
    let image = images.get(level.bg_rel_path.as_ref()?)?;
    let (image, scale, top_left_px) = if level.level_bg_pos == Some(BgPos::Repeat) {
        (repeated(&image, level)?, Vec2::ONE, IVec2::ZERO)
    } else {
        let position = level.bg_pos.as_ref()?;
        let &[x, y, width, height] = &position.crop_rect[..] else {
            return None;
        };
        let wanted = Rect::new(x, y, x + width, y + height);
        let part = crop(
            &image,
            URect {
                min: wanted.min.as_uvec2(),
                max: wanted.max.ceil().as_uvec2(),
            },
        )?;
        // The crop is in fractions of a pixel, and must still end at the level's edge.
        let scale = position.scale * wanted.size() / UVec2::from(part.dimensions()).as_vec2();
        let top_left = position
            .top_left_px
            .clamp(IVec2::ZERO, IVec2::new(level.px_wid, level.px_hei));
        (part, scale.is_finite().then_some(scale)?, top_left)
    };
    let crop_rect = vec![0.0, 0.0, image.width() as f32, image.height() as f32];
    Some((
        images.add(&image),
        LevelBackgroundPosition {
            crop_rect,
            scale,
            top_left_px,
        },
    ))
}

/// An image tiled over a level, which the loader would draw only once.
fn repeated(image: &RgbaImage, level: &Level) -> Option<RgbaImage> {
    let size = IVec2::new(level.px_wid, level.px_hei);
    let tile = UVec2::from(image.dimensions()).as_ivec2();
    let pivot = Vec2::new(level.bg_pivot_x, level.bg_pivot_y);
    let shift = (pivot * (tile - size).as_vec2())
        .as_ivec2()
        .rem_euclid(tile)
        .as_uvec2();
    let pixel = |x, y| {
        *image.get_pixel(
            (x + shift.x) % image.width(),
            (y + shift.y) % image.height(),
        )
    };
    (size.max_element() as u32 <= MAX_SIDE / 2)
        .then(|| RgbaImage::from_fn(size.x as u32, size.y as u32, pixel))
}
