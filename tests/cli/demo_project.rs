//! `levels/demo.ldtk` stays a project that the LDtk editor opens and can paint in.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Value, json};

fn read(path: &Path) -> Value {
    let text = std::fs::read_to_string(path).unwrap_or_else(|e| panic!("{path:?}: {e}"));
    serde_json::from_str(&text).unwrap()
}

fn demo() -> Value {
    read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/demo.ldtk"))
}

fn shared(file: &str) -> Value {
    read(&crate::shared::path(file))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn int(value: &Value) -> i64 {
    value.as_i64().unwrap()
}

/// Every value stored under `key`, at any depth.
fn all<'a>(value: &'a Value, key: &str) -> Vec<&'a Value> {
    let children: Vec<&Value> = match value {
        Value::Array(items) => items.iter().collect(),
        Value::Object(fields) => fields.values().collect(),
        _ => Vec::new(),
    };
    let deeper = children.into_iter().flat_map(|child| all(child, key));
    value.get(key).into_iter().chain(deeper).collect()
}

fn definition<'a>(project: &'a Value, kind: &str, uid: &Value) -> &'a Value {
    let definitions = list(&project["defs"][kind]);
    definitions.iter().find(|def| def["uid"] == *uid).unwrap()
}

/// LDtk's auto-tiling of one IntGrid layer, for rules with no chance, checker or offset.
struct Painter<'a> {
    layer: &'a Value,
    tileset: &'a Value,
}

impl Painter<'_> {
    /// The first rule wins a cell, and tiles are stored bottom first.
    fn tiles(&self, groups: &[Value]) -> Vec<Value> {
        let chosen = list(&self.layer["optionalRules"]);
        let rules = groups
            .iter()
            .filter(|g| {
                g["active"] == true && g["isOptional"] == false || chosen.contains(&g["uid"])
            })
            .flat_map(|group| list(&group["rules"]))
            .filter(|rule| rule["active"] == true);
        let mut finished = HashSet::new();
        let by_rule: Vec<_> = rules.map(|rule| self.apply(rule, &mut finished)).collect();
        by_rule.into_iter().rev().flatten().collect()
    }

    fn apply(&self, rule: &Value, finished: &mut HashSet<i64>) -> Vec<Value> {
        let width = int(&self.layer["__cWid"]);
        let breaks = rule["breakOnMatch"] == true;
        let allowed = i64::from(rule["flipX"] == true) | i64::from(rule["flipY"] == true) << 1;
        let [x_modulo, x_offset, y_modulo, y_offset] =
            ["xModulo", "xOffset", "yModulo", "yOffset"].map(|key| int(&rule[key]));
        let mut tiles = Vec::new();
        for cell in 0..width * int(&self.layer["__cHei"]) {
            let (x, y) = (cell % width, cell / width);
            let on_beat = (x - x_offset) % x_modulo == 0 && (y - y_offset) % y_modulo == 0;
            if !on_beat || finished.contains(&cell) {
                continue;
            }
            let placed: Vec<_> = (0..4)
                .filter(|flip| flip & !allowed == 0 && self.matches(rule, x, y, *flip))
                .take(if breaks { 1 } else { 4 })
                .flat_map(|flip| self.stamp(rule, x, y, flip))
                .collect();
            if placed.iter().any(|tile| breaks || self.hides_others(tile)) {
                finished.insert(cell);
            }
            tiles.extend(placed);
        }
        tiles
    }

    fn matches(&self, rule: &Value, x: i64, y: i64, flip: i64) -> bool {
        let (width, height) = (int(&self.layer["__cWid"]), int(&self.layer["__cHei"]));
        let size = int(&rule["size"]);
        let (sign_x, sign_y) = signs(flip);
        list(&rule["pattern"]).iter().map(int).zip(0..).all(|(wanted, i)| {
            if wanted == 0 {
                return true;
            }
            let x = x + sign_x * (i % size - size / 2);
            let y = y + sign_y * (i / size - size / 2);
            let found = if (0..width).contains(&x) && (0..height).contains(&y) {
                &self.layer["intGridCsv"][(x + y * width) as usize]
            } else {
                &rule["outOfBoundsValue"]
            };
            !found.is_null() && (*found == wanted.abs()) == (wanted > 0)
        })
    }

    /// The rule's rectangle of tiles, with its pivot on the cell.
    fn stamp(&self, rule: &Value, x: i64, y: i64, flip: i64) -> Vec<Value> {
        let (size, columns) = (int(&self.layer["__gridSize"]), int(&self.tileset["__cWid"]));
        let ids: Vec<_> = list(&rule["tileRectsIds"][0]).iter().map(int).collect();
        let offset = |id: i64, axis: &dyn Fn(i64) -> i64, pivot: &str| {
            let along = || ids.iter().map(|id| axis(*id));
            let (low, high) = (along().min().unwrap(), along().max().unwrap());
            let pivot = rule[pivot].as_f64().unwrap() * ((high - low) * size) as f64;
            (((axis(id) - low) * size) as f64 - pivot) as i64
        };
        let (sign_x, sign_y) = signs(flip);
        let tile = |&id: &i64| {
            json!({
                "px": [
                    x * size + sign_x * offset(id, &|id| id % columns, "pivotX"),
                    y * size + sign_y * offset(id, &|id| id / columns, "pivotY"),
                ],
                "src": [id % columns * size, id / columns * size],
                "f": flip,
                "t": id,
                "d": [rule["uid"], x + y * int(&self.layer["__cWid"])],
                "a": rule["alpha"],
            })
        };
        ids.iter().map(tile).collect()
    }

    fn hides_others(&self, tile: &Value) -> bool {
        let opaque = self.tileset["cachedPixelData"]["opaqueTiles"].as_str().unwrap();
        tile["a"] == 1 && opaque.as_bytes()[int(&tile["t"]) as usize] == b'1'
    }
}

