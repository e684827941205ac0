//! Which keys the player has, and which doors they have opened.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::player::Player;
use crate::{
    level::EntityId,
    plugin::Keys,
    window::{phase::FramePhase, state::document::Document},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<LockProgress>().add_systems(Update, follow_keys.in_set(FramePhase::Pose));
}

#[derive(Resource, Default, PartialEq)]
pub struct LockProgress {
    /// The names of the keys that the player holds.
    pub held: Vec<String>,
    /// The keys that are taken, the buttons that are pressed and the doors that are open.
    pub spent: BTreeSet<EntityId>,
}

fn follow_keys(
    keys: Single<&Keys, With<Player>>,
    document: Res<Document>,
    mut progress: ResMut<LockProgress>,
) {
    let locks = &document.area.locks;
    let held = locks.keys.iter().filter(|key| keys.holds(&document.area, key));
    let open = locks.doors.iter().filter(|door| keys.opens(&document.area, door));
    let taken = held.clone().flat_map(|key| key.holders.iter().copied());
    let now = LockProgress {
        held: held.map(|key| key.name.clone()).collect(),
        spent: taken.chain(open.map(|door| door.entity)).collect(),
    };
    if progress.set_if_neq(now) {
        debug!("holding {:?}", progress.held);
    }
}
