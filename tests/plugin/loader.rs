//! With bevy_ecs_ldtk really loading and spawning a project.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
    time::Duration,
};

use bevy::{
    asset::UntypedAssetLoadFailedEvent,
    log::LogPlugin,
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    winit::WinitPlugin,
};
use bevy_ecs_ldtk::prelude::*;
use serde_json::{Value, json};
use tilepath::prelude::*;

use crate::{
    builder::{Level, project},
    game::{Log, keep_log},
};

fn starter(folder: &Path) -> PathBuf {
    let made = Command::new(env!("CARGO_BIN_EXE_tilepath")).arg("new").arg(folder).output();
    assert!(made.unwrap().status.success());
    folder.join("levels/demo.ldtk")
}

fn app(assets: &Path) -> App {
    let mut app = loading(assets, "levels/demo.ldtk", false);
    app.add_systems(Update, send_player_to_goal);
    app
}

fn loading(assets: &Path, project: &str, mends: bool) -> App {
    let no_renderer = WgpuSettings { backends: None, ..default() };
    let mut app = App::new();
    if mends {
        app.add_plugins(TilepathLoaderPlugin { file_path: assets.to_string_lossy().into() });
    }
    app.add_plugins(
        DefaultPlugins
            .set(AssetPlugin { file_path: assets.to_string_lossy().into(), ..default() })
            .set(RenderPlugin { render_creation: no_renderer.into(), ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>(),
    );
    if !app.is_plugin_added::<SyncWorldPlugin>() {
        app.add_plugins(SyncWorldPlugin);
    }
    app.add_plugins((LdtkPlugin, TilepathPlugin::default()))
        .insert_resource(LevelSelection::index(0))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(200)));
    keep_log::<Arrived>(&mut app);
    app.finish();
    let ldtk_handle = app.world().resource::<AssetServer>().load(project.to_owned()).into();
    app.world_mut().spawn(LdtkWorldBundle { ldtk_handle, ..default() });
    app
}

fn send_player_to_goal(
    mut commands: Commands,
    spawned: Query<(Entity, &EntityInstance), Added<EntityInstance>>,
) {
    let named =
        |name| spawned.iter().find(|(_, it)| it.identifier == name).map(|(entity, _)| entity);
    if let Some((player, goal)) = named("Player").zip(named("Goal")) {
        commands.entity(player).insert((Agent::default(), Destination::new(goal)));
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
    let level = world.query_filtered::<Entity, With<LevelIid>>().single(world).unwrap();
    world.entity_mut(level).insert(Respawn);
    assert_eq!(arrival(&mut app, 2), (goal, cost));

    let mut project: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    for layer in project["levels"][0]["layerInstances"].as_array_mut().unwrap() {
        if layer["__identifier"] == "Walls" {
            layer["intGridCsv"].as_array_mut().unwrap().fill(0.into());
        }
    }
    fs::write(&path, project.to_string()).unwrap();
    app.world().resource::<AssetServer>().reload("levels/demo.ldtk");
    let (same_goal, without_walls) = arrival(&mut app, 3);
    assert!(same_goal == goal && without_walls < cost);
}

#[test]
fn level_files_are_read_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = starter(folder.path());
    let inline = arrival(&mut app(folder.path()), 1);

    let mut project: Value = serde_json::from_slice(&fs::read(&path).unwrap()).unwrap();
    fs::write(path.with_file_name("0.ldtkl"), project["levels"][0].to_string()).unwrap();
    project["externalLevels"] = true.into();
    project["levels"].as_array_mut().unwrap().truncate(1);
    project["levels"][0]["externalRelPath"] = "0.ldtkl".into();
    project["levels"][0]["layerInstances"] = Value::Null;
    fs::write(&path, project.to_string()).unwrap();
    assert_eq!(arrival(&mut app(folder.path()), 1), inline);
}

#[track_caller]
fn run_until(app: &mut App, is_done: impl Fn(&mut World) -> bool) {
    let is_done = (0..20_000).any(|_| {
        app.update();
        std::thread::sleep(Duration::from_millis(1));
        is_done(app.world_mut())
    });
    assert!(is_done, "it never happened");
}

fn in_force(world: &mut World) -> Option<Settings> {
    world.query::<&NavMap>().single(world).ok()?.settings().cloned()
}

#[test]
fn the_settings_file_is_obeyed_and_reloaded_but_code_outranks_it() {
    let folder = tempfile::tempdir().unwrap();
    let file = starter(folder.path()).with_extension("tilepath.toml");
    fs::write(&file, "diagonal = false\nradius = 0.25\nweight = 2").unwrap();
    let mut app = app(folder.path());
    app.world_mut().resource_mut::<NavSettings>().weight = 3.0;
    run_until(&mut app, |world| in_force(world).is_some());
    let now = |app: &mut App| {
        in_force(app.world_mut()).map(|it| (it.diagonal, it.radius, it.weight)).unwrap()
    };
    assert_eq!(now(&mut app), (false, 0.25, 3.0));

    let save = |app: &App, text: &str| {
        fs::write(&file, text).unwrap();
        app.world().resource::<AssetServer>().reload("levels/demo.tilepath.toml");
    };
    save(&app, "radius = 0.125\nweight = 2");
    run_until(&mut app, |world| in_force(world).unwrap().diagonal);
    save(&app, "radius = ");
    run_until(&mut app, |world| {
        !world.resource::<Messages<UntypedAssetLoadFailedEvent>>().is_empty()
    });
    // Set back to its default at run time, it still outranks the file.
    app.world_mut().resource_mut::<NavSettings>().weight = 1.0;
    app.update();
    assert_eq!(now(&mut app), (true, 0.125, 1.0));
}

