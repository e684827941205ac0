//! A project as tilepath holds it, whatever file or grid it came from.

mod entity;
mod from_grid;
mod layer;
mod rect;

pub use entity::{Entity, EntityTile, Field, FieldValue};
pub use from_grid::from_grid;
use glam::{IVec2, Vec2};
pub use layer::{Layer, LayerDef, LayerKind, Tile, Tileset, Value};
pub use rect::PxRect;
pub(crate) use rect::narrow;

use super::{error::LevelError, names, settings::Settings};

/// A colour as sRGB red, green and blue.
pub type Rgb = [u8; 3];

/// Levels, and the definitions that they share. Pixels count right and down.
#[derive(Debug, Clone, Default)]
pub struct Project {
    /// Every level of every world, in the editor's order.
    pub levels: Vec<Level>,
    /// The maps that the levels lie on.
    pub worlds: Vec<World>,
    /// The kinds of layer.
    pub layers: Vec<LayerDef>,
    /// The tilesets.
    pub tilesets: Vec<Tileset>,
    /// The names of the kinds of entity, placed or not.
    pub entities: Vec<String>,
    /// The side of a cell, for a project with no layers.
    pub grid_size: i32,
    /// The colour behind the levels.
    pub color: Rgb,
    /// What the source itself says, such as a grid's rules. All other settings outrank it.
    pub settings: Settings,
}

/// Levels that share one map in the editor.
#[derive(Debug, Clone, Default)]
pub struct World {
    /// Its name.
    pub name: String,
    /// Whether its levels merely follow each other, and so never join.
    pub is_linear: bool,
}

/// One level.
#[derive(Debug, Clone, Default)]
pub struct Level {
    /// Its name.
    pub name: String,
    /// What tells it from all others.
    pub iid: String,
    /// Its place in [`Project::worlds`].
    pub world: usize,
    /// Its top-left corner on that world's map.
    pub corner: IVec2,
    /// Its size in pixels.
    pub size: IVec2,
    /// Levels at different depths never touch.
    pub depth: i32,
    /// Its custom fields.
    pub fields: Vec<Field>,
    /// Its layers, top first.
    pub layers: Vec<Layer>,
    /// The colour behind its layers.
    pub color: Rgb,
    /// The image behind its layers.
    pub background: Option<Background>,
}

/// A level's background image.
#[derive(Debug, Clone, Default)]
pub struct Background {
    /// Its path from the project.
    pub path: String,
    /// If it is repeated over the level, the point of the level that it is pinned to, from 0 to 1.
    pub repeats_from: Option<Vec2>,
    /// The part of it to show: left, top, width and height.
    pub crop: [f32; 4],
    /// How much that part is stretched.
    pub scale: Vec2,
    /// Where that part lies in the level.
    pub top_left: IVec2,
}

impl Project {
    /// The number of the level with this name, whatever its case. An iid or `WORLD/LEVEL` also does.
    pub fn find_level(&self, name: &str) -> Result<usize, LevelError> {
        let (world, wanted) = name.split_once('/').unzip();
        let (world, wanted) = (world.map(names::key), wanted.unwrap_or(name));
        let world_of = |index: usize| &self.worlds[self.levels[index].world].name;
        let all = (0..self.levels.len())
            .filter(|&at| world.as_ref().is_none_or(|it| *it == names::key(world_of(at))))
            .map(|at| (at, &self.levels[at]));
        let is_exact = |(_, level): &(_, &Level)| level.name == wanted || level.iid == wanted;
        let mut found = Vec::from_iter(all.clone().filter(is_exact));
        if found.is_empty() {
            found = names::named(all, wanted, |(_, level)| &level.name);
        }
        let name = name.to_owned();
        match found[..] {
            [(only, _)] => Ok(only),
            [] => Err(LevelError::UnknownName {
                kind: "level",
                name,
                known: self.levels.iter().map(|level| level.name.clone()).collect(),
            }),
            _ => {
                let in_full =
                    |&(at, level): &(_, &Level)| format!("{}/{}", world_of(at), level.name);
                let choices = found.iter().map(in_full).collect();
                Err(LevelError::AmbiguousLevel { name, choices })
            }
        }
    }

    /// The paths of the tilesets and the backgrounds, from the project.
    pub fn images(&self) -> impl Iterator<Item = &str> {
        let backgrounds = self.levels.iter().flat_map(|level| &level.background);
        (self.tilesets.iter().filter_map(|tileset| tileset.path.as_deref()))
            .chain(backgrounds.map(|background| background.path.as_str()))
    }
}

impl Level {
    /// Its entities, from the top layer down.
    pub fn entities(&self) -> impl Iterator<Item = &Entity> + Clone {
        self.layers.iter().flat_map(|layer| &layer.entities)
    }

    /// The text of a field, such as `Caption`, or the name of its enum value.
    pub fn text(&self, field: &str) -> Option<&str> {
        let key = names::key(field);
        let named = self.fields.iter().filter(|it| names::key(&it.name) == key);
        named.flat_map(|it| &it.values).find_map(FieldValue::text)
    }

    /// Checks the sizes that reading a level relies on.
    pub(crate) fn validate(&self, project: &Project) -> Result<(), LevelError> {
        let damaged = |problem| {
            let level = self.name.clone();
            Err(LevelError::Damaged { level, problem })
        };
        if self.size.min_element() < 1 {
            return damaged(format!("its size is {}×{} pixels", self.size.x, self.size.y));
        }
        for layer in &self.layers {
            let LayerDef { name, kind, .. } = &project.layers[layer.def];
            let (IVec2 { x, y }, size) = (layer.cells, layer.grid_size);
            let (found, expected) = (layer.values.len(), i64::from(x) * i64::from(y));
            if size.min(x).min(y) < 1 {
                return damaged(format!("layer {name} has {x}×{y} cells of {size} pixels"));
            }
            if *kind == LayerKind::IntGrid && found as i64 != expected {
                return damaged(format!(
                    "layer {name} has {found} values, but its {x}×{y} cells need {expected}"
                ));
            }
        }
        Ok(())
    }
}
