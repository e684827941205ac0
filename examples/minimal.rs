//! The player walks to the goal.

use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;
use tilepath::prelude::*;

fn main() {
    // The demo project lies beside `assets/`. A game keeps its own inside, and needs no such line.
    let assets = AssetPlugin { file_path: ".".into(), ..default() };
    App::new()
        .add_plugins(DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()))
        .add_plugins((LdtkPlugin, TilepathPlugin::default(), TilepathGizmosPlugin))
        .insert_resource(LevelSelection::index(0))
        .add_systems(Startup, setup)
        .add_systems(Update, send_player_to_goal)
        .run();
}

fn setup(mut commands: Commands, assets: Res<AssetServer>) {
    commands.spawn((Camera2d, Transform::from_xyz(240.0, 168.0, 0.0).with_scale(Vec3::splat(0.5))));
    commands.spawn(LdtkWorldBundle {
        ldtk_handle: assets.load("levels/demo.ldtk").into(),
        ..default()
    });
}

fn send_player_to_goal(mut commands: Commands, spawned: Query<(Entity, &Name), Added<EntityIid>>) {
    let named = |wanted| spawned.iter().find(|(_, name)| name.as_str() == wanted);
    if let (Some((player, _)), Some((goal, _))) = (named("Player"), named("Goal")) {
        let sprite = Sprite::from_color(Color::WHITE, Vec2::splat(10.0));
        commands.entity(player).insert((sprite, Agent::default(), Destination::new(goal)));
    }
}
