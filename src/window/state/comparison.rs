//! Every algorithm on the window's search.

use bevy::prelude::*;

use super::{
    action::{Act, Action, was_asked},
    inquiry::Inquiry,
};
use crate::{
    level::{Planner, Run},
    window::{phase::FramePhase, worker::Worker},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Comparison>().add_systems(Update, compare.in_set(FramePhase::Study));
}

#[derive(Resource, Default)]
pub struct Comparison {
    pub is_shown: bool,
    /// Empty until the results for the present search are in.
    pub runs: Vec<Run>,
}

fn compare(
    mut worker: Worker<u64, (u64, Vec<Run>)>,
    mut acts: MessageReader<Act>,
    mut comparison: ResMut<Comparison>,
    inquiry: Res<Inquiry>,
    mut answered: Local<u64>,
) {
    comparison.is_shown ^= was_asked(&mut acts, Action::Compare);
    let Some(question) = inquiry.question.as_ref().filter(|_| comparison.is_shown) else {
        return;
    };
    let comparing = || {
        let (number, it) = (inquiry.number, question.clone());
        move || (number, Planner::new().compare(&it.area, it.from, &it.goals, &it.options))
    };
    if let Some(results) = worker.poll("Comparing", inquiry.number, comparing) {
        (*answered, comparison.runs) = results;
    }
    if *answered != inquiry.number {
        comparison.runs.clear();
    }
}
