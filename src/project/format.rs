//! The parts of LDtk's format that are read, and what to assume where a file lacks one.
//!
//! bevy_ecs_ldtk's types demand every field of version 1.5.3. The table below asks only for what
//! is used, so one definition reads every version.

use bevy::{
    color::{Color, Srgba},
    math::{IVec2, Vec2},
};
use bevy_ecs_ldtk::ldtk::{self, FieldValue, Type};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

/// Declares a lean twin of each LDtk type, which converts to it with the other fields blank.
macro_rules! twins {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name { $($(#[$rule])* $field: $type,)* }

        impl From<$name> for ldtk::$name {
            #[allow(clippy::needless_update, reason = "some twins have every field")]
            fn from(twin: $name) -> Self {
                Self { $($field: twin.$field,)* ..Default::default() }
            }
        }
    )*};
}

twins! {
    LdtkJson {
        json_version: String,
        #[serde(deserialize_with = "one::<Definitions, _, _>")] defs: ldtk::Definitions,
        #[serde(default, deserialize_with = "many::<Level, _, _>")] levels: Vec<ldtk::Level>,
        #[serde(default, deserialize_with = "many::<World, _, _>")] worlds: Vec<ldtk::World>,
        world_layout: Option<ldtk::WorldLayout>,
        #[serde(default)] default_grid_size: i32,
        #[serde(default = "grey", deserialize_with = "color")] bg_color: Color,
    }
    World {
        identifier: String,
        #[serde(default)] iid: String,
        #[serde(deserialize_with = "many::<Level, _, _>")] levels: Vec<ldtk::Level>,
        world_layout: Option<ldtk::WorldLayout>,
    }
    Definitions {
        #[serde(default, deserialize_with = "many::<LayerDefinition, _, _>")]
        layers: Vec<ldtk::LayerDefinition>,
        #[serde(default, deserialize_with = "many::<EntityDefinition, _, _>")]
        entities: Vec<ldtk::EntityDefinition>,
        #[serde(default, deserialize_with = "many::<TilesetDefinition, _, _>")]
        tilesets: Vec<ldtk::TilesetDefinition>,
    }
    LayerDefinition {
        identifier: String,
        uid: i32,
        #[serde(rename = "__type")] purple_type: Type,
        #[serde(default)] grid_size: i32,
        #[serde(default, deserialize_with = "many::<IntGridValueDefinition, _, _>")]
        int_grid_values: Vec<ldtk::IntGridValueDefinition>,
        #[serde(default)] int_grid_values_groups: Vec<ldtk::IntGridValueGroupDefinition>,
        #[serde(default)] tile_pivot_x: f32,
        #[serde(default)] tile_pivot_y: f32,
    }
    IntGridValueDefinition {
        identifier: Option<String>,
        #[serde(default)] value: i32,
        #[serde(default)] group_uid: i32,
        #[serde(default = "grey", deserialize_with = "color")] color: Color,
    }
    EntityDefinition {
        identifier: String,
        uid: i32,
        #[serde(default = "grey", deserialize_with = "color")] color: Color,
    }
    TilesetDefinition {
        uid: i32,
        tile_grid_size: i32,
        rel_path: Option<String>,
        #[serde(default)] identifier: String,
        #[serde(default)] enum_tags: Vec<ldtk::EnumTagValue>,
    }
    Level {
        identifier: String,
        px_wid: i32,
        px_hei: i32,
        external_rel_path: Option<String>,
        #[serde(default, deserialize_with = "maybe_many::<LayerInstance, _, _>")]
        layer_instances: Option<Vec<ldtk::LayerInstance>>,
        #[serde(default)] uid: i32,
        #[serde(default)] iid: String,
        #[serde(default)] world_x: i32,
        #[serde(default)] world_y: i32,
        #[serde(default)] world_depth: i32,
        #[serde(default, deserialize_with = "fields")] field_instances: Vec<ldtk::FieldInstance>,
        #[serde(rename = "__bgColor", default = "grey", deserialize_with = "color")] bg_color: Color,
        #[serde(rename = "__bgPos")] bg_pos: Option<ldtk::LevelBackgroundPosition>,
        #[serde(rename = "bgPos")] level_bg_pos: Option<ldtk::BgPos>,
        bg_rel_path: Option<String>,
        #[serde(default)] bg_pivot_x: f32,
        #[serde(default)] bg_pivot_y: f32,
    }
    LayerInstance {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] layer_instance_type: Type,
        #[serde(rename = "__cWid")] c_wid: i32,
        #[serde(rename = "__cHei")] c_hei: i32,
        #[serde(rename = "__gridSize")] grid_size: i32,
        #[serde(rename = "__opacity", default = "opaque")] opacity: f32,
        #[serde(rename = "__pxTotalOffsetX", default)] px_total_offset_x: i32,
        #[serde(rename = "__pxTotalOffsetY", default)] px_total_offset_y: i32,
        #[serde(rename = "__tilesetDefUid")] tileset_def_uid: Option<i32>,
        override_tileset_uid: Option<i32>,
        #[serde(default)] layer_def_uid: i32,
        #[serde(default = "yes")] visible: bool,
        #[serde(default)] int_grid_csv: Vec<i32>,
        #[serde(default, deserialize_with = "many::<TileInstance, _, _>")]
        grid_tiles: Vec<ldtk::TileInstance>,
        #[serde(default, deserialize_with = "many::<TileInstance, _, _>")]
        auto_layer_tiles: Vec<ldtk::TileInstance>,
        #[serde(default, deserialize_with = "many::<EntityInstance, _, _>")]
        entity_instances: Vec<ldtk::EntityInstance>,
    }
    TileInstance {
        px: IVec2,
        src: IVec2,
        t: i32,
        #[serde(default)] f: i32,
        #[serde(default = "opaque")] a: f32,
    }
    EntityInstance {
        #[serde(rename = "__identifier")] identifier: String,
        px: IVec2,
        width: i32,
        height: i32,
        #[serde(rename = "__pivot", default)] pivot: Vec2,
        #[serde(rename = "__grid", default)] grid: IVec2,
        #[serde(rename = "__tile", default, deserialize_with = "tile")]
        tile: Option<ldtk::TilesetRectangle>,
        #[serde(rename = "__smartColor", default = "unknown", deserialize_with = "color")]
        smart_color: Color,
        #[serde(default)] iid: String,
        #[serde(default)] def_uid: i32,
        #[serde(default, deserialize_with = "fields")] field_instances: Vec<ldtk::FieldInstance>,
    }
}

