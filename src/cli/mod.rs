//! The `tilepath` program: its arguments, its headless commands and their output.

mod args;
mod bench;
mod check;
mod draw;
mod grid;
mod image;
mod output;
mod route;
mod window;
mod world_image;

use std::{io::Write, path::Path, process::ExitCode};

use args::{Cli, Command};
use clap::Parser;
use output::{ERROR, Error, plain, print};

use crate::project;

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let passed = match cli.command {
        None => window::run(cli.window),
        Some(Command::Route(args)) => route::run(&args),
        Some(Command::Grid(args)) => grid::run(&args),
        Some(Command::Check(args)) => check::run(&args),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::New { folder }) => new(&folder),
    };
    match passed {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            // With standard error closed, the exit code is all that can be said.
            writeln!(anstream::stderr(), "{ERROR}error:{ERROR:#} {}", plain(&error)).ok();
            ExitCode::from(2)
        }
    }
}

fn new(folder: &Path) -> Result<bool, Error> {
    let path = plain(project::write_starter(folder)?.display());
    print(&format!(
        "Wrote {path}, with its settings and art.\n\
         Open it in LDtk, and see each save at once with:\n\n    tilepath {path}\n"
    ))?;
    Ok(true)
}
