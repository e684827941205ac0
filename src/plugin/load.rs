//! Keeps each map in step with its LDtk project and with the levels that are spawned.

use std::collections::HashSet;

use bevy::prelude::*;
use bevy_ecs_ldtk::{assets::LdtkProjectData, ldtk::LdtkJson, prelude::*};

use super::{NavMap, NavSettings, frame::Hierarchy, map::Scope};
use crate::level::levels_mut;

/// Put this beside an `LdtkProjectHandle` that is only for show, and it gets no [`NavMap`].
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct Scenery;

pub(super) fn read_projects(
    mut commands: Commands,
    mut worlds: Query<(Entity, Ref<LdtkProjectHandle>, Option<&mut NavMap>), Without<Scenery>>,
    mut project_events: MessageReader<AssetEvent<LdtkProject>>,
    mut level_events: MessageReader<AssetEvent<LdtkExternalLevel>>,
    projects: Res<Assets<LdtkProject>>,
    level_files: Res<Assets<LdtkExternalLevel>>,
    mut waiting: Local<HashSet<Entity>>,
) {
    let events: Vec<_> = project_events.read().collect();
    let level_changed = level_events
        .read()
        .filter(|event| matches!(event, AssetEvent::Modified { .. }))
        .count()
        > 0;
    waiting.retain(|&entity| worlds.contains(entity));
    for (entity, handle, map) in &mut worlds {
        if handle.is_changed()
            || level_changed
            || events.iter().any(|event| event.is_modified(handle.id()))
        {
            waiting.insert(entity);
        }
        if waiting.contains(&entity)
            && let Some(data) = projects
                .get(&*handle)
                .and_then(|project| inline(project, &level_files))
        {
            waiting.remove(&entity);
            match map {
                Some(mut map) => map.set_data(data),
                None => _ = commands.entity(entity).try_insert(NavMap::new(data)),
            }
        }
    }
}

/// The project with its level files in place, once they have all loaded.
fn inline(project: &LdtkProject, level_files: &Assets<LdtkExternalLevel>) -> Option<LdtkJson> {
    let LdtkProjectData::Parent(parent) = project.data() else {
        return Some(project.json_data().clone());
    };
    let file = |iid: &String| level_files.get(parent.level_map().get(iid)?.external_handle());
    project
        .iter_raw_levels()
        .try_for_each(|level| file(&level.iid).map(drop))?;
    let mut data = project.json_data().clone();
    for level in levels_mut(&mut data) {
        *level = file(&level.iid)?.data().raw().clone();
    }
    Some(data)
}

pub(super) fn follow_levels(
    mut maps: Query<(&mut NavMap, &Children)>,
    levels: Query<&LevelIid>,
    hierarchy: Hierarchy,
    settings: Res<NavSettings>,
    ldtk_settings: Option<Res<LdtkSettings>>,
    mut settings_pending: Local<bool>,
) {
    let as_world = ldtk_settings.is_some_and(|ldtk| {
        matches!(
            ldtk.level_spawn_behavior,
            LevelSpawnBehavior::UseWorldTranslation { .. }
        )
    });
    let new_settings = settings.is_changed() | std::mem::take(&mut *settings_pending);
    for (mut map, children) in &mut maps {
        let map = map.bypass_change_detection();
        let spawned = children
            .iter()
            .filter_map(|child| Some((levels.get(child).ok()?.get(), child)));
        let spawned: Vec<_> = spawned.collect();
        if spawned.is_empty() {
            // A respawn leaves a frame or two with no level, which must not cost the grids.
            *settings_pending |= new_settings;
            continue;
        }

        let iids = spawned.iter().map(|&(iid, _)| iid).chain(&map.named);
        let linked = as_world || spawned.len() > 1 || !map.named.is_empty();
        let held = |iid: &String| map.scope.iids.contains(iid) || map.frames.by_iid(iid).is_some();
        if map.outdated || linked != map.scope.linked || !iids.clone().all(held) {
            map.scope = Scope {
                iids: iids.cloned().collect(),
                linked,
            };
            map.outdated = true;
        }
        if map.outdated || new_settings {
            map.rebuild(&settings);
            if let Some(error) = map.error() {
                error!("{error} (the plugin takes these flags as fields of `Settings`)");
            }
        }
        map.place_levels(|iid| {
            let (_, level) = spawned.iter().find(|(spawned, _)| *spawned == iid)?;
            Some(hierarchy.world_transform(*level))
        });
    }
}
