//! Times tilepath beside other crates on MovingAI maps, and prints Markdown tables.

mod contests;
mod edits;
mod measure;
#[cfg(feature = "northstar")]
mod northstar;
#[cfg(feature = "northstar")]
mod northstar_grid;
mod peers;

use std::{
    error::Error,
    fs,
    path::{Path, PathBuf},
};

use clap::{Parser, ValueEnum};
use contests::Contest;
use edits::Script;
use measure::{Map, Table};
use tilepath::grid::movingai::{parse_map, parse_scenarios};

/// Times tilepath beside other crates.
#[derive(Parser)]
struct Args {
    /// MovingAI maps, each with NAME.map.scen beside it, or folders that hold them
    #[arg(required_unless_present = "changing")]
    maps: Vec<PathBuf>,
    /// A scenario file of `version 2`, with its patch file beside it
    #[arg(long, value_name = "FILE.scen")]
    changing: Option<PathBuf>,
    /// Run only these contests
    #[arg(long, value_delimiter = ',')]
    only: Vec<Contest>,
    /// How many evenly spaced queries to take from each scenario file
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u32).range(1..))]
    queries: u32,
    /// The side of a patch of terrain, in nodes
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(i32).range(1..))]
    patch: i32,
}

fn find_maps(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Box<dyn Error>> {
    if path.is_dir() {
        for entry in fs::read_dir(path)? {
            let path = entry?.path();
            if path.is_dir() || path.extension().is_some_and(|it| it == "map") {
                find_maps(&path, found)?;
            }
        }
    } else {
        found.push(path.to_owned());
    }
    Ok(())
}

fn name(path: &Path) -> String {
    path.file_stem().unwrap_or_default().display().to_string()
}

fn read_map(path: &Path, queries: usize) -> Result<Map, Box<dyn Error>> {
    let grid = parse_map(&fs::read_to_string(path)?)?;
    let all = parse_scenarios(&fs::read_to_string(path.with_extension("map.scen"))?)?;
    let count = queries.min(all.len());
    let sample = (0..count).map(|number| &all[(2 * number + 1) * all.len() / (2 * count)]);
    let requests = Vec::from_iter(sample.map(|it| (it.from, it.to)));
    if requests.is_empty() || requests.iter().any(|&(from, to)| !grid.connects(from, to)) {
        return Err("the scenario file is empty, or has a query with no route".into());
    }
    Ok(Map { name: name(path), grid, requests })
}

fn run(args: &Args) -> Result<(), Box<dyn Error>> {
    if let Some(path) = &args.changing {
        let script = Script::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
        let mut table = Table::new("A map that changes");
        table.add(&name(path), script.race());
        table.finish();
    }
    if args.maps.is_empty() {
        return Ok(());
    }
    let mut paths = Vec::new();
    args.maps.iter().try_for_each(|path| find_maps(path, &mut paths))?;
    paths.sort();
    let read = |path: &PathBuf| {
        read_map(path, args.queries as usize)
            .map_err(|error| format!("{}: {error}", path.display()))
    };
    let maps = paths.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    if maps.is_empty() {
        return Err("found no .map file".into());
    }
    for &contest in Contest::value_variants() {
        if args.only.is_empty() || args.only.contains(&contest) {
            let mut table = Table::new(contest.title());
            maps.iter().for_each(|map| table.add(&map.name, contest.run(map, args.patch)));
            table.finish();
        }
    }
    Ok(())
}

fn main() {
    if let Err(error) = run(&Args::parse()) {
        eprintln!("error: {error}");
        std::process::exit(2);
    }
}
