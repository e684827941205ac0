//! A map for each project that bevy_ecs_ldtk loads.

use bevy::{ecs::entity::EntityHashMap, prelude::*};
use bevy_ecs_ldtk::{
    assets::LdtkProjectData, ldtk::LdtkJson, prelude::*, systems::process_ldtk_levels,
};

use super::settings_file::{LoadSettings, SettingsSource};
use crate::{
    formats,
    level::{Project, Reader},
    plugin::{
        hierarchy::Sunk,
        map::{NavMap, overhang},
        settings::FileSettings,
    },
};

/// Put this beside an `LdtkProjectHandle` that is only for show, and it gets no [`NavMap`].
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct Scenery;

/// Data that cannot be read is logged, and gives a project with no levels.
impl From<&LdtkJson> for Reader {
    fn from(data: &LdtkJson) -> Self {
        let project = formats::ldtk::from_serialized(data).inspect_err(|error| error!("{error}"));
        project.unwrap_or_else(|_| Project::default()).into()
    }
}

impl From<LdtkJson> for Reader {
    fn from(data: LdtkJson) -> Self {
        (&data).into()
    }
}

impl From<std::sync::Arc<LdtkJson>> for Reader {
    fn from(data: std::sync::Arc<LdtkJson>) -> Self {
        (&*data).into()
    }
}

pub fn plugin(app: &mut App) {
    app.register_type::<Scenery>();
    app.add_observer(|world: On<Add, LdtkProjectHandle>, mut commands: Commands| {
        commands
            .entity(world.entity)
            .try_insert((SettingsSource::default(), FileSettings::default()));
    });
    // Asset events must be read every frame, whatever the game's schedule.
    let systems =
        (read_projects.after(LoadSettings), note_sunk_entities.after(process_ldtk_levels)).chain();
    app.add_systems(PreUpdate, systems.run_if(resource_exists::<Assets<LdtkProject>>));
}

fn read_projects(
    mut commands: Commands,
    mut worlds: Query<
        (Entity, Ref<LdtkProjectHandle>, &SettingsSource, Option<&mut NavMap>),
        Without<Scenery>,
    >,
    mut project_events: MessageReader<AssetEvent<LdtkProject>>,
    mut level_events: MessageReader<AssetEvent<LdtkExternalLevel>>,
    (projects, level_files): (Res<Assets<LdtkProject>>, Res<Assets<LdtkExternalLevel>>),
    // For each world that is due to be read: whether that is another project than before.
    mut due: Local<EntityHashMap<bool>>,
) {
    let events = Vec::from_iter(project_events.read());
    let level_changed =
        level_events.read().filter(|it| matches!(it, AssetEvent::Modified { .. })).count() > 0;
    due.retain(|&entity, _| worlds.contains(entity));
    for (entity, handle, settings, map) in &mut worlds {
        if handle.is_changed()
            || level_changed
            || events.iter().any(|it| it.is_modified(handle.id()))
        {
            *due.entry(entity).or_default() |= handle.is_changed();
        }
        let project =
            projects.get(&*handle).filter(|_| due.contains_key(&entity) && !settings.is_pending);
        let Some(data) = project.and_then(|project| read(project, &level_files)) else {
            continue;
        };
        match (map, due.remove(&entity)) {
            (Some(mut map), Some(true)) => map.set_data(data),
            (Some(mut map), _) => map.reload(data),
            (None, _) => _ = commands.entity(entity).try_insert(NavMap::new(data)),
        }
    }
}

/// The project with its level files in place, once they have all loaded.
fn read(project: &LdtkProject, level_files: &Assets<LdtkExternalLevel>) -> Option<Reader> {
    let LdtkProjectData::Parent(parent) = project.data() else {
        return Some(project.json_data().into());
    };
    let file = |iid: &String| level_files.get(parent.level_map().get(iid)?.external_handle());
    project.iter_raw_levels().try_for_each(|level| file(&level.iid).map(drop))?;
    let mut data = project.json_data().clone();
    for level in
        data.levels.iter_mut().chain(data.worlds.iter_mut().flat_map(|world| &mut world.levels))
    {
        *level = file(&level.iid)?.data().raw().clone();
    }
    Some(data.into())
}

/// Entities are placed from the level's top edge, so they do not rise with its tiles.
fn note_sunk_entities(
    mut commands: Commands,
    spawned: Query<(Entity, &Transform), Added<EntityIid>>,
    (parents, levels): (Query<&ChildOf>, Query<&LevelIid>),
    maps: Query<&NavMap>,
    // They can spawn before their map is there.
    mut waiting: Local<Vec<(Entity, Vec2)>>,
    scenery: Query<(), With<Scenery>>,
) {
    waiting.extend(spawned.iter().map(|(entity, transform)| (entity, transform.translation.xy())));
    waiting.retain(|&(entity, at)| {
        let level = parents
            .iter_ancestors(entity)
            .find_map(|it| Some((levels.get(it).ok()?, parents.get(it).ok()?.parent())));
        let Some((iid, world)) = level.filter(|it| !scenery.contains(it.1)) else {
            return false;
        };
        let Ok(map) = maps.get(world) else {
            return true;
        };
        let number = map.data().levels.iter().position(|level| level.iid == *iid.get());
        if let Some(depth @ 1..) = number.map(|number| overhang(map.data(), number)) {
            commands.entity(entity).try_insert(Sunk { at, depth: depth as f32 });
        }
        false
    });
}
