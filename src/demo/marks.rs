//! The lines drawn over the level: bounds, nodes, arrows, findings, and the search being watched.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use super::{
    Phase,
    camera::{self, Side, View},
    cast::Player,
    findings::Findings,
    overlay::{Fields, Shown},
    pointer::Hover,
    ui::theme,
    watch::{Reel, Watch},
};
use crate::{
    grid::Coord,
    level::Severity,
    plugin::{Journey, NavMap, RouteGizmos},
    search::{Algorithm, Visit},
};

pub fn plugin(app: &mut App) {
    let config = |width, layer| GizmoConfig {
        line: GizmoLineConfig { width, ..default() },
        render_layers: RenderLayers::layer(layer),
        ..default()
    };
    app.insert_gizmo_config(Fine, config(1.0, 0))
        .insert_gizmo_config(OnSide::<0>, config(2.5, Side(0).layer()))
        .insert_gizmo_config(OnSide::<1>, config(2.5, Side(1).layer()))
        .add_systems(
            Update,
            (
                scale_lines,
                draw_nodes,
                draw_flow,
                draw_findings,
                draw_search::<0>,
                draw_search::<1>,
            )
                .in_set(Phase::Draw)
                .after(camera::aim),
        );
}

/// Lines for each node are drawn only when nodes are this many pixels wide, which bounds their number.
const ROOMY: f32 = 11.0;
const MOST_JUMPS: usize = 4000;
const MOST_FINDINGS: usize = 1000;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct Fine;

#[derive(GizmoConfigGroup, Reflect, Default)]
struct OnSide<const SIDE: usize>;

fn node_size(map: &NavMap) -> f32 {
    map.node_size().unwrap_or(1) as f32
}

fn scale_lines(mut store: ResMut<GizmoConfigStore>, map: Single<&NavMap>, view: Res<View>) {
    let pixels = node_size(&map) * view.zoom;
    let width = (pixels / 10.0).clamp(2.5, 10.0);
    let (config, route) = store.config_mut::<RouteGizmos>();
    config.line.width = width;
    route.marker = if pixels < ROOMY {
        0.0
    } else {
        RouteGizmos::default().marker
    };
    store.config_mut::<OnSide<0>>().0.line.width = width;
    store.config_mut::<OnSide<1>>().0.line.width = width;
}

fn draw_nodes(
    (mut fine, mut bold): (Gizmos<Fine>, Gizmos),
    map: Single<&NavMap>,
    player: Single<&Journey, With<Player>>,
    (shown, watch, view, hover): (Res<Shown>, Res<Watch>, Res<View>, Res<Hover>),
) {
    let (size, frames) = (node_size(&map), map.frames());
    for level in map.area().iter().flat_map(|area| &area.levels) {
        let [first, last] =
            [level.bounds.0, level.bounds.1].map(|node| frames.position(level.to_grid(node)));
        let Some(bounds) = first
            .zip(last)
            .map(|(a, b)| Rect::from_corners(a, b).inflate(size / 2.0))
        else {
            continue;
        };
        if shown.nodes {
            bold.rect_2d(bounds.center(), bounds.size(), theme::BOUNDS);
        }
        let seen = bounds.intersect(view.visible());
        if (shown.nodes || shown.range > 0 || watch.is_on())
            && size * view.zoom >= ROOMY
            && !seen.is_empty()
        {
            let first = ((seen.min - bounds.min) / size).ceil() * size + bounds.min;
            let edges = |from: f32, to: f32| {
                (0..)
                    .map(move |n| from + n as f32 * size)
                    .take_while(move |&at| at <= to)
            };
            for x in edges(first.x, seen.max.x) {
                fine.line_2d(
                    Vec2::new(x, seen.min.y),
                    Vec2::new(x, seen.max.y),
                    theme::NODE_EDGE,
                );
            }
            for y in edges(first.y, seen.max.y) {
                fine.line_2d(
                    Vec2::new(seen.min.x, y),
                    Vec2::new(seen.max.x, y),
                    theme::NODE_EDGE,
                );
            }
        }
    }
    if let Some(centre) = player
        .node()
        .filter(|_| shown.nodes)
        .and_then(|node| frames.position(node))
    {
        for inset in [1.0, 0.9] {
            bold.rect_2d(centre, Vec2::splat(size * inset), theme::PLAYER_NODE);
        }
    }
    if let Some(centre) = hover.0.and_then(|(node, _)| frames.position(node)) {
        fine.rect_2d(centre, Vec2::splat(size), Color::WHITE);
    }
}

