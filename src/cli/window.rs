//! `tilepath` with no command.

use super::{args::WindowArgs, output::Error};

#[cfg(feature = "demo")]
pub fn run(WindowArgs { paused, request }: WindowArgs) -> Result<bool, Error> {
    let (level, json) = (request.level.level.clone(), request.level.json);
    let (project, flags) = (request.level.open()?, request.flags());
    let (from, to) = (request.from, request.to);
    crate::window::run(crate::window::Launch { project, flags, level, from, to, paused, json })?;
    Ok(true)
}

#[cfg(not(feature = "demo"))]
pub fn run(_: WindowArgs) -> Result<bool, Error> {
    Err("this build has no window; give a command such as route or check (see tilepath --help), or \
         install with the default features"
        .into())
}
