//! The parts of the panel that fold away. One is open at a time.

use bevy::prelude::*;

use super::{
    readout::OpenFold,
    rows::{self, Row},
};
use crate::window::{
    phase::Phase,
    state::{
        action::{Act, Action},
        findings::Findings,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<OpenFold>()
        .add_systems(Update, unfold.in_set(Phase::Act));
}

pub const FOLDS: [(&str, &[Row]); 6] = [
    ("More rules", rows::RULES),
    ("Search", rows::SEARCH),
    ("Show", rows::SHOW),
    ("Play", rows::PLAY),
    ("Level check", rows::CHECK),
    ("How the level was read", &[]),
];
pub const CHECK: usize = 4;
pub const ROLES: usize = 5;

/// A key opens the fold of its row, so that what it did can be seen. Findings open theirs.
fn unfold(
    mut acts: MessageReader<Act>,
    mut open: ResMut<OpenFold>,
    findings: Res<Findings>,
    mut had_findings: Local<bool>,
) {
    let has_findings = !findings.list.is_empty();
    if std::mem::replace(&mut *had_findings, has_findings) != has_findings && has_findings {
        open.0.get_or_insert(CHECK);
    }
    for act in acts.read() {
        let has_row = |rows: &[Row]| rows.iter().any(|row| row.action == act.action);
        open.0 = match act.action {
            Action::Fold(fold) => Some(fold).filter(|_| open.0 != Some(fold)),
            _ if has_row(rows::MAIN) => open.0,
            _ => FOLDS.iter().position(|fold| has_row(fold.1)).or(open.0),
        };
    }
}
