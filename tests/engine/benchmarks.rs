//! The published lengths of the MovingAI scenarios.

use std::fs;

use tilepath::{
    grid::movingai::{parse_map, parse_scenarios},
    search::{Algorithm, Options, Searcher},
};

#[test]
#[ignore = "needs the shared data"]
fn every_scenario_has_its_published_length() {
    let entries = |folder| {
        fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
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
                let options = Options {
                    algorithm,
                    ..Options::default()
                };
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
