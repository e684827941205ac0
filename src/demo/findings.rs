//! What `tilepath check` finds in the levels on show.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action, cycle},
    document::Document,
    stage::Stage,
};
use crate::{
    level::{self, Finding, Settings, Severity},
    plugin::NavSettings,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Findings>()
        .add_systems(Update, check.in_set(Phase::Study));
}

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
    all: Vec<Finding>,
    /// The settings that they hold for.
    checked: Option<Settings>,
}

impl Findings {
    pub fn shown(&self) -> impl Iterator<Item = &Finding> {
        self.all
            .iter()
            .filter(|finding| self.marked == Marked::All || finding.severity == Severity::Fault)
    }
}

fn check(
    mut acts: MessageReader<Act>,
    mut findings: ResMut<Findings>,
    document: Res<Document>,
    stage: Res<Stage>,
    settings: Res<NavSettings>,
) {
    for act in acts.read().filter(|act| act.action == Action::Findings) {
        findings.marked = cycle(
            &[Marked::All, Marked::Faults, Marked::Nothing],
            &findings.marked,
            act.backwards,
        );
    }
    if findings.marked == Marked::Nothing || document.is_asking() {
        (findings.all, findings.checked) = (Vec::new(), None);
        return;
    }
    let settings = settings.without_search_options();
    if stage.is_changed() || findings.checked.as_ref() != Some(&settings) {
        let only = document.level().filter(|_| !document.whole_world);
        let report = level::check(&document.project.data, &settings, &[], only);
        findings.all = report.map(|report| report.findings).unwrap_or_default();
        findings
            .all
            .retain(|finding| stage.rect(&finding.level_iid).is_some());
        findings
            .all
            .sort_by_key(|finding| finding.severity != Severity::Fault);
        findings.checked = Some(settings);
    }
}
