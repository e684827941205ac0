//! The parts of LDtk's format that are read, and what to assume where a file lacks one.
//!
//! bevy_ecs_ldtk's types demand every field of version 1.5.3. The table below asks only for what
//! is used, so one definition reads every version.

use std::collections::{HashMap, HashSet};

use bevy::math::Vec2;
use bevy_ecs_ldtk::ldtk::{self, BgPos, Type, WorldLayout};
use serde::Deserialize;

use super::values::{EntityTile, Fields, Fill, Hex, Int, grey};
use crate::level::levels_mut;

/// Declares a lean twin of each LDtk type, which fills it and leaves its other fields blank.
macro_rules! twins {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "an object")]
        pub(super) struct $name { $($(#[$rule])* $field: $type,)* }

        impl Fill<ldtk::$name> for $name {
            #[allow(clippy::needless_update, reason = "some twins have every field")]
            fn fill(self) -> ldtk::$name {
                ldtk::$name { $($field: self.$field.fill(),)* ..Default::default() }
            }
        }
    )*};
}

twins! {
    LdtkJson {
        json_version: String,
        defs: Definitions,
        #[serde(default)] levels: Vec<Level>,
        #[serde(default)] worlds: Vec<World>,
        world_layout: Option<WorldLayout>,
        #[serde(default)] default_grid_size: Int,
        #[serde(default)] bg_color: Hex,
    }
    World {
        identifier: String,
        #[serde(default)] iid: String,
        levels: Vec<Level>,
        world_layout: Option<WorldLayout>,
    }
    Definitions {
        #[serde(default)] layers: Vec<LayerDefinition>,
        #[serde(default)] entities: Vec<EntityDefinition>,
        #[serde(default)] tilesets: Vec<TilesetDefinition>,
    }
    LayerDefinition {
        identifier: String,
        uid: Int,
        #[serde(rename = "__type")] purple_type: Type,
        #[serde(default)] grid_size: Int,
        #[serde(default)] int_grid_values: Vec<IntGridValueDefinition>,
        #[serde(default)] int_grid_values_groups: Vec<IntGridValueGroupDefinition>,
        #[serde(default)] tile_pivot_x: f32,
        #[serde(default)] tile_pivot_y: f32,
    }
    IntGridValueDefinition {
        identifier: Option<String>,
        value: Int,
        #[serde(default)] group_uid: Int,
        #[serde(default)] color: Hex,
    }
    IntGridValueGroupDefinition {
        uid: Int,
        identifier: Option<String>,
    }
    EntityDefinition {
        identifier: String,
        uid: Int,
        #[serde(default)] color: Hex,
    }
    TilesetDefinition {
        uid: Int,
        tile_grid_size: Int,
        rel_path: Option<String>,
        #[serde(default)] identifier: String,
        #[serde(default)] enum_tags: Vec<EnumTagValue>,
    }
    EnumTagValue {
        enum_value_id: String,
        tile_ids: Vec<Int>,
    }
    Level {
        identifier: String,
        px_wid: Int,
        px_hei: Int,
        external_rel_path: Option<String>,
        layer_instances: Option<Vec<LayerInstance>>,
        #[serde(default)] uid: Int,
        #[serde(default)] iid: String,
        #[serde(default)] world_x: Int,
        #[serde(default)] world_y: Int,
        #[serde(default)] world_depth: Int,
        #[serde(default)] field_instances: Fields,
        #[serde(rename = "__bgColor", default)] bg_color: Hex,
        #[serde(rename = "__bgPos")] bg_pos: Option<LevelBackgroundPosition>,
        #[serde(rename = "bgPos")] level_bg_pos: Option<BgPos>,
        bg_rel_path: Option<String>,
        #[serde(default)] bg_pivot_x: f32,
        #[serde(default)] bg_pivot_y: f32,
    }
    LevelBackgroundPosition {
        crop_rect: Vec<f32>,
        scale: Vec2,
        top_left_px: [Int; 2],
    }
    LayerInstance {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] layer_instance_type: Type,
        #[serde(rename = "__cWid")] c_wid: Int,
        #[serde(rename = "__cHei")] c_hei: Int,
        #[serde(rename = "__gridSize")] grid_size: Int,
        #[serde(rename = "__opacity", default = "opaque")] opacity: f32,
        #[serde(rename = "__pxTotalOffsetX", default)] px_total_offset_x: Int,
        #[serde(rename = "__pxTotalOffsetY", default)] px_total_offset_y: Int,
        #[serde(rename = "__tilesetDefUid")] tileset_def_uid: Option<Int>,
        override_tileset_uid: Option<Int>,
        #[serde(default)] layer_def_uid: Int,
        #[serde(default = "yes")] visible: bool,
        #[serde(default)] int_grid_csv: Vec<Int>,
        #[serde(default)] grid_tiles: Vec<TileInstance>,
        #[serde(default)] auto_layer_tiles: Vec<TileInstance>,
        #[serde(default)] entity_instances: Vec<EntityInstance>,
    }
    TileInstance {
        px: [Int; 2],
        src: [Int; 2],
        t: Int,
        #[serde(default)] f: Int,
        #[serde(default = "opaque")] a: f32,
    }
    EntityInstance {
        #[serde(rename = "__identifier")] identifier: String,
        px: [Int; 2],
        width: Int,
        height: Int,
        #[serde(rename = "__pivot", default)] pivot: Vec2,
        #[serde(rename = "__tile")] tile: Option<EntityTile>,
        #[serde(rename = "__smartColor", default)] smart_color: Hex,
        #[serde(default)] iid: String,
        #[serde(default)] def_uid: Int,
        #[serde(default)] field_instances: Fields,
    }
}

/// Fills in what older files lack and a constant cannot give.
pub(super) fn fill_gaps(json: &mut ldtk::LdtkJson) {
    let colors: HashMap<_, _> = json
        .defs
        .entities
        .iter()
        .map(|def| (def.uid, def.color))
        .collect();
    let mut iids = HashSet::new();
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
            if entity.smart_color == grey() {
                entity.smart_color = colors.get(&entity.def_uid).copied().unwrap_or_else(grey);
            }
        }
    }
}

fn yes() -> bool {
    true
}

fn opaque() -> f32 {
    1.0
}
