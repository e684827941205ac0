//! `tilepath grid`.

use serde::Serialize;

use super::{
    Error,
    args::LevelArgs,
    draw, print, print_json,
    text::{STRONG, labelled, plain},
};
use crate::{
    grid::Coord,
    level::{self, Area},
};

#[derive(Serialize)]
struct GridReport<'a> {
    level: &'a str,
    node_size: i32,
    rows: Vec<String>,
    player: Option<[i32; 2]>,
    goals: Vec<[i32; 2]>,
    summary: Vec<String>,
}

pub fn run(args: &LevelArgs) -> Result<bool, Error> {
    let (project, settings) = args.open()?;
    let level = args
        .named(&project)?
        .map_or_else(|| level::default_level(&project.data), Ok)?;
    let Area {
        grid,
        levels,
        roles,
    } = Area::level(&project.data, level, &settings)?;
    let level = &levels[0];
    if args.json {
        let row = |y| {
            (0..grid.width())
                .map(|x| grid.symbol(Coord::new(x, y)))
                .collect()
        };
        print_json(&GridReport {
            level: &level.name,
            node_size: level.node_size,
            rows: (0..grid.height()).map(row).collect(),
            player: level.player.map(|node| [node.x, node.y]),
            goals: level.goals.iter().map(|node| [node.x, node.y]).collect(),
            summary: roles.summary(),
        })?;
    } else {
        print(&format!(
            "{STRONG}{}{STRONG:#}: {}×{} nodes of {} px\n\n{}\n{}",
            plain(&level.name),
            level.width,
            level.height,
            level.node_size,
            draw::grid(&grid),
            labelled(&roles.summary())
        ))?;
    }
    Ok(true)
}
