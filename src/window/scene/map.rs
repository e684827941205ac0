//! Gives the plugin its map and its settings. It shares the window's reader, so nothing is read twice.

use bevy::prelude::*;
use bevy_ecs_ldtk::LevelIid;

use crate::{
    plugin::{NavMap, NavSettings},
    window::{
        phase::FramePhase,
        state::document::{Document, Loaded, newest},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, share.in_set(FramePhase::Spawn));
}

fn share(
    mut commands: Commands,
    mut loads: MessageReader<Loaded>,
    document: Res<Document>,
    mut settings: ResMut<NavSettings>,
    map: Option<Single<(Entity, &mut NavMap)>>,
) {
    let Some(loaded) = newest(&mut loads) else {
        return;
    };
    settings.set_if_neq(NavSettings(document.settings.clone()));
    if loaded < Loaded::Save {
        return;
    }
    let (reader, scope) = (document.selection.reader().clone(), Some(document.selection.scope()));
    let entity = match map.map(Single::into_inner) {
        Some((entity, mut map)) if loaded < Loaded::Scene => {
            map.reload(reader);
            map.set_scope(scope);
            entity
        }
        old => {
            old.into_iter().for_each(|(entity, _)| commands.entity(entity).despawn());
            let mut map = NavMap::new(reader);
            map.set_scope(scope);
            commands.spawn(map).id()
        }
    };
    commands.entity(entity).despawn_related::<Children>();
    for (level, rect) in document.levels() {
        let place = Transform::from_translation(rect.min.extend(0.0));
        commands.spawn((LevelIid::new(&level.iid), place, ChildOf(entity)));
    }
}
