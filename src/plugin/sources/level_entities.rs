//! Follows the entities that bevy_ecs_ldtk spawns for the levels' own walls and doors.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_ecs_ldtk::{EntityIid, LevelIid};

use super::obstacles::Obstacle;
use crate::plugin::{
    hierarchy::Hierarchy,
    map::{Gone, NavMap, changing},
    schedule::Phase,
};

/// The iids of the entities that have been despawned, each with its level's entity.
#[derive(Resource, Default)]
struct Despawned(HashMap<String, Entity>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Despawned>().add_observer(note_despawn).add_observer(note_spawn);
    Phase::LevelEntities.add(app, lift_entities);
}

fn note_despawn(
    event: On<Remove, EntityIid>,
    iids: Query<&EntityIid>,
    (parents, levels): (Query<&ChildOf>, Query<(), With<LevelIid>>),
    mut despawned: ResMut<Despawned>,
) {
    let level = parents.iter_ancestors(event.entity).find(|&it| levels.contains(it));
    despawned.0.extend(iids.get(event.entity).ok().map(|iid| iid.as_str().to_owned()).zip(level));
}

fn note_spawn(
    event: On<Add, EntityIid>,
    iids: Query<&EntityIid>,
    mut despawned: ResMut<Despawned>,
) {
    if let Ok(iid) = iids.get(event.entity) {
        despawned.0.remove(iid.as_str());
    }
}

/// An entity blocks no longer once it is despawned, or once an `Obstacle` on it has the say.
fn lift_entities(
    mut maps: Query<(Entity, &mut NavMap)>,
    governed: Query<(Entity, &EntityIid), With<Obstacle>>,
    levels: Query<(), With<LevelIid>>,
    hierarchy: Hierarchy,
    mut despawned: ResMut<Despawned>,
) {
    // A level that is not spawned is as the project has it.
    despawned.0.retain(|_, level| levels.contains(*level));
    let all = Vec::from_iter(maps.iter().map(|(entity, _)| entity));
    for (entity, mut map) in &mut maps {
        let is_ours = |&(.., it): &(&str, Gone, Entity)| {
            hierarchy.lineage(it).find(|it| all.contains(it)).is_none_or(|it| it == entity)
        };
        let replaced = governed.iter().map(|(entity, iid)| (iid.as_str(), Gone::Replaced, entity));
        let gone = despawned.0.iter().map(|(iid, &level)| (iid.as_str(), Gone::Despawned, level));
        let gone =
            HashMap::<_, _>::from_iter(gone.chain(replaced).filter(is_ours).map(|it| (it.0, it.1)));
        let known = &map.overlay.gone;
        if gone.len() != known.len() || gone.iter().any(|(&iid, how)| known.get(iid) != Some(how)) {
            let gone = gone.into_iter().map(|(iid, how)| (iid.to_owned(), how)).collect();
            changing(&mut map, |map| map.set_gone(gone));
        }
    }
}
