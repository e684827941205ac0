//! The walk's clock, and letting the window sleep when nothing moves.

use std::time::{Duration, Instant};

use bevy::{
    ecs::message::{MessageRegistry, ShouldUpdateMessages},
    prelude::*,
    window::{RequestRedraw, WindowEvent},
    winit::{UpdateMode, WinitSettings},
};

use super::{
    Phase,
    actions::{Act, Action},
    art::Loading,
    pointer::Drag,
    watch::Watch,
};
use crate::plugin::{Agent, Journey};

pub fn plugin(app: &mut App) {
    let asleep = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.insert_resource(WinitSettings {
        focused_mode: asleep,
        unfocused_mode: asleep,
    })
    // Bevy's default would slow the walk below four frames a second.
    .insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(2)))
    .insert_resource(FrameBegan(Instant::now()))
    .add_systems(First, |mut began: ResMut<FrameBegan>| {
        began.0 = Instant::now()
    })
    .add_systems(
        Update,
        (
            act.in_set(Phase::Act),
            (keep_time, expire_messages, log_slow_frames).in_set(Phase::Pace),
        ),
    );
}

/// Layout, text and rendering each run a frame behind what changed.
const SETTLING_FRAMES: u32 = 4;

#[derive(Resource)]
pub struct Pace {
    pub paused: bool,
    pub speed: f64,
    frames_owed: u32,
    /// The first frames compile shaders, and the walk waits for that.
    frames_to_start: u32,
}

impl Pace {
    pub fn new(paused: bool) -> Self {
        Self {
            paused,
            speed: 1.0,
            frames_owed: SETTLING_FRAMES,
            frames_to_start: SETTLING_FRAMES,
        }
    }

    pub fn stay_awake(&mut self) {
        self.frames_owed = SETTLING_FRAMES;
    }
}

pub fn change_speed(speed: f64, action: Action, backwards: bool) -> f64 {
    let factor = if (action == Action::Faster) != backwards {
        2.0
    } else {
        0.5
    };
    (speed * factor).clamp(1.0 / 16.0, 64.0)
}

fn act(mut acts: MessageReader<Act>, mut pace: ResMut<Pace>, watch: Res<Watch>) {
    for &Act { action, backwards } in acts.read().filter(|_| !watch.is_on()) {
        match action {
            Action::Pause => pace.paused ^= true,
            Action::Faster | Action::Slower => {
                pace.speed = change_speed(pace.speed, action, backwards)
            }
            _ => {}
        }
    }
}

fn keep_time(
    mut pace: ResMut<Pace>,
    mut time: ResMut<Time<Virtual>>,
    journeys: Query<(&Agent, &Journey)>,
    loading: Query<(), With<Loading>>,
    (watch, drag): (Res<Watch>, Res<Drag>),
    mut events: MessageReader<WindowEvent>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if loading.is_empty() {
        pace.frames_to_start = pace.frames_to_start.saturating_sub(1);
    }
    let held = pace.paused || pace.frames_to_start > 0 || watch.is_on() || drag.holds_player();
    let walking = !held
        && journeys
            .iter()
            .any(|(agent, journey)| agent.speed > 0.0 && journey.is_walking());
    // The clock runs only while someone walks, so that time asleep is not spent at the next click.
    if walking {
        time.unpause()
    } else {
        time.pause()
    }
    time.set_relative_speed_f64(pace.speed);

    if events.read().count() > 0
        || walking
        || pace.frames_to_start > 0
        || journeys.iter().any(|(_, journey)| journey.is_planning())
    {
        pace.stay_awake();
    }
    if pace.frames_owed > 0 {
        pace.frames_owed -= 1;
        redraw.write(RequestRedraw);
    }
}

/// Bevy keeps messages until a fixed step has run, and none does while the clock is stopped. They
/// would pile up, and one old request to redraw would keep the window awake.
fn expire_messages(mut registry: ResMut<MessageRegistry>) {
    registry.should_update = ShouldUpdateMessages::Always;
}

#[derive(Resource)]
struct FrameBegan(Instant);

/// With `RUST_LOG=tilepath=debug`, this shows what an action costs before any drawing.
fn log_slow_frames(began: Res<FrameBegan>) {
    let spent = began.0.elapsed();
    if spent > Duration::from_millis(4) {
        debug!("frame took {} ms", spent.as_millis());
    }
}