/// Fills in what older files lack and a constant cannot give.
pub(super) fn fill_gaps(json: &mut ldtk::LdtkJson) {
    for layer in &mut json.defs.layers {
        for (value, number) in layer.int_grid_values.iter_mut().zip(1..) {
            if value.value == 0 {
                value.value = number;
            }
        }
    }
    let colors: std::collections::HashMap<_, _> = json
        .defs
        .entities
        .iter()
        .map(|def| (def.uid, def.color))
        .collect();
    let mut iids = std::collections::HashSet::new();
    let mut ensure_iid = |iid: &mut String| {
        while iid.is_empty() || !iids.insert(iid.clone()) {
            *iid = format!("{iid}+{}", iids.len());
        }
    };
    levels_mut(json).for_each(|level| ensure_iid(&mut level.iid));
    for level in levels_mut(json) {
        let layers = level.layer_instances.iter_mut().flatten();
        for entity in layers.flat_map(|layer| &mut layer.entity_instances) {
            ensure_iid(&mut entity.iid);
            if entity.smart_color == unknown() {
                entity.smart_color = colors.get(&entity.def_uid).copied().unwrap_or_else(grey);
            }
        }
    }
}

pub(super) fn levels_mut(json: &mut ldtk::LdtkJson) -> impl Iterator<Item = &mut ldtk::Level> {
    json.levels
        .iter_mut()
        .chain(json.worlds.iter_mut().flat_map(|world| &mut world.levels))
}

