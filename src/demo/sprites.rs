//! The built-in sprites of the player, the goal and the crowd, and their animation.

use bevy::{
    asset::RenderAssetUsages,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
};

use super::{Phase, camera::View, cast::Ghost};
use crate::plugin::{Journey, NavMap};

pub fn plugin(app: &mut App) {
    app.init_resource::<Sheet>().add_systems(
        Update,
        animate.in_set(Phase::Draw).after(super::camera::aim),
    );
}

const CELL: u32 = 16;
const FRAMES: u32 = 4;

#[derive(Resource)]
pub struct Sheet(Handle<Image>);

impl FromWorld for Sheet {
    fn from_world(world: &mut World) -> Self {
        let image = Image::from_buffer(
            include_bytes!("../../assets/sprites.png"),
            ImageType::Extension("png"),
            CompressedImageFormats::NONE,
            true,
            ImageSampler::nearest(),
            RenderAssetUsages::default(),
        );
        Self(world.add_asset(image.expect("the built-in sprites are a valid PNG")))
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Figure {
    Hero,
    Flag,
    Critter,
}

fn cell(row: u32, frame: u32) -> Option<Rect> {
    let corner = UVec2::new(frame, row) * CELL;
    Some(URect::from_corners(corner, corner + CELL).as_rect())
}

impl Sheet {
    pub fn closed_door(&self, size: Vec2) -> Sprite {
        Sprite {
            image: self.0.clone(),
            rect: cell(6, 0),
            custom_size: Some(size),
            ..default()
        }
    }

    pub fn sprite(&self, figure: Figure, color: Color) -> impl Bundle {
        (
            figure,
            Sprite {
                image: self.0.clone(),
                color,
                ..default()
            },
        )
    }
}

fn animate(
    mut figures: Query<(
        &Figure,
        &mut Sprite,
        &Transform,
        Option<&Journey>,
        Has<Ghost>,
    )>,
    map: Single<&NavMap>,
    view: Res<View>,
    time: Res<Time>,
) {
    let node_size = map.node_size().unwrap_or(16);
    let beat = (time.elapsed_secs_wrapped() * 8.0) as u32 % FRAMES;
    for (figure, mut sprite, transform, journey, is_ghost) in &mut figures {
        let heading = journey
            .filter(|_| !is_ghost)
            .and_then(Journey::next_position)
            .map(|next| next - transform.translation.xy());
        let (row, frame) = match (figure, heading) {
            (Figure::Flag, _) => (3, beat),
            (Figure::Critter, _) => (4, beat),
            (Figure::Hero, None) => (0, 0),
            (Figure::Hero, Some(way)) if way.x.abs() * 1.1 > way.y.abs() => (1, beat),
            (Figure::Hero, Some(way)) => (if way.y > 0.0 { 2 } else { 0 }, beat),
        };
        sprite.rect = cell(row, frame);
        sprite.flip_x = heading.is_some_and(|way| way.x < 0.0);
        // However far out the view is, the player and the goal can be seen.
        let least = if *figure == Figure::Critter {
            4.0
        } else {
            CELL as f32
        } / view.zoom;
        sprite.custom_size = Some(Vec2::splat((node_size as f32).max(least)));
    }
}
