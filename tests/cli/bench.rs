//! What `bench` checks and prints.

use serde_json::json;

use crate::sandbox::Sandbox;

const MAP: &str = "type octile\nheight 3\nwidth 4\nmap\n.@..\n.@..\n....\n";
const SCENARIOS: &str = "version 1\n\
                         0\tmaps/old/yard.map\t4\t3\t0\t0\t2\t0\t6\n\
                         0 maps/old/yard.map 4 3 2 0 3 2 2.41\r\n";

fn yard(scenarios: &str) -> Sandbox {
    Sandbox::empty().with("yard.map", MAP).with("a.scen", scenarios)
}

#[test]
fn each_file_gets_a_line_with_its_times() {
    let lines = yard(SCENARIOS).run("bench a.scen a.scen --json").exits(0).json_lines();
    assert_eq!(lines.len(), 2);
    let facts = ["map", "algorithm", "queries", "wrong"].map(|key| &lines[0][key]);
    assert_eq!(json!(facts), json!(["yard.map", "auto", 2, 0]));
    for time in ["prepare_ms", "mean_us"] {
        assert!(lines[0][time].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn a_wrong_length_is_named_and_exits_1() {
    let game = yard(&SCENARIOS.replace("\t6", "\t5"));
    game.run("bench a.scen --algorithm jps").exits(1).says("0,0 to 2,0 gave 6.0000, not 5");
    assert_eq!(game.run("bench a.scen --json").exits(1).json()["wrong"], 1);
}

#[test]
fn other_rules_change_lengths_and_any_angle_may_be_shorter() {
    let game = yard(SCENARIOS);
    game.run("bench a.scen --no-diagonal").exits(1).says("Published lengths assume");
    game.run("bench a.scen --algorithm theta").exits(0).says("theta");
}

#[test]
fn a_renamed_map_is_found_by_the_name_of_its_scenario_file() {
    let game = Sandbox::empty().with("new.map", MAP).with("new.map.scen", SCENARIOS);
    assert_eq!(game.run("bench new.map.scen --json").exits(0).json()["map"], "new.map");
}

#[test]
fn a_changing_map_is_patched_between_its_queries() {
    let scenario = "version 2\nheight 3\nwidth 4\ncost 1 octile\npatch a.patch\ncommands\n\
                    Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 6\nP 0 0 1 1\nQ 0 0 0 2 0 -1\n";
    let patches = "type patch\npatches 1\npatch 0\nheight 2\nwidth 1\nmap\n@\n@\n";
    let game = Sandbox::empty().with("a.scen", scenario).with("a.patch", patches);
    let line = game.run("bench a.scen --json").exits(0).json();
    assert_eq!(json!(["queries", "edits", "wrong"].map(|key| &line[key])), json!([3, 2, 0]));
}

#[test]
fn bad_files_are_refused_by_name() {
    let bench = |game: Sandbox| game.run("bench a.scen");
    bench(Sandbox::empty()).refuses(&["a.scen"]);
    bench(Sandbox::empty().with("a.scen", SCENARIOS)).refuses(&["yard.map", "beside"]);
    bench(yard("version 1\n")).refuses(&["a.scen", "no queries"]);
    bench(yard(MAP)).refuses(&["a.scen", "line 1"]);
    bench(yard("0 yard.map 4 3 0 0 9 9 1")).refuses(&["9,9", "4×3"]);
    bench(yard("0 yard.map 5 3 0 0 2 0 6")).refuses(&["5×3", "4×3"]);
    bench(yard(SCENARIOS).with("yard.map", "type octile")).refuses(&["yard.map"]);
}
