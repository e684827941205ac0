//! A crowd that makes for the goal, and keeps apart on the way.

use std::hash::BuildHasher;

use bevy::{platform::hash::FixedHasher, prelude::*};

use super::{
    player::stand_on,
    sprites::{Figure, Sheet},
};
use crate::{
    grid::Coord,
    level::{Setting, Settings},
    plugin::{
        Agent, AgentSettings, Arrived, Destination, HideRoute, KeepApart, NavMap, NoRoute,
        NoRouteReason,
    },
    search::Algorithm,
    window::{
        phase::FramePhase,
        state::{
            action::{Act, Action, was_asked},
            document::{Document, Loaded, newest},
            ends::Ends,
        },
        theme::depth,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (release, follow_goal, leave).chain().in_set(FramePhase::Send));
}

const MOST_CRITTERS: usize = 500;
const NODES_PER_CRITTER: usize = 7;
/// About this many nodes of a large level are tried.
const MOST_TRIED: usize = 20_000;

#[derive(Component)]
pub struct Critter;

fn release(
    mut commands: Commands,
    (mut acts, mut loads): (MessageReader<Act>, MessageReader<Loaded>),
    critters: Query<Entity, With<Critter>>,
    map: Single<&NavMap>,
    (document, ends, sheet): (Res<Document>, Res<Ends>, Res<Sheet>),
) {
    let is_asked = was_asked(&mut acts, Action::Crowd);
    if newest(&mut loads) == Some(Loaded::Scene) || is_asked {
        critters.iter().for_each(|critter| commands.entity(critter).despawn());
    }
    let Some(area) = map.area().filter(|_| is_asked && critters.is_empty()) else {
        return;
    };
    let (grid, frames) = (area.grid(), map.frames());
    let region = ends.goals.iter().find_map(|&goal| grid.region(frames.nearest_node(goal)?));
    let is_fit = |&node: &Coord| match area.board.moves() {
        Some(moves) => moves.rests_at(node),
        None => grid.is_usable(node) && (region.is_none() || grid.region(node) == region),
    };
    let (width, count) = (grid.width(), grid.width() * grid.height());
    let tried = (0..count).step_by((count as usize / MOST_TRIED) | 1);
    let nodes = tried.map(|at| Coord::new(at % width, at / width)).filter(is_fit);
    let mut nodes = Vec::from_iter(nodes.map(|node| (FixedHasher.hash_one(node), node)));
    nodes.sort_unstable();
    nodes.truncate((nodes.len() / NODES_PER_CRITTER).min(MOST_CRITTERS));

    // The crowd keeps the window's rules, but always searches in the fastest way.
    let fastest = Settings { algorithm: Some(Algorithm::Auto), ..default() };
    let fastest = fastest.pin(Setting::Heuristic).pin(Setting::Weight).pin(Setting::Smooth);
    for (roll, node) in nodes {
        let Some(place) = frames.position(node).and_then(|it| stand_on(it, &map, &document)) else {
            continue;
        };
        let color = Color::hsl((roll % 360) as f32, 0.8, 0.75);
        commands.spawn((
            (Critter, KeepApart, HideRoute, Agent::with_speed(2.5 + (roll % 16) as f32 / 8.0)),
            (Destination::nearest(ends.goals.clone()), AgentSettings(fastest.clone())),
            sheet.figure(Figure::Critter, color, place.extend(depth::CROWD)),
        ));
    }
}

fn follow_goal(ends: Res<Ends>, mut critters: Query<&mut Destination, With<Critter>>) {
    for mut destination in critters.iter_mut().filter(|_| ends.is_changed()) {
        destination.set_if_neq(Destination::nearest(ends.goals.clone()));
    }
}

fn leave(
    mut commands: Commands,
    (mut arrivals, mut failures): (MessageReader<Arrived>, MessageReader<NoRoute>),
    critters: Query<(), With<Critter>>,
) {
    let lost = failures.read().filter(|it| it.reason == NoRouteReason::OffMap);
    let done = arrivals.read().map(|it| it.entity).chain(lost.map(|it| it.entity));
    for entity in done.filter(|&it| critters.contains(it)) {
        commands.entity(entity).try_despawn();
    }
}
