//! Marks what `check` finds, and shows the finding that was clicked.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    canvas::{Canvas, Easel, blank},
    nodes::Screen,
};
use crate::{
    check::Severity,
    level::bounding,
    window::{
        phase::FramePhase,
        scene::camera::Framing,
        state::{
            action::{Act, Action},
            document::Document,
            findings::{Findings, place},
            inquiry::Inquiry,
        },
        theme::{self, depth},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, go_to_chosen.in_set(FramePhase::Study))
        .add_systems(Update, (mark, shade_chosen).in_set(FramePhase::Draw));
}

const MOST_MARKED: usize = 1000;
/// How many nodes around a finding the camera shows.
const SURROUNDINGS: f32 = 6.0;

/// A fault is a ringed cross and a warning a triangle, so that shape tells them apart.
fn mark(mut gizmos: Gizmos, screen: Screen, findings: Res<Findings>) {
    let radius = (screen.size() * 0.45).max(6.0 / screen.framing.zoom);
    for finding in findings.list.iter().take(MOST_MARKED) {
        let Some(centre) = place(&screen.document, finding, finding.node).map(|it| it.center())
        else {
            continue;
        };
        if finding.severity == Severity::Fault {
            gizmos.circle_2d(centre, radius * 1.4, theme::FAULT);
            gizmos.cross_2d(Isometry2d::new(centre, Rot2::FRAC_PI_4), radius * 1.4, theme::FAULT);
        } else {
            gizmos.circle_2d(centre, radius * 0.8, theme::WARNING).resolution(3);
        }
    }
}

fn go_to_chosen(
    mut acts: MessageReader<Act>,
    (findings, document): (Res<Findings>, Res<Document>),
    mut framing: ResMut<Framing>,
) {
    let is_clicked = acts.read().filter(|act| matches!(act.action, Action::Finding(_))).count() > 0;
    let Some(finding) = findings.chosen().filter(|_| is_clicked) else {
        return;
    };
    let (min, max) = bounding(finding.nodes.iter().copied().chain([finding.node]));
    if let Some((min, max)) = place(&document, finding, min).zip(place(&document, finding, max)) {
        framing.show(min.union(max).inflate(SURROUNDINGS * document.node_size()));
        framing.is_fitted = false;
    }
}

fn shade_chosen(
    (findings, inquiry): (Res<Findings>, Res<Inquiry>),
    (mut easel, mut canvas): (Easel, Local<Canvas>),
    mut shaded: Local<(u64, Option<usize>)>,
) {
    let now = (findings.checks, findings.chosen);
    if std::mem::replace(&mut *shaded, now) == now {
        return;
    }
    easel.clear(&mut canvas);
    if let Some((finding, question)) = findings.chosen().zip(inquiry.question.as_ref())
        && let Some(level) = question.area.find(&finding.level_iid)
    {
        let (grid, place) = (question.area.grid(), (depth::OVERLAY + 0.5, RenderLayers::default()));
        let nodes = Vec::from_iter(finding.nodes.iter().map(|&node| level.to_grid(node)));
        easel.show(&mut canvas, blank(grid), question, place, |_| true);
        easel.repaint(&canvas, grid, &nodes, |_| theme::FINDING);
    }
}
