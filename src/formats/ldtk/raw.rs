//! The parts of LDtk's format that are read. Whatever a version from 0.8 on may lack has a default.

use glam::IVec2;
use serde::Deserialize;

use crate::level::LayerKind;

/// Declares some of the format's objects.
macro_rules! objects {
    ($($name:ident { $($(#[$rule:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase", expecting = "an object")]
        pub struct $name { $($(#[$rule])* pub $field: $type,)* }
    )*};
}

objects! {
    Project {
        json_version: String,
        defs: Definitions,
        #[serde(default)] levels: Vec<Level>,
        #[serde(default)] worlds: Vec<World>,
        world_layout: Option<Layout>,
        #[serde(default)] default_grid_size: Int,
        bg_color: Option<String>,
    }
    World {
        identifier: String,
        levels: Vec<Level>,
        world_layout: Option<Layout>,
    }
    Definitions {
        #[serde(default)] layers: Vec<LayerDef>,
        #[serde(default)] entities: Vec<EntityDef>,
        #[serde(default)] tilesets: Vec<Tileset>,
    }
    LayerDef {
        identifier: String,
        #[serde(rename = "__type")] kind: LayerKind,
        #[serde(default)] int_grid_values: Vec<Value>,
        #[serde(default)] int_grid_values_groups: Vec<Group>,
        #[serde(default)] tile_pivot_x: f32,
        #[serde(default)] tile_pivot_y: f32,
    }
    Value {
        identifier: Option<String>,
        value: Int,
        color: Option<String>,
        #[serde(default)] group_uid: Int,
    }
    Group {
        uid: Int,
        identifier: Option<String>,
    }
    EntityDef {
        identifier: String,
        color: Option<String>,
        #[serde(default)] tags: Vec<String>,
    }
    Tileset {
        uid: Int,
        tile_grid_size: Int,
        rel_path: Option<String>,
        #[serde(default)] enum_tags: Vec<Tag>,
        #[serde(default)] custom_data: Vec<TileData>,
    }
    Tag {
        enum_value_id: String,
        tile_ids: Vec<Int>,
    }
    TileData {
        tile_id: Int,
        data: String,
    }
    Level {
        identifier: String,
        px_wid: Int,
        px_hei: Int,
        external_rel_path: Option<String>,
        layer_instances: Option<Vec<Layer>>,
        #[serde(default)] iid: String,
        #[serde(default)] world_x: Int,
        #[serde(default)] world_y: Int,
        #[serde(default)] world_depth: Int,
        #[serde(default)] field_instances: Vec<Field>,
        #[serde(rename = "__bgColor")] color: Option<String>,
        #[serde(rename = "__bgPos")] background: Option<Background>,
        bg_pos: Option<String>,
        bg_rel_path: Option<String>,
        #[serde(default)] bg_pivot_x: f32,
        #[serde(default)] bg_pivot_y: f32,
    }
    Background {
        crop_rect: [f32; 4],
        scale: [f32; 2],
        top_left_px: [Int; 2],
    }
    Layer {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] kind: LayerKind,
        #[serde(rename = "__cWid")] columns: Int,
        #[serde(rename = "__cHei")] rows: Int,
        #[serde(rename = "__gridSize")] grid_size: Int,
        #[serde(rename = "__opacity")] opacity: Option<f32>,
        #[serde(rename = "__pxTotalOffsetX", default)] offset_x: Int,
        #[serde(rename = "__pxTotalOffsetY", default)] offset_y: Int,
        #[serde(rename = "__tilesetDefUid")] tileset: Option<Int>,
        override_tileset_uid: Option<Int>,
        visible: Option<bool>,
        #[serde(default)] int_grid_csv: Vec<Int>,
        #[serde(default)] grid_tiles: Vec<Tile>,
        #[serde(default)] auto_layer_tiles: Vec<Tile>,
        #[serde(default)] entity_instances: Vec<Entity>,
    }
    Tile {
        px: [Int; 2],
        src: [Int; 2],
        t: Int,
        #[serde(default)] f: Int,
        #[serde(default = "opaque")] a: f32,
    }
    Entity {
        #[serde(rename = "__identifier")] identifier: String,
        px: [Int; 2],
        width: Int,
        height: Int,
        #[serde(rename = "__pivot", default)] pivot: [f64; 2],
        #[serde(rename = "__tile")] tile: Option<TilesetPart>,
        #[serde(rename = "__smartColor")] color: Option<String>,
        #[serde(default)] iid: String,
        #[serde(default)] field_instances: Vec<Field>,
    }
    Field {
        #[serde(rename = "__identifier")] identifier: String,
        #[serde(rename = "__type")] kind: String,
        #[serde(rename = "__value", default)] value: serde_json::Value,
    }
    TilesetPart {
        #[serde(default)] tileset_uid: Int,
        /// Its form before version 1.0.
        src_rect: Option<[Int; 4]>,
        #[serde(default)] x: Int,
        #[serde(default)] y: Int,
        #[serde(default)] w: Int,
        #[serde(default)] h: Int,
    }
}

#[derive(Clone, Copy, Deserialize)]
pub enum Layout {
    Free,
    GridVania,
    LinearHorizontal,
    LinearVertical,
}

/// A whole number. Tools that rewrite a project often save it as `16.0`.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
pub struct Int(pub i32);

impl TryFrom<f64> for Int {
    type Error = &'static str;

    fn try_from(number: f64) -> Result<Self, Self::Error> {
        let fits = (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&number);
        fits.then_some(Self(number as i32)).ok_or("the number is too large")
    }
}

pub fn pair([x, y]: [Int; 2]) -> IVec2 {
    IVec2::new(x.0, y.0)
}

fn opaque() -> f32 {
    1.0
}

impl Project {
    pub fn levels_mut(&mut self) -> impl Iterator<Item = &mut Level> {
        let in_worlds = self.worlds.iter_mut().flat_map(|world| &mut world.levels);
        self.levels.iter_mut().chain(in_worlds)
    }
}
