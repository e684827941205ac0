//! Plays the real search step by step, alone or beside another algorithm's.

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    document::{Document, Loaded, newest},
    inquiry::{Inquiry, Question},
    reel::Reel,
};
use crate::{
    level::Planner,
    search::{Algorithm, Options},
    window::{
        phase::FramePhase,
        redraw::Redraw,
        worker::{Worker, discard},
    },
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Playback {
        panes: 0,
        rival: Algorithm::Dijkstra,
        recording: None,
        takes: 0,
        position: 0.0,
        playing: false,
        speed: 1.0,
    })
    .add_systems(Update, act.in_set(FramePhase::Act))
    .add_systems(Update, (record, play).chain().in_set(FramePhase::Study));
}

/// At the usual speed, a long search takes this many seconds to play.
const SECONDS: f64 = 8.0;
const FEWEST_STEPS_A_SECOND: f64 = 4.0;
/// A longer leap is made over several frames.
const MOST_STEPS_A_FRAME: usize = 10_000;

pub struct Recording {
    pub question: Question,
    /// One for each pane.
    pub reels: Vec<Reel>,
    /// The key that the search is for, where the route has to fetch one first.
    pub errand: Option<String>,
}

#[derive(Resource)]
pub struct Playback {
    /// How many searches are on show: 0, 1, or 2 side by side.
    pub panes: usize,
    pub rival: Algorithm,
    pub recording: Option<Recording>,
    /// Goes up with each recording.
    pub takes: u64,
    /// In steps. It runs past the end of the shorter reel.
    pub position: f64,
    pub playing: bool,
    pub speed: f64,
}

impl Playback {
    pub fn is_on(&self) -> bool {
        self.panes > 0
    }

    pub fn reel(&self, pane: usize) -> Option<&Reel> {
        self.recording.as_ref()?.reels.get(pane)
    }

    pub fn steps(&self) -> f64 {
        let reels = (0..self.panes).filter_map(|pane| self.reel(pane));
        reels.map(|reel| reel.trace.steps()).max().unwrap_or(0) as f64
    }

    /// Goes to `step` and pauses there.
    pub fn scrub(&mut self, step: f64) {
        let most = self.recording.as_ref().map_or(f64::MAX, |_| self.steps());
        (self.position, self.playing) = (step.floor().clamp(0.0, most), false);
    }

    fn toggle(&mut self, panes: usize) {
        self.panes = if self.panes == panes { 0 } else { panes };
        (self.position, self.playing) = (0.0, true);
    }
}

fn act(mut acts: MessageReader<Act>, mut playback: ResMut<Playback>, document: Res<Document>) {
    for &act in acts.read() {
        let (position, stride) = (playback.position, if act.backwards { 10.0 } else { 1.0 });
        match act.action {
            Action::Watch => playback.toggle(1),
            Action::Split => playback.toggle(2),
            Action::Rival => playback.rival = act.cycle(&document.algorithms(), &playback.rival),
            _ if !playback.is_on() => {}
            Action::Pause if position >= playback.steps().max(1.0) => {
                (playback.position, playback.playing) = (0.0, true)
            }
            Action::Pause => playback.playing ^= true,
            Action::Restart => playback.scrub(0.0),
            Action::StepBack => playback.scrub(position - stride),
            Action::StepForward => playback.scrub(position + stride),
            Action::ToEnd => playback.scrub(f64::MAX),
            Action::Speed => playback.speed = act.change_speed(playback.speed),
            _ => {}
        }
    }
}

impl Recording {
    fn new(mut question: Question, searches: &[Options]) -> Self {
        let Question { area, from, goals, .. } = question.clone();
        let has_locks = !area.locks.doors.is_empty();
        let trip = has_locks.then(|| Planner::new().unlock(&area, from, &goals, &default()));
        let first_key = trip.and_then(|trip| Some(area.entity(trip.opens.first()?.with)));
        if let Some((level, key)) = first_key {
            question.goals = area.ends_at(level, key);
        }
        let board = question.board(|_| true);
        let reels = searches.iter().map(|options| Reel::record(&board, &question, options));
        Self {
            reels: reels.collect(),
            errand: first_key.map(|(_, key)| key.name.clone()),
            question,
        }
    }
}

fn record(
    mut worker: Worker<(usize, Algorithm, u64), Recording>,
    mut playback: ResMut<Playback>,
    (inquiry, document): (Res<Inquiry>, Res<Document>),
    mut loads: MessageReader<Loaded>,
) {
    let Playback { panes, rival, .. } = *playback;
    let rival = Some(rival).filter(|it| document.algorithms().contains(it));
    let rival = rival.unwrap_or(Algorithm::Dijkstra);
    let question = inquiry.question.as_ref().filter(|_| panes > 0 && !document.is_asking());
    if newest(&mut loads) == Some(Loaded::Scene) || question.is_none() {
        worker.cancel();
        (playback.recording, playback.position, playback.playing) = (None, 0.0, true);
    }
    let Some(question) = question else { return };
    let recording = || {
        let (question, own) = (question.clone(), question.options);
        let rival = Options { algorithm: rival, smooth: own.smooth, ..own.exact() };
        move || Recording::new(question, &[own, rival][..panes])
    };
    if let Some(new) =
        worker.poll("Recording the search", (panes, rival, inquiry.number), recording)
    {
        // One who has seen a search to its end wants to see how the end changes.
        let was_at_end = playback.recording.is_some()
            && !playback.playing
            && playback.position >= playback.steps();
        discard(playback.recording.replace(new));
        playback.takes += 1;
        if was_at_end {
            playback.scrub(f64::MAX);
        }
    }
}

fn play(
    mut playback: ResMut<Playback>,
    time: Res<Time<Real>>,
    mut redraw: ResMut<Redraw>,
    mut last: Local<(u64, f64, bool)>,
) {
    if playback.recording.is_none() {
        return;
    }
    let (steps, playback) = (playback.steps(), &mut *playback);
    // The first frame's time was spent idle, or recording.
    if playback.playing && last.2 && last.0 == playback.takes {
        let rate = playback.speed * (steps / SECONDS).max(FEWEST_STEPS_A_SECOND);
        playback.position += time.delta_secs_f64() * rate;
    }
    playback.position = playback.position.min(steps);
    playback.playing &= playback.position < steps;
    let now = (playback.takes, playback.position, playback.playing);
    let has_moved = std::mem::replace(&mut *last, now) != now;
    for reel in playback.recording.iter_mut().flat_map(|it| &mut it.reels) {
        let (step, most) = (reel.trace.step(), MOST_STEPS_A_FRAME);
        reel.seek((playback.position as usize).clamp(step.saturating_sub(most), step + most));
        if playback.playing || !reel.changed.is_empty() {
            redraw.stay_awake();
        }
        if has_moved && !playback.playing {
            let Reel { algorithm, trace, .. } = reel;
            debug!("watching {algorithm}: step {} of {}", trace.step(), trace.steps());
        }
    }
}
