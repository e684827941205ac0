//! `tilepath` with no command.

use super::{Error, args::WindowArgs, trip::Trip};
use crate::{
    demo::{self, Launch},
    level::{LevelError, Settings},
};

pub fn run(args: WindowArgs) -> Result<bool, Error> {
    let WindowArgs { paused, request } = args;
    let (project, settings) = request.open()?;
    // The window asks about unclear walls itself, but all else must be right before it opens.
    match Trip::new(&project, &settings, &request) {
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
    demo::run(Launch {
        project,
        level: request.level.level.clone(),
        from: request.from.clone(),
        to: request.to.clone(),
        paused,
        json: request.level.json,
        apply_flags: Box::new(move |settings| request.apply(settings)),
    })?;
    Ok(true)
}
