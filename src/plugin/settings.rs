//! The settings that a game gives in code, and how they outrank the settings file.

use bevy::prelude::*;

use super::schedule::Phase;
use crate::level::Settings;

/// How levels are read, and the rules that agents share. Change it at any time.
///
/// It is laid over the project's settings file. A field counts if it differs from its default, is
/// [pinned](Settings::pin), or has been changed while the game runs.
#[derive(Resource, Reflect, Debug, Clone, Default, PartialEq, Deref, DerefMut)]
#[reflect(Resource, Default)]
pub struct NavSettings(pub Settings);

/// The [`NavSettings`], with each field pinned that the game has ever changed.
#[derive(Resource, Default, Deref)]
pub struct CodeSettings(Settings);

/// What the settings file of this entity's map says.
#[derive(Component, Default, PartialEq, Deref)]
pub struct FileSettings(pub Settings);

pub fn plugin(app: &mut App) {
    let first = app.world().resource::<NavSettings>().0.clone();
    app.register_type::<NavSettings>().insert_resource(CodeSettings(first));
    Phase::Settings.add(app, pin_changes.run_if(resource_changed::<NavSettings>));
}

fn pin_changes(given: Res<NavSettings>, mut code: ResMut<CodeSettings>) {
    let pinned = given.differences(&code).chain(code.pinned.iter().copied());
    code.0 = pinned.fold(given.0.clone(), Settings::pin);
}
