//! The panel, and the bars above and below the level.

mod card;
mod folded_rows;
mod folds;
mod footer;
mod header;
mod narration;
mod panel;
mod panes;
mod question;
mod readout;
mod rows;
mod table;
mod timeline;
mod tooltip;
mod widgets;

use bevy::prelude::*;
use widgets::{column, stretched};

use super::phase::FramePhase;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, scale.in_set(FramePhase::Aim))
        .add_plugins((widgets::plugin, folds::plugin, panes::plugin))
        .add_plugins((header::plugin, footer::plugin, timeline::plugin, tooltip::plugin));
}

/// The window that the layout is made for. Any other scales it.
const DESIGN_SIZE: Vec2 = Vec2::new(1100.0, 720.0);

fn spawn(mut commands: Commands) {
    let whole = Node { width: percent(100), height: percent(100), ..default() };
    commands.spawn(whole).with_children(|window| {
        window.spawn(stretched(column())).with_children(|left| {
            header::spawn(left);
            panes::spawn(left);
            timeline::spawn(left);
            table::spawn(left);
            question::spawn(left);
            footer::spawn(left);
        });
        panel::spawn(window);
        tooltip::spawn(window);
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
