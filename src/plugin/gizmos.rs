//! Draws each agent's route.

use bevy::prelude::*;

use super::{
    Journey, NavMap,
    frame::point,
    journey::{Passage, Waypoint},
};

/// Draws each agent's route as a red line, with a marker on each node.
#[derive(Debug, Default)]
pub struct TilepathGizmosPlugin;

/// The gizmo group of the routes. Change it, or turn it off, in `GizmoConfigStore`.
#[derive(GizmoConfigGroup, Reflect, Debug, Clone)]
pub struct RouteGizmos {
    /// The colour of the way ahead. The whole route lies fainter beneath it.
    pub color: Color,
    /// The radius of a node's marker, in nodes. 0 draws none.
    pub marker: f32,
}

impl Default for RouteGizmos {
    fn default() -> Self {
        Self {
            color: Color::srgb_u8(255, 40, 40),
            marker: 0.1,
        }
    }
}

/// Leaves this agent's route undrawn.
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct HideRoute;

/// How far short of its ends a line stops, in nodes.
const GAP: f32 = 0.45;

impl Plugin for TilepathGizmosPlugin {
    fn build(&self, app: &mut App) {
        let line = GizmoLineConfig {
            width: 3.0,
            joints: GizmoLineJoint::Bevel,
            ..default()
        };
        app.insert_gizmo_config(RouteGizmos::default(), GizmoConfig { line, ..default() })
            .add_systems(PostUpdate, draw_routes.before(TransformSystems::Propagate));
    }
}

fn draw_routes(
    mut gizmos: Gizmos<RouteGizmos>,
    agents: Query<&Journey, Without<HideRoute>>,
    maps: Query<&NavMap>,
) {
    let RouteGizmos { color, marker } = *gizmos.config_ext;
    for journey in agents.iter().filter(|journey| journey.is_walking()) {
        let Some(frames) = journey
            .map()
            .and_then(|map| maps.get(map).ok())
            .map(NavMap::frames)
        else {
            continue;
        };
        let position = |node, at| frames.holding(node).map(|frame| frame.position(at));
        let Some(mut from) = position(journey.node, journey.point) else {
            continue;
        };
        let node_width =
            position(journey.node, journey.point + Vec2::X).map_or(0.0, |it| it.distance(from));

        // Gizmos lie over sprites, so the line stops short of the agent and of what marks the goal.
        let ends = [
            Some(from),
            journey
                .route()
                .and_then(|route| frames.position(route.end()?)),
        ];
        let is_covered = |at: Vec2| {
            ends.iter()
                .flatten()
                .any(|end| end.distance(at) < node_width * GAP)
        };
        let clear_of_ends = |at: Vec2, other: Vec2| match is_covered(at) {
            true => at.move_towards(other, node_width * GAP),
            false => at,
        };
        let segment = |a, b| (clear_of_ends(a, b), clear_of_ends(b, a));

        for leg in journey
            .route()
            .iter()
            .flat_map(|route| route.legs())
            .filter(|leg| !leg.teleport)
        {
            if let Some((a, b)) = frames.position(leg.from).zip(frames.position(leg.to)) {
                let (a, b) = segment(a, b);
                gizmos.line_2d(a, b, color.with_alpha(0.4));
            }
        }
        for waypoint @ &Waypoint { node, kind, .. } in journey.waypoints() {
            let Some(to) = position(node, waypoint.point()) else {
                continue;
            };
            let (a, b) = segment(std::mem::replace(&mut from, to), to);
            if kind == Passage::Teleport {
                dashed(&mut gizmos, a, b, node_width / 3.0, color);
            } else {
                gizmos.line_2d(a, b, color);
            }
            if marker > 0.0 && !is_covered(to) && waypoint.point().distance(point(node)) < 0.01 {
                gizmos
                    .circle_2d(to, node_width * marker, color)
                    .resolution(8);
            }
        }
    }
}

fn dashed(gizmos: &mut Gizmos<RouteGizmos>, from: Vec2, to: Vec2, dash: f32, color: Color) {
    let parts = (from.distance(to) / dash).clamp(1.0, 999.0) as u32;
    for part in (0..parts).step_by(3) {
        let along = |part: u32| from.lerp(to, part as f32 / parts as f32);
        gizmos.line_2d(along(part), along(part + 1), color);
    }
}
