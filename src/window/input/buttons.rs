//! Clicks on rows and buttons.

use bevy::prelude::*;

use super::keys::SHIFT;
use crate::window::{
    phase::FramePhase,
    state::action::{Act, Action, Backwards},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_buttons.in_set(FramePhase::Input));
}

fn read_buttons(
    buttons: Query<(&Action, &Interaction, Has<Backwards>)>,
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut acts: MessageWriter<Act>,
) {
    let right = mouse.just_pressed(MouseButton::Right);
    if !right && !mouse.just_pressed(MouseButton::Left) {
        return;
    }
    for (&action, &interaction, is_backwards) in &buttons {
        if interaction != Interaction::None {
            let backwards = is_backwards != (right || keys.any_pressed(SHIFT));
            acts.write(Act { action, backwards });
        }
    }
}
