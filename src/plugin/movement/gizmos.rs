//! Draws each agent's route.

use bevy::prelude::*;

use crate::{
    platform::Move,
    plugin::{
        agent::{Journey, Passage, feet_to_point},
        map::point,
    },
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
        Self { color: Color::srgb_u8(255, 40, 40), marker: 0.1 }
    }
}

/// Leaves this agent's route undrawn.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct HideRoute;

/// How far short of its ends a line stops, in nodes.
const GAP: f32 = 0.45;

impl Plugin for TilepathGizmosPlugin {
    fn build(&self, app: &mut App) {
        let line = GizmoLineConfig { width: 3.0, joints: GizmoLineJoint::Bevel, ..default() };
        app.insert_gizmo_config(RouteGizmos::default(), GizmoConfig { line, ..default() })
            .register_type::<HideRoute>()
            .add_systems(PostUpdate, draw_routes.before(TransformSystems::Propagate));
    }
}

fn draw_routes(mut gizmos: Gizmos<RouteGizmos>, agents: Query<&Journey, Without<HideRoute>>) {
    let RouteGizmos { color, marker } = *gizmos.config_ext;
    for journey in agents.iter().filter(|journey| journey.is_walking()) {
        let (Some(location), way) = (&journey.location, &journey.way) else {
            continue;
        };
        let (body, mut from) = (location.profile.body, location.position(way.point));
        let node_width = location.frame().direction(Vec2::X).length();

        // Gizmos lie over sprites, so the line stops short of the agent and of what marks the goal.
        let goal = journey.route().and_then(|route| route.end());
        let ends = [Some(from), goal.map(|goal| location.position(point(goal)))];
        let is_covered =
            |at: Vec2| ends.iter().flatten().any(|end| end.distance(at) < node_width * GAP);
        let clear_of_ends = |at: Vec2, other: Vec2| match is_covered(at) {
            true => at.move_towards(other, node_width * GAP),
            false => at,
        };
        let segment = |a, b| (clear_of_ends(a, b), clear_of_ends(b, a));

        for line in journey.trip().iter().flat_map(|trip| location.frames.lines(trip, body)) {
            for (a, b) in line.windows(2).map(|pair| segment(pair[0], pair[1])) {
                gizmos.line_2d(a, b, color.with_alpha(0.4));
            }
        }
        let in_hand = way.step.iter().map(|step| {
            (
                &step.to,
                step.flight.as_ref().map(|it| (&it.planned, step.progress * it.planned.time)),
            )
        });
        let ahead =
            way.ahead.iter().map(|to| (to, way.flight_to(to).map(|planned| (planned, 0.0))));
        for (waypoint, flight) in in_hand.chain(ahead) {
            let rest = |(planned, since): (&'_ Move, f64)| {
                let later = planned.arc.iter().filter(|it| it[0] > since);
                Vec::from_iter(later.map(|&[_, x, y]| feet_to_point([x, y], body)))
            };
            for at in flight.map(rest).into_iter().flatten().chain([waypoint.point()]) {
                let to = location.position(at);
                let (a, b) = segment(std::mem::replace(&mut from, to), to);
                match waypoint.passage {
                    Passage::Teleport => dashed(&mut gizmos, a, b, node_width / 3.0, color),
                    _ => gizmos.line_2d(a, b, color),
                }
            }
            if marker > 0.0 && !is_covered(from) && waypoint.offset.length() < 0.01 {
                gizmos.circle_2d(from, node_width * marker, color).resolution(8);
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
