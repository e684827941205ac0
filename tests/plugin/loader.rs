//! With bevy_ecs_ldtk really loading and spawning a project.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use bevy::{
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use bevy_ecs_ldtk::prelude::*;
use serde_json::Value;
use tilepath::prelude::*;

use crate::game::{Log, keep_log};

fn starter(folder: &Path) -> PathBuf {
    let made = Command::new(env!("CARGO_BIN_EXE_tilepath"))
        .arg("new")
        .arg(folder)
        .output();
    assert!(made.unwrap().status.success());
    folder.join("levels/demo.ldtk")
}

fn app(assets: &Path) -> App {
    let no_renderer = WgpuSettings {
        backends: None,
        ..default()
    };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(AssetPlugin {
                file_path: assets.to_string_lossy().into(),
                ..default()
            })
            .set(RenderPlugin {
                render_creation: no_renderer.into(),
                ..default()
            })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>(),
    );
    if !app.is_plugin_added::<SyncWorldPlugin>() {
        app.add_plugins(SyncWorldPlugin);
    }
    app.add_plugins((LdtkPlugin, TilepathPlugin::default()))
        .insert_resource(LevelSelection::index(0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            200,
        )))
        .add_systems(Update, send_player_to_goal);
    keep_log::<Arrived>(&mut app);
    app.finish();
    let ldtk_handle = app
        .world()
        .resource::<AssetServer>()
        .load("levels/demo.ldtk")
        .into();
    app.world_mut().spawn(LdtkWorldBundle {
        ldtk_handle,
        ..default()
    });
    app
}

fn send_player_to_goal(
    mut commands: Commands,
    spawned: Query<(Entity, &EntityInstance), Added<EntityInstance>>,
) {
    let named = |name| {
        spawned
            .iter()
            .find(|(_, it)| it.identifier == name)
            .map(|(entity, _)| entity)
    };
    if let Some((player, goal)) = named("Player").zip(named("Goal")) {
        commands
            .entity(player)
            .insert((Agent::default(), Destination::new(goal)));
    }
}

/// Runs until the `count`th arrival, and returns its node and the cost of its route.
fn arrival(app: &mut App, count: usize) -> (Coord, f64) {
    for _ in 0..20_000 {
        app.update();
        if let Some(arrival) = app.world().resource::<Log<Arrived>>().get(count - 1) {
            let journey = app.world().get::<Journey>(arrival.entity).unwrap();
            return (arrival.spot.node, journey.route().unwrap().cost);
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("the player never arrived");
}

#[test]
fn a_spawned_player_walks_and_starts_afresh_after_a_respawn_or_a_reload() {
    let folder = tempfile::tempdir().unwrap();
    let path = starter(folder.path());
    let mut app = app(folder.path());
    let (goal, cost) = arrival(&mut app, 1);

    let world = app.world_mut();
    let level = world
        .query_filtered::<Entity, With<LevelIid>>()
        .single(world)
        .unwrap();
    world.entity_mut(level).insert(Respawn);
    assert_eq!(arrival(&mut app, 2), (goal, cost));

    let mut project: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for layer in project["levels"][0]["layerInstances"]
        .as_array_mut()
        .unwrap()
    {
        if layer["__identifier"] == "Walls" {
            layer["intGridCsv"].as_array_mut().unwrap().fill(0.into());
        }
    }
    fs::write(&path, project.to_string()).unwrap();
    app.world()
        .resource::<AssetServer>()
        .reload("levels/demo.ldtk");
    let (same_goal, without_walls) = arrival(&mut app, 3);
    assert!(same_goal == goal && without_walls < cost);
}

#[test]
fn level_files_are_read_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = starter(folder.path());
    let inline = arrival(&mut app(folder.path()), 1);

    let mut project: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    fs::write(
        path.with_file_name("0.ldtkl"),
        project["levels"][0].to_string(),
    )
    .unwrap();
    project["externalLevels"] = true.into();
    project["levels"][0]["externalRelPath"] = "0.ldtkl".into();
    project["levels"][0]["layerInstances"] = Value::Null;
    fs::write(&path, project.to_string()).unwrap();
    assert_eq!(arrival(&mut app(folder.path()), 1), inline);
}
