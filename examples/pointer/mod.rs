//! The mouse, in the world's units.

use bevy::{ecs::system::SystemParam, prelude::*};

#[derive(SystemParam)]
pub struct Mouse<'w, 's> {
    window: Single<'w, 's, &'static Window>,
    camera: Single<'w, 's, (&'static Camera, &'static GlobalTransform)>,
    buttons: Res<'w, ButtonInput<MouseButton>>,
}

impl Mouse<'_, '_> {
    pub fn position(&self) -> Option<Vec2> {
        let (camera, transform) = *self.camera;
        camera.viewport_to_world_2d(transform, self.window.cursor_position()?).ok()
    }

    pub fn click(&self, button: MouseButton) -> Option<Vec2> {
        self.position().filter(|_| self.buttons.just_pressed(button))
    }
}
