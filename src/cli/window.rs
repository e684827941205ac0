//! `tilepath` with no command.

use super::{Error, args::WindowArgs, trip::Trip};
use crate::level::{LevelError, Settings};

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
    let _ = paused;
    Err("this build has no window; use tilepath route".into())
}
