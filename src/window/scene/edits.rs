//! Walls that are painted or erased with the mouse. No file is changed.

use bevy::prelude::*;

use super::{
    levels::filling,
    sprites::{BRICKS, Sheet},
};
use crate::{
    grid::Coord,
    plugin::{Ground, NavMap},
    window::{
        phase::FramePhase,
        state::{
            action::{Act, Action, was_asked},
            document::Document,
            inquiry::Inquiry,
        },
        theme::{self, depth},
    },
};

pub fn plugin(app: &mut App) {
    app.add_message::<WallStroke>()
        .add_systems(Update, paint.in_set(FramePhase::Act))
        .add_systems(Update, show.in_set(FramePhase::Draw));
}

/// Builds a wall on a node, or clears it.
#[derive(Message)]
pub struct WallStroke {
    pub node: Coord,
    pub wall: bool,
}

#[derive(Component)]
pub struct Edited;

fn paint(
    mut strokes: MessageReader<WallStroke>,
    mut acts: MessageReader<Act>,
    mut map: Single<&mut NavMap>,
) {
    for stroke in strokes.read() {
        if let Some(spot) = map.spot(stroke.node) {
            _ = map.set_wall(&spot, stroke.wall);
        }
    }
    if was_asked(&mut acts, Action::ClearWalls) {
        map.clear_edits();
    }
}

fn show(
    mut commands: Commands,
    old: Query<Entity, With<Edited>>,
    map: Single<&NavMap>,
    (inquiry, document, sheet): (Res<Inquiry>, Res<Document>, Res<Sheet>),
    mut revision: Local<u64>,
) {
    if std::mem::replace(&mut *revision, inquiry.revision) == inquiry.revision {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    for (node, ground) in map.grid_edits() {
        let Some(centre) = map.frames().position(node) else {
            continue;
        };
        let sprite = match ground {
            Ground::Wall => sheet.sprite(BRICKS),
            _ => Sprite::from_color(theme::ERASED, Vec2::ONE),
        };
        let rect = Rect::from_center_size(centre, Vec2::splat(document.node_size()));
        commands.spawn((Edited, filling(rect, depth::EDITS, sprite)));
    }
}
