//! The pieces that the panel and the bars are made of. Each follows the window's state by itself.

use bevy::{ecs::relationship::RelatedSpawnerCommands, prelude::*, text::LineHeight};

use super::readout::Readout;
use crate::window::{phase::FramePhase, redraw::Redraw, state::action::Action, theme};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (refresh, highlight).in_set(FramePhase::Draw));
}

pub type Spawner<'a> = RelatedSpawnerCommands<'a, ChildOf>;
type Follower<T> = Box<dyn Fn(&Readout) -> T + Send + Sync>;

/// Keeps a text up to date. An empty one takes no room.
#[derive(Component)]
#[require(Text)]
pub struct LiveText(Follower<String>);

/// Keeps a text's colour up to date.
#[derive(Component)]
pub struct Tint(Follower<Color>);

/// Shows a node only while something holds.
#[derive(Component)]
pub struct When(Follower<bool>);

pub fn words(words: impl Fn(&Readout) -> String + Send + Sync + 'static) -> LiveText {
    LiveText(Box::new(words))
}

pub fn tint(color: impl Fn(&Readout) -> Color + Send + Sync + 'static) -> Tint {
    Tint(Box::new(color))
}

pub fn when(holds: impl Fn(&Readout) -> bool + Send + Sync + 'static) -> When {
    When(Box::new(holds))
}

pub const LINE: f32 = 18.0;

pub type Style = (TextFont, LineHeight, TextColor);

pub fn prose(color: Color) -> Style {
    let font = TextFont::from_font_size(14.0).with_font(theme::PROSE);
    (font, LineHeight::Px(LINE), TextColor(color))
}

pub fn figures(color: Color) -> Style {
    let font = TextFont::from_font_size(13.0).with_font(theme::FIGURES);
    (font, LineHeight::Px(LINE), TextColor(color))
}

pub fn heading(color: Color) -> Style {
    let font = TextFont::from_font_size(18.0).with_font(theme::PROSE);
    (font, LineHeight::Px(24.0), TextColor(color))
}

pub fn column() -> Node {
    Node { flex_direction: FlexDirection::Column, flex_shrink: 0.0, ..default() }
}

pub fn row() -> Node {
    Node { align_items: AlignItems::Center, column_gap: px(8), flex_shrink: 0.0, ..default() }
}

/// `node`, taking an equal share of the room that is left.
pub fn stretched(node: Node) -> Node {
    Node {
        flex_grow: 1.0,
        flex_shrink: 1.0,
        flex_basis: px(0),
        min_width: px(0),
        min_height: px(0),
        ..node
    }
}

/// Text that wraps within the room that is left.
pub fn paragraph(text: impl Bundle) -> impl Bundle {
    (stretched(column()), children![text])
}

/// `node` with round corners, and room inside.
pub fn padded(across: f32, down: f32, node: Node) -> Node {
    Node {
        padding: UiRect::axes(px(across), px(down)),
        border_radius: BorderRadius::all(px(4)),
        ..node
    }
}

/// A button that stands out from its background.
#[derive(Component)]
struct Raised;

pub fn button(action: Action, text: impl Bundle) -> impl Bundle {
    let text = (text, TextLayout::no_wrap());
    (action, Raised, padded(8.0, 2.0, row()), children![text])
}

fn refresh(
    now: Readout,
    mut texts: Query<(&LiveText, &mut Text, &mut Node), Without<When>>,
    mut tints: Query<(&Tint, &mut TextColor)>,
    mut conditional: Query<(&When, &mut Node)>,
    mut redraw: ResMut<Redraw>,
) {
    let display = |node: Mut<Node>, shown| {
        node.map_unchanged(|node| &mut node.display).set_if_neq(if shown {
            Display::Flex
        } else {
            Display::None
        })
    };
    let mut changed = false;
    for (words, mut text, node) in &mut texts {
        let words = words.0(&now).replace(|it: char| it.is_control() && it != '\n', " ");
        changed |= display(node, !words.is_empty()) | text.set_if_neq(Text(words));
    }
    for (tint, mut color) in &mut tints {
        color.set_if_neq(TextColor(tint.0(&now)));
    }
    for (when, node) in &mut conditional {
        changed |= display(node, when.0(&now));
    }
    if changed {
        redraw.stay_awake();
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
