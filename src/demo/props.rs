//! The levels' entities: their pictures, and doors that open and close.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action},
    art::{self, Artwork},
    overlay::Shown,
    sprites::Sheet,
    stage::{Stage, depth},
};
use crate::{level, plugin::Obstacle};

pub fn plugin(app: &mut App) {
    app.init_resource::<DoorsClosed>().add_systems(
        Update,
        (
            spawn.run_if(resource_changed::<Stage>),
            swing_doors,
            show_markers,
        )
            .chain()
            .in_set(Phase::Stage)
            .after(art::load),
    );
}

/// Doors start open, so that the window and `tilepath route` agree.
#[derive(Resource, Default)]
pub struct DoorsClosed(pub bool);

#[derive(Component)]
struct Prop;

#[derive(Component)]
struct Marker;

fn spawn(
    mut commands: Commands,
    old: Query<Entity, With<Prop>>,
    stage: Res<Stage>,
    artwork: Res<Artwork>,
    (assets, sheet): (Res<AssetServer>, Res<Sheet>),
    mut closed: ResMut<DoorsClosed>,
) {
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());
    closed.0 &= !stage.is_new_scene;
    let sprites = &artwork.art.sprites;
    // The window has its own player and goal, which move.
    let cast = stage.levels.iter().flat_map(|(level, _)| {
        level
            .player_entity()
            .into_iter()
            .chain(level.goal_entities().take(1))
    });
    let cast = Vec::from_iter(cast.map(|entity| &entity.iid));
    for (number, prop) in sprites
        .iter()
        .enumerate()
        .filter(|(_, prop)| !cast.contains(&&prop.iid))
    {
        let size = prop.size.as_vec2();
        let Some(centre) = stage.position(&prop.level_iid, prop.top_left.as_vec2() + size / 2.0)
        else {
            continue;
        };
        let sprite = match &prop.tile {
            Some((image, rect)) => Sprite {
                image: assets.load(art::asset_path(image)),
                rect: Some(rect.as_rect()),
                custom_size: Some(size),
                image_mode: SpriteImageMode::Scale(SpriteScalingMode::FitCenter),
                ..default()
            },
            None => Sprite::from_color(prop.color.with_alpha(0.2), size),
        };
        let is_gate = level::is_door(&prop.name) || level::is_teleporter(&prop.name);
        let z = if is_gate { depth::GATES } else { depth::PROPS }
            + number as f32 / sprites.len() as f32;
        let mut entity =
            commands.spawn((Prop, sprite, Transform::from_translation(centre.extend(z))));
        if level::is_door(&prop.name) {
            entity.insert((
                Obstacle {
                    size: Some(size),
                    open: true,
                },
                children![(sheet.closed_door(size), Transform::from_xyz(0.0, 0.0, 1.0))],
            ));
        } else if level::is_marker(&prop.name) {
            entity.insert(Marker);
        }
    }
}

fn swing_doors(
    mut acts: MessageReader<Act>,
    mut closed: ResMut<DoorsClosed>,
    mut doors: Query<(&mut Obstacle, &Children)>,
    mut leaves: Query<&mut Visibility>,
) {
    for _ in acts.read().filter(|act| act.action == Action::Doors) {
        closed.0 ^= true;
    }
    for (mut door, children) in &mut doors {
        door.open = !closed.0;
        if let Ok(mut leaf) = leaves.get_mut(children[0]) {
            leaf.set_if_neq(shown_if(closed.0));
        }
    }
}

pub fn shown_if(shown: bool) -> Visibility {
    if shown {
        Visibility::Inherited
    } else {
        Visibility::Hidden
    }
}

fn show_markers(shown: Res<Shown>, mut markers: Query<&mut Visibility, With<Marker>>) {
    for mut visibility in &mut markers {
        visibility.set_if_neq(shown_if(shown.nodes));
    }
}