#[test]
fn a_project_with_no_settings_file_loads_with_no_error() {
    let folder = tempfile::tempdir().unwrap();
    fs::remove_file(starter(folder.path()).with_extension("tilepath.toml")).unwrap();
    run_until(&mut app(folder.path()), |world| {
        assert!(world.resource::<Messages<UntypedAssetLoadFailedEvent>>().is_empty());
        in_force(world).is_some()
    });
}

/// The builder's projects lack most of what LDtk 1.5.3 writes, as old ones do.
fn load_built(level: Level, folder: &Path) -> App {
    let mut json = project([level.with_entity(json!({"defUid": 7, "__grid": [0, 0]}))]);
    json["defs"]["entities"] =
        json!([{"uid": 7, "identifier": "Player", "width": 16, "height": 16}]);
    fs::write(folder.join("old.ldtk"), json.to_string()).unwrap();
    let mut app = loading(folder, "old.ldtk", true);
    run_until(&mut app, |world| in_force(world).is_some());
    app
}

#[test]
fn the_loader_mends_an_old_project_and_keeps_the_games_own_fields() {
    let field = json!({"__identifier": "life", "__type": "Int", "__value": 42});
    let folder = tempfile::tempdir().unwrap();
    let mut app = load_built(
        Level::new("A", "S#.").with_entity(json!({"fieldInstances": [field]})),
        folder.path(),
    );
    let world = app.world_mut();
    assert_eq!(
        world.query::<&EntityInstance>().single(world).unwrap().get_int_field("life"),
        Ok(&42)
    );
    assert_eq!(
        world.query::<&NavMap>().single(world).unwrap().grid().unwrap().to_string(),
        ".#.\n"
    );
}

#[test]
fn nodes_lie_on_the_drawn_tiles_where_the_height_is_no_multiple_of_the_grid() {
    let folder = tempfile::tempdir().unwrap();
    let mut app =
        load_built(Level::new("A", "S.#/###/###").with(json!({"pxHei": 36})), folder.path());
    let world = app.world_mut();
    let player = world.query_filtered::<Entity, With<EntityInstance>>().single(world).unwrap();
    world.entity_mut(player).insert((Agent::default(), Destination::new(Coord::new(1, 0))));
    assert_eq!(arrival(&mut app, 1), (Coord::new(1, 0), 1.0));
    app.update();
    let world = app.world_mut();
    let mut walls = world.query_filtered::<(&GridCoords, &GlobalTransform), With<IntGridCell>>();
    let (_, wall) = walls.iter(world).find(|it| *it.0 == GridCoords::new(2, 2)).unwrap();
    let player = world.get::<GlobalTransform>(player).unwrap();
    assert_eq!(wall.translation().xy() - player.translation().xy(), Vec2::new(16.0, 0.0));
}

/// The names and the number of fields of the entities in a level's JSON.
fn entities_of(level: &Value) -> Vec<(String, usize)> {
    let entities = level["layerInstances"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["entityInstances"].as_array().unwrap());
    entities
        .map(|it| {
            (
                it["__identifier"].as_str().unwrap().to_owned(),
                it["fieldInstances"].as_array().unwrap().len(),
            )
        })
        .collect()
}

#[test]
#[ignore = "needs the shared data"]
fn the_loader_spawns_every_public_project_with_all_its_entities_and_fields() {
    let root = crate::shared::path("ldtk/projects").canonicalize().unwrap();
    let projects = crate::shared::projects_in(&root);
    assert!(projects.len() >= 32);
    for path in projects {
        println!("{}", path.display());
        let read = |path: &Path| {
            serde_json::from_str::<Value>(&tilepath::formats::text(&fs::read(path).unwrap()))
                .unwrap()
        };
        let json = read(&path);
        let level = json["levels"].get(0).unwrap_or(&json["worlds"][0]["levels"][0]);
        let file =
            level["externalRelPath"].as_str().map(|it| read(&path.parent().unwrap().join(it)));
        let mut expected = entities_of(file.as_ref().unwrap_or(level));

        let mut app = loading(&root, path.strip_prefix(&root).unwrap().to_str().unwrap(), true);
        if json["levels"].get(0).is_none() {
            app.insert_resource(LevelSelection::indices(0, 0));
        }
        run_until(&mut app, |world| {
            let failures = world.resource::<Messages<UntypedAssetLoadFailedEvent>>();
            assert_eq!(
                failures.iter_current_update_messages().next().map(|it| it.error.to_string()),
                None
            );
            let is_read = world
                .query::<&NavMap>()
                .iter(world)
                .any(|map| map.area().is_some() || map.error().is_some());
            is_read && world.query::<(&LevelIid, &Children)>().iter(world).next().is_some()
        });
        let world = app.world_mut();
        let mut spawned = Vec::from_iter(
            world
                .query::<&EntityInstance>()
                .iter(world)
                .map(|it| (it.identifier.clone(), it.field_instances.len())),
        );
        spawned.sort();
        expected.sort();
        assert_eq!(spawned, expected);
    }
}
