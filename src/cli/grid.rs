//! `tilepath grid`.

use serde::Serialize;

use super::{
    args::LevelArgs,
    draw,
    output::{Error, STRONG, labelled, note_ignored, plain, print, print_json},
};
use crate::{
    grid::Coord,
    level::{PlacedEntity, Summary, names},
};

#[derive(Serialize)]
struct GridReport<'a> {
    level: &'a str,
    view: String,
    node_size: i32,
    rows: Vec<String>,
    player: Option<[i32; 2]>,
    goals: Vec<[i32; 2]>,
    summary: Vec<String>,
}

pub fn run(args: &LevelArgs) -> Result<bool, Error> {
    let project = args.open()?;
    let settings = args.flags().over(&project.settings()?);
    let area = project.reader.request(args.level.as_deref(), [None, None], &settings)?.area;
    note_ignored(&area, &args.flags());
    let (grid, level) = (area.grid(), &area.levels[0]);
    let line = |label, entities: Vec<&PlacedEntity>| {
        let mut names = Vec::from_iter(entities.iter().map(|entity| entity.name.clone()));
        names.sort();
        names.dedup();
        Summary { label, text: names::list(&names) }
    };
    let mut summary = area.roles.summary();
    summary.push(line("player", level.player_entity().into_iter().collect()));
    summary.push(line("goal", level.goal_entities().collect()));
    let locks = Vec::from_iter(area.locks.doors.iter().map(|door| {
        let keys = Vec::from_iter(door.needs.iter().map(|&key| area.locks.keys[key].name.as_str()));
        format!("{} needs {}", area.describe(door.entity), keys.join(" and "))
    }));
    summary
        .extend((!locks.is_empty()).then(|| Summary { label: "locks", text: names::list(&locks) }));
    if args.json {
        let row = |y| (0..grid.width()).map(|x| grid.symbol(Coord::new(x, y))).collect();
        print_json(&GridReport {
            level: &level.name,
            view: area.roles.view.to_string(),
            node_size: level.node_size,
            rows: (0..grid.height()).map(row).collect(),
            player: level.player.map(|node| [node.x, node.y]),
            goals: level.goals.iter().map(|node| [node.x, node.y]).collect(),
            summary: summary.iter().map(Summary::to_string).collect(),
        })?;
    } else {
        print(&format!(
            "{STRONG}{}{STRONG:#}: {}×{} nodes of {} px\n\n{}\n{}",
            plain(&level.name),
            level.width,
            level.height,
            level.node_size,
            draw::grid(grid),
            labelled(&summary)
        ))?;
    }
    Ok(true)
}
