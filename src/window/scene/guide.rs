//! The plugin searches within the frame, which a large level would hold up. There the player is
//! led along the route that a job has found, a short way at a time.

use bevy::prelude::*;

use super::player::{Player, stand_on};
use crate::{
    level::Trip,
    plugin::{Destination, Keys, NavMap},
    window::{
        phase::FramePhase,
        redraw::Redraw,
        state::{
            action::{Act, Action, was_asked},
            document::Document,
            ends::Ends,
            study::Study,
        },
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, lead.in_set(FramePhase::Guide));
}

/// How many steps, or how many of a side view's moves, lie between one stop and the next.
const STEPS: usize = 32;
const MOVES: usize = 4;

/// The stops on a trip, last first.
fn stops(trip: &Trip, map: &NavMap) -> Vec<Vec2> {
    let (nodes, stride) = match trip.moves.is_empty() {
        true => (Vec::from_iter(trip.route.legs().map(|leg| leg.to)), STEPS),
        false => (Vec::from_iter(trip.moves.iter().map(|it| it.to)), MOVES),
    };
    let stops = nodes.into_iter().rev().step_by(stride);
    stops.filter_map(|node| map.frames().position(node)).collect()
}

fn lead(
    mut commands: Commands,
    mut acts: MessageReader<Act>,
    player: Single<(Entity, &mut Transform, Has<Destination>), With<Player>>,
    map: Single<&NavMap>,
    (document, study, ends): (Res<Document>, Res<Study>, Res<Ends>),
    (mut ahead, mut redraw): (Local<Vec<Vec2>>, ResMut<Redraw>),
) {
    let is_restarted = was_asked(&mut acts, Action::Restart);
    if !document.is_large() {
        return;
    }
    let (entity, mut transform, has_destination) = player.into_inner();
    if study.is_changed() || is_restarted {
        *ahead = study.answer.iter().flat_map(|it| stops(&it.trip, &map)).collect();
        let start = stand_on(ends.start, &map, &document).unwrap_or_default();
        transform.translation = start.extend(transform.translation.z);
        commands.entity(entity).insert(Keys::default()).remove::<Destination>();
        redraw.stay_awake();
    } else if !has_destination && let Some(stop) = ahead.pop() {
        commands.entity(entity).insert(Destination::new(stop));
        redraw.stay_awake();
    }
}
