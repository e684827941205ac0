//! Shows the levels' art.

use std::collections::HashMap;

use bevy::prelude::*;

use crate::{
    level::EntityTile,
    window::{
        phase::FramePhase,
        state::document::{Document, Loaded, newest},
        theme::depth,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<ShownArt>().add_systems(Update, show_art.in_set(FramePhase::Spawn));
}

#[derive(Resource, Default)]
pub struct ShownArt {
    pub entities: HashMap<EntityTile, Handle<Image>>,
    pub missing: Vec<String>,
    /// The levels that their tiles do not show.
    pub plain_levels: Vec<usize>,
}

#[derive(Component)]
pub struct LevelArt;

/// A sprite that fills `rect`.
pub fn filling(rect: Rect, z: f32, sprite: Sprite) -> (Sprite, Transform) {
    let custom_size = Some(rect.size());
    (Sprite { custom_size, ..sprite }, Transform::from_translation(rect.center().extend(z)))
}

pub fn show_art(
    mut commands: Commands,
    mut loads: MessageReader<Loaded>,
    (mut document, mut shown): (ResMut<Document>, ResMut<ShownArt>),
    mut images: ResMut<Assets<Image>>,
    old: Query<Entity, With<LevelArt>>,
    all: Query<()>,
) {
    let loaded = newest(&mut loads);
    let Some(art) = document.bypass_change_detection().new_art.take() else {
        return;
    };
    // An image that has just gone bad is most likely being saved, so the last good art stays for now.
    let has_gone_bad = art.missing.iter().any(|image| !shown.missing.contains(image));
    shown.missing = art.missing;
    if has_gone_bad && loaded == Some(Loaded::Save) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    for (level, rect) in document.levels() {
        let color =
            Srgba::from_u8_array_no_alpha(document.selection.reader().levels[level.number].color);
        commands
            .spawn((LevelArt, filling(rect, depth::GROUND, Sprite::from_color(color, Vec2::ONE))));
    }
    for patch in art.patches {
        let z = if patch.is_background { depth::BACKGROUND } else { depth::TILES };
        let rect = document.layout.place(patch.level, patch.rect).unwrap_or_default();
        commands.spawn((LevelArt, filling(rect, z, images.add(patch.image).into())));
    }
    let entities = art.entities.into_iter();
    shown.entities = entities.map(|(tile, image)| (tile, images.add(image))).collect();
    shown.plain_levels = art.plain_levels;
    debug!("art shown: {} entities", all.count());
}
