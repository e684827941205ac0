//! A crowd that makes for the goal, and keeps apart on the way.

use std::hash::BuildHasher;

use bevy::{platform::hash::FixedHasher, prelude::*};

use super::{
    Phase,
    actions::{Act, Action},
    ends::Ends,
    sprites::{Figure, Sheet},
    stage::{Stage, depth},
};
use crate::level::Settings;
use crate::plugin::{
    Agent, AgentSettings, Arrived, Destination, HideRoute, KeepApart, NavMap, NavSettings, NoRoute,
    NoRouteReason,
};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (release, follow_orders, leave).chain().in_set(Phase::Cast),
    );
}

const MOST_CRITTERS: usize = 500;
const NODES_PER_CRITTER: usize = 7;

#[derive(Component)]
pub struct Critter;

fn release(
    mut commands: Commands,
    mut acts: MessageReader<Act>,
    critters: Query<Entity, With<Critter>>,
    map: Single<&NavMap>,
    (stage, ends, sheet): (Res<Stage>, Res<Ends>, Res<Sheet>),
) {
    let pressed = acts
        .read()
        .filter(|act| act.action == Action::Crowd)
        .count()
        > 0;
    if pressed || stage.is_changed() && stage.is_new_scene {
        critters
            .iter()
            .for_each(|critter| commands.entity(critter).despawn());
    }
    let Some((grid, goal)) = map.grid().zip(map.frames().nearest_node(ends.goal)) else {
        return;
    };
    if !pressed || !critters.is_empty() {
        return;
    }
    let scatter = |node| FixedHasher.hash_one(node);
    let region = grid.region(goal);
    let ground = grid
        .coords()
        .filter(|&node| grid.is_usable(node) && (region.is_none() || grid.region(node) == region));
    let mut nodes = Vec::from_iter(ground.map(|node| (scatter(node), node)));
    let count = (nodes.len() / NODES_PER_CRITTER).min(MOST_CRITTERS);
    if count > 0 {
        nodes.select_nth_unstable(count);
    }
    for &(roll, node) in &nodes[..count] {
        let Some(position) = map.frames().position(node) else {
            continue;
        };
        commands.spawn((
            (
                Critter,
                KeepApart,
                HideRoute,
                Agent::with_speed(2.5 + (roll % 16) as f32 / 8.0),
            ),
            (Destination::new(ends.goal), AgentSettings::default()),
            sheet.sprite(Figure::Critter, Color::hsl((roll % 360) as f32, 0.8, 0.75)),
            Transform::from_translation(position.extend(depth::CROWD)),
        ));
    }
}

/// The crowd keeps the window's rules, but always searches in the fastest way.
fn follow_orders(
    ends: Res<Ends>,
    settings: Res<NavSettings>,
    mut critters: Query<(&mut Destination, &mut AgentSettings), With<Critter>>,
) {
    for (mut destination, mut own) in &mut critters {
        destination.set_if_neq(Destination::new(ends.goal));
        if settings.is_changed() || own.is_added() {
            own.set_if_neq(AgentSettings(Settings {
                unreachable: settings.unreachable,
                ..settings.without_search_options()
            }));
        }
    }
}

fn leave(
    mut commands: Commands,
    mut arrivals: MessageReader<Arrived>,
    mut failures: MessageReader<NoRoute>,
    critters: Query<(), With<Critter>>,
) {
    let off_stage = failures
        .read()
        .filter(|failure| failure.reason == NoRouteReason::OffMap)
        .map(|failure| failure.entity);
    for entity in arrivals
        .read()
        .map(|arrival| arrival.entity)
        .chain(off_stage)
        .filter(|&it| critters.contains(it))
    {
        commands.entity(entity).try_despawn();
    }
}
