//! Keeps each map in step with its settings and with the levels that are spawned.

use std::collections::BTreeSet;

use bevy::{math::Affine2, prelude::*};
use bevy_ecs_ldtk::{LdtkProjectHandle, LdtkSettings, LevelIid, LevelSpawnBehavior};

use super::{edits::Edit, nav_map::NavMap};
use crate::{
    level::{Reader, Scope, Settings},
    plugin::{
        hierarchy::Hierarchy,
        schedule::Phase,
        settings::{CodeSettings, FileSettings},
    },
};

/// A map that has had no level for this many runs is not merely loading.
const PATIENCE: u32 = 10;

/// The levels that a map has to hold, and where they are.
#[derive(Component, Debug, Default)]
pub struct InPlay {
    /// The iids and world transforms of those that are spawned.
    pub spawned: Vec<(String, Affine2)>,
    /// The iids of those that destinations have named.
    pub named: BTreeSet<String>,
    /// Where a map that is its own level has that level's bottom-left corner and pixels.
    placement: Affine2,
    /// Whether bevy_ecs_ldtk draws the levels.
    pub stands: bool,
    /// What was last read, or tried.
    asked: Option<(Reader, Scope, Settings)>,
    runs_without_level: u32,
}

impl InPlay {
    pub fn placed(placement: Affine2) -> Self {
        Self { placement, ..default() }
    }

    pub fn lacks_level(&self) -> bool {
        self.runs_without_level > PATIENCE
    }

    fn scope(&self, map: &NavMap, as_world: bool) -> Option<Scope> {
        let iids = || self.spawned.iter().map(|it| &it.0).chain(&self.named);
        let is_linked = as_world || iids().count() > 1;
        // Levels that come and go within the grid do not cost a new one.
        if let Some(grids) = map.grids.as_ref().filter(|grids| grids.data.is(&map.data))
            && matches!(grids.scope, Scope::Linked(_)) == is_linked
            && iids().all(|iid| map.frames.by_iid(iid).is_some())
        {
            return Some(grids.scope.clone());
        }
        let levels = Vec::from_iter(
            iids().filter_map(|iid| map.data.levels.iter().position(|it| it.iid == *iid)),
        );
        let first = *levels.first()?;
        Some(if is_linked { Scope::Linked(levels) } else { Scope::Level(first) })
    }
}

pub fn plugin(app: &mut App) {
    app.register_type::<NavMap>()
        .register_type::<Edit>()
        .register_required_components::<NavMap, InPlay>();
    app.register_required_components::<NavMap, FileSettings>();
    Phase::Levels.add(app, follow_levels);
}

fn follow_levels(
    mut maps: Query<(
        Entity,
        &mut NavMap,
        &mut InPlay,
        Ref<FileSettings>,
        Option<&Children>,
        Has<LdtkProjectHandle>,
    )>,
    levels: Query<&LevelIid>,
    hierarchy: Hierarchy,
    code: Res<CodeSettings>,
    ldtk: Option<Res<LdtkSettings>>,
) {
    let behavior = ldtk.as_ref().map(|ldtk| &ldtk.level_spawn_behavior);
    let as_world = matches!(behavior, Some(LevelSpawnBehavior::UseWorldTranslation { .. }));
    let has_new_settings = code.is_changed() || ldtk.as_ref().is_some_and(|it| it.is_changed());
    for (entity, mut map, mut in_play, file, children, stands) in &mut maps {
        let place = |child: &Entity| {
            Some((levels.get(*child).ok()?.get().clone(), hierarchy.world_transform(*child)))
        };
        let mut spawned = Vec::from_iter(children.into_iter().flatten().filter_map(place));
        if let ([], [only], false) = (&spawned[..], &map.data.levels[..], stands) {
            spawned.push((only.iid.clone(), hierarchy.world_transform(entity) * in_play.placement));
        }
        let has_moved = spawned != in_play.spawned;
        let is_stale =
            has_new_settings || file.is_changed() || map.is_changed() || in_play.is_changed();
        if !has_moved && !is_stale && !spawned.is_empty() {
            continue;
        }
        let in_play = in_play.bypass_change_detection();
        (in_play.spawned, in_play.stands) = (spawned, stands);
        // A respawn leaves a frame or two with no level, which must not cost the grids.
        let scope = map.scope.clone().or_else(|| in_play.scope(&map, as_world));
        let Some(scope) = scope.filter(|_| !in_play.spawned.is_empty()) else {
            in_play.runs_without_level = in_play.runs_without_level.saturating_add(1);
            in_play.spawned.clear();
            continue;
        };
        in_play.runs_without_level = 0;
        let settings = code.over(&file).over(&map.data.settings);
        let is_known = |(data, old_scope, old): &(Reader, Scope, Settings)| {
            data.is(&map.data) && *old_scope == scope && *old == settings
        };
        let is_unread = map.grids.is_none() && map.error.is_none();
        let is_new = is_unread || !in_play.asked.as_ref().is_some_and(is_known);
        if is_new {
            map.read(scope.clone(), &settings, stands);
            in_play.asked = Some((map.data.clone(), scope, settings));
            if let Some(error) = map.error() {
                error!(
                    "{error} (each flag is also a key of the settings file and a field of `Settings`)"
                );
            }
        }
        if is_new || has_moved {
            map.frames.place(&in_play.spawned);
        }
    }
}
