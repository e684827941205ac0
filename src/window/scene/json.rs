//! Prints each new route, for `--json`.

use std::io::Write;

use bevy::prelude::*;

use super::player::Player;
use crate::{
    level::TripReport,
    plugin::{Journey, NavMap, Planned},
    window::{
        phase::FramePhase,
        state::{document::Document, study::Study},
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, print.in_set(FramePhase::Draw));
}

fn print(
    mut plans: MessageReader<Planned>,
    player: Single<(Entity, &Journey), With<Player>>,
    map: Single<&NavMap>,
    (document, study): (Res<Document>, Res<Study>),
) {
    let (player, journey) = *player;
    let has_planned = plans.read().filter(|plan| plan.entity == player).count() > 0;
    let new = if document.is_large() {
        let answer = study.answer.as_ref().filter(|_| study.is_changed());
        answer.map(|it| (&it.trip, it.why.clone()))
    } else {
        let trip = journey.trip().filter(|_| has_planned);
        trip.map(|trip| (trip, journey.failure().map(ToString::to_string)))
    };
    if let Some((area, (trip, why))) = map.area().zip(new) {
        let (home, whole_world) = (&document.selection.home().name, document.selection.whole_world);
        let line = serde_json::to_string(&TripReport::new(area, home, trip, whole_world, why));
        // A reader that has left is no reason to close the window.
        writeln!(std::io::stdout(), "{}", line.unwrap_or_default()).ok();
    }
}
