//! The parts of the panel that fold away. One is open at a time.

use bevy::prelude::*;

use super::{
    folded_rows,
    readout::OpenFold,
    rows::{self, PanelRow},
};
use crate::window::{
    phase::FramePhase,
    state::{
        action::{Act, Action},
        document::{Loaded, newest},
        findings::Findings,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenFold>().add_systems(Update, unfold.in_set(FramePhase::Act));
}

pub const FOLDS: [(&str, &[PanelRow]); 6] = [
    ("More rules", folded_rows::RULES),
    ("Search", folded_rows::SEARCH),
    ("Show", folded_rows::SHOW),
    ("Play", folded_rows::PLAY),
    ("Level check", folded_rows::CHECK),
    ("How the level was read", &[]),
];
pub const CHECK: usize = 4;
pub const ROLES: usize = 5;

/// A key opens the fold of its row, so that what it did can be seen. Findings open theirs.
fn unfold(
    (mut acts, mut loads): (MessageReader<Act>, MessageReader<Loaded>),
    mut open: ResMut<OpenFold>,
    findings: Res<Findings>,
    mut had_findings: Local<bool>,
) {
    if newest(&mut loads) == Some(Loaded::Scene) {
        open.0.take_if(|fold| *fold == CHECK);
    }
    let has_findings = !findings.list.is_empty();
    if std::mem::replace(&mut *had_findings, has_findings) != has_findings && has_findings {
        open.0.get_or_insert(CHECK);
    }
    for act in acts.read() {
        let has_row = |rows: &[PanelRow]| rows.iter().any(|row| row.action == act.action);
        open.0 = match act.action {
            Action::Fold(fold) => Some(fold).filter(|_| open.0 != Some(fold)),
            _ if has_row(rows::MAIN) => open.0,
            _ => FOLDS.iter().position(|fold| has_row(fold.1)).or(open.0),
        };
    }
}
