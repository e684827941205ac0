//! The g, h and f of each node that a watched search has seen, where there is room for them.

use bevy::{prelude::*, sprite::Anchor};

use super::{
    labels::{WorldLabel, WorldLabels},
    nodes::Screen,
};
use crate::{
    search::Visit,
    window::{phase::FramePhase, state::playback::Playback, theme},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, write_figures.in_set(FramePhase::Draw));
}

/// How wide a node must be, in the panel's pixels.
const ROOM: f32 = 42.0;

/// As many decimals as fit in three digits.
fn short(value: f32) -> String {
    let text = format!("{value:.*}", usize::from(value < 99.95));
    text.trim_end_matches(".0").to_owned()
}

fn write_figures(
    screen: Screen,
    (playback, scale, window): (Res<Playback>, Res<UiScale>, Single<&Window>),
    mut labels: ResMut<WorldLabels>,
) {
    let room = ROOM * scale.0 * window.scale_factor();
    let growth = if screen.pixels() > room * 1.6 { 1.4 } else { 1.0 };
    for (pane, reel) in (0..playback.panes).filter_map(|pane| Some((pane, playback.reel(pane)?))) {
        for (node, centre) in screen.nodes(room) {
            // The player and the flag stand on the ends.
            let is_end = |it: &Visit| it.parent == node || reel.trip.route.end() == Some(node);
            let Some(visit) = reel.trace.visit(node).filter(|it| !is_end(it)) else {
                continue;
            };
            let lines = [
                (format!("g {}", short(visit.g)), 10.0, 0.27),
                (short(visit.g + visit.h), 13.0, 0.0),
                (format!("h {}", short(visit.h)), 10.0, -0.27),
            ];
            labels.0.extend(lines.map(|(words, size, rise)| WorldLabel {
                words,
                position: centre + Vec2::Y * rise * screen.size(),
                anchor: Anchor::CENTER,
                color: if visit.closed { theme::TEXT } else { Color::BLACK },
                size: size * growth,
                has_plate: false,
                pane,
            }));
        }
    }
}
