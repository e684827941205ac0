//! Other people's projects, from the shared data. The expected grids are model-labelled.

use std::{collections::HashMap, fs, path::PathBuf};

use tilepath::{
    level::{self, Area, LevelError, Settings},
    project::Project,
};

use crate::sandbox::Sandbox;

fn shared(path: &str) -> PathBuf {
    crate::shared::path("ldtk").join(path)
}

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(shared(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines
        .map(|line| header.clone().zip(line).collect())
        .collect()
}

#[test]
#[ignore = "needs the shared data"]
fn every_expected_grid_matches_with_no_flags_or_is_asked_about() {
    let cases = table("walls.tsv");
    assert_eq!(cases.len(), 18);
    for case in cases {
        let (name, path) = (
            &case["name"],
            shared(&format!("projects/{}", case["project"])),
        );
        let args = [
            "grid",
            "--json",
            path.to_str().unwrap(),
            "--level",
            &case["level"],
        ];
        let mut ran = Sandbox::empty().run_args(args);
        if case["names_mislead"] == "yes" && ran.code == 2 {
            let walls =
                case["blocked"]
                    .split(' ')
                    .flat_map(|blocked| match blocked.split_once('=') {
                        Some((layer, values)) => values
                            .split(',')
                            .map(|n| format!("--walls={layer}:{n}"))
                            .collect(),
                        None => vec![blocked.replace("tiles:", "--walls=")],
                    });
            let walls: Vec<_> = walls.collect();
            ran =
                Sandbox::empty().run_args(args.into_iter().chain(walls.iter().map(String::as_str)));
        }
        assert_eq!(
            ran.json()["node_size"].to_string(),
            case["node_px"],
            "{name}"
        );
        let (found, expected) = (
            ran.rows(),
            fs::read_to_string(shared(&format!("expected/{name}.txt"))).unwrap(),
        );
        let agrees = |(found, expected)| expected == '?' || (found == '.') == (expected == '.');
        assert_eq!(found.len(), expected.lines().count(), "{name}");
        for (found, expected) in found.iter().zip(expected.lines()) {
            let is_same =
                found.len() == expected.len() && found.chars().zip(expected.chars()).all(agrees);
            assert!(is_same, "{name}: {found} should be {expected}");
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn every_project_gives_grids_and_art_and_every_candidate_is_valid() {
    let sources = table("sources.tsv");
    assert_eq!(sources.len(), 32);
    for source in sources {
        let path = shared(&format!(
            "projects/{}/{}",
            source["repo"].replace('/', "+"),
            source["path"]
        ));
        let project = Project::open(&path).unwrap();
        let (json, name) = (&project.data, &source["name"]);
        for level in level::levels(json) {
            let read = |walls| {
                Area::world(
                    json,
                    level,
                    &Settings {
                        walls,
                        ..Settings::default()
                    },
                )
            };
            let area = match read(Vec::new()) {
                Err(LevelError::UnclearWalls { candidates }) => read(candidates),
                other => other,
            };
            assert!(area.unwrap().find(&level.iid).is_some(), "{name}");
        }
        let iids: Vec<_> = level::levels(json).map(|level| level.iid.clone()).collect();
        let art = project.art(&iids);
        let drawn: bevy_ecs_ldtk::ldtk::LdtkJson = serde_json::from_slice(&art.json).unwrap();
        assert_eq!(drawn.levels.len(), iids.len(), "{name}");
        for image in &art.missing {
            assert!(
                !path.with_file_name(image).exists(),
                "{name}: {image} was not decoded"
            );
        }
    }
}