fn draw_flow(mut gizmos: Gizmos<Fine>, map: Single<&NavMap>, fields: Res<Fields>, view: Res<View>) {
    let (size, frames, seen) = (node_size(&map), map.frames(), view.visible());
    let Some((flow, ..)) = fields.flow.as_ref().filter(|_| size * view.zoom >= ROOMY) else {
        return;
    };
    let count = (seen.size() / size).as_ivec2() + 2;
    for cell in (0..count.y).flat_map(|y| (0..count.x).map(move |x| IVec2::new(x, y))) {
        if let Some(node) = frames.node_at(seen.min + cell.as_vec2() * size)
            && let Some((from, to)) = frames
                .position(node)
                .zip(flow.next(node).and_then(|next| frames.position(next)))
        {
            let half = (to - from).normalize_or_zero() * size * 0.28;
            gizmos
                .arrow_2d(from - half, from + half, Color::WHITE)
                .with_tip_length(size * 0.22);
        }
    }
}

/// A fault is a ringed cross and a warning a triangle, so that shape tells them apart.
fn draw_findings(
    mut gizmos: Gizmos,
    map: Single<&NavMap>,
    findings: Res<Findings>,
    view: Res<View>,
) {
    let radius = (node_size(&map) * 0.45).max(6.0 / view.zoom);
    for finding in findings.shown().take(MOST_FINDINGS) {
        let level = map.area().and_then(|area| area.find(&finding.level_iid));
        let Some(centre) =
            level.and_then(|level| map.frames().position(level.to_grid(finding.node)))
        else {
            continue;
        };
        if finding.severity == Severity::Fault {
            gizmos.circle_2d(centre, radius * 1.4, theme::FAULT);
            gizmos.cross_2d(
                Isometry2d::new(centre, Rot2::FRAC_PI_4),
                radius * 1.4,
                theme::FAULT,
            );
        } else {
            gizmos
                .circle_2d(centre, radius * 0.8, theme::WARNING)
                .resolution(3);
        }
    }
}

fn draw_search<const SIDE: usize>(
    mut gizmos: Gizmos<OnSide<SIDE>>,
    map: Single<&NavMap>,
    (watch, hover): (Res<Watch>, Res<Hover>),
) {
    let Some(Reel {
        trace, algorithm, ..
    }) = watch.reels.get(SIDE)
    else {
        return;
    };
    let (size, frames) = (node_size(&map), map.frames());
    let mut strip = |nodes: &mut dyn Iterator<Item = Coord>, color| {
        gizmos.linestrip_2d(nodes.filter_map(|node| frames.position(node)), color);
    };
    let link = |visit: &Visit| {
        let bend = (*algorithm != Algorithm::Theta).then(|| trace.bend(visit));
        [Some(visit.node), bend, Some(visit.parent)]
            .into_iter()
            .flatten()
    };
    let way_back = |visit: Option<Visit>| {
        let up = |visit: &Visit| {
            trace
                .visit(visit.parent)
                .filter(|parent| parent.node != visit.node && parent.backward == visit.backward)
        };
        std::iter::successors(visit, up)
            .take(trace.step() + 1)
            .flat_map(|visit| link(&visit))
    };
    if matches!(algorithm, Algorithm::JumpPoint | Algorithm::Auto) {
        for visit in trace
            .played()
            .rev()
            .filter(|visit| !visit.closed)
            .take(MOST_JUMPS)
        {
            strip(&mut link(visit), theme::JUMP);
        }
    }
    let is_over = trace.step() == trace.steps();
    if is_over {
        strip(
            &mut trace.route.corners().iter().copied(),
            RouteGizmos::default().color,
        );
    } else {
        strip(&mut way_back(trace.current()), theme::BEST_SO_FAR);
    }
    strip(
        &mut way_back(hover.0.and_then(|(node, _)| trace.visit(node))),
        Color::WHITE,
    );
    if let Some(centre) = trace
        .current()
        .filter(|_| !is_over)
        .and_then(|visit| frames.position(visit.node))
    {
        gizmos.rect_2d(centre, Vec2::splat(size), theme::BEST_SO_FAR);
    }
}
