//! Below a watched search: what it does next, its controls, and its legend.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::{
    narration::{open_list, reason},
    widgets::{
        LINE, Spawner, button, column, figures, padded, paragraph, prose, row, stretched, when,
        words,
    },
};
use crate::window::{
    phase::FramePhase,
    state::{action::Action, playback::Playback},
    theme,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (scrub.in_set(FramePhase::Input), show_progress.in_set(FramePhase::Draw)),
    );
}

#[derive(Component)]
#[require(Button, RelativeCursorPosition)]
struct Track;

#[derive(Component)]
struct PlayedPart;

pub fn spawn(left: &mut Spawner) {
    let node =
        Node { row_gap: px(6), padding: UiRect::new(px(6), px(6), px(6), px(0)), ..column() };
    left.spawn((node, when(|now| now.playback.is_on()))).with_children(|timeline| {
        timeline.spawn(Node { column_gap: px(6), ..default() }).with_children(|panes| {
            (0..2).for_each(|pane| spawn_narration(panes, pane));
        });
        timeline.spawn(padded(6.0, 0.0, row())).with_children(|bar| {
            spawn_controls(bar);
            spawn_legend(bar);
        });
    });
}

fn spawn_narration(panes: &mut Spawner, pane: usize) {
    // Its height is fixed, so that the words never move the level.
    let node = Node {
        height: px(LINE * 4.0 + 8.0),
        column_gap: px(14),
        overflow: Overflow::clip(),
        ..padded(8.0, 4.0, stretched(default()))
    };
    let list = words(move |now| open_list(now, pane).unwrap_or_default());
    let reason = words(move |now| reason(now, pane).unwrap_or_default());
    panes.spawn((
        (node, BackgroundColor(theme::PANEL), when(move |now| pane < now.playback.panes)),
        children![
            (list, figures(theme::DIM), TextLayout::no_wrap(), column()),
            paragraph((reason, prose(theme::TEXT))),
        ],
    ));
}

fn spawn_controls(bar: &mut Spawner) {
    let plain = |action, name| button(action, (Text::new(name), figures(theme::TEXT)));
    let play = words(|now| if now.playback.playing { "pause" } else { "play" }.to_owned());
    let play = (play, figures(theme::ACCENT), Node { width: px(40), ..default() });
    bar.spawn((
        Node { column_gap: px(3), ..row() },
        children![
            plain(Action::Restart, "|◂"),
            plain(Action::StepBack, "←"),
            button(Action::Pause, play),
            plain(Action::StepForward, "→"),
            plain(Action::ToEnd, "▸|"),
        ],
    ));
    let played = (PlayedPart, padded(0.0, 0.0, default()), BackgroundColor(theme::ACCENT));
    let track = Node { height: px(14), ..padded(0.0, 0.0, stretched(default())) };
    bar.spawn((Track, track, BackgroundColor(theme::RAISED), children![played]));
}

fn spawn_legend(bar: &mut Spawner) {
    let square = Node { width: px(12), height: px(12), border: UiRect::all(px(2)), ..default() };
    let shade = |share, closed| theme::opaque(theme::heat(share, closed));
    let entry = || Node { column_gap: px(4), ..row() };
    let name = |name: &str| (Text::new(name), prose(theme::DIM), TextLayout::no_wrap());
    for (words, color) in [("start", theme::SUCCESS), ("next", theme::BEST_SO_FAR)] {
        bar.spawn((entry(), children![(square.clone(), BorderColor::all(color)), name(words)]));
    }
    bar.spawn((
        entry(),
        children![(square.clone(), BackgroundColor(shade(0.4, false))), name("open")],
    ));
    let ramp = [0.0, 0.33, 0.66, 1.0].map(|share| {
        (Node { width: px(8), ..square.clone() }, BackgroundColor(shade(share, true)))
    });
    let ramp = (Node::default(), Children::spawn(SpawnIter(ramp.into_iter())));
    bar.spawn((entry(), children![ramp, name("closed, by g")]));
    bar.spawn((entry(), children![(Text::new("→"), figures(theme::TEXT)), name("parent")]));
}

fn scrub(
    track: Single<(&Interaction, &RelativeCursorPosition), With<Track>>,
    mut playback: ResMut<Playback>,
) {
    if let (Interaction::Pressed, Some(pointer)) = (track.0, track.1.normalized) {
        let step = f64::from(pointer.x + 0.5) * playback.steps();
        playback.scrub(step.round());
    }
}

fn show_progress(playback: Res<Playback>, played: Single<&mut Node, With<PlayedPart>>) {
    let width = percent(100.0 * playback.position / playback.steps().max(1.0));
    played.into_inner().map_unchanged(|node| &mut node.width).set_if_neq(width);
}
