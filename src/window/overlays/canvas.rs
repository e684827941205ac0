//! Shows a picture with a pixel for each node over the levels.

use bevy::{
    asset::RenderAssetUsages, camera::visibility::RenderLayers, ecs::system::SystemParam,
    prelude::*,
};
use image::RgbaImage;

use crate::{
    formats::image::MAX_SIDE,
    grid::{Coord, Grid},
    picture::Rgba,
    window::{scene::levels::filling, state::inquiry::Question},
};

/// A grid that is too wide for a texture shows every second node, or every fourth.
fn stride(grid: &Grid) -> i32 {
    (grid.width().max(grid.height()) as u32).div_ceil(MAX_SIDE) as i32
}

/// A picture of one colour, or of a colour for each node.
pub fn picture(grid: &Grid, color: impl Fn(Coord) -> Rgba) -> RgbaImage {
    let stride = stride(grid);
    let [width, height] = [grid.width(), grid.height()].map(|it| ((it - 1) / stride + 1) as u32);
    RgbaImage::from_fn(width, height, |x, y| {
        color(Coord::new(x as i32 * stride, y as i32 * stride)).into()
    })
}

/// An image, and the sprites that show each level's part of it.
#[derive(Default)]
pub struct Canvas {
    image: Handle<Image>,
    sprites: Vec<Entity>,
}

#[derive(SystemParam)]
pub struct Easel<'w, 's> {
    commands: Commands<'w, 's>,
    images: ResMut<'w, Assets<Image>>,
}

impl Easel<'_, '_> {
    pub fn clear(&mut self, canvas: &mut Canvas) {
        for sprite in std::mem::take(canvas).sprites {
            self.commands.entity(sprite).despawn();
        }
    }

    /// Shows `picture` on the levels whose numbers are `wanted`.
    pub fn show(
        &mut self,
        canvas: &mut Canvas,
        picture: RgbaImage,
        Question { area, layout, .. }: &Question,
        (z, layers): (f32, RenderLayers),
        wanted: impl Fn(usize) -> bool,
    ) {
        self.clear(canvas);
        canvas.image = self.images.add(Image::from_dynamic(
            picture.into(),
            true,
            RenderAssetUsages::default(),
        ));
        for level in area.levels.iter().filter(|level| wanted(level.number)) {
            let [first, last] =
                [Coord::new(0, 0), level.last()].map(|node| layout.node(level, node));
            let Some((first, last)) = first.zip(last) else {
                continue;
            };
            let (x, y) = (level.origin.x, level.origin.y);
            let part = IRect::new(x, y, x + level.width, y + level.height).as_rect();
            let stride = stride(area.grid()) as f32;
            let sprite = Sprite {
                rect: Some(Rect::from_corners(part.min / stride, part.max / stride)),
                ..canvas.image.clone().into()
            };
            let sprite = (filling(first.union(last), z, sprite), layers.clone());
            canvas.sprites.push(self.commands.spawn(sprite).id());
        }
    }

    pub fn repaint(
        &mut self,
        canvas: &Canvas,
        grid: &Grid,
        nodes: &[Coord],
        color: impl Fn(Coord) -> Rgba,
    ) {
        let image = (!nodes.is_empty()).then(|| self.images.get_mut(&canvas.image));
        let Some(mut image) = image.flatten() else {
            return;
        };
        let stride = stride(grid);
        for &node in nodes {
            let pixel = IVec3::new(node.x / stride, node.y / stride, 0).as_uvec3();
            if let Ok(bytes) = image.pixel_bytes_mut(pixel) {
                bytes.copy_from_slice(&color(node));
            }
        }
    }
}
