//! LDtk projects from a few characters. Rows are split by `/`.

use serde_json::{Value, json};

/// The side of a cell, unless a test says otherwise.
pub const PX: i64 = 16;
/// The tags of tiles 1, 2 and 3. Tile 0 has none.
const TAGS: [&str; 3] = ["Solid", "Door", "Moss"];

#[derive(Clone)]
pub struct Level(pub Value);

fn cells(rows: &str) -> impl Iterator<Item = (i64, i64, char)> {
    rows.split('/').zip(0..).flat_map(|(row, y)| row.chars().zip(0..).map(move |(c, x)| (x, y, c)))
}

fn size(rows: &str) -> (i64, i64) {
    (rows.find('/').unwrap_or(rows.len()) as i64, rows.split('/').count() as i64)
}

impl Level {
    /// A level with only an empty layer of entities.
    pub fn blank(name: &str, width: i64, height: i64) -> Self {
        let level = json!({
            "identifier": name, "iid": name, "pxWid": width * PX, "pxHei": height * PX,
            "worldX": 0, "worldY": 0, "worldDepth": 0, "layerInstances": [],
        });
        Self(level).layer("Entities", "Entities", (width, height), json!({"entityInstances": []}))
    }

    /// `#` wall, `r` road, `m` mud, `w` water, `S` player, `G` goal.
    pub fn new(name: &str, rows: &str) -> Self {
        let only = |kinds: &str| -> String {
            let digit = |c| kinds.find(c).map_or('.', |at| char::from(b'1' + at as u8));
            rows.chars().map(|c| if c == '/' { c } else { digit(c) }).collect()
        };
        let (width, height) = size(rows);
        let level = Self::blank(name, width, height).values("Walls", &["Wall"], &only("#")).values(
            "Terrain",
            &["Road", "Mud", "Water"],
            &only("rmw"),
        );
        cells(rows).fold(level, |level, (x, y, c)| match c {
            'S' => level.entity("Player", x, y),
            'G' => level.entity("Goal", x, y),
            _ => level,
        })
    }

    /// Adds a layer beneath the others.
    fn layer(mut self, name: &str, kind: &str, (width, height): (i64, i64), rest: Value) -> Self {
        let layer = json!({
            "__identifier": name, "__type": kind, "__cWid": width, "__cHei": height, "__gridSize": PX,
        });
        self.0["layerInstances"].as_array_mut().unwrap().push(layer);
        self.with_layer(rest)
    }

    /// An IntGrid layer of digits. An empty name leaves a value unnamed.
    pub fn values(self, name: &str, names: &[&str], rows: &str) -> Self {
        let csv: Vec<_> = cells(rows).map(|(_, _, c)| c.to_digit(10).unwrap_or(0)).collect();
        self.layer(name, "IntGrid", size(rows), json!({"intGridCsv": csv, "valueNames": names}))
    }

    /// A layer of tiles, whose ids are digits. `kind` is `Tiles` or `AutoLayer`.
    pub fn tiles(self, name: &str, kind: &str, rows: &str) -> Self {
        let tile = |(x, y, c): (i64, i64, char)| {
            let id = i64::from(c.to_digit(10)?);
            Some(
                json!({"px": [x * PX, y * PX], "src": [id * PX, 0], "f": 0, "t": id, "d": [0], "a": 1}),
            )
        };
        let list = if kind == "Tiles" { "gridTiles" } else { "autoLayerTiles" };
        let tiles: Vec<_> = cells(rows).filter_map(tile).collect();
        self.layer(name, kind, size(rows), json!({list: tiles, "__tilesetDefUid": 1}))
    }

    /// Adds an entity whose iid is `LEVEL:X,Y`.
    pub fn entity(mut self, name: &str, x: i64, y: i64) -> Self {
        let iid = format!("{}:{x},{y}", self.0["iid"].as_str().unwrap());
        let entity = json!({
            "__identifier": name, "iid": iid, "px": [x * PX, y * PX], "__pivot": [0, 0],
            "width": PX, "height": PX, "fieldInstances": [],
        });
        self.0["layerInstances"][0]["entityInstances"].as_array_mut().unwrap().push(entity);
        self
    }

