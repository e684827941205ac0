//! What is shown over the level, and whether its doors are shut.

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    document::{Document, Loaded, newest},
    selection::Selection,
};
use crate::{
    level::{Doors, Part},
    window::phase::FramePhase,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Toggles>()
        .add_systems(Update, toggle.in_set(FramePhase::Act))
        .add_systems(Update, open_doors.in_set(FramePhase::Ends));
}

#[derive(Resource, Debug, Clone, Copy, Default, PartialEq)]
pub struct Toggles {
    pub nodes: bool,
    pub flood: bool,
    pub flow: bool,
    /// The movement budget, or 0.
    pub range: u32,
    /// Doors with no lock start open, so that the window and `tilepath route` agree.
    pub doors_shut: bool,
}

pub fn has_doors(document: &Document) -> bool {
    let mut entities = document.area.levels.iter().flat_map(|level| &level.entities);
    !document.area.locks.doors.is_empty() || entities.any(|entity| entity.part == Part::Door)
}

fn toggle(
    mut acts: MessageReader<Act>,
    mut toggles: ResMut<Toggles>,
    mut selection: ResMut<Selection>,
    document: Res<Document>,
) {
    for act in acts.read() {
        match act.action {
            Action::Nodes => toggles.nodes ^= true,
            // Shows what the choice has blocked.
            Action::Wall(number) => toggles.nodes |= number < document.candidates.len(),
            Action::Flood => toggles.flood ^= true,
            Action::Flow => toggles.flow ^= true,
            Action::Range => toggles.range = act.cycle(&[0, 4, 8, 16], &toggles.range),
            Action::Doors if has_doors(&document) => {
                let (given, doors) = (selection.given.doors, selection.settings.doors);
                let mut choices = vec![(given, false), (given, true)];
                if doors != given || !document.area.locks.doors.is_empty() {
                    choices.insert(1, (Doors::Open, false));
                }
                let now = (doors, toggles.doors_shut);
                (selection.settings.doors, toggles.doors_shut) = act.cycle(&choices, &now);
            }
            _ => {}
        }
    }
}

fn open_doors(mut loads: MessageReader<Loaded>, mut toggles: ResMut<Toggles>) {
    if newest(&mut loads) == Some(Loaded::Scene) {
        toggles.doors_shut = false;
    }
}
