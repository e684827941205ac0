//! Where the walk begins and ends, and what a save does to that.

use bevy::prelude::*;

use super::document::{Document, Endpoints, Loaded, newest};
use crate::{plugin::NavMap, window::phase::FramePhase};

pub fn plugin(app: &mut App) {
    app.add_message::<EndMoved>()
        .add_systems(Update, (follow_document, take_moves).chain().in_set(FramePhase::Ends));
}

/// As world positions, so that they outlast a change of node size.
#[derive(Resource, Default)]
pub struct Ends {
    /// Where a restart puts the player.
    pub start: Vec2,
    /// The route goes to the cheapest.
    pub goals: Vec<Vec2>,
    /// Those that the command line gave, until they are used.
    given: Endpoints,
    /// Those that the file had when it was last read.
    authored: Endpoints,
}

/// An end is put somewhere else.
#[derive(Message, Clone, PartialEq)]
pub enum EndMoved {
    Start(Vec2),
    Goals(Vec<Vec2>),
}

impl Ends {
    pub fn new(given: Endpoints) -> Self {
        Self { given, ..default() }
    }
}

pub fn is_ground(map: &NavMap, position: Vec2) -> bool {
    let node = map.grid().zip(map.frames().node_at(position));
    node.is_some_and(|(grid, node)| grid.cell(node).is_walkable())
}

/// A save leaves each end where it is, unless its entity has moved or its place is now a wall.
fn follow_document(
    mut loads: MessageReader<Loaded>,
    document: Res<Document>,
    map: Single<&NavMap>,
    mut ends: ResMut<Ends>,
    mut moves: MessageWriter<EndMoved>,
) {
    let Some(loaded) = newest(&mut loads).filter(|&loaded| loaded > Loaded::Rules) else {
        return;
    };
    let (new, defaults) = (&document.authored, &document.defaults);
    let old = std::mem::replace(&mut ends.authored, new.clone());
    let given = std::mem::take(&mut ends.given);
    let is_lost = |places: &[Vec2], old: &[Vec2], new: &[Vec2]| {
        // A stand-in was chosen for the walls as they were.
        let stands_in = new.is_empty() && loaded == Loaded::Roles;
        loaded == Loaded::Scene
            || old != new
            || stands_in
            || !places.iter().any(|&it| is_ground(&map, it))
    };
    if is_lost(&[ends.start], old.start.as_slice(), new.start.as_slice()) {
        moves.write(EndMoved::Start(given.start.or(defaults.start).unwrap_or_default()));
    }
    if is_lost(&ends.goals, &old.goals, &new.goals) {
        let goals = Some(given.goals).filter(|goals| !goals.is_empty());
        moves.write(EndMoved::Goals(goals.unwrap_or(defaults.goals.clone())));
    }
}

fn take_moves(mut moves: MessageReader<EndMoved>, mut ends: ResMut<Ends>) {
    for moved in moves.read() {
        match moved {
            EndMoved::Start(start) => ends.start = *start,
            EndMoved::Goals(goals) => ends.goals.clone_from(goals),
        }
    }
}
