//! The lines between nodes, the bounds, and the arrows of a flow field.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::colors::Flow;
use crate::{
    grid::Coord,
    plugin::{Journey, NavMap},
    window::{
        input::pointer::Hover,
        phase::FramePhase,
        scene::{camera::Framing, player::Player},
        state::{document::Document, playback::Playback, toggles::Toggles},
        theme,
    },
};

pub fn plugin(app: &mut App) {
    app.insert_gizmo_config(Fine, line_config(1.0))
        .add_systems(Update, (draw_edges, outline_nodes, draw_flow).in_set(FramePhase::Draw));
}

/// Lines for each node are drawn only when nodes are this many pixels wide, which bounds their number.
pub const ROOMY: f32 = 11.0;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Fine;

pub fn line_config(width: f32) -> GizmoConfig {
    let line = GizmoLineConfig { width, joints: GizmoLineJoint::Bevel, ..default() };
    GizmoConfig { line, ..default() }
}

/// The nodes as the camera sees them.
#[derive(SystemParam)]
pub struct Screen<'w, 's> {
    pub map: Single<'w, 's, &'static NavMap>,
    pub framing: Res<'w, Framing>,
    pub document: Res<'w, Document>,
}

impl Screen<'_, '_> {
    /// The side of a node in the world.
    pub fn size(&self) -> f32 {
        self.document.node_size()
    }

    /// The side of a node on the screen.
    pub fn pixels(&self) -> f32 {
        self.size() * self.framing.zoom
    }

    pub fn centre(&self, node: Coord) -> Option<Vec2> {
        self.map.frames().position(node)
    }

    /// The nodes in view with their centres, if they are at least `least` pixels wide.
    pub fn nodes(&self, least: f32) -> impl Iterator<Item = (Coord, Vec2)> {
        let (seen, size) = (self.framing.visible(), self.size());
        let count = ((seen.size() / size).as_ivec2() + 2) * i32::from(self.pixels() >= least);
        let cells = (0..count.y).flat_map(move |y| (0..count.x).map(move |x| IVec2::new(x, y)));
        let nodes =
            cells.filter_map(move |it| self.map.frames().node_at(seen.min + it.as_vec2() * size));
        nodes.filter_map(|node| Some((node, self.centre(node)?)))
    }
}

fn draw_edges(
    (mut fine, mut bold): (Gizmos<Fine>, Gizmos),
    screen: Screen,
    (toggles, playback): (Res<Toggles>, Res<Playback>),
) {
    let has_edges =
        toggles.nodes || toggles.range > 0 || playback.is_on() && !screen.document.has_gravity();
    for level in screen.document.area.levels.iter().filter(|_| has_edges) {
        let [first, last] =
            [level.bounds.0, level.bounds.1].map(|it| screen.document.layout.node(level, it));
        let Some(bounds) = first.zip(last).map(|(first, last)| first.union(last)) else {
            continue;
        };
        if toggles.nodes {
            bold.rect_2d(bounds.center(), bounds.size(), theme::BOUNDS);
        }
        let (seen, size) = (bounds.intersect(screen.framing.visible()), screen.size());
        if screen.pixels() < ROOMY || seen.is_empty() {
            continue;
        }
        let first = ((seen.min - bounds.min) / size).ceil() * size + bounds.min;
        for axis in [0, 1] {
            let edges = (0..).map(|number| first[axis] + number as f32 * size);
            for at in edges.take_while(|&at| at <= seen.max[axis]) {
                let (mut from, mut to) = (seen.min, seen.max);
                (from[axis], to[axis]) = (at, at);
                fine.line_2d(from, to, theme::NODE_EDGE);
            }
        }
    }
}

fn outline_nodes(
    (mut fine, mut bold): (Gizmos<Fine>, Gizmos),
    screen: Screen,
    player: Single<&Journey, With<Player>>,
    (toggles, hover): (Res<Toggles>, Res<Hover>),
) {
    let size = Vec2::splat(screen.size());
    if let Some(centre) =
        player.grid_node().filter(|_| toggles.nodes).and_then(|it| screen.centre(it))
    {
        bold.rect_2d(centre, size, theme::PLAYER_NODE);
        bold.rect_2d(centre, size * 0.9, theme::PLAYER_NODE);
    }
    if let Some(centre) = hover.0.and_then(|it| screen.centre(it.node)) {
        fine.rect_2d(centre, size, Color::WHITE);
    }
}

fn draw_flow(mut gizmos: Gizmos<Fine>, screen: Screen, flow: Res<Flow>) {
    let Some(flow) = &flow.0 else { return };
    for (node, centre) in screen.nodes(ROOMY) {
        if let Some(next) = flow.next(node).and_then(|next| screen.centre(next)) {
            let half = (next - centre).normalize_or_zero() * screen.size() * 0.28;
            (gizmos.arrow_2d(centre - half, centre + half, Color::WHITE))
                .with_tip_length(screen.size() * 0.22);
        }
    }
}
