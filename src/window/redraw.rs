//! Draws frames only while something happens, and times them.

use std::time::Duration;

use bevy::{
    ecs::message::{MessageRegistry, ShouldUpdateMessages},
    platform::time::Instant,
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings { focused_mode: asleep, unfocused_mode: asleep })
        .insert_resource(Redraw { frames_owed: SETTLING_FRAMES, frame_began: Instant::now() })
        .add_systems(First, |mut redraw: ResMut<Redraw>| redraw.frame_began = Instant::now())
        .add_systems(Last, (ask_for_frame, expire_messages));
}

/// Layout, text and rendering each run a frame behind what changed.
pub const SETTLING_FRAMES: u32 = 4;

#[derive(Resource)]
pub struct Redraw {
    frames_owed: u32,
    frame_began: Instant,
}

impl Redraw {
    pub fn stay_awake(&mut self) {
        self.frames_owed = SETTLING_FRAMES;
    }

    /// How long this frame has taken so far.
    pub fn spent(&self) -> Duration {
        self.frame_began.elapsed()
    }
}

fn ask_for_frame(
    mut redraw: ResMut<Redraw>,
    mut events: MessageReader<WindowEvent>,
    mut requests: MessageWriter<RequestRedraw>,
) {
    if events.read().count() > 0 {
        redraw.stay_awake();
    }
    if redraw.frames_owed > 0 {
        redraw.frames_owed -= 1;
        requests.write(RequestRedraw);
    }
    // With `RUST_LOG=tilepath=debug`, this shows what an action costs before any rendering.
    if redraw.spent() > Duration::from_millis(16) {
        debug!("frame took {} ms", redraw.spent().as_millis());
    }
}

/// Bevy keeps messages until a fixed step has run, and none does while the clock is stopped. They
/// would pile up, and one old request to redraw would keep the window awake.
fn expire_messages(mut registry: ResMut<MessageRegistry>) {
    registry.should_update = ShouldUpdateMessages::Always;
}
