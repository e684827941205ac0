//! The built-in sprites, and their animation.

use bevy::prelude::*;

use super::camera::Framing;
use crate::{
    formats,
    platform::MoveKind,
    plugin::Journey,
    window::{
        art::{SHARP, texture},
        phase::FramePhase,
        state::document::Document,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Sheet>().add_systems(Update, animate.in_set(FramePhase::Draw));
}

const CELL: u32 = 16;
const FRAMES: u32 = 4;

// The rows of the sheet, and then single cells as a row and a column.
const FACING_DOWN: u32 = 0;
const FACING_RIGHT: u32 = 1;
const FACING_UP: u32 = 2;
const FLAG: u32 = 3;
const CRITTER: u32 = 4;
const RISING: (u32, u32) = (7, 0);
const FALLING: (u32, u32) = (7, 1);
const CLIMBING: (u32, u32) = (7, 2);
pub const SHUT_DOOR: (u32, u32) = (6, 0);
pub const BRICKS: (u32, u32) = (9, 2);

#[derive(Resource)]
pub struct Sheet(Handle<Image>);

impl FromWorld for Sheet {
    fn from_world(world: &mut World) -> Self {
        let image = formats::image::decode(include_bytes!("../../../assets/sprites.png"));
        let image = image.expect("the built-in sprites are a valid PNG");
        Self(world.add_asset(texture(image, SHARP)))
    }
}

#[derive(Component, Clone, Copy, PartialEq)]
pub enum Figure {
    Hero,
    Flag,
    Critter,
}

fn rect_of((row, column): (u32, u32)) -> Option<Rect> {
    let corner = UVec2::new(column, row) * CELL * SHARP;
    // Half a pixel short, so that the next cell does not show through.
    Some(URect::from_corners(corner, corner + CELL * SHARP).as_rect().inflate(-0.5))
}

impl Sheet {
    pub fn sprite(&self, cell: (u32, u32)) -> Sprite {
        Sprite { rect: rect_of(cell), ..self.0.clone().into() }
    }

    pub fn figure(&self, figure: Figure, color: Color, place: Vec3) -> impl Bundle {
        let sprite = Sprite { color, ..self.0.clone().into() };
        (figure, sprite, Transform::from_translation(place))
    }
}

fn hero(way: Option<Vec2>, kind: Option<MoveKind>, beat: u32) -> (u32, u32) {
    match (way, kind) {
        (None, _) => (FACING_DOWN, 0),
        (_, Some(MoveKind::Climb)) => (CLIMBING.0, CLIMBING.1 + beat / 2),
        (Some(way), Some(MoveKind::Jump)) if way.y > 0.0 => RISING,
        (_, Some(MoveKind::Jump | MoveKind::Fall | MoveKind::Drop)) => FALLING,
        (Some(way), _) if way.x.abs() * 1.1 > way.y.abs() => (FACING_RIGHT, beat),
        (Some(way), _) => (if way.y > 0.0 { FACING_UP } else { FACING_DOWN }, beat),
    }
}

fn animate(
    mut figures: Query<(&Figure, &mut Sprite, &Transform, Option<&Journey>)>,
    (document, framing, time): (Res<Document>, Res<Framing>, Res<Time>),
) {
    let beat = (time.elapsed_secs_wrapped() * 8.0) as u32 % FRAMES;
    let body = IVec2::new(document.settings.body.width, document.settings.body.height);
    for (figure, mut sprite, transform, journey) in &mut figures {
        let next = journey.and_then(Journey::next_position);
        let way = next.map(|next| next - transform.translation.xy());
        let kind = journey.and_then(|it| it.current_move(1.0)).map(|it| it.kind);
        // However far out the view is, the player and the goal can be seen.
        let (cell, nodes, least) = match figure {
            Figure::Hero => (hero(way, kind, beat), body, CELL),
            Figure::Flag => ((FLAG, beat), IVec2::ONE, CELL),
            Figure::Critter => ((CRITTER, beat), body, CELL / 4),
        };
        let size = nodes.as_vec2() * document.node_size();
        sprite.rect = rect_of(cell);
        sprite.flip_x = way.is_some_and(|way| way.x < 0.0);
        sprite.custom_size = Some(size.max(Vec2::splat(least as f32 / framing.zoom)));
    }
}
