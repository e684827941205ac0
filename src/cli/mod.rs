//! The `tilepath` program: its arguments, its headless commands and their output.

mod args;
mod bench;
mod check;
mod draw;
mod grid;
mod image;
mod route;
mod text;
mod trip;
mod window;

use std::{
    io::{self, Write},
    path::Path,
    process::ExitCode,
};

use args::{Cli, Command};
use clap::Parser;
use text::{ERROR, plain};

use crate::project::{self, Project};

/// Bad arguments or input. Its message names the cause and the way out, and the program exits 2.
type Error = Box<dyn std::error::Error>;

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
            writeln!(
                anstream::stderr(),
                "{ERROR}error:{ERROR:#} {}",
                plain(&error)
            )
            .ok();
            ExitCode::from(2)
        }
    }
}

/// The project that was named, else the demo in the current folder, else its built-in copy.
fn open(path: Option<&Path>) -> Result<Project, Error> {
    let local_demo = Some(Path::new(Project::DEMO_PATH)).filter(|demo| demo.exists());
    let Some(path) = path.or(local_demo) else {
        return Ok(Project::built_in()?);
    };
    if path.is_dir() {
        return Err(format!("{} is a folder; give the .ldtk file itself", path.display()).into());
    }
    if !path.exists() && path.extension().is_none() {
        let name = path.display();
        return Err(
            format!("there is no file or command named {name}; see tilepath --help").into(),
        );
    }
    Ok(Project::open(path)?)
}

/// Writes to standard output, in colour only on a terminal. A reader that has left is no error.
fn print(text: &str) -> Result<(), Error> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write the output: {error}").into())
        }
        _ => Ok(()),
    }
}

fn print_json(value: &impl serde::Serialize) -> Result<(), Error> {
    print(&(serde_json::to_string(value)? + "\n"))
}

fn new(folder: &Path) -> Result<bool, Error> {
    let path = plain(project::write_starter(folder)?.display());
    print(&format!(
        "Wrote {path}, with its settings and art.\n\
         Open it in LDtk, and see each save at once with:\n\n    tilepath {path}\n"
    ))?;
    Ok(true)
}
