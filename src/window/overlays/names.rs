//! Names the levels of a world, and names keys, buttons and doors and ties them to each other.

use std::collections::BTreeSet;

use bevy::{prelude::*, sprite::Anchor};

use super::{
    labels::{WorldLabel, WorldLabels},
    nodes::{Screen, line_config},
};
use crate::{
    level::{EntityId, Lock},
    window::{phase::FramePhase, scene::locks::LockProgress, state::document::Document, theme},
};

pub fn plugin(app: &mut App) {
    let mut dotted = line_config(2.0);
    dotted.line.style = GizmoLineStyle::Dotted;
    app.insert_gizmo_config(Ties, dotted)
        .add_systems(Update, (name_levels, tie_locks).in_set(FramePhase::Draw));
}

/// Entities are named when nodes are this many pixels wide.
const NAME_ROOM: f32 = 12.0;
/// About how wide a letter is, in the panel's pixels.
const LETTER: f32 = 7.5;
const MOST_TIES: usize = 200;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Ties;

fn name_levels(screen: Screen, scale: Res<UiScale>, mut labels: ResMut<WorldLabels>) {
    let document = &screen.document;
    for (level, rect) in document.levels().filter(|_| document.selection.whole_world) {
        let seen = rect.intersect(screen.framing.visible());
        let room = (seen.width() * screen.framing.zoom / (LETTER * scale.0)) as usize;
        let letters = level.name.chars().count();
        if seen.is_empty() || room < letters.min(4) + 2 {
            continue;
        }
        let name = match letters + 2 > room {
            true => level.name.chars().take(room - 3).chain(['…']).collect(),
            false => level.name.clone(),
        };
        let color =
            if level.number == document.selection.level { theme::ACCENT } else { theme::TEXT };
        let label = WorldLabel::name(&name, Vec2::new(seen.min.x, seen.max.y), color);
        labels.0.push(WorldLabel { anchor: Anchor::TOP_LEFT, ..label });
    }
}

/// An entity's colour in the editor, light enough to read.
fn editor_color(document: &Document, id: EntityId) -> Option<Color> {
    let level = &document.selection.reader().levels[document.area.entity(id).0.number];
    let color = Hsla::from(Srgba::from_u8_array_no_alpha(level.entities().nth(id.entity)?.color));
    Some(color.with_lightness(color.lightness.max(0.78)).into())
}

fn tie_locks(
    mut gizmos: Gizmos<Ties>,
    screen: Screen,
    progress: Res<LockProgress>,
    mut labels: ResMut<WorldLabels>,
) {
    let (area, layout) = (&screen.document.area, &screen.document.layout);
    let rect = |id: EntityId| {
        let (level, entity) = area.entity(id);
        layout.place_px(level.number, entity.rect).unwrap_or_default()
    };
    let mut named = BTreeSet::new();
    let mut name = |id: EntityId, words: &str, color| {
        let rect = rect(id);
        if screen.pixels() >= NAME_ROOM
            && screen.framing.visible().contains(rect.center())
            && named.insert(id)
        {
            labels.0.push(WorldLabel::name(words, rect.center().with_y(rect.max.y), color));
        }
    };
    let shut = area.locks.doors.iter().filter(|door| !progress.spent.contains(&door.entity));
    for Lock { entity: door, needs, .. } in shut.take(MOST_TIES) {
        let color = |key: usize| {
            let holder = area.locks.keys[key].holders.first();
            holder.and_then(|&it| editor_color(&screen.document, it)).unwrap_or(theme::TEXT)
        };
        let names = Vec::from_iter(needs.iter().map(|&key| &*area.locks.keys[key].name));
        name(*door, &format!("needs {}", names.join(" + ")), color(needs[0]));
        for &key in needs {
            let holders = area.locks.keys[key].holders.iter();
            for &holder in holders.filter(|it| !progress.spent.contains(it)) {
                name(holder, &area.locks.keys[key].name, color(key));
                let (from, to) = (rect(holder).center(), rect(*door).center());
                let gap = screen.size() * 0.6;
                gizmos.line_2d(from.move_towards(to, gap), to.move_towards(from, gap), color(key));
            }
        }
    }
}
