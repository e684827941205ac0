//! From a file to the first route, on levels that grow tenfold. Time should grow no faster.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/builder.rs"]
mod builder;

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use divan::Bencher;
use tempfile::TempDir;
use tilepath::{
    formats::ldtk,
    level::{Reader, Scope, Settings},
};

/// Each has ten times the nodes of the one before.
const SIDES: [usize; 4] = [32, 102, 324, 1024];

fn main() {
    divan::main();
}

/// Writes a level in which a tenth of the nodes are walls, with or without a tile on every node.
fn write(folder: &TempDir, side: usize, with_tiles: bool) -> PathBuf {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut node = |x, y| match (x, y) {
        (0, 0) => 'S',
        _ if (x, y) == (side - 1, side - 1) => 'G',
        _ if x % (side - 1) != 0 && rng.u8(..10) == 0 => '#',
        _ => '.',
    };
    let rows: Vec<String> = (0..side).map(|y| (0..side).map(|x| node(x, y)).collect()).collect();
    let mut level = builder::Level::new("A", &rows.join("/"));
    if with_tiles {
        level = level.tiles("Art", "AutoLayer", &vec!["0".repeat(side); side].join("/"));
    }
    let path = folder.path().join("game.ldtk");
    std::fs::write(&path, builder::project([level]).to_string()).unwrap();
    path
}

/// In a process of its own. In this one, small levels would reuse warm memory and large ones could not.
fn first_route(path: &Path) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilepath"));
    let status = command.args(["route", "--json"]).arg(path).stdout(Stdio::null()).status();
    assert!(status.unwrap().success());
}

#[divan::bench(args = SIDES, consts = [false, true], sample_count = 10)]
fn file_to_first_route<const WITH_TILES: bool>(bencher: Bencher, side: usize) {
    let folder = TempDir::new().unwrap();
    let path = write(&folder, side, WITH_TILES);
    bencher.bench(|| first_route(&path));
}

/// What the window repeats when a key changes the costs or the node size.
#[divan::bench(args = SIDES, sample_count = 10)]
fn data_to_grid(bencher: Bencher, side: usize) {
    let folder = TempDir::new().unwrap();
    let project =
        ldtk::parse(&std::fs::read_to_string(write(&folder, side, false)).unwrap()).unwrap();
    let read = |reader: Reader| reader.area(Scope::Level(0), &Settings::default()).unwrap();
    bencher.with_inputs(|| Reader::from(project.clone())).bench_values(read);
}
