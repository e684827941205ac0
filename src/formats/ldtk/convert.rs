//! From LDtk's format to the model.

use std::collections::{HashMap, HashSet};

use glam::{DVec2, I64Vec2, IVec2, Vec2};
use serde::Deserialize;
use serde_json::Value as Json;

use super::raw::{self, Int, Layout, pair};
use crate::level::{
    Background, Entity, EntityTile, Field, FieldValue, Layer, LayerDef, LayerKind, Level, Project,
    PxRect, Rgb, Tile, Tileset, Value, World,
};

/// The editor's gap between the levels of a linear layout, in pixels.
const LINEAR_GAP: i32 = 48;

struct Converter<'a> {
    defs: &'a raw::Definitions,
    entities: HashMap<&'a str, &'a raw::EntityDef>,
    layers: Vec<LayerDef>,
    iids: HashSet<String>,
}

pub fn project(raw: raw::Project) -> Project {
    let defs = &raw.defs;
    let mut converter = Converter {
        defs,
        entities: defs.entities.iter().map(|def| (&*def.identifier, def)).collect(),
        layers: defs.layers.iter().map(layer_def).collect(),
        iids: HashSet::new(),
    };
    let root = raw::World {
        identifier: "World".to_owned(),
        levels: raw.levels,
        world_layout: raw.world_layout,
    };
    let (mut worlds, mut levels) = (Vec::new(), Vec::new());
    for world in std::iter::once(root).chain(raw.worlds) {
        let along = match world.world_layout {
            Some(Layout::LinearHorizontal) => Some(IVec2::X),
            Some(Layout::LinearVertical) => Some(IVec2::Y),
            Some(Layout::Free | Layout::GridVania) | None => None,
        };
        let mut next = IVec2::ZERO;
        for level in world.levels {
            let mut level = converter.level(level, worlds.len());
            if let Some(along) = along {
                level.corner = next;
                next = next
                    .saturating_add(along * level.size.saturating_add(IVec2::splat(LINEAR_GAP)));
            }
            levels.push(level);
        }
        let (name, is_linear) = (world.identifier, along.is_some());
        worlds.push(World { name, is_linear });
    }
    Project {
        levels,
        worlds,
        layers: converter.layers,
        tilesets: defs.tilesets.iter().map(tileset).collect(),
        entities: defs.entities.iter().map(|def| def.identifier.clone()).collect(),
        grid_size: raw.default_grid_size.0,
        color: color(raw.bg_color.as_ref()),
        ..Project::default()
    }
}

/// One that is missing or unreadable is grey.
fn color(hex: Option<&String>) -> Rgb {
    let number = hex.and_then(|hex| u32::from_str_radix(hex.trim_start_matches('#'), 16).ok());
    let [_, color @ ..] = number.unwrap_or(0x69_6a79).to_be_bytes();
    color
}

fn layer_def(def: &raw::LayerDef) -> LayerDef {
    let value = |value: &raw::Value| {
        let group = def.int_grid_values_groups.iter().find(|it| it.uid == value.group_uid);
        Value {
            number: value.value.0,
            name: value.identifier.clone().unwrap_or_default(),
            group: group.and_then(|it| it.identifier.clone()).unwrap_or_default(),
            color: color(value.color.as_ref()),
            cell: None,
        }
    };
    // Older versions give every kind of layer a value.
    let values = def.int_grid_values.iter().filter(|_| def.kind == LayerKind::IntGrid);
    LayerDef { name: def.identifier.clone(), kind: def.kind, values: values.map(value).collect() }
}

fn tileset(raw: &raw::Tileset) -> Tileset {
    let tag =
        |tag: &raw::Tag| (tag.enum_value_id.clone(), tag.tile_ids.iter().map(|id| id.0).collect());
    Tileset {
        path: raw.rel_path.clone(),
        tags: raw.enum_tags.iter().map(tag).collect(),
        data: raw.custom_data.iter().map(|it| (it.tile_id.0, it.data.clone())).collect(),
    }
}

