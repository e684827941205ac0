//! The search being watched: the colours of its nodes, their parents, and the best way so far.

use bevy::prelude::*;

use super::{
    canvas::{Canvas, Easel, blank},
    nodes::{Screen, line_config},
    route::{draw_lines, line_width},
};
use crate::{
    grid::Coord,
    plugin::RouteGizmos,
    search::{Algorithm, Visit},
    window::{
        input::pointer::Hover,
        phase::FramePhase,
        scene::camera::Pane,
        state::{playback::Playback, reel::Reel},
        theme::{self, depth},
    },
};

pub fn plugin(app: &mut App) {
    app.add_plugins((add_pane::<0>, add_pane::<1>));
}

fn add_pane<const PANE: usize>(app: &mut App) {
    let config = |width| GizmoConfig { render_layers: Pane(PANE).layer(), ..line_config(width) };
    let systems =
        (color_nodes::<PANE>, draw_parents::<PANE>, draw_ways::<PANE>, scale_lines::<PANE>);
    app.insert_gizmo_config(Parents::<PANE>, config(1.5))
        .insert_gizmo_config(Ways::<PANE>, config(2.5))
        .add_systems(Update, systems.in_set(FramePhase::Draw));
}

/// Arrows are drawn when nodes are this many pixels wide.
const ARROW_ROOM: f32 = 14.0;
const MOST_LEAPS: usize = 4000;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Parents<const PANE: usize>;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Ways<const PANE: usize>;

fn scale_lines<const PANE: usize>(mut store: ResMut<GizmoConfigStore>, screen: Screen) {
    store.config_mut::<Ways<PANE>>().0.line.width = line_width(&screen).min(3.0);
}

fn color_nodes<const PANE: usize>(
    playback: Res<Playback>,
    mut easel: Easel,
    (mut canvas, mut take): (Local<Canvas>, Local<u64>),
) {
    let Some((recording, reel)) = playback.recording.as_ref().zip(playback.reel(PANE)) else {
        return easel.clear(&mut canvas);
    };
    let grid = recording.question.area.grid();
    let heat = |visit: Visit| theme::heat((visit.g / reel.top_cost).into(), visit.closed);
    let color = |node| reel.trace.visit(node).map_or([0; 4], heat);
    if std::mem::replace(&mut *take, playback.takes) != playback.takes {
        let place = (depth::SEARCH, Pane(PANE).layer());
        easel.show(&mut canvas, blank(grid), &recording.question, place, |_| true);
        easel.repaint(&canvas, grid, &Vec::from_iter(reel.open.iter().copied()), color);
    }
    easel.repaint(&canvas, grid, &reel.changed, color);
}

/// The nodes from a visit back to its parent.
fn link(reel: &Reel, visit: &Visit) -> impl Iterator<Item = Coord> + use<> {
    let bend = (reel.algorithm == Algorithm::JumpPoint || reel.algorithm == Algorithm::Auto)
        .then(|| reel.trace.bend(visit));
    [Some(visit.node), bend, Some(visit.parent)].into_iter().flatten()
}

fn is_leap(visit: &Visit) -> bool {
    visit.node.distance(visit.parent) > 1.5
}

fn draw_parents<const PANE: usize>(
    mut gizmos: Gizmos<Parents<PANE>>,
    screen: Screen,
    playback: Res<Playback>,
) {
    let Some(reel) = playback.reel(PANE) else {
        return;
    };
    for (node, centre) in screen.nodes(ARROW_ROOM) {
        let visit = reel.trace.visit(node).filter(|it| it.parent != node && !is_leap(it));
        // It lies across the node's edge, clear of the figures.
        if let Some(parent) = visit.and_then(|visit| screen.centre(visit.parent)) {
            let half = (parent - centre).normalize_or_zero()
                * (screen.size() * 0.2).min(5.0 / screen.framing.zoom);
            let edge = centre.midpoint(parent);
            (gizmos.arrow_2d(edge - half, edge + half, theme::PARENT))
                .with_tip_length(half.length() * 0.9);
        }
    }
    let recent = reel.trace.played().rev().take(MOST_LEAPS);
    for visit in recent.filter(|it| is_leap(it) && reel.trace.visit(it.node).as_ref() == Some(it)) {
        gizmos.linestrip_2d(link(reel, visit).filter_map(|node| screen.centre(node)), theme::LEAP);
    }
}

fn draw_ways<const PANE: usize>(
    mut gizmos: Gizmos<Ways<PANE>>,
    screen: Screen,
    (playback, hover): (Res<Playback>, Res<Hover>),
) {
    let Some(recording) = &playback.recording else {
        return;
    };
    let Some(reel) = recording.reels.get(PANE) else {
        return;
    };
    let size = screen.size();
    let mut way_back = |from: Option<Visit>, color| {
        let up = |visit: &Visit| {
            let parent = reel.trace.visit(visit.parent);
            parent.filter(|parent| parent.node != visit.node && parent.backward == visit.backward)
        };
        let visits = std::iter::successors(from, up).take(reel.trace.step() + 1);
        let nodes = visits.flat_map(|visit| link(reel, &visit));
        let mut points = Vec::from_iter(nodes.filter_map(|node| screen.centre(node)));
        points.dedup();
        // It stops short of the node's figures, and of the player.
        if let [first, second, ..] = &mut points[..] {
            *first = first.move_towards(*second, size / 2.0);
        }
        if let [.., before, last] = &mut points[..] {
            *last = last.move_towards(*before, size / 2.0);
        }
        gizmos.linestrip_2d(points, color);
    };
    let next = reel.head.first().copied();
    way_back(next, theme::BEST_SO_FAR);
    way_back(hover.0.and_then(|it| reel.trace.visit(it.node)), Color::WHITE.with_alpha(0.3));
    if reel.is_over() {
        draw_lines(&mut gizmos, &reel.lines, size, RouteGizmos::default().color);
    }
    if let Some(centre) = next.and_then(|visit| screen.centre(visit.node)) {
        gizmos.rect_2d(centre, Vec2::splat(size), theme::BEST_SO_FAR);
    }
    if let Some(start) = screen.centre(recording.question.from) {
        gizmos.rect_2d(start, Vec2::splat(size), theme::SUCCESS);
    }
}
