//! `tilepath` with no command.

use super::{Error, args::WindowArgs, trip::Trip};
use crate::{
    demo::{self, Launch},
    grid::Coord,
    level::{LevelError, Place, Settings},
};

pub fn run(args: WindowArgs) -> Result<bool, Error> {
    let WindowArgs { paused, request } = args;
    let (project, settings) = request.open()?;
    // The window asks about unclear walls itself, but all else must be right before it opens.
    let trip = match Trip::new(&project, &settings, &request) {
        Err(LevelError::UnclearWalls { .. }) => Trip::new(
            &project,
            &Settings {
                walls: vec!["none".to_owned()],
                ..settings
            },
            &request,
        )?,
        other => other?,
    };
    // In a world, an end that names no level is where `route` would look for it.
    let end = |given: &Option<Place>, found: Option<Coord>| {
        let is_settled =
            !trip.whole_world || given.as_ref().is_some_and(|place| place.level.is_some());
        if is_settled {
            given.clone()
        } else {
            found.map(|node| trip.place(node))
        }
    };
    demo::run(Launch {
        project,
        level: request.level.level.clone(),
        from: end(&request.from, trip.from),
        to: end(&request.to, trip.to),
        paused,
        json: request.level.json,
        apply_flags: Box::new(move |settings| request.apply(settings)),
    })?;
    Ok(true)
}
