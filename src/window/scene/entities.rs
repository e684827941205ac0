//! The levels' entities: their pictures, keys that are taken, and doors that open and shut.

use std::collections::{HashMap, HashSet};

use bevy::prelude::*;

use super::{
    levels::{ShownArt, filling, show_art},
    locks::LockProgress,
    sprites::{SHUT_DOOR, Sheet},
};
use crate::{
    level::{EntityId, Part},
    plugin::Obstacle,
    window::{
        phase::FramePhase,
        state::{
            document::{Document, Loaded},
            toggles::Toggles,
        },
        theme::depth,
    },
};

pub fn plugin(app: &mut App) {
    let spawning = (spawn.run_if(on_message::<Loaded>), swing_doors).chain();
    app.add_systems(Update, spawning.in_set(FramePhase::Spawn).after(show_art))
        .add_systems(Update, fade.in_set(FramePhase::Draw));
}

/// The picture of one of the document's entities.
#[derive(Component)]
struct Pictured {
    id: EntityId,
    alpha: f32,
}

fn spawn(
    mut commands: Commands,
    old: Query<Entity, With<Pictured>>,
    (document, art, sheet): (Res<Document>, Res<ShownArt>, Res<Sheet>),
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let locks = &document.area.locks;
    let locked = HashSet::<_>::from_iter(locks.doors.iter().map(|it| it.entity));
    let keys = HashSet::<_>::from_iter(locks.keys.iter().flat_map(|it| it.holders.iter().copied()));
    for (place, level) in document.area.levels.iter().enumerate() {
        let layers = document.selection.reader().levels[level.number].layers.iter();
        let sources =
            layers.flat_map(|layer| layer.entities.iter().map(move |it| (it, layer.visible)));
        // The window has its own player and flags, which move.
        let ends = level.player_entity().into_iter().chain(level.goal_entities());
        let ends = HashMap::<_, _>::from_iter(ends.map(|it| (&it.iid, it.part)));
        for (number, (entity, (source, is_visible))) in
            level.entities.iter().zip(sources).enumerate()
        {
            let id = EntityId { level: place, entity: number };
            let rect = document.layout.place_px(level.number, entity.rect);
            let Some(rect) =
                rect.filter(|_| is_visible && ends.get(&entity.iid) != Some(&entity.part))
            else {
                continue;
            };
            let sprite = match source.tile.and_then(|tile| art.entities.get(&tile)) {
                Some(image) => Sprite {
                    image_mode: SpriteImageMode::Scale(SpriteScalingMode::FitCenter),
                    ..image.clone().into()
                },
                None => Sprite::from_color(
                    Srgba::from_u8_array_no_alpha(source.color).with_alpha(0.25),
                    Vec2::ONE,
                ),
            };
            let is_link = matches!(entity.part, Part::Door | Part::Teleporter)
                || locked.contains(&id)
                || keys.contains(&id);
            let z = if is_link { depth::LINKS } else { depth::ENTITIES };
            let z = z + 1.0 - number as f32 / level.entities.len() as f32;
            let alpha = sprite.color.alpha();
            let mut pictured = commands.spawn((Pictured { id, alpha }, filling(rect, z, sprite)));
            if entity.part == Part::Door {
                let leaf = Rect::from_center_size(Vec2::ZERO, rect.size());
                let size = Some(rect.size());
                pictured.insert((
                    Obstacle { size, open: true },
                    children![filling(leaf, 1.0, sheet.sprite(SHUT_DOOR))],
                ));
            }
        }
    }
}

pub fn shown_if(shown: bool) -> Visibility {
    if shown { Visibility::Inherited } else { Visibility::Hidden }
}

fn swing_doors(
    toggles: Res<Toggles>,
    mut doors: Query<(&mut Obstacle, &Children)>,
    mut leaves: Query<&mut Visibility>,
) {
    for (door, children) in &mut doors {
        door.map_unchanged(|door| &mut door.open).set_if_neq(!toggles.doors_shut);
        if let Ok(mut leaf) = leaves.get_mut(children[0]) {
            leaf.set_if_neq(shown_if(toggles.doors_shut));
        }
    }
}

fn fade(
    mut pictures: Query<(&Pictured, &mut Sprite)>,
    (document, progress, toggles): (Res<Document>, Res<LockProgress>, Res<Toggles>),
) {
    for (&Pictured { id, alpha }, mut sprite) in &mut pictures {
        let share = match document.area.entity(id).1.part {
            Part::Marker(_) if !toggles.nodes => 0.0,
            _ if progress.spent.contains(&id) => 0.15,
            _ => 1.0,
        };
        sprite.color.set_alpha(alpha * share);
    }
}