fn yes() -> bool {
    true
}

fn opaque() -> f32 {
    1.0
}

fn grey() -> Color {
    Color::srgb_u8(0x69, 0x6a, 0x79)
}

fn unknown() -> Color {
    Color::NONE
}

fn color<'de, D: Deserializer<'de>>(json: D) -> Result<Color, D::Error> {
    let hex = Option::<String>::deserialize(json)?;
    Ok(hex
        .and_then(|hex| Srgba::hex(hex).ok())
        .map_or_else(grey, Color::from))
}

fn one<'de, Twin: Deserialize<'de> + Into<T>, T, D: Deserializer<'de>>(
    json: D,
) -> Result<T, D::Error> {
    Twin::deserialize(json).map(Twin::into)
}

fn maybe_many<'de, Twin: Deserialize<'de> + Into<T>, T, D: Deserializer<'de>>(
    json: D,
) -> Result<Option<Vec<T>>, D::Error> {
    let twins = Option::<Vec<Twin>>::deserialize(json)?;
    Ok(twins.map(|twins| twins.into_iter().map(Twin::into).collect()))
}

fn many<'de, Twin: Deserialize<'de> + Into<T>, T, D: Deserializer<'de>>(
    json: D,
) -> Result<Vec<T>, D::Error> {
    maybe_many::<Twin, T, D>(json).map(Option::unwrap_or_default)
}

/// An entity's tile, which was a `srcRect` before version 1.0.
fn tile<'de, D: Deserializer<'de>>(json: D) -> Result<Option<ldtk::TilesetRectangle>, D::Error> {
    #[derive(Deserialize, Default)]
    #[serde(rename_all = "camelCase", default)]
    struct Tile {
        tileset_uid: i32,
        src_rect: Option<[i32; 4]>,
        x: i32,
        y: i32,
        w: i32,
        h: i32,
    }
    Ok(Option::<Tile>::deserialize(json)?.map(|tile| {
        let [x, y, w, h] = tile.src_rect.unwrap_or([tile.x, tile.y, tile.w, tile.h]);
        ldtk::TilesetRectangle {
            tileset_uid: tile.tileset_uid,
            x,
            y,
            w,
            h,
        }
    }))
}

/// The fields that hold text or entity references. No other is read, so no other can be wrong.
fn fields<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<ldtk::FieldInstance>, D::Error> {
    #[derive(Deserialize)]
    struct Field {
        #[serde(rename = "__identifier")]
        identifier: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__value", default)]
        value: Value,
    }
    let reference = |value: &Value| {
        let iid = |key: &str| value[key].as_str().map(str::to_owned);
        Some(ldtk::ReferenceToAnEntityInstance {
            entity_iid: iid("entityIid")?,
            layer_iid: iid("layerIid").unwrap_or_default(),
            level_iid: iid("levelIid").unwrap_or_default(),
            world_iid: iid("worldIid").unwrap_or_default(),
        })
    };
    let keep = |field: Field| {
        let value = match (field.kind.as_str(), field.value) {
            ("String" | "Multilines", Value::String(text)) => FieldValue::String(Some(text)),
            ("EntityRef", value) => FieldValue::EntityRef(reference(&value)),
            ("Array<EntityRef>", Value::Array(values)) => {
                FieldValue::EntityRefs(values.iter().map(reference).collect())
            }
            _ => return None,
        };
        Some(ldtk::FieldInstance {
            identifier: field.identifier,
            field_instance_type: field.kind,
            value,
            tile: None,
            def_uid: 0,
            real_editor_values: Vec::new(),
        })
    };
    Ok(Vec::<Field>::deserialize(json)?
        .into_iter()
        .filter_map(keep)
        .collect())
}
