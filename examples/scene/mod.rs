//! The window, camera and level that the larger examples share.

use bevy::prelude::*;
use bevy_ecs_ldtk::prelude::*;

/// An app that shows one level of the demo project.
pub fn app(level: &str) -> App {
    let assets = AssetPlugin { file_path: ".".into(), ..default() };
    let mut app = App::new();
    app.add_plugins((DefaultPlugins.set(assets).set(ImagePlugin::default_nearest()), LdtkPlugin))
        .insert_resource(LevelSelection::Identifier(level.into()))
        .add_systems(Startup, |mut commands: Commands, assets: Res<AssetServer>| {
            let ldtk_handle = assets.load("levels/demo.ldtk").into();
            commands.spawn(LdtkWorldBundle { ldtk_handle, ..default() });
            commands.spawn((
                Camera2d,
                Transform::from_xyz(240.0, 168.0, 0.0).with_scale(Vec3::splat(0.5)),
            ));
        });
    app
}
