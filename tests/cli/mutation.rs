//! However a valid project is damaged, reading it gives a result or an error, never a panic.

use std::{fs, panic};

use fastrand::Rng;
use serde_json::{Value, json};
use tilepath::{
    level::{self, Area, Settings},
    project::{Project, report},
    search::Searcher,
};

use crate::{
    art,
    builder::{Level, project},
    sandbox::{GAME, Sandbox},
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
            .with_entity(tile),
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
    let items = value
        .as_array()
        .into_iter()
        .flatten()
        .enumerate()
        .map(|(at, item)| (at.to_string(), item));
    let fields = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(key, item)| (key.clone(), item));
    items
        .chain(fields)
        .for_each(|(key, item)| pointers(item, format!("{path}/{key}"), all));
    all.push(path);
}

fn mutate(value: &mut Value, rng: &mut Rng) {
    let numbers = [
        0,
        1,
        -1,
        2,
        7,
        -100,
        300,
        100_000,
        i32::MAX,
        i32::MIN,
        i32::MAX - 8,
    ];
    let names = [
        "", "Wall", "Player", "Floor", "A", "B:0,1", "Tiles", "IntGrid", "Entities", "é:/",
    ];
    match value {
        _ if rng.u8(..12) == 0 => {
            *value = rng
                .choice([json!(null), json!([]), json!({}), json!(1e38)])
                .unwrap()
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

/// Does all that the window and the commands do with a project, and counts the routes.
fn use_all(project: &Project, settings: &Settings) -> usize {
    let json = &project.data;
    project.art(
        &level::levels(json)
            .map(|level| level.iid.clone())
            .collect::<Vec<_>>(),
    );
    level::check(json, settings, &[], None).ok();
    let areas = level::levels(json).flat_map(|level| {
        [
            Area::level(json, level, settings),
            Area::world(json, level, settings),
        ]
    });
    let route = |area: Area| {
        let level = &area.levels[0];
        let (from, to) = (
            level.to_grid(level.player?),
            level.to_grid(*level.goals.first()?),
        );
        let route = Searcher::new().route(&area.grid, from, to, &settings.options());
        serde_json::to_string(&report::RouteReport::new(&area.levels, "", &route, true)).ok()
    };
    areas.flatten().filter_map(route).count()
}

#[test]
fn mutated_projects_never_panic() {
    let rounds = std::env::var("TILEPATH_MUTATIONS").map_or(1500, |rounds| rounds.parse().unwrap());
    let game = Sandbox::empty().with("tiles.png", art::tileset());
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
        fs::write(game.path(GAME), json.to_string()).unwrap();
        let node_size = rng.choice([None, None, Some(5), Some(i32::MAX)]).unwrap();
        let settings = Settings {
            node_size,
            ..Settings::default()
        };
        let attempt =
            || Project::open(&game.path(GAME)).map_or(0, |project| use_all(&project, &settings));
        let routes = panic::catch_unwind(panic::AssertUnwindSafe(attempt));
        routed += u64::from(routes.unwrap_or_else(|_| panic!("seed {seed}: {json}")) > 0);
    }
    assert!(
        routed > rounds / 5,
        "only {routed} mutants were whole enough to route on"
    );
}

/// A game hands its data to the reader with no `Project` to validate it.
#[test]
fn unvalidated_data_is_an_error() {
    let data = Project::open(&Sandbox::of_json(&valid()).path(GAME))
        .unwrap()
        .data;
    let damages: [fn(&mut bevy_ecs_ldtk::ldtk::Level); 5] = [
        |level| level.px_wid = i32::MIN,
        |level| level.layer_instances = None,
        |level| level.layer_instances.as_mut().unwrap()[3].grid_size = 0,
        |level| level.layer_instances.as_mut().unwrap()[3].c_wid = 0,
        |level| {
            level.layer_instances.as_mut().unwrap()[3]
                .int_grid_csv
                .clear()
        },
    ];
    for damage in damages {
        let mut json = (*data).clone();
        damage(&mut json.levels[0]);
        let error = Area::world(&json, &json.levels[1], &Settings::default()).unwrap_err();
        assert!(
            matches!(error, level::LevelError::Damaged { .. }),
            "{error}"
        );
    }
}
