//! Every algorithm on the route's request. That is many searches, so a thread of its own runs them.

use std::{
    sync::{Arc, OnceLock},
    thread,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::{
    Phase,
    actions::{Act, Action},
    cast::Subject,
    report::{self, Report},
};
use crate::{
    plugin::NavSettings,
    search::{self, Trial},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Table>()
        .add_systems(Update, fill.in_set(Phase::Study).after(report::study));
}

#[derive(Resource, Default)]
pub struct Table {
    pub shown: bool,
    /// The latest run, and the number of the report that it is for.
    run: Option<(u64, Arc<OnceLock<Vec<Trial>>>)>,
}

impl Table {
    /// The results for `report`, once they are in.
    pub fn trials(&self, report: &Report) -> Option<&Vec<Trial>> {
        self.run
            .as_ref()
            .filter(|(number, _)| *number == report.number)?
            .1
            .get()
    }
}

fn fill(
    mut acts: MessageReader<Act>,
    mut table: ResMut<Table>,
    subject: Subject,
    (report, settings): (Res<Report>, Res<NavSettings>),
    event_loop: Res<EventLoopProxyWrapper>,
) {
    table.shown ^= acts
        .read()
        .filter(|act| act.action == Action::Table)
        .count()
        % 2
        == 1;
    // One run at a time: requests that come and go meanwhile are passed over.
    let is_due = table
        .run
        .as_ref()
        .is_none_or(|(number, trials)| *number != report.number && trials.get().is_some());
    if table.shown
        && is_due
        && let Some((grid, (from, to))) = subject.map.grid().zip(subject.request())
    {
        let (grid, options, event_loop) =
            (grid.clone(), settings.options(), (**event_loop).clone());
        let trials = table.run.insert((report.number, default())).1.clone();
        thread::spawn(move || {
            trials.get_or_init(|| search::compare(&grid, from, to, &options));
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        });
    }
}
