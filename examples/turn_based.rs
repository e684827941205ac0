//! A unit shows the nodes that it can afford this turn, and a click moves it to one.

mod scene;

use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;
use tilepath::prelude::*;

const MOVEMENT_POINTS: f64 = 5.0;

fn main() -> Result {
    let mut settings = Settings {
        diagonal: false,
        ..default()
    };
    settings.set_cost("Road", Terrain::Cost(Cost::new(0.5)?));
    settings.set_cost("Mud", Terrain::Cost(Cost::new(3.0)?));
    scene::app("Terrain")
        .add_plugins((
            TilepathPlugin::default().with_settings(settings),
            TilepathGizmosPlugin,
        ))
        .add_systems(Update, (enlist, take_turn))
        .run();
    Ok(())
}

fn enlist(mut commands: Commands, spawned: Query<(Entity, &Name), Added<EntityIid>>) {
    for (entity, _) in spawned.iter().filter(|(_, name)| name.as_str() == "Player") {
        commands.entity(entity).insert((
            Agent::with_speed(8.0),
            Sprite::from_color(Color::WHITE, Vec2::splat(10.0)),
        ));
    }
}

/// Runs only between moves, since the destination is removed on arrival.
fn take_turn(
    mut commands: Commands,
    unit: Single<Entity, (With<Agent>, Without<Destination>)>,
    nav: Nav,
    (window, camera): (Single<&Window>, Single<(&Camera, &GlobalTransform)>),
    mouse: Res<ButtonInput<MouseButton>>,
    mut gizmos: Gizmos,
) {
    let pointer = window
        .cursor_position()
        .and_then(|at| camera.0.viewport_to_world_2d(camera.1, at).ok());
    let pointed_at = pointer.and_then(|position| nav.spot(position));
    for (spot, _cost) in nav.range(*unit, MOVEMENT_POINTS) {
        let in_sight = nav.line_of_sight(*unit, &spot);
        gizmos.rect_2d(
            spot.position,
            Vec2::splat(12.0),
            Color::WHITE.with_alpha(if in_sight { 0.9 } else { 0.25 }),
        );
        if mouse.just_pressed(MouseButton::Left) && pointed_at.as_ref() == Some(&spot) {
            commands.entity(*unit).insert(Destination::new(&spot));
        }
    }
}
