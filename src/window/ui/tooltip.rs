//! The note beside the pointer: the entity under it, and what is known about its node.

use bevy::prelude::*;

use super::{
    readout::{Readout, capitalised},
    widgets::{Spawner, column, padded, prose, when, words},
};
use crate::{
    grid::Coord,
    level::{Area, EntityId, Part},
    search::Blocked,
    window::{input::pointer::Pointed, phase::FramePhase, theme},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, follow_pointer.in_set(FramePhase::Draw));
}

const MOST_ENTITIES: usize = 3;

#[derive(Component)]
struct Tooltip;

pub fn spawn(window: &mut Spawner) {
    let node = Node {
        position_type: PositionType::Absolute,
        max_width: px(280),
        ..padded(8.0, 4.0, column())
    };
    window.spawn((
        (Tooltip, node, BackgroundColor(theme::BACKDROP), when(|now| note(now).is_some())),
        children![(words(|now| note(now).unwrap_or_default()), prose(theme::TEXT))],
    ));
}

fn note(now: &Readout) -> Option<String> {
    let (pointed, area) = (now.hover.0?, &now.inquiry.question.as_ref()?.area);
    let (level, local) = area.locate(pointed.node)?;
    let is_under = |&at: &usize| {
        let rect = now.document.layout.place_px(level.number, level.entities[at].rect);
        rect.is_some_and(|rect| rect.contains(pointed.position))
    };
    let (place, entities) =
        (area.place_of(level.number)?, (0..level.entities.len()).filter(is_under));
    let entities = entities.map(|entity| role(area, EntityId { level: place, entity }));
    let findings =
        now.findings.list.iter().filter(|it| it.node == local && it.level_iid == level.iid);
    let lines = (entities.take(MOST_ENTITIES))
        .chain(
            visit(now, area, pointed)
                .or_else(|| now.toggles.nodes.then(|| ground(area, pointed.node))?),
        )
        .chain(findings.map(|finding| capitalised(&finding.message)));
    Some(Vec::from_iter(lines).join("\n")).filter(|note| !note.is_empty())
}

fn role(area: &Area, id: EntityId) -> String {
    let (entity, locks) = (area.entity(id).1, &area.locks);
    let lock = locks.doors.iter().find(|door| door.entity == id);
    let needs =
        Vec::from_iter(lock.iter().flat_map(|it| &it.needs).map(|&key| &*locks.keys[key].name));
    let opened = locks
        .doors
        .iter()
        .filter(|door| door.needs.iter().any(|&key| locks.keys[key].holders.contains(&id)));
    let opened = Vec::from_iter(opened.take(MOST_ENTITIES).map(|door| area.describe(door.entity)));
    let role = match entity.part {
        part if !needs.is_empty() => format!("{part}, opened by {}", needs.join(" and ")),
        Part::Other if opened.is_empty() => "no part in a route".to_owned(),
        part @ (Part::Key | Part::Button) if !opened.is_empty() => {
            format!("{part}, opens {}", opened.join(", "))
        }
        _ if !opened.is_empty() => format!("opens {}", opened.join(", ")),
        part => part.to_string(),
    };
    format!("{}: {role}", entity.name)
}

fn visit(now: &Readout, area: &Area, pointed: Pointed) -> Option<String> {
    let visit = now.playback.reel(pointed.pane)?.trace.visit(pointed.node)?;
    let (g, h, list) = (visit.g, visit.h, if visit.closed { "Closed" } else { "Open" });
    let parent = area.locate(visit.parent).filter(|_| visit.parent != visit.node);
    let parent = parent.map_or("no parent".to_owned(), |(_, node)| format!("parent {node}"));
    Some(format!("{list}, {parent}\ng {g:.2} + h {h:.2} = f {:.2}", g + h))
}

fn ground(area: &Area, node: Coord) -> Option<String> {
    let blocked = Blocked::at(area.grid(), node).map(|why| capitalised(&why.to_string()));
    blocked.or(area.grid().cell(node).cost().map(|cost| format!("Costs {cost}")))
}

fn follow_pointer(
    window: Single<&Window>,
    scale: Res<UiScale>,
    mut tooltip: Single<&mut Node, With<Tooltip>>,
) {
    const AWAY: f32 = 14.0;
    let Some(pointer) = window.cursor_position().filter(|_| tooltip.display != Display::None)
    else {
        return;
    };
    let (pointer, size) = (pointer / scale.0, window.size() / scale.0);
    // It opens towards the middle, clear of the panel and the window's edges.
    let sides = |at: f32, size: f32| match at < size * 0.5 {
        true => (px(at + AWAY), Val::Auto),
        false => (Val::Auto, px(size - at + AWAY)),
    };
    (tooltip.left, tooltip.right) = sides(pointer.x, size.x);
    (tooltip.top, tooltip.bottom) = sides(pointer.y, size.y);
}
