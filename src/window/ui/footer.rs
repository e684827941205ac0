//! The last line: what the mouse does, where it is, and what the window is busy with.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    readout::Readout,
    widgets::{Spawner, padded, prose, row, stretched, when, words},
};
use crate::window::{phase::FramePhase, theme, worker::Busy};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, sweep.in_set(FramePhase::Draw));
}

/// A job that is over sooner than this is not worth telling of.
const NOTICEABLE: Duration = Duration::from_millis(150);
const MOUSE: &str =
    "Click to move the goal, drag the player, right-click to paint walls, scroll to zoom.";

/// The moving part of the bar that shows a job is running.
#[derive(Component)]
struct BusyBar;

pub fn spawn(left: &mut Spawner) {
    let track = Node { width: px(80), height: px(4), ..default() };
    let bar = (BusyBar, Node { width: percent(25), ..default() }, BackgroundColor(theme::ACCENT));
    let status = words(|now| long_job(now).unwrap_or(MOUSE.to_owned()));
    let clipped = Node { overflow: Overflow::clip(), ..stretched(default()) };
    left.spawn((
        padded(12.0, 5.0, row()),
        children![
            (
                track,
                BackgroundColor(theme::RAISED),
                when(|now| long_job(now).is_some()),
                children![bar]
            ),
            (clipped, children![(status, prose(theme::DIM), TextLayout::no_wrap())]),
            (words(whereabouts), prose(theme::DIM), TextLayout::no_wrap()),
        ],
    ));
}

fn long_job(now: &Readout) -> Option<String> {
    let (doing, time) = now.busy.0.iter().find(|job| job.1 > NOTICEABLE)?;
    Some(format!("{doing}… {:.1} s", time.as_secs_f32()))
}

/// The view, and the node under the pointer as `--from` and `--to` take it.
fn whereabouts(now: &Readout) -> String {
    let view = format!("Seen from the {}", now.document.area.roles.view);
    match now.hover.0.zip(now.inquiry.question.as_ref()) {
        Some((pointed, question)) => {
            format!("Pointing at {}  ·  {view}", question.area.place(pointed.node))
        }
        None => view,
    }
}

fn sweep(busy: Res<Busy>, mut bar: Single<&mut Node, With<BusyBar>>) {
    if let Some((_, time)) = busy.0.iter().find(|job| job.1 > NOTICEABLE) {
        bar.left = percent(37.5 * (1.0 + (time.as_secs_f32() * 4.0).sin()));
    }
}
