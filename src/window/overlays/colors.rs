//! The overlays that colour nodes: the node array, floods, ranges, flow fields, and plain levels.

use std::collections::HashSet;

use bevy::{camera::visibility::RenderLayers, prelude::*};
use image::RgbaImage;

use super::canvas::{Canvas, Easel, picture};
use crate::{
    grid::{Cell, Coord},
    level::EntityId,
    picture::{Rgba, VOID, color_of, mix},
    plugin::Journey,
    search::Field,
    window::{
        phase::FramePhase,
        scene::{levels::ShownArt, locks::LockProgress, player::Player},
        state::{
            document::{Loaded, newest},
            inquiry::{Inquiry, Question},
            playback::Playback,
            toggles::Toggles,
        },
        theme::{self, depth},
        worker::Worker,
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Flow>()
        .add_systems(Update, (paint_plain_levels, paint_overlays).in_set(FramePhase::Study));
}

/// The flow field on show.
#[derive(Resource, Default)]
pub struct Flow(pub Option<Field>);

fn paint_plain_levels(
    mut worker: Worker<(u64, bool), (Question, RgbaImage)>,
    (inquiry, art, playback): (Res<Inquiry>, Res<ShownArt>, Res<Playback>),
    (mut easel, mut canvas): (Easel, Local<Canvas>),
    mut loads: MessageReader<Loaded>,
) {
    let question = inquiry.question.as_ref().filter(|_| !art.plain_levels.is_empty());
    if newest(&mut loads) >= Some(Loaded::Extent) || question.is_none() {
        worker.cancel();
        easel.clear(&mut canvas);
    }
    let Some(question) = question else { return };
    // A pale floor is dimmed, for a search to stand out on it.
    let dimming = if playback.is_on() { 0.6 } else { 0.0 };
    let painting = || {
        let question = question.clone();
        move || {
            let grid = question.area.grid();
            let color = |node| mix(color_of(grid, node), VOID, dimming);
            let picture = picture(grid, color);
            (question, picture)
        }
    };
    if let Some((question, picture)) =
        worker.poll("Drawing", (inquiry.revision, playback.is_on()), painting)
    {
        let place = (depth::PLAIN, RenderLayers::default());
        easel.show(&mut canvas, picture, &question, place, |level| {
            art.plain_levels.contains(&level)
        });
    }
}

/// All that the overlays depend on.
#[derive(Clone, PartialEq)]
struct Wanted {
    question: u64,
    toggles: Toggles,
    /// The player's node, if that matters.
    player: Option<Coord>,
    open_doors: Vec<EntityId>,
}

fn paint_overlays(
    mut worker: Worker<Wanted, (Question, RgbaImage, Option<Field>)>,
    (inquiry, toggles, progress): (Res<Inquiry>, Res<Toggles>, Res<LockProgress>),
    player: Single<&Journey, With<Player>>,
    (mut easel, mut canvas, mut flow): (Easel, Local<Canvas>, ResMut<Flow>),
    mut loads: MessageReader<Loaded>,
) {
    let is_blank = !(toggles.nodes || toggles.flood || toggles.flow || toggles.range > 0);
    let question = inquiry.question.as_ref().filter(|_| !is_blank);
    if newest(&mut loads) >= Some(Loaded::Extent) || question.is_none() {
        worker.cancel();
        easel.clear(&mut canvas);
        flow.0 = None;
    }
    let Some(question) = question else { return };
    let wanted = Wanted {
        question: inquiry.number,
        toggles: *toggles,
        player: player.grid_node().filter(|_| toggles.range > 0),
        open_doors: progress.spent.iter().copied().collect(),
    };
    let painting = || {
        let (question, wanted) = (question.clone(), wanted.clone());
        move || {
            let (picture, flow) = paint(&question, &wanted);
            (question, picture, flow)
        }
    };
    if let Some((question, picture, field)) = worker.poll("Drawing", wanted.clone(), painting) {
        easel.show(
            &mut canvas,
            picture,
            &question,
            (depth::OVERLAY, RenderLayers::default()),
            |_| true,
        );
        flow.0 = field;
    }
}

fn paint(
    question: &Question,
    Wanted { toggles, player, open_doors, .. }: &Wanted,
) -> (RgbaImage, Option<Field>) {
    let board = question.board(|lock| open_doors.binary_search(&lock.entity).is_err());
    let (grid, has_gravity) = (board.grid(), board.moves().is_some());
    let range = player.iter().flat_map(|&node| board.range(node, toggles.range.into()));
    let range = HashSet::<_>::from_iter(range.map(|(node, _)| node));
    let flood = toggles.flood.then(|| board.flood(question.from));
    let flow = (toggles.flow && !has_gravity).then(|| Field::to_goals(grid, &question.goals));
    let costs = flow.iter().flat_map(|flow| grid.coords().filter_map(|node| flow.cost(node)));
    let top_cost = costs.fold(f64::EPSILON, f64::max);

    // The top layer that has something to say about a node gives its colour.
    let color = |node: Coord| -> Rgba {
        let flooded = flood.as_ref().filter(|flood| flood.contains(node));
        match (flooded, flow.as_ref().and_then(|flow| flow.cost(node)), grid.cell(node)) {
            _ if range.contains(&node) => theme::RANGE,
            (Some(flood), ..) if !flood.rests_at(node) => theme::IN_THE_AIR,
            (Some(_), ..) if has_gravity => theme::ON_FOOT,
            (Some(_), ..) if (node.x + node.y) % 2 == 0 => theme::FLOOD,
            (_, Some(cost), _) => theme::heat(1.0 - cost / top_cost, true),
            _ if !toggles.nodes || !grid.in_bounds(node) => [0; 4],
            (.., Cell::Wall | Cell::Void | Cell::Hazard) => theme::BLOCKED,
            _ if has_gravity || grid.is_usable(node) => theme::WALKABLE,
            _ => theme::NARROW,
        }
    };
    (picture(grid, color), flow)
}
