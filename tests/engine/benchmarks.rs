//! The published lengths of the MovingAI scenarios.

use std::fs;

use tilepath::{
    grid::movingai::{Command, is_changing, parse_changing, parse_map, parse_scenarios},
    search::{Algorithm, Options, Searcher},
};

#[test]
#[ignore = "needs the shared data"]
fn every_scenario_has_its_published_length() {
    let entries = |folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = entries(crate::shared::path("movingai")).flat_map(entries);
    let maps = Vec::from_iter(files.filter(|file| file.extension().unwrap() == "map"));
    assert!(!maps.is_empty());

    let mut searcher = Searcher::new();
    for map in maps {
        let grid = parse_map(&fs::read_to_string(&map).unwrap()).unwrap();
        let text = fs::read_to_string(map.with_extension("map.scen")).unwrap();
        grid.prepare();
        for (number, scenario) in parse_scenarios(&text).unwrap().iter().enumerate() {
            let mut route = |algorithm| {
                let options = Options { algorithm, ..Options::default() };
                let route = searcher.route(&grid, scenario.from, scenario.to, &options);
                assert!(scenario.is_met_by(route.cost), "{algorithm}: {scenario:?}");
                route
            };
            assert_eq!(route(Algorithm::Auto), route(Algorithm::JumpPoint));
            if number % 400 == 150 {
                route(Algorithm::AStar);
                route(Algorithm::Dijkstra);
                route(Algorithm::Bidirectional);
            }
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_changing_scenario_has_its_published_lengths() {
    let read = |name: &str| fs::read_to_string(crate::shared::path("changing").join(name)).unwrap();
    let text = read("dao_arena2.scen");
    assert!(is_changing(&text));
    let scenario = parse_changing(&text).unwrap();
    let patches = scenario.parse_patches(&read(&scenario.patch_file)).unwrap();
    let (mut grid, mut searcher) = (scenario.grid, Searcher::new());
    grid.prepare();
    for command in scenario.commands {
        match command {
            Command::Patch { number, at } => grid.set_many(patches[number].cells(at)),
            Command::Query(query) => {
                let route = searcher.route(&grid, query.from, query.to, &Options::default());
                assert!(query.is_met_by(route.cost), "{query:?}");
            }
        }
    }
}

#[test]
fn a_broken_changing_scenario_names_its_line() {
    let header = "version 2\nheight 2\nwidth 2\npatch a\ncommands\n";
    let error = |text: &str| parse_changing(text).unwrap_err().to_string();
    assert!(error("version 2\nheight 2\ncommands").starts_with("line 3"));
    assert!(error(&format!("{header}P 0 0 5 5")).starts_with("line 6"));
    assert!(error(&format!("{header}Q 0 0 0 1 1")).starts_with("line 6"));
    let scenario = parse_changing(&format!("{header}P 0 1 0 0")).unwrap();
    let patches = scenario.parse_patches("patch 0\nheight 1\nwidth 1\nmap\n@");
    assert!(patches.unwrap_err().to_string().contains("patch 1"));
}
