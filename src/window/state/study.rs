//! The route from the start, with its figures, and the one that a change of rule replaced.

use std::{
    sync::{Arc, Mutex, PoisonError},
    time::Duration,
};

use bevy::prelude::*;

use super::{
    document::{Document, Loaded, newest},
    inquiry::{Inquiry, Lines, Question},
};
use crate::{
    level::{Planner, Reader, Run, Settings, Trip},
    window::{
        phase::FramePhase,
        worker::{Worker, discard},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Study>().add_systems(Update, study.in_set(FramePhase::Study));
}

pub struct Answer {
    pub question: Question,
    pub trip: Trip,
    pub lines: Lines,
    /// Under gravity, the jumps.
    pub steps: usize,
    pub time: Duration,
    /// The cost of the shortest route, where the settings give up the promise of one.
    pub shortest: Option<f64>,
    /// Why there is no route.
    pub why: Option<String>,
    settings: Settings,
    /// An answer outlasts the other users of a project, and so takes it along when it is discarded.
    _project: Reader,
}

#[derive(Resource, Default)]
pub struct Study {
    pub answer: Option<Answer>,
    /// The answer for the same ends, before the settings last changed.
    pub previous: Option<Answer>,
}

impl Answer {
    fn new(planner: &mut Planner, question: Question, settings: Settings, project: Reader) -> Self {
        let Question { area, from, goals, options, .. } = &question;
        let Run { trip, time, .. } = planner.timed(area, *from, goals, options);
        let in_doubt = trip.route.is_found() && !options.gives_shortest(area.grid());
        Self {
            lines: question.lines(&trip),
            steps: match area.board.moves() {
                Some(_) => trip.jumps(),
                None => trip.route.legs().count(),
            },
            shortest: in_doubt.then(|| planner.shortest_cost(area, *from, goals, options)),
            why: trip.why(area, *from, goals),
            trip,
            time,
            question,
            settings,
            _project: project,
        }
    }

    /// Whether `other` joins the same places under other settings.
    fn is_variant_of(&self, other: &Self) -> bool {
        let ends = |Question { area, layout, from, goals, .. }: &Question| {
            let nodes = goals.iter().take(1).chain([from]);
            Vec::from_iter(nodes.filter_map(|&node| layout.centre(area, node)))
        };
        let size = |answer: &Self| answer.question.area.roles.node_size as f32;
        let is_near = |(a, b): (Vec2, Vec2)| a.distance(b) < size(self).max(size(other));
        self.settings != other.settings
            && std::iter::zip(ends(&self.question), ends(&other.question)).all(is_near)
    }
}

fn study(
    mut worker: Worker<u64, Answer>,
    mut study: ResMut<Study>,
    (inquiry, document): (Res<Inquiry>, Res<Document>),
    mut loads: MessageReader<Loaded>,
    planner: Local<Arc<Mutex<Planner>>>,
) {
    let question = inquiry.question.as_ref().filter(|_| !document.is_asking());
    if newest(&mut loads) >= Some(Loaded::Extent) || question.is_none() {
        worker.cancel();
        discard(std::mem::take(&mut *study));
    }
    let Some(question) = question else { return };
    let searching = || {
        let project = document.selection.reader().clone();
        let (question, settings, planner) =
            (question.clone(), document.settings.clone(), planner.clone());
        move || {
            Answer::new(
                &mut planner.lock().unwrap_or_else(PoisonError::into_inner),
                question,
                settings,
                project,
            )
        }
    };
    if let Some(answer) = worker.poll("Searching", inquiry.number, searching) {
        let previous = study.answer.take_if(|old| old.is_variant_of(&answer));
        if let Some(old) = &previous {
            let [new, old] = [&answer, old].map(|it| it.trip.route.cost);
            debug!("route from the start: {new:.2}, after {old:.2}");
        }
        let answer = Some(answer);
        discard(std::mem::replace(&mut *study, Study { answer, previous }));
    }
}
