//! Shows a node-to-pixel picture over the levels.

use bevy::{
    asset::RenderAssetUsages,
    camera::visibility::RenderLayers,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
    sprite::Anchor,
};

use super::stage::Stage;
use crate::{
    grid::{Coord, Grid},
    level::{
        Area,
        picture::{Picture, Rgba},
    },
};

/// Every graphics adapter takes an image this wide. A wider grid shows every second node, or fourth.
const LONGEST_SIDE: u32 = 8192;

/// An image with a pixel for each node, and the sprites that show each level's part of it.
#[derive(Default)]
pub struct Canvas {
    image: Option<Handle<Image>>,
    sprites: Vec<Entity>,
}

impl Canvas {
    fn stride(grid: &Grid) -> i32 {
        (grid.width().max(grid.height()) as u32).div_ceil(LONGEST_SIDE) as i32
    }

    pub fn clear(&mut self, commands: &mut Commands) {
        self.sprites
            .iter()
            .for_each(|&sprite| commands.entity(sprite).despawn());
        *self = Self::default();
    }

    /// Paints every node, and shows the levels that are `wanted`.
    pub fn paint_all(
        &mut self,
        (commands, images): (&mut Commands, &mut Assets<Image>),
        (area, stage): (&Area, &Stage),
        (z, layer): (f32, usize),
        wanted: impl Fn(&String) -> bool,
        color: impl Fn(Coord) -> Rgba,
    ) {
        self.clear(commands);
        let stride = Self::stride(&area.grid);
        let mut picture = Picture::new(
            (area.grid.width() - 1) / stride + 1,
            (area.grid.height() - 1) / stride + 1,
        );
        picture.fill_with(|pixel| color(Coord::new(pixel.x * stride, pixel.y * stride)));
        let size = Extent3d {
            width: picture.width as u32,
            height: picture.height as u32,
            ..default()
        };
        let format = TextureFormat::Rgba8UnormSrgb;
        let image = images.add(Image::new(
            size,
            TextureDimension::D2,
            picture.rgba,
            format,
            RenderAssetUsages::default(),
        ));
        self.image = Some(image.clone());
        for level in area.levels.iter().filter(|level| wanted(&level.iid)) {
            let Some(corner) = stage.position(&level.iid, Vec2::ZERO) else {
                continue;
            };
            let min = IVec2::new(level.origin.x, level.origin.y).as_vec2();
            let nodes = IVec2::new(level.width, level.height).as_vec2();
            let rect = Rect::from_corners(min / stride as f32, (min + nodes) / stride as f32);
            let sprite = Sprite {
                image: image.clone(),
                rect: Some(rect),
                custom_size: Some(nodes * level.node_size as f32),
                ..default()
            };
            let place = (
                Anchor::TOP_LEFT,
                Transform::from_translation(corner.extend(z)),
                RenderLayers::layer(layer),
            );
            self.sprites.push(commands.spawn((sprite, place)).id());
        }
    }

    pub fn paint_some(
        &mut self,
        images: &mut Assets<Image>,
        grid: &Grid,
        nodes: &[Coord],
        color: impl Fn(Coord) -> Rgba,
    ) {
        let stride = Self::stride(grid);
        if !nodes.is_empty()
            && let Some(mut image) = self.image.as_ref().and_then(|image| images.get_mut(image))
        {
            let (width, height) = (image.width() as i32, image.height() as i32);
            let mut picture = Picture {
                width,
                height,
                rgba: image.data.take().unwrap_or_default(),
            };
            nodes.iter().for_each(|&node| {
                picture.set(Coord::new(node.x / stride, node.y / stride), color(node))
            });
            image.data = Some(picture.rgba);
        }
    }
}
