//! Hands the levels' tiles to bevy_ecs_ldtk, through an asset source in memory.

use std::path::Path;

use bevy::{
    asset::io::{
        AssetSourceBuilder,
        memory::{Dir, MemoryAssetReader},
    },
    prelude::*,
};
use bevy_ecs_ldtk::prelude::*;

use super::{Phase, document::Document, pace::Pace, stage::Stage};
use crate::{plugin::Scenery, project::Art};

const SOURCE: &str = "project";

pub fn source(app: &mut App) {
    let root = Dir::default();
    app.insert_resource(Artwork {
        root: root.clone(),
        art: default(),
        files: default(),
    });
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    app.register_asset_source(SOURCE, AssetSourceBuilder::new(reader));
}

pub fn plugin(app: &mut App) {
    app.insert_resource(LdtkSettings {
        int_grid_rendering: IntGridRendering::Invisible,
        ..default()
    })
    .add_systems(
        Update,
        (
            load.run_if(resource_changed::<Stage>)
                .in_set(Phase::Stage)
                .after(super::stage::lay_out),
            (place_levels, swap).in_set(Phase::Draw),
        ),
    );
}

#[derive(Resource)]
pub struct Artwork {
    root: Dir,
    /// The latest art, less the files themselves.
    pub art: Art,
    files: Vec<String>,
}

/// Art that is still loading. What it replaces stays until then, so that a save does not flicker.
#[derive(Component)]
pub struct Loading;

pub fn asset_path(name: &str) -> String {
    format!("{SOURCE}://{name}")
}

pub fn load(
    mut commands: Commands,
    document: Res<Document>,
    stage: Res<Stage>,
    mut artwork: ResMut<Artwork>,
    assets: Res<AssetServer>,
    old: Query<(Entity, Has<Loading>), With<Scenery>>,
) {
    let mut iids = Vec::from_iter(stage.levels.iter().map(|(level, _)| level.iid.clone()));
    iids.sort_by_key(|iid| *iid != document.home);
    let mut art = document.project.art(&iids);
    // An image that has just gone bad is most likely being saved, so the last good art stays for now.
    let has_gone_bad = art
        .missing
        .iter()
        .any(|image| !artwork.art.missing.contains(image));
    if has_gone_bad && !stage.is_new_scene && !stage.is_new_extent {
        artwork.art.missing = art.missing;
        return;
    }
    for (entity, _) in old
        .iter()
        .filter(|&(_, loading)| loading || stage.is_new_scene)
    {
        commands.entity(entity).despawn();
    }

    let name = format!("{}.ldtk", document.reading);
    let files = std::mem::take(&mut art.images)
        .into_iter()
        .chain([(name.clone(), std::mem::take(&mut art.json))]);
    for (name, bytes) in files {
        artwork.root.insert_asset(Path::new(&name), bytes);
        artwork.files.retain(|old| *old != name);
        artwork.files.push(name);
    }
    artwork.art = art;
    let world = LdtkWorldBundle {
        ldtk_handle: assets.load(asset_path(&name)).into(),
        level_set: LevelSet::from_iids(iids),
        ..default()
    };
    commands.spawn((world, Scenery, Loading));
}

fn place_levels(
    mut levels: Query<(&LevelIid, &mut Transform), Added<Children>>,
    stage: Res<Stage>,
) {
    for (iid, mut transform) in &mut levels {
        transform.translation = stage.rect(iid.as_str()).unwrap_or_default().min.extend(0.0);
    }
}

fn swap(
    mut commands: Commands,
    new: Single<(Entity, &LdtkProjectHandle, Option<&Children>), With<Loading>>,
    old: Query<Entity, (With<Scenery>, Without<Loading>)>,
    levels: Query<(), (With<LevelIid>, Without<Respawn>)>,
    assets: Res<AssetServer>,
    mut artwork: ResMut<Artwork>,
    mut document: ResMut<Document>,
    mut pace: ResMut<Pace>,
    entities: Query<()>,
) {
    pace.stay_awake();
    let (entity, handle, children) = *new;
    if let bevy::asset::RecursiveDependencyLoadState::Failed(error) =
        assets.recursive_dependency_load_state(handle.id())
    {
        document.error = Some(format!("the art cannot be drawn: {error}"));
    } else if !children.is_some_and(|children| children.iter().all(|level| levels.contains(level)))
    {
        return;
    }
    commands.entity(entity).remove::<Loading>();
    old.iter()
        .for_each(|entity| commands.entity(entity).despawn());
    // What has loaded is held by its handles from here on.
    let Artwork { root, files, .. } = artwork.bypass_change_detection();
    let in_use = |name: &String| {
        assets
            .get_path_id(asset_path(name))
            .is_some_and(|id| assets.load_state(id).is_loading())
    };
    files.retain(|name| in_use(name) || root.remove_asset(Path::new(name)).is_none());
    debug!("art shown: {} entities", entities.count());
}
