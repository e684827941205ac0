//! The search that the window is about: from the start, wherever the player has got to.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    document::{Document, Loaded, newest},
    ends::Ends,
    layout::WorldLayout,
    toggles::Toggles,
};
use crate::{
    grid::{Cell, Coord},
    level::{Area, Board, Lock, Trip},
    plugin::{Frames, NavMap},
    search::Options,
    window::phase::FramePhase,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Inquiry>().add_systems(Update, pose.in_set(FramePhase::Pose));
}

/// All that a job needs in order to search. A clone is cheap.
#[derive(Clone)]
pub struct Question {
    /// With painted walls. Its locked doors stand open, unless they are shut for good.
    pub area: Arc<Area>,
    pub layout: Arc<WorldLayout>,
    frames: Frames,
    pub from: Coord,
    pub goals: Vec<Coord>,
    pub options: Options,
}

/// A route in the world. A teleport parts one line from the next.
pub type Lines = Vec<Vec<Vec2>>;

impl Question {
    pub fn lines(&self, trip: &Trip) -> Lines {
        self.frames.lines(trip, self.area.grid().body())
    }

    /// The board with some of the locked doors shut.
    pub fn board(&self, is_shut: impl Fn(&Lock) -> bool) -> Board {
        let mut board = self.area.board.clone();
        let shut = self.area.locks.doors.iter().filter(|lock| is_shut(lock));
        board.set_many(shut.flat_map(|lock| &lock.cells).map(|it| (it.0, Cell::Wall)));
        board
    }
}

#[derive(Resource, Default)]
pub struct Inquiry {
    pub question: Option<Question>,
    /// Goes up with each new question.
    pub number: u64,
    /// Goes up with each change of the grid.
    pub revision: u64,
}

/// The plugin shuts locked doors, where a search for their keys expects them open.
fn before_keys(area: &Area, doors_shut: bool) -> Area {
    let mut area = area.clone();
    if doors_shut {
        area.locks = default();
    }
    let doors = area.locks.doors.iter();
    area.board.set_many(doors.flat_map(|lock| lock.cells.iter().copied()));
    area
}

fn pose(
    mut inquiry: ResMut<Inquiry>,
    mut loads: MessageReader<Loaded>,
    (document, ends, toggles): (Res<Document>, Res<Ends>, Res<Toggles>),
    map: Single<&NavMap>,
    mut revision: Local<(u64, bool)>,
) {
    let now = (map.revision(), toggles.doors_shut);
    let is_edited = std::mem::replace(&mut *revision, now) != now;
    let is_new_grid = newest(&mut loads).is_some() || is_edited;
    if !is_new_grid && !ends.is_changed() {
        return;
    }
    let node = |&position: &Vec2| map.frames().nearest_node(position);
    let (from, goals) = (node(&ends.start), ends.goals.iter().filter_map(node).collect());
    let old = inquiry.question.take().filter(|_| !is_new_grid);
    inquiry.revision += u64::from(is_new_grid);
    inquiry.number +=
        u64::from(old.as_ref().is_none_or(|it| Some(it.from) != from || it.goals != goals));
    inquiry.question = map.area().zip(from).map(|(area, from)| Question {
        area: old.map_or_else(|| Arc::new(before_keys(area, toggles.doors_shut)), |old| old.area),
        layout: document.layout.clone(),
        frames: map.frames().clone(),
        from,
        goals,
        options: document.settings.options(),
    });
}
