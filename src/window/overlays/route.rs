//! The route from the start, and the one that it replaced. The plugin draws the player's own.

use bevy::{platform::collections::HashSet, prelude::*, sprite::Anchor};

use super::{
    labels::{WorldLabel, WorldLabels},
    nodes::{ROOMY, Screen, line_config},
};
use crate::{
    plugin::{Journey, RouteGizmos},
    search::Status,
    window::{
        phase::FramePhase,
        scene::player::Player,
        state::{inquiry::Lines, playback::Playback, study::Study},
        theme,
    },
};

pub fn plugin(app: &mut App) {
    let mut dashed = line_config(2.0);
    dashed.line.style = GizmoLineStyle::Dashed { gap_scale: 2.5, line_scale: 3.0 };
    app.insert_gizmo_config(Dashed, dashed)
        .add_systems(Update, (scale_lines, draw_route, draw_previous).in_set(FramePhase::Draw));
}

/// Gizmos lie over sprites, so a route stops this far short of its ends, in nodes.
const GAP: f32 = 0.45;

#[derive(GizmoConfigGroup, Reflect, Default)]
pub struct Dashed;

pub fn line_width(screen: &Screen) -> f32 {
    (screen.pixels() / 10.0).clamp(2.5, 6.0)
}

fn scale_lines(mut store: ResMut<GizmoConfigStore>, screen: Screen) {
    let (config, route) = store.config_mut::<RouteGizmos>();
    config.line.width = line_width(&screen);
    route.marker = RouteGizmos::default().marker * f32::from(screen.pixels() >= ROOMY);
}

pub fn draw_lines<G: GizmoConfigGroup>(
    gizmos: &mut Gizmos<G>,
    lines: &Lines,
    size: f32,
    color: Color,
) {
    for strip in lines.iter().filter(|strip| strip.len() > 1) {
        let (first, last) = (strip[0], strip[strip.len() - 1]);
        let is_clear = |end: Vec2| move |point: &Vec2| point.distance(end) > size * GAP;
        let (Some(from), Some(to)) =
            (strip.iter().position(is_clear(first)), strip.iter().rposition(is_clear(last)))
        else {
            continue;
        };
        let between = strip.get(from..=to).unwrap_or_default().iter().copied();
        let [first, last] = [(first, from), (last, to)]
            .map(|(end, next)| end.move_towards(strip[next], size * GAP));
        gizmos.linestrip_2d([first].into_iter().chain(between).chain([last]), color);
    }
}

fn draw_route(
    (mut gizmos, mut dashed): (Gizmos<RouteGizmos>, Gizmos<Dashed>),
    screen: Screen,
    player: Single<&Journey, With<Player>>,
    (study, playback): (Res<Study>, Res<Playback>),
) {
    let Some(answer) = study.answer.as_ref().filter(|_| !playback.is_on()) else {
        return;
    };
    // The plugin draws the way ahead, over this.
    let is_beneath = player.is_walking() && !screen.document.is_large();
    let color = gizmos.config_ext.color.with_alpha(if is_beneath { 0.35 } else { 1.0 });
    draw_lines(&mut gizmos, &answer.lines, screen.size(), color);
    for pair in answer.lines.windows(2).filter(|_| !is_beneath) {
        let ends = pair[0].last().into_iter().chain(pair[1].first());
        dashed.linestrip_2d(ends.copied(), color);
    }
    if answer.trip.route.status == Status::Dug {
        let grid = answer.question.area.grid();
        let dug = answer.trip.route.legs().filter(|leg| !grid.is_usable(leg.to));
        for centre in dug.filter_map(|leg| screen.centre(leg.to)) {
            gizmos.rect_2d(centre, Vec2::splat(screen.size() * 0.8), theme::ACCENT);
        }
    }
}

/// The old route is drawn only where it leaves the new one.
fn draw_previous(
    mut gizmos: Gizmos<Dashed>,
    (study, playback, mut labels): (Res<Study>, Res<Playback>, ResMut<WorldLabels>),
    mut detours: Local<Lines>,
) {
    let Some((old, new)) = study.previous.as_ref().zip(study.answer.as_ref()) else {
        return;
    };
    if study.is_changed() {
        *detours = apart(&old.lines, &new.lines);
    }
    let detours = detours.iter().filter(|_| !playback.is_on());
    for detour in detours.clone() {
        gizmos.linestrip_2d(detour.iter().copied(), theme::PREVIOUS);
    }
    // The label goes where it is least likely to hide the player or the goal.
    let mut points = old.lines.iter().flatten();
    let ends = [points.next(), points.next_back()];
    let room = |at: &Vec2| ends.iter().flatten().map(|end| end.distance(*at) as u32).min();
    let middles = detours.map(|it| it[(it.len() - 1) / 2].midpoint(it[it.len() / 2]));
    if let Some(middle) = middles.max_by_key(room) {
        let words = format!("before: {:.2}", old.trip.route.cost);
        let label = WorldLabel::name(&words, middle, theme::PREVIOUS);
        labels.0.push(WorldLabel { anchor: Anchor::CENTER, ..label });
    }
}

/// The stretches of `old` that `new` does not share.
fn apart(old: &Lines, new: &Lines) -> Lines {
    let key = |pair: &[Vec2]| [pair[0], pair[1]].map(|point| point.round().as_ivec2());
    let shared = HashSet::<_>::from_iter(new.iter().flat_map(|line| line.windows(2).map(key)));
    let stretches =
        old.iter().flat_map(|line| line.chunk_by(|&a, &b| !shared.contains(&key(&[a, b]))));
    stretches.filter(|it| it.len() > 1).map(<[Vec2]>::to_vec).collect()
}
