//! However a valid project is damaged, reading it gives a result or an error, never a panic.

use std::panic;

use fastrand::Rng;
use serde_json::{Value, json};
use tilepath::{
    check::check,
    formats::ldtk,
    level::{
        Area, Level as ReadLevel, LevelError, Planner, Project, Reader, Scope, Settings,
        TripReport, View,
    },
};

use crate::{
    builder::{Level, project},
    sandbox::reader,
};

/// A project with one of everything.
fn valid() -> Value {
    let background = json!({"cropRect": [0, 0, 8, 8], "scale": [2, 2], "topLeftPx": [0, 0]});
    let level = |name, rows| {
        Level::new(name, rows)
            .values("Collisions", &["Solid", "Ladder"], "..2/...")
            .tiles("Floor", "Tiles", "003/012")
            .tiles("Trim", "AutoLayer", "1../..2")
            .with(json!({"bgRelPath": "tiles.png", "__bgPos": background, "bgPivotX": 0.5}))
            .with_layer(json!({"__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "__opacity": 1}))
    };
    let tile = json!({"__tile": {"tilesetUid": 1, "x": 0, "y": 0, "w": 16, "h": 16}});
    let mut json = project([
        level("A", "S.m/.#G")
            .link("Portal", 1, 0, "B:0,1")
            .with_entity(tile)
            .entity("Lever", 0, 1)
            .field("opens", "EntityRef", json!({"entityIid": "A:2,0"}))
            .entity("Door", 2, 0),
        level("B", "r.G/w..")
            .at(3, 0)
            .entity("BottomLeft", 0, 1)
            .entity("TopRight", 2, 0)
            .entity("Wall", 1, 1),
    ]);
    json["levels"][1]["bgPos"] = "Repeat".into();
    json["defs"]["layers"][4]["tilePivotX"] = 0.5.into();
    json
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    let items =
        value.as_array().into_iter().flatten().enumerate().map(|(at, item)| (at.to_string(), item));
    let fields = value.as_object().into_iter().flatten().map(|(key, item)| (key.clone(), item));
    items.chain(fields).for_each(|(key, item)| pointers(item, format!("{path}/{key}"), all));
    all.push(path);
}

fn mutate(value: &mut Value, rng: &mut Rng) {
    let numbers = [0, 1, -1, 2, 7, -100, 300, 100_000, i32::MAX, i32::MIN, i32::MAX - 8];
    let names =
        ["", "Wall", "Player", "Floor", "A", "B:0,1", "Tiles", "IntGrid", "Entities", "é:/"];
    match value {
        _ if rng.u8(..12) == 0 => {
            *value = rng.choice([json!(null), json!([]), json!({}), json!(1e38)]).unwrap()
        }
        Value::Number(_) => *value = rng.choice(numbers).into(),
        Value::String(_) => *value = rng.choice(names).into(),
        Value::Array(items) if rng.bool() => items.extend(items.first().cloned()),
        Value::Array(items) => drop(items.pop()),
        Value::Object(fields) => {
            let key = rng.choice(fields.keys()).cloned();
            fields.remove(&key.unwrap_or_default());
        }
        _ => {}
    }
}

/// Does all that the commands do with a project, and counts the routes.
fn use_all(reader: &Reader, settings: &Settings) -> usize {
    check(reader, settings, None).ok();
    let scopes =
        (0..reader.levels.len()).flat_map(|level| [Scope::Level(level), Scope::World(level)]);
    let route = |area: Area| {
        let (from, goals) = area.default_ends(&area.levels[0].iid);
        let trip = Planner::new().unlock(&area, from?, &goals, &settings.options());
        let why = trip.why(&area, from?, &goals);
        serde_json::to_string(&TripReport::new(&area, "", &trip, true, why)).ok()
    };
    scopes.flat_map(|scope| reader.area(scope, settings)).filter_map(route).count()
}

#[test]
fn mutated_projects_never_panic() {
    let rounds = std::env::var("TILEPATH_MUTATIONS").map_or(1500, |rounds| rounds.parse().unwrap());

    let valid = valid();
    let mut paths = Vec::new();
    pointers(&valid, String::new(), &mut paths);
    let mut routed = 0;
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let mut json = valid.clone();
        for _ in 0..rng.usize(1..6) {
            json.pointer_mut(rng.choice(&paths).unwrap())
                .into_iter()
                .for_each(|at| mutate(at, &mut rng));
        }
        let view = rng.choice([None, None, None, Some(View::Side)]).unwrap();
        let node_size = rng.choice([None, None, Some(5), Some(i32::MAX)]).unwrap();
        let settings = Settings {
            node_size,
            view,
            jump: view.map(|_| Default::default()),
            ..Settings::default()
        };
        let attempt = || {
            ldtk::parse(&json.to_string()).map_or(0, |project| use_all(&project.into(), &settings))
        };
        let routes = panic::catch_unwind(panic::AssertUnwindSafe(attempt));
        routed += u64::from(routes.unwrap_or_else(|_| panic!("seed {seed}: {json}")) > 0);
    }
    assert!(routed > rounds / 5, "only {routed} mutants were whole enough to route on");
}

/// A game may build a project by hand.
#[test]
fn unvalidated_data_is_an_error() {
    let damages: [fn(&mut ReadLevel); 4] = [
        |level| level.size.x = i32::MIN,
        |level| level.layers[3].grid_size = 0,
        |level| level.layers[3].cells.x = 0,
        |level| level.layers[3].values.clear(),
    ];
    for damage in damages {
        let mut project = Project::clone(&reader(&valid()));
        damage(&mut project.levels[0]);
        let error = Reader::from(project).area(Scope::World(1), &Settings::default()).unwrap_err();
        assert!(matches!(error, LevelError::Damaged { .. }), "{error}");
    }
}
