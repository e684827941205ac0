//! What there is to say about the player's route: its figures and its JSON.

use std::io::Write;

use bevy::prelude::*;

use super::{Phase, cast::Subject, document::Document};
use crate::{
    plugin::{NavSettings, Planned},
    project::report::RouteReport,
    search::Searcher,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Report>().add_systems(
        Update,
        (study, print_json.run_if(|json: Res<PrintJson>| json.0)).in_set(Phase::Study),
    );
}

#[derive(Resource)]
pub struct PrintJson(pub bool);

#[derive(Resource, Default)]
pub struct Report {
    /// Goes up with each new route, and each edit of the grid.
    pub number: u64,
    pub steps: usize,
    /// The cost of the shortest route, where the settings give up the promise of one.
    pub shortest: Option<f64>,
}

pub fn study(
    mut plans: MessageReader<Planned>,
    subject: Subject,
    settings: Res<NavSettings>,
    mut report: ResMut<Report>,
    mut searcher: Local<Searcher>,
    mut studied: Local<Option<(Entity, u64)>>,
) {
    let (agent, journey) = subject.agent();
    // An edit off the route leaves the route as it is, but not the searches for it.
    let state = subject.request().map(|_| (agent, subject.map.revision()));
    let is_new = (plans.read().filter(|plan| plan.entity == agent).count() > 0)
        | (std::mem::replace(&mut *studied, state) != state);
    if !is_new {
        return;
    }
    report.number += 1;
    let (Some(grid), Some((from, to)), Some(route)) =
        (subject.map.grid(), subject.request(), journey.route())
    else {
        return;
    };
    let options = settings.options();

    report.steps = route.legs().count();

    let in_doubt = route.is_found() && !options.gives_shortest(grid);
    report.shortest = in_doubt.then(|| searcher.route(grid, from, to, &options.exact()).cost);
}

fn print_json(mut plans: MessageReader<Planned>, subject: Subject, document: Res<Document>) {
    let (player, journey) = *subject.player;
    if plans.read().filter(|plan| plan.entity == player).count() > 0
        && let Some((area, route)) = subject.map.area().zip(journey.route())
    {
        let line = serde_json::to_string(&RouteReport::new(
            &area.levels,
            document.level_name(),
            route,
            document.whole_world,
        ));
        // A reader that has left is no reason to close the window.
        writeln!(std::io::stdout(), "{}", line.unwrap_or_default()).ok();
    }
}
