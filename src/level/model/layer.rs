use glam::{I64Vec2, IVec2};

use super::{entity::Entity, rect::PxRect};
use crate::grid::Cell;

/// What a kind of layer holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
pub enum LayerKind {
    /// A value in each cell. Its tiles come from rules.
    #[default]
    IntGrid,
    /// Entities.
    Entities,
    /// Tiles placed by hand.
    Tiles,
    /// Tiles that rules placed.
    AutoLayer,
}

/// A kind of layer, which every level has.
#[derive(Debug, Clone, Default)]
pub struct LayerDef {
    /// Its name.
    pub name: String,
    /// What it holds.
    pub kind: LayerKind,
    /// The values that its cells can have, besides 0 for empty.
    pub values: Vec<Value>,
}

/// An IntGrid value.
#[derive(Debug, Clone, Default)]
pub struct Value {
    /// Its number.
    pub number: i32,
    /// Its name, which may be empty.
    pub name: String,
    /// The name of its group, which may be empty.
    pub group: String,
    /// Its colour in the editor, as sRGB red, green and blue.
    pub color: [u8; 3],
    /// What it is, where the source says so outright and the name is not to be interpreted.
    pub cell: Option<Cell>,
}

/// One layer of one level.
#[derive(Debug, Clone, Default)]
pub struct Layer {
    /// Its place in [`Project::layers`](super::Project::layers).
    pub def: usize,
    /// The side of a cell in pixels.
    pub grid_size: i32,
    /// Its columns and rows.
    pub cells: IVec2,
    /// Where its first cell lies in the level.
    pub offset: IVec2,
    /// Its IntGrid values, row by row.
    pub values: Vec<i32>,
    /// Its tileset's place in [`Project::tilesets`](super::Project::tilesets).
    pub tileset: Option<usize>,
    /// The side of a tile in pixels, which need not be that of a cell.
    pub tile_size: i32,
    /// From a tile's position to its top-left corner, where it is not the size of a cell.
    pub tile_shift: IVec2,
    /// Its tiles, bottom first.
    pub tiles: Vec<Tile>,
    /// Its entities.
    pub entities: Vec<Entity>,
    /// Whether the editor shows it.
    pub visible: bool,
    /// From 0 to 1.
    pub opacity: f32,
}

/// A tile placed on a layer.
#[derive(Debug, Clone, Copy)]
pub struct Tile {
    /// Its position in the layer's own pixels.
    pub px: IVec2,
    /// Its top-left pixel in the tileset.
    pub source: IVec2,
    /// Its number in the tileset.
    pub id: i32,
    /// Bit 0 mirrors it left to right, and bit 1 top to bottom.
    pub flips: i32,
    /// From 0 to 1.
    pub alpha: f32,
}

/// An image of tiles, and what is said about them.
#[derive(Debug, Clone, Default)]
pub struct Tileset {
    /// Its path from the project. The editor's own icons have none.
    pub path: Option<String>,
    /// Each tag, with the numbers of its tiles.
    pub tags: Vec<(String, Vec<i32>)>,
    /// The numbers of the tiles that have custom data, each with that text.
    pub data: Vec<(i32, String)>,
}

impl Layer {
    /// Where a cell lies in the level.
    pub fn cell_rect(&self, cell: I64Vec2) -> PxRect {
        let min = cell * i64::from(self.grid_size) + self.offset.as_i64vec2();
        PxRect::new(min, IVec2::splat(self.grid_size))
    }

    /// Where a tile lies in the level.
    pub fn tile_rect(&self, tile: &Tile) -> PxRect {
        let min = tile.px.as_i64vec2() + self.tile_shift.as_i64vec2() + self.offset.as_i64vec2();
        PxRect::new(min, IVec2::splat(self.tile_size))
    }

    /// The IntGrid value at a pixel of the level.
    pub fn value_at(&self, px: I64Vec2) -> Option<i32> {
        let size = I64Vec2::splat(self.grid_size.max(1).into());
        let cell = (px - self.offset.as_i64vec2()).div_euclid(size);
        let inside = cell.min_element() >= 0 && cell.cmplt(self.cells.as_i64vec2()).all();
        let index = inside.then(|| cell.y * i64::from(self.cells.x) + cell.x)?;
        self.values.get(index as usize).copied()
    }
}