impl Converter<'_> {
    /// Older files have no iids, and a botched merge can repeat one.
    fn unique(&mut self, mut iid: String) -> String {
        while iid.is_empty() || !self.iids.insert(iid.clone()) {
            iid = format!("{iid}+{}", self.iids.len());
        }
        iid
    }

    fn tileset(&self, uid: Int) -> Option<usize> {
        self.defs.tilesets.iter().position(|tileset| tileset.uid == uid)
    }

    fn level(&mut self, raw: raw::Level, world: usize) -> Level {
        let repeats = raw.bg_pos.as_deref() == Some("Repeat");
        let background = raw.bg_rel_path.map(|path| {
            let place = raw.background.as_ref();
            Background {
                path,
                repeats_from: repeats.then(|| Vec2::new(raw.bg_pivot_x, raw.bg_pivot_y)),
                crop: place.map_or([0.0; 4], |it| it.crop_rect),
                scale: place.map_or(Vec2::ONE, |it| it.scale.into()),
                top_left: place.map_or(IVec2::ZERO, |it| pair(it.top_left_px)),
            }
        });
        let iid = self.unique(raw.iid);
        let layers = raw.layer_instances.into_iter().flatten();
        let layers = Vec::from_iter(layers.map(|layer| self.layer(layer)));
        Level {
            name: raw.identifier,
            iid,
            world,
            corner: pair([raw.world_x, raw.world_y]),
            size: pair([raw.px_wid, raw.px_hei]),
            depth: raw.world_depth.0,
            fields: self.fields(raw.field_instances, layers.first().unwrap_or(&Layer::default())),
            layers,
            color: color(raw.color.as_ref()),
            background,
        }
    }

    fn layer(&mut self, raw: raw::Layer) -> Layer {
        let is_it = |def: &LayerDef| def.name == raw.identifier && def.kind == raw.kind;
        let def = self.layers.iter().position(is_it).unwrap_or(self.layers.len());
        if def == self.layers.len() {
            let (name, kind, values) = (raw.identifier, raw.kind, Vec::new());
            self.layers.push(LayerDef { name, kind, values });
        }
        let tileset = raw.override_tileset_uid.or(raw.tileset).and_then(|uid| self.tileset(uid));
        let tile_size = tileset.map_or(raw.grid_size, |at| self.defs.tilesets[at].tile_grid_size).0;
        let pivot = (self.defs.layers.get(def))
            .map_or(Vec2::ZERO, |def| Vec2::new(def.tile_pivot_x, def.tile_pivot_y));
        let tile = |tile: raw::Tile| Tile {
            px: pair(tile.px),
            source: pair(tile.src),
            id: tile.t.0,
            flips: tile.f.0,
            alpha: tile.a,
        };
        let mut tiles = raw.grid_tiles;
        tiles.extend(raw.auto_layer_tiles);
        let mut layer = Layer {
            def,
            grid_size: raw.grid_size.0,
            cells: pair([raw.columns, raw.rows]),
            offset: pair([raw.offset_x, raw.offset_y]),
            values: raw.int_grid_csv.into_iter().map(|value| value.0).collect(),
            tileset,
            tile_size,
            tile_shift: (pivot * (raw.grid_size.0 as f32 - tile_size as f32)).as_ivec2(),
            tiles: tiles.into_iter().map(tile).collect(),
            entities: Vec::new(),
            visible: raw.visible.unwrap_or(true),
            opacity: raw.opacity.unwrap_or(1.0),
        };
        let entities = raw.entity_instances.into_iter();
        layer.entities = entities.map(|entity| self.entity(entity, &layer)).collect();
        layer
    }

    fn entity(&mut self, raw: raw::Entity, layer: &Layer) -> Entity {
        let def = self.entities.get(&*raw.identifier).copied();
        let size = pair([raw.width, raw.height]);
        let to_pivot = (DVec2::from(raw.pivot) * size.as_dvec2()).round().as_ivec2();
        let corner = pair(raw.px).as_i64vec2() - to_pivot.as_i64vec2() + layer.offset.as_i64vec2();
        Entity {
            name: raw.identifier,
            iid: self.unique(raw.iid),
            rect: PxRect::new(corner, size),
            stands: raw.pivot[1] == 1.0,
            tags: def.map(|def| def.tags.clone()).unwrap_or_default(),
            fields: self.fields(raw.field_instances, layer),
            color: color(raw.color.as_ref().or(def.and_then(|def| def.color.as_ref()))),
            tile: raw.tile.and_then(|part| self.part(part)),
        }
    }

    fn part(&self, raw: raw::TilesetPart) -> Option<EntityTile> {
        let [x, y, width, height] = raw.src_rect.unwrap_or([raw.x, raw.y, raw.w, raw.h]);
        Some(EntityTile {
            tileset: self.tileset(raw.tileset_uid)?,
            corner: pair([x, y]),
            size: pair([width, height]),
        })
    }

    fn fields(&self, fields: Vec<raw::Field>, layer: &Layer) -> Vec<Field> {
        let field = |field: raw::Field| {
            let values = match field.value {
                Json::Array(values) => values,
                value => vec![value],
            };
            let values = values.into_iter();
            Field {
                name: field.identifier,
                values: values.filter_map(|it| self.value(&field.kind, it, layer)).collect(),
            }
        };
        fields.into_iter().map(field).collect()
    }

    fn value(&self, kind: &str, value: Json, layer: &Layer) -> Option<FieldValue> {
        Some(match value {
            Json::Bool(switch) => FieldValue::Bool(switch),
            Json::Number(number) => FieldValue::Number(number.as_f64()?),
            Json::String(name) if kind.contains("Enum") => FieldValue::Enum(name),
            Json::String(text) => FieldValue::Text(text),
            _ if kind.contains("EntityRef") => {
                FieldValue::Reference(value["entityIid"].as_str()?.to_owned())
            }
            _ if kind.contains("Point") => {
                let axis = |key: &str| Int::deserialize(&value[key]).ok().map(|it| i64::from(it.0));
                FieldValue::Point(layer.cell_rect(I64Vec2::new(axis("cx")?, axis("cy")?)))
            }
            _ => FieldValue::Tile(self.part(raw::TilesetPart::deserialize(value).ok()?)?),
        })
    }
}
