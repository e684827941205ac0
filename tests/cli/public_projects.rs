//! Other people's projects, from the shared data. The expected grids are model-labelled.

use std::{collections::HashMap, fs, path::PathBuf};

use crate::sandbox::Sandbox;

fn shared(path: &str) -> PathBuf {
    crate::shared::path("ldtk").join(path)
}

fn table(name: &str) -> Vec<HashMap<String, String>> {
    let text = fs::read_to_string(shared(name)).unwrap();
    let mut lines = text.lines().map(|line| line.split('\t').map(str::to_owned));
    let header = lines.next().unwrap();
    lines.map(|line| header.clone().zip(line).collect()).collect()
}

#[test]
#[ignore = "needs the shared data"]
fn every_expected_grid_matches_with_no_flags_or_is_asked_about() {
    let cases = table("walls.tsv");
    assert_eq!(cases.len(), 18);
    for case in cases {
        let (name, path) = (&case["name"], shared(&format!("projects/{}", case["project"])));
        let args = ["grid", "--json", path.to_str().unwrap(), "--level", &case["level"]];
        let mut ran = Sandbox::empty().run_args(args);
        if case["names_mislead"] == "yes" && ran.code == 2 {
            let walls =
                case["blocked"].split(' ').flat_map(|blocked| match blocked.split_once('=') {
                    Some((layer, values)) => {
                        values.split(',').map(|n| format!("--walls={layer}:{n}")).collect()
                    }
                    None => vec![blocked.replace("tiles:", "--walls=")],
                });
            let walls: Vec<_> = walls.collect();
            ran =
                Sandbox::empty().run_args(args.into_iter().chain(walls.iter().map(String::as_str)));
        }
        assert_eq!(ran.json()["node_size"].to_string(), case["node_px"], "{name}");
        let (found, expected) =
            (ran.rows(), fs::read_to_string(shared(&format!("expected/{name}.txt"))).unwrap());
        let agrees = |(found, expected): (char, char)| {
            expected == '?' || "#_".contains(found) == (expected == '#')
        };
        assert_eq!(found.len(), expected.lines().count(), "{name}");
        for (found, expected) in found.iter().zip(expected.lines()) {
            let is_same =
                found.len() == expected.len() && found.chars().zip(expected.chars()).all(agrees);
            assert!(is_same, "{name}: {found} should be {expected}");
        }
    }
}

fn path_of(source: &HashMap<String, String>) -> String {
    let path = format!("projects/{}/{}", source["repo"].replace('/', "+"), source["path"]);
    shared(&path).to_str().unwrap().to_owned()
}

#[test]
#[ignore = "needs the shared data"]
fn every_project_gives_a_grid_and_a_report_and_every_candidate_is_valid() {
    let sources = table("sources.tsv");
    assert_eq!(sources.len(), 32);
    for path in sources.iter().map(path_of) {
        let asked = Sandbox::empty().run_args(["grid", &path]).err;
        let candidates =
            asked.split_once("Choose among ").and_then(|it| it.1.split_once(" with --walls"));
        let walls = candidates.map(|it| format!("--walls={}", it.0.replace(", ", ",")));
        let run = |command| {
            Sandbox::empty().run_args([command, path.as_str()].into_iter().chain(walls.as_deref()))
        };
        run("grid").exits(0);
        let report = run("check");
        // These games are finished, so a fault is false, unless every candidate was made a wall.
        let is_fine = report.code == 0 || report.err.contains("nothing was checked");
        assert!(is_fine || walls.is_some() && report.code == 1, "{path}: {report:#?}");
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_view_is_found_wherever_there_are_entities() {
    let views: HashMap<_, _> =
        table("views.tsv").into_iter().map(|it| (it["name"].clone(), it["view"].clone())).collect();
    for source in table("sources.tsv").iter().filter(|it| views.contains_key(&it["name"])) {
        let (name, ran) =
            (&source["name"], Sandbox::empty().run_args(["grid", "--json", &path_of(source)]));
        if ran.code == 0 && !name.contains("autolayers") {
            assert_eq!(ran.json()["view"], views[name], "{name}");
        }
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_projects_that_are_easy_to_misread_give_their_costs() {
    let cases = table("misread/answers.tsv");
    assert_eq!(cases.len(), 11);
    for case in cases {
        let path = shared(&format!("misread/{}", case["file"]));
        let args = ["route", "--json", path.to_str().unwrap()]
            .into_iter()
            .chain(case["flags"].split_whitespace());
        let cost = Sandbox::empty().run_args(args).json()["cost"].as_f64();
        assert_eq!(cost, case["cost"].parse().ok(), "{}", case["file"]);
    }
}

#[test]
#[ignore = "needs the shared data"]
fn the_top_down_sample_is_played_with_its_buttons_and_keys() {
    let path =
        shared("projects/deepnight+ldtk/app/extraFiles/samples/Typical_TopDown_example.ldtk");
    let run = |args: &[&str]| Sandbox::empty().run_args(args.iter().copied().chain(path.to_str()));
    let opens = run(&["route", "--json", "--to", "4,10"]).json()["opens"].to_string();
    assert_eq!(opens, r#"[{"door":[19,7],"with":[11,2]},{"door":[7,10],"with":[18,3]}]"#);
    run(&["check", "--reach", "Item", "--reach", "Button"]).exits(0).says("0 faults, 0 warnings");
}
