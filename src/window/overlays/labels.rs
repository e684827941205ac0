//! Words on the level. As with gizmos, a system adds them anew in each frame. The panel's camera
//! draws them, so they are sharp at any zoom and lie over every line.

use bevy::{prelude::*, sprite::Anchor};

use crate::window::{
    phase::FramePhase,
    scene::camera::{Framing, LABEL_LAYER},
    theme,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<WorldLabels>().add_systems(Update, show.in_set(FramePhase::Finish));
}

#[derive(Resource, Default)]
pub struct WorldLabels(pub Vec<WorldLabel>);

#[derive(Component, Clone, PartialEq)]
pub struct WorldLabel {
    pub words: String,
    pub position: Vec2,
    /// The point of the words that lies on `position`.
    pub anchor: Anchor,
    pub color: Color,
    /// In the panel's pixels, whatever the zoom.
    pub size: f32,
    /// Whether it lies on a dark plate.
    pub has_plate: bool,
    pub pane: usize,
}

impl WorldLabel {
    /// A name that stands on `position`.
    pub fn name(words: &str, position: Vec2, color: Color) -> Self {
        Self {
            words: format!("\u{a0}{words}\u{a0}"),
            position,
            anchor: Anchor::BOTTOM_CENTER,
            color,
            size: 12.0,
            has_plate: true,
            pane: 0,
        }
    }
}

/// The same entities serve from frame to frame, and only changed words are laid out again.
fn show(
    mut commands: Commands,
    mut labels: ResMut<WorldLabels>,
    mut shown: Query<(&WorldLabel, &mut Transform)>,
    mut entities: Local<Vec<Entity>>,
    (framing, scale, window): (Res<Framing>, Res<UiScale>, Single<&Window>),
) {
    let placed = labels.0.drain(..).filter_map(|label| {
        // The quarter keeps a centred word's pixels from falling between the screen's.
        let screen = framing.screen_position(label.position, label.pane)?.round() + 0.25;
        let from_middle = screen / window.scale_factor() - window.size() / 2.0;
        Some((label, Transform::from_xyz(from_middle.x, -from_middle.y, 0.0)))
    });
    let placed = Vec::from_iter(placed);
    let count = placed.len().min(entities.len());
    (entities.drain(count..)).for_each(|spare| commands.entity(spare).despawn());
    entities.resize_with(placed.len(), || commands.spawn_empty().id());
    for ((label, place), &entity) in placed.into_iter().zip(&*entities) {
        if let Ok((old, mut transform)) = shown.get_mut(entity)
            && *old == label
            && !scale.is_changed()
        {
            transform.set_if_neq(place);
            continue;
        }
        let plate = theme::BACKDROP.with_alpha(if label.has_plate { 0.95 } else { 0.0 });
        commands.entity(entity).insert((
            Text2d::new(&label.words),
            TextFont::from_font_size((label.size * scale.0).round()).with_font(theme::FIGURES),
            (TextColor(label.color), TextBackgroundColor(plate)),
            (LABEL_LAYER, label.anchor, place, label),
        ));
    }
}
