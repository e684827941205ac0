//! Keeps the room for the level, once or twice, and shows errors along its foot.

use bevy::prelude::*;

use super::{
    readout::{Readout, title},
    widgets::{Spawner, button, column, figures, padded, prose, row, stretched, when, words},
};
use crate::window::{
    input::keys,
    phase::FramePhase,
    scene::camera::{Framing, Pane},
    state::action::Action,
    theme,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, arrange.in_set(FramePhase::Draw));
}

#[derive(Component)]
struct Panes;

pub fn spawn(left: &mut Spawner) {
    let node =
        Node { column_gap: px(6), margin: UiRect::horizontal(px(6)), ..stretched(default()) };
    left.spawn((Panes, node)).with_children(|panes| {
        for (pane, action) in [Action::Algorithm, Action::Rival].into_iter().enumerate() {
            let key = (Text(keys::names(action)), figures(theme::ACCENT));
            let name =
                (words(move |now| progress(now, pane).unwrap_or_default()), prose(theme::TEXT));
            let heading = Node {
                justify_content: JustifyContent::Center,
                margin: UiRect::vertical(px(3)),
                ..row()
            };
            panes.spawn((
                (stretched(column()), when(move |now| pane < now.playback.panes.max(1))),
                children![
                    (
                        heading,
                        when(|now| now.playback.is_on()),
                        children![button(action, key), name]
                    ),
                    (Pane(pane), stretched(default())),
                ],
            ));
        }
        // It lies over the level, so that a message never moves it.
        let banner = Node {
            position_type: PositionType::Absolute,
            bottom: px(0),
            width: percent(100),
            ..padded(10.0, 6.0, column())
        };
        panes.spawn((
            (banner, BackgroundColor(theme::PANEL), when(|now| !errors(now).is_empty())),
            children![(words(errors), prose(theme::FAULT))],
        ));
    });
}

fn progress(now: &Readout, pane: usize) -> Option<String> {
    let reel = now.playback.reel(pane)?;
    let result = match reel.trip.route.is_found() {
        _ if !reel.is_over() => String::new(),
        true => format!(", cost {:.2}", reel.trip.route.cost),
        false => ", no route".to_owned(),
    };
    let name = if reel.is_flood { "Flood fill" } else { title(reel.algorithm) };
    let errand = now.playback.recording.as_ref()?.errand.as_ref();
    let errand = errand.map(|key| format!(", as far as the first {key}")).unwrap_or_default();
    Some(format!("{name}{errand}: {} expanded{result}", reel.trace.step()))
}

fn errors(now: &Readout) -> String {
    let stale =
        now.trouble.file.iter().map(|error| format!("Showing the last good level: {error}"));
    let missing = (!now.art.missing.is_empty()).then(|| now.art.missing.join(", "));
    let missing = missing.map(|names| format!("Missing or unreadable image: {names}"));
    Vec::from_iter(stale.chain(now.trouble.action.clone()).chain(missing)).join("\n")
}

/// Two panes lie beside each other, or one above the other, whichever shows the level larger.
fn arrange(panes: Single<(&mut Node, &ComputedNode), With<Panes>>, framing: Res<Framing>) {
    let (node, room) = panes.into_inner();
    let zoom = |share: Vec2| (room.size() * share / framing.subject.size()).min_element();
    let direction = match zoom(Vec2::new(1.0, 0.45)) > zoom(Vec2::new(0.5, 1.0)) {
        true => FlexDirection::Column,
        false => FlexDirection::Row,
    };
    node.map_unchanged(|node| &mut node.flex_direction).set_if_neq(direction);
}
