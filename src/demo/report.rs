//! What there is to say about the player's route: its figures, its JSON, and the other algorithms'.

use std::io::Write;

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action},
    cast::{self, Ends, Player},
    session::Session,
};
use crate::{
    plugin::{Journey, NavMap, NavSettings, Planned},
    project::report::RouteReport,
    search::{self, Options, Searcher, Trial},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Report>()
        .add_systems(Update, study.in_set(Phase::Study));
}

#[derive(Resource)]
pub struct PrintJson(pub bool);

#[derive(Resource, Default)]
pub struct Report {
    /// Goes up with each new route.
    pub number: u64,
    pub steps: usize,
    /// The cost of the shortest route, where the settings give up the promise of one.
    pub shortest: Option<f64>,
    /// Every algorithm's result, while the table is shown.
    pub table: Option<Vec<Trial>>,
}

pub fn study(
    (mut plans, mut acts): (MessageReader<Planned>, MessageReader<Act>),
    player: Single<(Entity, &Journey), With<Player>>,
    map: Single<&NavMap>,
    (session, settings, ends, json): (Res<Session>, Res<NavSettings>, Res<Ends>, Res<PrintJson>),
    mut report: ResMut<Report>,
    mut searcher: Local<Searcher>,
) {
    let (player, journey) = *player;
    let is_new = plans.read().filter(|plan| plan.entity == player).count() > 0;
    let toggled = acts
        .read()
        .filter(|act| act.action == Action::Table)
        .count()
        % 2
        == 1;
    let Some((area, (from, to))) = map.area().zip(cast::request(journey, &map, &ends)) else {
        return;
    };
    let options = settings.options();
    if is_new || toggled {
        let shown = report.table.is_some() != toggled;
        report.table = shown.then(|| search::compare(&area.grid, from, to, &options));
    }
    let Some(route) = journey.route().filter(|_| is_new) else {
        return;
    };
    report.number += 1;
    report.steps = route.legs().count();
    let exact = Options {
        unreachable: options.unreachable,
        ..default()
    };
    let in_doubt = route.is_found() && !options.gives_shortest(&area.grid);
    report.shortest = in_doubt.then(|| searcher.route(&area.grid, from, to, &exact).cost);
    if json.0 {
        let home = session.level().map_or("", |level| &level.identifier);
        let line = serde_json::to_string(&RouteReport::new(
            &area.levels,
            home,
            route,
            session.whole_world,
        ));
        // A reader that has left is no reason to close the window.
        writeln!(std::io::stdout(), "{}", line.unwrap_or_default()).ok();
    }
}
