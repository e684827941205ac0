//! A scratch folder in which the program runs.

use std::{fs, path::PathBuf, process::Command};

use serde_json::Value;
use tempfile::TempDir;
use tilepath::{formats, level::Reader};

use crate::builder::{Level, project};

/// The name under which a sandbox holds its project.
pub const GAME: &str = "game.ldtk";

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

/// A project for the library, with no file.
pub fn reader(project: &Value) -> Reader {
    formats::ldtk::parse(&project.to_string()).unwrap().into()
}

impl Sandbox {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn of_json(project: &Value) -> Self {
        Self::empty().with(GAME, project.to_string())
    }

    pub fn of(levels: impl IntoIterator<Item = Level>) -> Self {
        Self::of_json(&project(levels))
    }

    /// A project of one level, named `A`. See [`Level::new`].
    pub fn of_rows(rows: &str) -> Self {
        Self::of([Level::new("A", rows)])
    }

    pub fn with(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        fs::create_dir_all(self.path(file).parent().unwrap()).unwrap();
        fs::write(self.path(file), content).unwrap();
        self
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    /// A picture's width and its pixels.
    pub fn png(&self, file: &str) -> (usize, Vec<[u8; 4]>) {
        let bytes = std::io::Cursor::new(fs::read(self.path(file)).unwrap());
        let mut reader = png::Decoder::new(bytes).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut pixels).unwrap().width;
        (width as usize, pixels.as_chunks().0.to_vec())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
        command.current_dir(self.0.path()).env_remove("CLICOLOR_FORCE").env_remove("DISPLAY");
        command
    }

    pub fn run_args<'a>(&self, args: impl IntoIterator<Item = &'a str>) -> Ran {
        let output = self.command().args(args).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Runs a command line, such as `route --smooth`, on the sandbox's project if it has one.
    pub fn run(&self, line: &str) -> Ran {
        self.run_args(line.split_whitespace().chain(self.path(GAME).exists().then_some(GAME)))
    }

    /// The rows of `grid`, split by `/`.
    #[track_caller]
    pub fn rows(&self, flags: &str) -> String {
        self.run(&format!("grid --json {flags}")).exits(0).rows().join("/")
    }

    /// What `route --json` prints. Its exit code must agree with it.
    #[track_caller]
    pub fn route(&self, flags: &str) -> Value {
        let ran = self.run(&format!("route --json {flags}"));
        let route = ran.json();
        ran.exits(i32::from(route["status"] == "unreachable"));
        route
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {self:#?}"))
    }

    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn rows(&self) -> Vec<String> {
        serde_json::from_value(self.json()["rows"].take()).unwrap()
    }

    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.out.contains(text), "{text:?} is not in:\n{}{}", self.out, self.err);
        self
    }

    /// Asserts exit 2, no output, and one message that holds each of `texts`.
    #[track_caller]
    pub fn refuses(self, texts: &[&str]) {
        let ran = self.exits(2);
        assert_eq!((&*ran.out, ran.err.matches("error:").count()), ("", 1), "{ran:#?}");
        for text in texts {
            assert!(ran.err.contains(text), "{text:?} is not in: {}", ran.err);
        }
    }
}
