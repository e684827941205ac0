//! The panel, and the bars above and below the level. None of them covers it.

mod footer;
mod panel;
mod readout;
pub mod theme;
mod timeline;

use bevy::{ecs::relationship::RelatedSpawnerCommands, prelude::*, text::LineHeight};
use readout::Readout;

use super::{Phase, actions::Action, pace::Pace};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (scale, refresh, highlight).in_set(Phase::Draw))
        .add_plugins(timeline::plugin);
}

/// The smallest window that the layout fills. Any other scales it.
const DESIGN_SIZE: Vec2 = Vec2::new(800.0, 600.0);
const FONT_SIZE: f32 = 11.5;
const LINE: f32 = 14.0;

type Spawner<'a> = RelatedSpawnerCommands<'a, ChildOf>;

/// Where the level is drawn.
#[derive(Component)]
pub struct StageArea;

/// Keeps a text up to date. An empty one takes no room.
#[derive(Component)]
struct Label(Box<dyn Fn(&Readout) -> String + Send + Sync>);

/// Shows a node only while something holds.
#[derive(Component)]
struct When(Box<dyn Fn(&Readout) -> bool + Send + Sync>);

fn text(words: &str, color: Color) -> impl Bundle + use<> {
    (
        Text::new(words),
        TextFont::from_font_size(FONT_SIZE),
        LineHeight::Px(LINE),
        TextColor(color),
    )
}

fn label<F: Fn(&Readout) -> String + Send + Sync + 'static>(
    color: Color,
    words: F,
) -> impl Bundle + use<F> {
    (text("", color), Label(Box::new(words)))
}

fn when(holds: impl Fn(&Readout) -> bool + Send + Sync + 'static) -> When {
    When(Box::new(holds))
}

fn column() -> Node {
    Node {
        flex_direction: FlexDirection::Column,
        flex_shrink: 0.0,
        ..default()
    }
}

fn row() -> Node {
    Node {
        align_items: AlignItems::Center,
        column_gap: px(6),
        flex_shrink: 0.0,
        ..default()
    }
}

/// A button that stands out from its background.
#[derive(Component)]
struct Raised;

fn button(action: Action, words: impl Bundle) -> impl Bundle {
    let node = Node {
        padding: UiRect::axes(px(6), px(2)),
        border_radius: BorderRadius::all(px(3)),
        ..row()
    };
    (action, Raised, node, children![words])
}

fn spawn(mut commands: Commands) {
    commands
        .spawn(Node {
            width: percent(100),
            height: percent(100),
            ..default()
        })
        .with_children(|window| {
            window
                .spawn(Node {
                    flex_grow: 1.0,
                    flex_basis: px(0),
                    min_width: px(0),
                    ..column()
                })
                .with_children(|left| {
                    left.spawn((
                        Node {
                            padding: UiRect::axes(px(10), px(5)),
                            flex_wrap: FlexWrap::Wrap,
                            column_gap: px(10),
                            ..row()
                        },
                        children![
                            label(theme::ACCENT, |now| now.document.level_name().to_owned()),
                            label(theme::TEXT, |now| now.caption().to_owned()),
                        ],
                    ));
                    left.spawn(row()).with_children(timeline::side_names);
                    left.spawn((
                        StageArea,
                        Node {
                            flex_grow: 1.0,
                            min_height: px(0),
                            ..default()
                        },
                    ));
                    left.spawn(Node {
                        padding: UiRect::axes(px(10), px(5)),
                        row_gap: px(2),
                        ..column()
                    })
                    .with_children(|footer| {
                        timeline::spawn(footer);
                        footer::spawn(footer);
                    });
                });
            panel::spawn(window);
            timeline::tooltip(window);
        });
}

fn scale(window: Single<&Window>, mut scale: ResMut<UiScale>) {
    let fit = (window.size() / DESIGN_SIZE).min_element().max(0.5);
    // A large window gains room as well as larger letters.
    let wanted = fit.min(1.0 + (fit - 1.0) * 0.6);
    if scale.0 != wanted {
        scale.0 = wanted;
    }
}

fn refresh(
    readout: Readout,
    mut labels: Query<(&Label, &mut Text, &mut Node), Without<When>>,
    mut conditional: Query<(&When, &mut Node)>,
    mut commands: Commands,
) {
    let display = |node: Mut<Node>, shown| {
        node.map_unchanged(|node| &mut node.display)
            .set_if_neq(if shown { Display::Flex } else { Display::None })
    };
    let mut changed = false;
    for (label, mut text, node) in &mut labels {
        // The built-in font has only ASCII.
        let words = label.0(&readout)
            .replace('×', "x")
            .replace(|it: char| it != '\n' && !(' '..='~').contains(&it), "?");
        changed |= display(node, !words.is_empty()) | text.set_if_neq(Text(words));
    }
    for (when, node) in &mut conditional {
        changed |= display(node, when.0(&readout));
    }
    if changed {
        commands.queue(|world: &mut World| world.resource_mut::<Pace>().stay_awake());
    }
}

fn highlight(
    mut buttons: Query<
        (&Interaction, &mut BackgroundColor, Has<Raised>),
        (With<Action>, Changed<Interaction>),
    >,
) {
    for (interaction, mut background, raised) in &mut buttons {
        background.0 = match interaction {
            Interaction::None if raised => theme::RAISED,
            Interaction::None => Color::NONE,
            _ => theme::HOVERED,
        };
    }
}
