//! The clock of the walk.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    playback::Playback,
};
use crate::{
    plugin::Journey,
    window::{
        phase::FramePhase,
        redraw::{Redraw, SETTLING_FRAMES},
    },
};

pub fn plugin(app: &mut App) {
    // Bevy's default would slow the walk below four frames a second.
    app.insert_resource(Time::<Virtual>::from_max_delta(Duration::from_secs(2)))
        .add_systems(Update, (act.in_set(FramePhase::Act), keep_time.in_set(FramePhase::Finish)));
}

#[derive(Resource)]
pub struct Clock {
    pub paused: bool,
    pub speed: f64,
    /// While an end is dragged, the route follows the pointer and the player waits.
    pub is_held: bool,
    /// The first frames compile shaders, and the walk waits for that.
    frames_to_start: u32,
}

impl Clock {
    pub fn new(paused: bool) -> Self {
        Self { paused, speed: 1.0, is_held: false, frames_to_start: SETTLING_FRAMES }
    }
}

fn act(mut acts: MessageReader<Act>, mut clock: ResMut<Clock>, playback: Res<Playback>) {
    for act in acts.read().filter(|_| !playback.is_on()) {
        match act.action {
            Action::Pause => clock.paused ^= true,
            Action::Speed => clock.speed = act.change_speed(clock.speed),
            _ => {}
        }
    }
}

fn keep_time(
    mut clock: ResMut<Clock>,
    mut time: ResMut<Time<Virtual>>,
    journeys: Query<&Journey>,
    playback: Res<Playback>,
    mut redraw: ResMut<Redraw>,
) {
    clock.frames_to_start = clock.frames_to_start.saturating_sub(1);
    let is_starting = clock.frames_to_start > 0;
    let is_stopped = clock.paused || clock.is_held || is_starting || playback.is_on();
    let is_walking = !is_stopped && journeys.iter().any(Journey::is_walking);
    // The clock runs only while someone walks, so that time asleep is not spent at the next click.
    match is_walking {
        true => time.unpause(),
        false => time.pause(),
    }
    time.set_relative_speed_f64(clock.speed);
    if is_walking || is_starting || journeys.iter().any(Journey::is_planning) {
        redraw.stay_awake();
    }
}
