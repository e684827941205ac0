//! The route's figures, and each key beside its setting. Every row is a button.

use bevy::prelude::*;

use super::{
    LINE, Spawner, column, label,
    readout::{Readout, duration},
    row, text, theme,
};
use crate::{
    demo::{actions::Action, findings::Marked},
    level,
    plugin::Gait,
};

type Setting = (Action, &'static str, fn(&Readout) -> String);

fn either(first: bool, yes: &str, no: &str) -> String {
    if first { yes } else { no }.to_owned()
}

fn on_off(on: bool) -> String {
    either(on, "on", "off")
}

/// A setting that has no effect just now is in brackets.
fn if_used(used: bool, value: impl ToString) -> String {
    if used {
        value.to_string()
    } else {
        format!("({})", value.to_string())
    }
}

const SECTIONS: &[(&str, &[Setting])] = &[
    (
        "RULES",
        &[
            (Action::Diagonals, "diagonals", |now| {
                on_off(now.settings.diagonal)
            }),
            (Action::Corners, "corners", |now| {
                if_used(now.settings.diagonal, now.settings.corners)
            }),
            (Action::Radius, "radius", |now| {
                now.settings.radius.to_string()
            }),
            (Action::NodeSize, "node size", |now| {
                now.map
                    .node_size()
                    .map(|size| format!("{size} px"))
                    .unwrap_or_default()
            }),
            (Action::Costs, "terrain costs", |now| {
                match now.document.settings.cost.is_empty() {
                    true => "none set".to_owned(),
                    false => on_off(!now.document.costs_off),
                }
            }),
            (Action::Policy, "if no route", |now| {
                now.settings.unreachable.to_string()
            }),
        ],
    ),
    (
        "SEARCH",
        &[
            (Action::Algorithm, "algorithm", |now| {
                now.settings.options().algorithm.to_string()
            }),
            (Action::Heuristic, "heuristic", |now| {
                if_used(
                    now.settings
                        .options()
                        .effective_algorithm()
                        .takes_heuristic(),
                    now.settings.heuristic,
                )
            }),
            (Action::Weight, "weight", |now| {
                if_used(
                    now.settings.options().effective_algorithm().takes_weight(),
                    now.settings.weight,
                )
            }),
            (Action::Smooth, "smooth", |now| on_off(now.settings.smooth)),
            (Action::Watch, "watch it think", |now| {
                on_off(now.watch.sides == 1)
            }),
            (Action::Split, "side by side", |now| {
                on_off(now.watch.sides == 2)
            }),
            (Action::Table, "compare all", |now| on_off(now.table.shown)),
        ],
    ),
    (
        "SHOW",
        &[
            (Action::Nodes, "node array", |now| on_off(now.shown.nodes)),
            (Action::Flood, "flood fill", |now| on_off(now.shown.flood)),
            (Action::Flow, "flow field", |now| on_off(now.shown.flow)),
            (Action::Range, "movement range", |now| {
                either(now.shown.range > 0, &now.shown.range.to_string(), "off")
            }),
            (Action::Findings, "level check", |now| {
                match now.findings.marked {
                    Marked::All => format!("{} found", now.findings.shown().count()),
                    Marked::Faults => "faults".to_owned(),
                    Marked::Nothing => on_off(false),
                }
            }),
            (Action::Fit, "camera", |now| {
                either(now.view.fitted, "fitted", "moved")
            }),
        ],
    ),
    (
        "PLAY",
        &[
            (Action::Pause, "pause", |now| {
                on_off(if now.watch.is_on() {
                    !now.watch.playing
                } else {
                    now.pace.paused
                })
            }),
            (Action::Restart, "restart", |_| String::new()),
            (Action::Faster, "speed", |now| {
                format!(
                    "x{}",
                    if now.watch.is_on() {
                        now.watch.speed
                    } else {
                        now.pace.speed
                    }
                )
            }),
            (Action::Gait, "steps", |now| {
                either(now.player.gait == Gait::Glide, "glide", "snap")
            }),
            (Action::Level, "level", |now| {
                let levels = || level::levels(&now.document.project.data);
                let place = levels()
                    .position(|level| level.iid == now.document.home)
                    .unwrap_or(0);
                format!("{} of {}", place + 1, levels().count())
            }),
            (Action::World, "whole world", |now| {
                on_off(now.document.whole_world)
            }),
            (Action::Doors, "doors", |now| {
                either(
                    now.doors.is_empty(),
                    "none",
                    &either(now.doors_closed.0, "closed", "open"),
                )
            }),
            (Action::Crowd, "crowd", |now| {
                either(
                    now.critters.is_empty(),
                    "off",
                    &now.critters.count().to_string(),
                )
            }),
        ],
    ),
];

const FIGURES: &[(&str, fn(&Readout) -> Option<String>)] = &[
    ("cost", |now| {
        now.route().map(|route| format!("{:.2}", route.cost))
    }),
    ("steps", |now| {
        now.route().map(|_| now.report.steps.to_string())
    }),
    ("nodes expanded", |now| {
        now.subject
            .journey()
            .route()
            .map(|route| route.expanded.to_string())
    }),
    ("search time", |now| {
        now.subject
            .journey()
            .route()
            .map(|_| duration(now.subject.journey().search_time()))
    }),
];

fn filler() -> Node {
    Node {
        flex_grow: 1.0,
        ..default()
    }
}

pub fn spawn(window: &mut Spawner) {
    let node = Node {
        width: px(224),
        padding: UiRect::axes(px(8), px(6)),
        justify_content: JustifyContent::SpaceBetween,
        overflow: Overflow::clip(),
        ..column()
    };
    window
        .spawn((node, BackgroundColor(theme::PANEL)))
        .with_children(|panel| {
            let card = Node {
                padding: UiRect::axes(px(7), px(4)),
                border_radius: BorderRadius::all(px(4)),
                ..column()
            };
            panel
                .spawn((card, BackgroundColor(theme::BACKDROP)))
                .with_children(|card| {
                    card.spawn((
                        Node {
                            overflow: Overflow::clip(),
                            ..row()
                        },
                        children![
                            (
                                label(theme::ACCENT, |now| now.status()),
                                TextLayout::no_wrap()
                            ),
                            filler(),
                            (
                                label(theme::DIM, |now| now.pointer().unwrap_or_default()),
                                TextLayout::no_wrap()
                            )
                        ],
                    ));
                    for &(name, figure) in FIGURES {
                        let figure = label(theme::TEXT, move |now| {
                            figure(now).unwrap_or("-".to_owned())
                        });
                        card.spawn((row(), children![text(name, theme::DIM), filler(), figure]));
                    }
                    // Its height is fixed, so that the rows below do not move under the pointer.
                    card.spawn((
                        Node {
                            height: px(LINE * 2.0),
                            ..column()
                        },
                        children![label(theme::ACCENT, |now| now.verdict())],
                    ));
                });
            for &(title, settings) in SECTIONS {
                panel.spawn(column()).with_children(|section| {
                    section.spawn(text(title, theme::DIM.with_alpha(0.6)));
                    for &(action, name, value) in settings {
                        let key = Node {
                            width: px(40),
                            justify_content: JustifyContent::Center,
                            border_radius: BorderRadius::all(px(3)),
                            ..default()
                        };
                        section.spawn((
                            action,
                            Node {
                                padding: UiRect::new(px(0), px(3), px(0.5), px(0.5)),
                                column_gap: px(5),
                                ..row()
                            },
                            children![
                                (
                                    key,
                                    BackgroundColor(theme::RAISED),
                                    children![text(action.key(), theme::ACCENT)]
                                ),
                                (
                                    text(name, theme::DIM),
                                    TextLayout::no_wrap(),
                                    Node {
                                        flex_grow: 1.0,
                                        ..default()
                                    }
                                ),
                                (label(theme::TEXT, value), TextLayout::no_wrap()),
                            ],
                        ));
                    }
                });
            }
        });
}
