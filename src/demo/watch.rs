//! Plays the real search step by step, alone or beside another algorithm's.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action, cycle},
    cast::Subject,
    pace::Pace,
    report::{self, Report},
};
use crate::{
    grid::Coord,
    plugin::{HideRoute, NavSettings},
    search::{Algorithm, Heuristic, Options, Searcher, Trace},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Watch>()
        .add_systems(Update, act.in_set(Phase::Act))
        .add_systems(
            Update,
            (record, play)
                .chain()
                .in_set(Phase::Study)
                .after(report::study),
        );
}

/// At the usual speed, a long search takes this many seconds to play.
const SECONDS: f64 = 8.0;
const FEWEST_STEPS_A_SECOND: f64 = 8.0;

/// One algorithm's search.
pub struct Reel {
    pub algorithm: Algorithm,
    pub trace: Trace,
    /// The greatest cost that it comes to, for the colours.
    pub top_cost: f32,
    /// The nodes that this frame's steps changed.
    pub changed: Vec<Coord>,
}

#[derive(Resource)]
pub struct Watch {
    /// How many searches are on show: 0, 1, or 2 side by side.
    pub sides: usize,
    pub rival: Algorithm,
    pub reels: Vec<Reel>,
    /// Goes up whenever the reels are replaced.
    pub take: u64,
    /// In steps. It runs past the end of the shorter reel.
    pub position: f64,
    pub playing: bool,
    pub speed: f64,
}

impl Default for Watch {
    fn default() -> Self {
        Self {
            sides: 0,
            rival: Algorithm::Dijkstra,
            reels: Vec::new(),
            take: 0,
            position: 0.0,
            playing: false,
            speed: 1.0,
        }
    }
}

impl Watch {
    pub fn is_on(&self) -> bool {
        self.sides > 0
    }

    pub fn steps(&self) -> f64 {
        self.reels
            .iter()
            .map(|reel| reel.trace.steps())
            .max()
            .unwrap_or(0) as f64
    }

    /// Goes to `step` and pauses there.
    pub fn scrub(&mut self, step: f64) {
        (self.position, self.playing) = (step.floor().clamp(0.0, self.steps()), false);
    }

    fn toggle(&mut self, sides: usize) {
        self.sides = if self.sides == sides { 0 } else { sides };
        (self.position, self.playing) = (0.0, true);
    }
}

fn act(mut acts: MessageReader<Act>, mut watch: ResMut<Watch>) {
    for &Act { action, backwards } in acts.read() {
        let (position, stride) = (watch.position, if backwards { 10.0 } else { 1.0 });
        match action {
            Action::Watch => watch.toggle(1),
            Action::Split => watch.toggle(2),
            Action::Rival => watch.rival = cycle(Algorithm::ALL, &watch.rival, backwards),
            _ if !watch.is_on() => {}
            Action::Pause if position >= watch.steps() => {
                (watch.position, watch.playing) = (0.0, true)
            }
            Action::Pause => watch.playing ^= true,
            Action::Restart => watch.scrub(0.0),
            Action::StepBack => watch.scrub(position - stride),
            Action::StepForward => watch.scrub(position + stride),
            Action::ToEnd => watch.scrub(f64::MAX),
            Action::Faster | Action::Slower => {
                watch.speed = super::pace::change_speed(watch.speed, action, backwards)
            }
            _ => {}
        }
    }
}

fn record(
    mut commands: Commands,
    mut watch: ResMut<Watch>,
    subject: Subject,
    (report, settings): (Res<Report>, Res<NavSettings>),
    mut searcher: Local<Searcher>,
    mut recorded: Local<(usize, Algorithm, u64)>,
) {
    let wanted = (
        watch.sides,
        watch.rival,
        if watch.is_on() { report.number } else { 0 },
    );
    if std::mem::replace(&mut *recorded, wanted) == wanted {
        return;
    }
    let own = settings.options();
    let rival = Options {
        algorithm: watch.rival,
        heuristic: Heuristic::Octile,
        weight: 1.0,
        ..own
    };
    // One who has seen a search to its end wants to see how the end changes.
    let was_at_end = !watch.playing && watch.position >= watch.steps();
    let reel = |options: Options| {
        let (from, to) = subject.request()?;
        let trace = searcher.trace(subject.map.grid()?, from, to, &options);
        let top_cost = trace
            .played()
            .map(|visit| visit.g)
            .fold(f32::EPSILON, f32::max);
        Some(Reel {
            algorithm: options.effective_algorithm(),
            trace,
            top_cost,
            changed: Vec::new(),
        })
    };
    watch.reels = [own, rival]
        .into_iter()
        .take(watch.sides)
        .filter_map(reel)
        .collect();
    watch.take += 1;
    if was_at_end {
        watch.scrub(f64::MAX);
    }
    for agent in [subject.player.0, subject.ghost.0] {
        match watch.is_on() {
            true => commands.entity(agent).insert(HideRoute),
            false => commands.entity(agent).remove::<HideRoute>(),
        };
    }
}

fn play(
    mut watch: ResMut<Watch>,
    time: Res<Time<Real>>,
    mut pace: ResMut<Pace>,
    mut last: Local<(u64, f64, bool)>,
) {
    let steps = watch.steps();
    // The first frame's time was spent idle, or recording.
    if watch.playing && last.2 && last.0 == watch.take {
        watch.position +=
            time.delta_secs_f64() * watch.speed * (steps / SECONDS).max(FEWEST_STEPS_A_SECOND);
    }
    watch.position = watch.position.min(steps);
    watch.playing &= watch.position < steps;
    if watch.playing {
        pace.stay_awake();
    }
    let (step, now) = (
        watch.position as usize,
        (watch.take, watch.position, watch.playing),
    );
    let has_come_to_rest = std::mem::replace(&mut *last, now) != now && !watch.playing;
    for Reel {
        algorithm,
        trace,
        changed,
        ..
    } in &mut watch.reels
    {
        changed.clear();
        trace.seek(step, |node| changed.push(node));
        if has_come_to_rest {
            debug!(
                "watching {algorithm}: step {} of {}",
                trace.step(),
                trace.steps()
            );
        }
    }
}
