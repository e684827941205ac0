//! Lays the levels out in the world, and gives the plugin its map.

use bevy::prelude::*;
use bevy_ecs_ldtk::LevelIid;

use super::{Phase, document::Document};
use crate::{level::Placed, plugin::NavMap};

pub fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, lay_out.in_set(Phase::Stage));
}

/// Depths in the world, back to front. The art's layers count up from 0.
pub mod depth {
    /// Over the level's background colour, and under its tiles.
    pub const PLAIN: f32 = 0.5;
    pub const PROPS: f32 = 500.0;
    pub const OVERLAY: f32 = 600.0;
    /// Doors and teleporters, which explain what an overlay shows.
    pub const GATES: f32 = 650.0;
    pub const CROWD: f32 = 700.0;
    pub const CAST: f32 = 800.0;
}

/// Changes whenever the levels have been read anew.
#[derive(Resource, Default)]
pub struct Stage {
    /// Each level on show, and its place in the world.
    pub levels: Vec<(Placed, Rect)>,
    /// Whether this is another level or project, and not just a save of the same.
    pub is_new_scene: bool,
    /// Whether it has gone from one level to the whole world, or back.
    pub is_new_extent: bool,
    whole_world: bool,
    reading: u64,
    scene: u64,
}

impl Stage {
    pub fn rect(&self, iid: &str) -> Option<Rect> {
        self.levels
            .iter()
            .find(|(level, _)| level.iid == iid)
            .map(|&(_, rect)| rect)
    }

    pub fn bounds(&self) -> Rect {
        self.levels
            .iter()
            .map(|&(_, rect)| rect)
            .reduce(|a, b| a.union(b))
            .unwrap_or_default()
    }

    /// The world position of a point given in a level's pixels, y down.
    pub fn position(&self, iid: &str, pixel: Vec2) -> Option<Vec2> {
        self.rect(iid)
            .map(|rect| Vec2::new(rect.min.x + pixel.x, rect.max.y - pixel.y))
    }
}

/// The home level's top-left corner is the origin, so that a save moves nothing that it did not change.
fn rects(levels: &[Placed], home: &str) -> Vec<Rect> {
    let on_map = |level: &Placed| {
        let corner = level.world_px.as_vec2() * Vec2::new(1.0, -1.0);
        Rect::from_corners(
            corner,
            corner + level.px_size.as_vec2() * Vec2::new(1.0, -1.0),
        )
    };
    let width = levels
        .iter()
        .map(on_map)
        .reduce(|a, b| a.union(b))
        .unwrap_or_default()
        .width();
    // Levels at other depths would hide each other, so each depth is set beside the last.
    let depths = std::collections::BTreeSet::from_iter(levels.iter().map(|level| level.depth));
    let spread = |level: &Placed| {
        let shift = Vec2::X * (width * 1.05).round() * depths.range(..level.depth).count() as f32;
        Rect::from_corners(on_map(level).min + shift, on_map(level).max + shift)
    };
    let home = levels
        .iter()
        .find(|level| level.iid == home)
        .map(spread)
        .unwrap_or_default();
    let origin = Vec2::new(home.min.x, home.max.y);
    levels
        .iter()
        .map(spread)
        .map(|rect| Rect::from_corners(rect.min - origin, rect.max - origin))
        .collect()
}

pub fn lay_out(
    mut commands: Commands,
    document: Res<Document>,
    mut stage: ResMut<Stage>,
    map: Option<Single<(Entity, &mut NavMap)>>,
    mut window: Single<&mut Window>,
) {
    if stage.reading == document.reading {
        return;
    }
    let levels = document
        .levels
        .iter()
        .cloned()
        .zip(rects(&document.levels, &document.home))
        .collect();
    let is_new_scene = stage.scene != document.scene;
    *stage = Stage {
        levels,
        is_new_scene,
        is_new_extent: stage.whole_world != document.whole_world,
        whole_world: document.whole_world,
        reading: document.reading,
        scene: document.scene,
    };
    window.title = format!(
        "tilepath - {} - {}",
        document.project.name,
        document.level_name()
    )
    .replace(char::is_control, " ");

    let data = document.project.data.clone();
    let entity = match map.map(Single::into_inner) {
        Some((entity, mut map)) if !is_new_scene => {
            map.set_data(data);
            entity
        }
        old => {
            old.into_iter()
                .for_each(|(entity, _)| commands.entity(entity).despawn());
            commands.spawn(NavMap::new(data)).id()
        }
    };
    commands
        .entity(entity)
        .despawn_related::<Children>()
        .with_children(|map| {
            for (level, rect) in &stage.levels {
                map.spawn((
                    LevelIid::new(&level.iid),
                    Transform::from_translation(rect.min.extend(0.0)),
                ));
            }
        });
}