    /// Adds an entity that points at the one at `LEVEL:X,Y`.
    pub fn link(self, name: &str, x: i64, y: i64, to: &str) -> Self {
        let field =
            json!({"__identifier": "To", "__type": "EntityRef", "__value": {"entityIid": to}});
        self.entity(name, x, y).with_entity(json!({"fieldInstances": [field]}))
    }

    /// Gives the entity that was added last one more field.
    pub fn field(mut self, name: &str, kind: &str, value: Value) -> Self {
        let entity = last(&mut self.0["layerInstances"][0]["entityInstances"]);
        let field = json!({"__identifier": name, "__type": kind, "__value": value});
        entity["fieldInstances"].as_array_mut().unwrap().push(field);
        self
    }

    /// A level with locks and the ground of a side view, besides what [`new`](Self::new) takes:
    /// `=` platform, `H` ladder, `^` spikes, `a` to `f` keys and `A` to `F` their doors.
    pub fn game(name: &str, rows: &str) -> Self {
        let digit = |c| "=H^".find(c).map_or('.', |at| char::from(b'1' + at as u8));
        let extras: String = rows.chars().map(|c| if c == '/' { c } else { digit(c) }).collect();
        let level =
            Self::new(name, rows).values("Extras", &["OneWay", "Ladder", "Spikes"], &extras);
        cells(rows).fold(level, |level, (x, y, c)| {
            let item = json!(format!("Key{}", c.to_ascii_uppercase()));
            match c {
                'a'..='f' => level.entity("Item", x, y).field("type", "LocalEnum.Item", item),
                'A'..='F' => level.entity("Door", x, y).field("lockedWith", "LocalEnum.Item", item),
                _ => level,
            }
        })
    }

    /// Moves the level to a cell of the world map.
    pub fn at(self, x: i64, y: i64) -> Self {
        self.with(json!({"worldX": x * PX, "worldY": y * PX}))
    }

    pub fn with(mut self, fields: Value) -> Self {
        merge(&mut self.0, fields);
        self
    }

    /// Changes the layer that was added last.
    pub fn with_layer(mut self, fields: Value) -> Self {
        merge(last(&mut self.0["layerInstances"]), fields);
        self
    }

    /// Changes the entity that was added last.
    pub fn with_entity(mut self, fields: Value) -> Self {
        merge(last(&mut self.0["layerInstances"][0]["entityInstances"]), fields);
        self
    }
}

fn last(list: &mut Value) -> &mut Value {
    list.as_array_mut().unwrap().last_mut().unwrap()
}

fn merge(object: &mut Value, fields: Value) {
    let Value::Object(fields) = fields else { panic!("expected an object") };
    object.as_object_mut().unwrap().extend(fields);
}

/// A project in the Free layout, whose layers are those of the first level.
pub fn project(levels: impl IntoIterator<Item = Level>) -> Value {
    let mut levels: Vec<_> = levels.into_iter().map(|level| level.0).collect();
    let define = |(layer, uid): (&Value, i64)| {
        let names = layer["valueNames"].as_array().into_iter().flatten();
        let value = |(name, value): (&Value, i64)| json!({"value": value, "identifier": name.as_str().filter(|name| !name.is_empty())});
        json!({
            "identifier": layer["__identifier"], "__type": layer["__type"], "uid": uid,
            "gridSize": layer["__gridSize"], "intGridValues": names.zip(1..).map(value).collect::<Value>(),
        })
    };
    let layers: Value =
        levels[0]["layerInstances"].as_array().unwrap().iter().zip(10..).map(define).collect();
    for level in &mut levels {
        for (layer, uid) in level["layerInstances"].as_array_mut().unwrap().iter_mut().zip(10..) {
            layer["layerDefUid"] = uid.into();
        }
    }
    let tags: Value = TAGS
        .iter()
        .zip(1..)
        .map(|(tag, id)| json!({"enumValueId": tag, "tileIds": [id]}))
        .collect();
    let tileset = json!({"uid": 1, "tileGridSize": PX, "relPath": "tiles.png", "enumTags": tags});
    let mut project = json!({
        "jsonVersion": "1.5.3", "worldLayout": "Free", "defaultGridSize": PX,
        "defs": {"layers": layers, "tilesets": [tileset], "entities": []},
    });
    project["levels"] = levels.into();
    project
}
