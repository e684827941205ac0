//! A crowd that keeps apart and wanders for ever, while the doors open and close.

mod scene;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_timer};
use bevy_ecs_ldtk::prelude::*;
use tilepath::prelude::*;

/// Where the crowd may go.
#[derive(Resource, Default)]
struct Haunts(Vec<Spot>);

fn main() {
    scene::app("Doors")
        .add_plugins(TilepathPlugin::default())
        .init_resource::<Haunts>()
        .add_systems(
            Update,
            (populate, wander, swing_doors.run_if(on_timer(Duration::from_secs(4)))),
        )
        .run();
}

fn populate(
    mut commands: Commands,
    entities: Query<(Entity, &Name), With<EntityIid>>,
    nav: Nav,
    mut haunts: ResMut<Haunts>,
) {
    if !haunts.0.is_empty() || !nav.is_ready() {
        return;
    }
    for (entity, name) in &entities {
        match name.as_str() {
            "Door" => {
                let sprite = Sprite::from_color(Color::srgb(0.8, 0.5, 0.2), Vec2::splat(16.0));
                commands.entity(entity).insert((Obstacle::default(), sprite));
            }
            "Player" => {
                haunts.0.extend(nav.range(entity, f64::INFINITY).into_iter().map(|(spot, _)| spot))
            }
            _ => {}
        }
    }
    for spot in haunts.0.iter().step_by(8) {
        commands.spawn((
            (Agent::with_speed(3.0 + fastrand::f32() * 2.0), KeepApart),
            Sprite::from_color(Color::hsl(fastrand::f32() * 360.0, 0.8, 0.7), Vec2::splat(9.0)),
            Transform::from_translation(spot.position.extend(20.0)),
        ));
    }
}

fn wander(
    mut commands: Commands,
    idle: Query<Entity, (With<Agent>, Without<Destination>)>,
    haunts: Res<Haunts>,
) {
    for agent in &idle {
        if let Some(spot) = fastrand::choice(&haunts.0) {
            commands.entity(agent).insert(Destination::new(spot));
        }
    }
}

fn swing_doors(mut doors: Query<(&mut Obstacle, &mut Sprite)>) {
    for (mut door, mut sprite) in &mut doors {
        door.open = !door.open;
        sprite.color.set_alpha(if door.open { 0.15 } else { 1.0 });
    }
}
