//! The controls of the search being watched, its legend, and the note beside the pointer.

use bevy::{prelude::*, ui::RelativeCursorPosition};

use super::{Spawner, button, column, label, readout::Readout, row, text, theme, when};
use crate::demo::{Phase, actions::Action, watch::Watch};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            scrub.in_set(Phase::Input),
            (show_progress, follow_pointer).in_set(Phase::Draw),
        ),
    );
}

#[derive(Component)]
#[require(Button, RelativeCursorPosition)]
struct Track;

#[derive(Component)]
struct Progress;

#[derive(Component)]
struct Tooltip;

pub fn spawn(footer: &mut Spawner) {
    footer
        .spawn((row(), when(|now| now.watch.is_on())))
        .with_children(|bar| {
            bar.spawn(button(Action::Restart, text("|<", theme::TEXT)));
            bar.spawn(button(Action::StepBack, text("<", theme::TEXT)));
            let play = label(theme::ACCENT, |now| {
                if now.watch.playing { "pause" } else { "play" }.to_owned()
            });
            bar.spawn(button(
                Action::Pause,
                (
                    play,
                    TextLayout::no_wrap(),
                    Node {
                        width: px(36),
                        ..default()
                    },
                ),
            ));
            bar.spawn(button(Action::StepForward, text(">", theme::TEXT)));
            bar.spawn(button(Action::ToEnd, text(">|", theme::TEXT)));
            let round = BorderRadius::all(px(3));
            bar.spawn((
                Track,
                Node {
                    flex_grow: 1.0,
                    height: px(14),
                    border_radius: round,
                    ..default()
                },
                BackgroundColor(theme::RAISED),
                children![(
                    Progress,
                    Node {
                        border_radius: round,
                        ..default()
                    },
                    BackgroundColor(theme::ACCENT)
                )],
            ));
        });
    footer
        .spawn((row(), when(|now| now.watch.is_on())))
        .with_children(|legend| {
            for (name, closed) in [("closed", true), ("open", false)] {
                legend.spawn(text(name, theme::DIM));
                legend
                    .spawn(Node {
                        height: px(9),
                        ..default()
                    })
                    .with_children(|ramp| {
                        for shade in 0..6 {
                            let [red, green, blue, _] = theme::heat(f64::from(shade) / 5.0, closed);
                            ramp.spawn((
                                Node {
                                    width: px(7),
                                    ..default()
                                },
                                BackgroundColor(Color::srgb_u8(red, green, blue)),
                            ));
                        }
                    });
            }
            legend.spawn(text(
                "by cost so far. Point at a node for its g, h and f.",
                theme::DIM,
            ));
        });
}

fn side_name(now: &Readout, side: usize) -> Option<String> {
    let reel = now.watch.reels.get(side)?;
    let (trace, key) = (&reel.trace, [Action::Algorithm, Action::Rival][side].key());
    let result = match trace.route.is_found() {
        _ if trace.step() < trace.steps() => String::new(),
        true => format!(", cost {:.2}", trace.route.cost),
        false => ", no route".to_owned(),
    };
    Some(format!(
        "{key}: {}, {} expanded{result}",
        reel.algorithm,
        trace.step()
    ))
}

/// Names the algorithm on each side. A click changes it.
pub fn side_names(stage: &mut Spawner) {
    for (side, action) in [Action::Algorithm, Action::Rival].into_iter().enumerate() {
        let name = label(theme::TEXT, move |now| {
            side_name(now, side).unwrap_or_default()
        });
        let half = Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            justify_content: JustifyContent::Center,
            ..row()
        };
        stage.spawn((
            half,
            when(move |now| side < now.watch.sides),
            children![button(action, name)],
        ));
    }
}

pub fn tooltip(window: &mut Spawner) {
    let node = Node {
        position_type: PositionType::Absolute,
        max_width: px(210),
        padding: UiRect::axes(px(6), px(3)),
        border_radius: BorderRadius::all(px(3)),
        ..column()
    };
    window.spawn((
        (
            Tooltip,
            node,
            BackgroundColor(theme::BACKDROP),
            when(|now| now.hovered().is_some()),
        ),
        children![label(theme::TEXT, |now| now.hovered().unwrap_or_default())],
    ));
}

fn follow_pointer(
    window: Single<&Window>,
    scale: Res<UiScale>,
    mut tooltip: Single<&mut Node, With<Tooltip>>,
) {
    if let Some(pointer) = window
        .cursor_position()
        .filter(|_| tooltip.display != Display::None)
    {
        let (pointer, size) = (pointer / scale.0, window.size() / scale.0);
        // It opens towards the middle, clear of the panel.
        (tooltip.left, tooltip.right) = match pointer.x < size.x * 0.45 {
            true => (px(pointer.x + 14.0), Val::Auto),
            false => (Val::Auto, px(size.x - pointer.x + 14.0)),
        };
        tooltip.top = px((pointer.y + 14.0).min(size.y - 64.0));
    }
}

fn scrub(
    track: Single<(&Interaction, &RelativeCursorPosition), With<Track>>,
    mut watch: ResMut<Watch>,
) {
    if let (Interaction::Pressed, Some(pointer)) = (track.0, track.1.normalized) {
        let step = f64::from(pointer.x + 0.5) * watch.steps();
        watch.scrub(step.round());
    }
}

fn show_progress(watch: Res<Watch>, progress: Single<&mut Node, With<Progress>>) {
    let width = percent(100.0 * watch.position / watch.steps().max(1.0));
    progress
        .into_inner()
        .map_unchanged(|node| &mut node.width)
        .set_if_neq(width);
}