fn signs(flip: i64) -> (i64, i64) {
    (1 - 2 * (flip & 1), 1 - (flip & 2))
}

/// Compares each IntGrid layer's stored tiles with its rules', and returns how many there are.
fn compare_tiles(project: &Value, only: impl Fn(&Value) -> bool) -> usize {
    let mut count = 0;
    for level in list(&project["levels"]) {
        for layer in list(&level["layerInstances"]).iter().filter(|layer| only(layer)) {
            let groups = &definition(project, "layers", &layer["layerDefUid"])["autoRuleGroups"];
            let tileset = definition(project, "tilesets", &layer["__tilesetDefUid"]);
            let painted = Painter { layer, tileset }.tiles(list(groups));
            let stored = list(&layer["autoLayerTiles"]);
            let place = format!("{} of {}", layer["__identifier"], level["identifier"]);
            for (stored, painted) in stored.iter().zip(&painted) {
                assert_eq!(stored, painted, "{place}");
            }
            assert_eq!(stored.len(), painted.len(), "{place}");
            count += stored.len();
        }
    }
    count
}

#[test]
#[ignore = "needs the shared data"]
fn it_is_valid_against_ldtks_schema() {
    let mut compiler = boon::Compiler::new();
    let mut schemas = boon::Schemas::new();
    let name = "urn:ldtk";
    compiler.add_resource(name, shared("ldtk/schema-1.5.3.json")).unwrap();
    let schema = compiler.compile(name, &mut schemas).unwrap();
    let mut project = demo();
    if let Err(error) = schemas.validate(&project, schema) {
        panic!("{error:#}");
    }
    project["levels"][0]["layerInstances"][0]["__cWid"] = json!("wide");
    assert!(schemas.validate(&project, schema).is_err(), "the schema reaches the layers");
}

#[test]
fn ids_are_unique_and_next_uid_is_above_them_all() {
    let project = demo();
    for key in ["uid", "iid"] {
        let ids = all(&project, key);
        assert_eq!(ids.iter().collect::<HashSet<_>>().len(), ids.len(), "{key}");
    }
    let highest = all(&project, "uid").into_iter().map(int).max().unwrap();
    assert!(int(&project["nextUid"]) > highest);
}

#[test]
fn rules_are_small_and_nothing_is_random() {
    let project = demo();
    let rules: Vec<_> = all(&project["defs"], "rules").into_iter().flat_map(list).collect();
    assert!(!rules.is_empty());
    for rule in rules {
        let shifts = ["XOffset", "YOffset", "RandomXMin", "RandomXMax", "RandomYMin", "RandomYMax"];
        let plain = int(&rule["size"]) <= 3
            && rule["chance"] == 1
            && rule["perlinActive"] == false
            && rule["checker"] == "None"
            && list(&rule["tileRectsIds"]).len() == 1
            && shifts.iter().all(|shift| rule[format!("tile{shift}")] == 0);
        assert!(plain, "{rule}");
    }
}

#[test]
fn rules_give_exactly_the_stored_tiles() {
    assert!(compare_tiles(&demo(), |layer| layer["__type"] == "IntGrid") > 0);
}

#[test]
#[ignore = "needs the shared data"]
fn the_painter_gives_the_tiles_that_the_editor_saved_in_its_samples() {
    for (sample, name) in [
        ("AutoLayers_4_Assistant", "Walls"),
        ("Test_file_for_API_showing_all_features", "IntGrid_with_rules"),
    ] {
        let project =
            shared(&format!("ldtk/projects/deepnight+ldtk/app/extraFiles/samples/{sample}.ldtk"));
        assert!(compare_tiles(&project, |layer| layer["__identifier"] == name) > 0);
    }
}

#[test]
fn every_level_has_a_caption_of_one_short_line() {
    for level in list(&demo()["levels"]) {
        let fields = list(&level["fieldInstances"]);
        let field = fields.iter().find(|f| f["__identifier"] == "Caption").unwrap();
        let caption = field["__value"].as_str().unwrap();
        assert!((1..=90).contains(&caption.len()), "{caption}");
        assert!(caption.chars().all(|c| matches!(c, ' '..='~')), "{caption}");
        // The editor reads this copy, and overwrites the other with it.
        assert_eq!(field["realEditorValues"][0]["params"][0], caption);
    }
}
