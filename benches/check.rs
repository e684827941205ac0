//! `check` on worlds that grow tenfold. Time should grow no faster, whatever the locks and players.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/builder.rs"]
mod builder;

use builder::Level;
use divan::Bencher;
use serde_json::json;
use tilepath::{
    check::check,
    formats::ldtk,
    level::{Reader, Settings, View},
};

const ROOMS: [i64; 3] = [200, 2000, 20_000];

fn main() {
    divan::main();
}

/// A room of 16×16 nodes with a doorway at the foot of each side wall.
fn room(number: i64) -> Level {
    let (wall, inside) = ("#".repeat(16), format!("#{}#/", ".".repeat(14)));
    Level::new(
        &format!("R{number}"),
        &format!("{wall}/{}{}/{wall}", inside.repeat(13), ".".repeat(16)),
    )
}

fn run(bencher: Bencher, levels: impl Iterator<Item = Level>, view: View) {
    let project = ldtk::parse(&builder::project(levels).to_string()).unwrap();
    let settings =
        Settings { view: Some(view), jump: Some(Default::default()), ..Settings::default() };
    bencher.with_inputs(|| Reader::from(project.clone())).bench_values(|reader| {
        let report = check(&reader, &settings, None).unwrap();
        assert_eq!(report.goals.reached, 1);
    });
}

/// Rooms in a row. Every second one has a door, whose key lies in the room before.
#[divan::bench(args = ROOMS, consts = [false, true], sample_count = 3)]
fn locks<const FROM_THE_SIDE: bool>(bencher: Bencher, rooms: i64) {
    let level = |at: i64| {
        let (level, item) = (room(at).at(16 * at, 0), json!(format!("Key{}", at / 2)));
        let level = match at % 2 {
            0 => level.entity("Item", 8, 13).field("type", "LocalEnum.Item", item),
            _ => level.entity("Door", 0, 14).field("lockedWith", "LocalEnum.Item", item),
        };
        match at {
            0 => level.entity("Player", 2, 14),
            _ if at == rooms - 1 => level.entity("Goal", 9, 14),
            _ => level,
        }
    };
    run(bencher, (0..rooms).map(level), if FROM_THE_SIDE { View::Side } else { View::Top });
}

/// Rooms with a player each, chained by one-way teleporters.
#[divan::bench(args = ROOMS, sample_count = 3)]
fn players(bencher: Bencher, rooms: i64) {
    let level = |at: i64| {
        let level = room(at).at(at % 100 * 20, at / 100 * 20).entity("Player", 2, 2);
        match at + 1 {
            next if next < rooms => level.link("Portal", 9, 9, &format!("R{next}:2,2")),
            _ => level.entity("Goal", 9, 9),
        }
    };
    run(bencher, (0..rooms).map(level), View::Top);
}
