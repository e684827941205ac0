//! What `tilepath check` finds in the levels on show.

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    document::{Document, Loaded, newest},
};
use crate::{
    check::{self, Finding, Severity},
    grid::Coord,
    level::Settings,
    window::{phase::FramePhase, worker::Worker},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Findings>()
        .add_systems(Update, act.in_set(FramePhase::Act))
        .add_systems(Update, check.in_set(FramePhase::Study));
}

/// How many findings the panel lists at once.
pub const PAGE: usize = 3;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Marked {
    #[default]
    All,
    Faults,
    Nothing,
}

#[derive(Resource, Default)]
pub struct Findings {
    pub marked: Marked,
    /// Faults first.
    pub list: Vec<Finding>,
    /// The place in the list of the first that the panel shows.
    pub first_listed: usize,
    /// The one that was clicked last.
    pub chosen: Option<usize>,
    /// Goes up with each new list.
    pub checks: u64,
}

impl Findings {
    pub fn chosen(&self) -> Option<&Finding> {
        self.list.get(self.chosen?)
    }
}

/// Where one of the nodes of a finding's level lies in the world.
pub fn place(document: &Document, finding: &Finding, node: Coord) -> Option<Rect> {
    (document.layout).node(document.area.find(&finding.level_iid)?, node)
}

fn act(mut acts: MessageReader<Act>, mut findings: ResMut<Findings>) {
    for act in acts.read() {
        match act.action {
            Action::Findings => {
                let choices = [Marked::All, Marked::Faults, Marked::Nothing];
                findings.marked = act.cycle(&choices, &findings.marked);
            }
            Action::Finding(row) => findings.chosen = Some(findings.first_listed + row),
            Action::MoreFindings if !findings.list.is_empty() => {
                let pages = Vec::from_iter((0..findings.list.len()).step_by(PAGE));
                findings.first_listed = act.cycle(&pages, &findings.first_listed);
            }
            Action::Fit => findings.chosen = None,
            _ => {}
        }
    }
}

fn check(
    mut worker: Worker<(u64, Marked, Settings), Vec<Finding>>,
    mut findings: ResMut<Findings>,
    document: Res<Document>,
    (mut loads, mut saves): (MessageReader<Loaded>, Local<u64>),
) {
    let (loaded, marked) = (newest(&mut loads), findings.marked);
    *saves += u64::from(loaded >= Some(Loaded::Save));
    let mut show = |list| {
        let checks = findings.checks + 1;
        *findings = Findings { marked, list, checks, ..default() };
    };
    let is_off = marked == Marked::Nothing || document.is_asking();
    if is_off || loaded >= Some(Loaded::Extent) {
        if worker.cancel() {
            show(Vec::new());
        }
        if is_off {
            return;
        }
    }
    // Each level keeps its own view and jump, unless the user has chosen others.
    let settings = document.selection.shared_settings().without_search_options();
    let checking = || {
        let (selection, settings) = (document.selection.clone(), settings.clone());
        let only = (!selection.whole_world).then_some(selection.level);
        move || {
            let report = check::check(selection.reader(), &settings, only);
            let mut list = report.map(|report| report.findings).unwrap_or_default();
            list.retain(|it| marked == Marked::All || it.severity == Severity::Fault);
            list.sort_by_key(|it| it.severity);
            list
        }
    };
    if let Some(mut list) =
        worker.poll("Checking the level", (*saves, marked, settings.clone()), checking)
    {
        let levels = document.area.levels.iter().map(|level| &level.iid);
        let levels = std::collections::HashSet::<_>::from_iter(levels);
        list.retain(|finding| levels.contains(&finding.level_iid));
        show(list);
    }
}
