//! A project cut down to what bevy_ecs_ldtk should draw, in a form that it draws rightly.

use std::collections::{HashMap, HashSet};

use bevy::math::{I64Vec2, IVec2, Vec2};
use bevy_ecs_ldtk::ldtk::{
    Definitions, LayerDefinition, LayerInstance, LdtkJson, Level, TileInstance, TilesetDefinition,
    Type,
};

use super::{
    EntitySprite, Project,
    background::background,
    bake::{Baked, bake, tiles},
    images::Images,
    sprites::Sprites,
};
use crate::level::{self, PxRect, narrow};

/// The most tiles that are drawn at once. A level past it is drawn in plain colours.
pub const MAX_TILES: usize = 1 << 17;
/// The loader's time grows with the square of a layer's tiles, so layers are cut to this many.
const TILES_PER_LAYER: usize = 2048;
/// The loader keeps a slot for every cell of a layer, filled or not.
const MAX_LAYER_CELLS: i64 = 1 << 22;

/// What the window draws for some levels.
#[derive(Debug, Clone, Default)]
pub struct Art {
    /// An LDtk project for bevy_ecs_ldtk that holds only these levels' tiles and backgrounds.
    pub json: Vec<u8>,
    /// The PNG files that `json` and `sprites` refer to. A name is a hash of its content.
    pub images: Vec<(String, Vec<u8>)>,
    /// The images that could not be read, as the project names them.
    pub missing: Vec<String>,
    /// The iids of the levels whose tiles do not show them, so that they need the plain picture.
    pub plain_levels: Vec<String>,
    /// The entities of the visible layers, from the bottom layer up.
    pub sprites: Vec<EntitySprite>,
}

impl Project {
    /// Prepares the art of the levels with these iids. Earlier ones have first call on [`MAX_TILES`].
    pub fn art(&self, level_iids: &[String]) -> Art {
        let mut studio = Studio {
            source: &self.data,
            images: Images::new(self),
            tilesets: Vec::new(),
            tiles_left: MAX_TILES,
        };
        let by_iid: HashMap<_, _> = level::levels(&self.data)
            .map(|level| (&level.iid, level))
            .collect();
        let mut sprites = Sprites::new(&self.data);
        let mut art = Art::default();
        let mut levels = Vec::new();
        for &level in level_iids.iter().filter_map(|iid| by_iid.get(iid)) {
            let (layers, is_whole) = studio.layers(level);
            if !is_whole || layers.is_empty() || has_bare_cells(level) {
                art.plain_levels.push(level.iid.clone());
            }
            art.sprites
                .extend(sprites.of_level(level, &mut studio.images));
            let (bg_rel_path, bg_pos) = background(level, &mut studio.images).unzip();
            levels.push(Level {
                identifier: level.identifier.clone(),
                iid: level.iid.clone(),
                uid: level.uid,
                px_wid: level.px_wid,
                px_hei: level.px_hei,
                world_x: level.world_x,
                world_y: level.world_y,
                bg_color: level.bg_color,
                bg_rel_path,
                bg_pos,
                layer_instances: Some(layers),
                ..Default::default()
            });
        }
        let layers = vec![LayerDefinition::default()];
        let defs = Definitions {
            layers,
            tilesets: studio.tilesets,
            ..Default::default()
        };
        let json = LdtkJson {
            defs,
            levels,
            bg_color: self.data.bg_color,
            ..Default::default()
        };
        art.json = serde_json::to_vec(&json).unwrap_or_default();
        art.images = studio.images.made.into_iter().collect();
        art.missing = studio.images.missing;
        art
    }
}

struct Studio<'a> {
    source: &'a LdtkJson,
    images: Images<'a>,
    /// One for each baked layer. Its uid is its index.
    tilesets: Vec<TilesetDefinition>,
    tiles_left: usize,
}

pub(super) fn visible_layers(level: &Level) -> impl DoubleEndedIterator<Item = &LayerInstance> {
    level::layers(level).iter().filter(|layer| layer.visible)
}

impl<'a> Studio<'a> {
    /// The layers to draw, top first, and whether that is all that the editor shows.
    fn layers(&mut self, level: &'a Level) -> (Vec<LayerInstance>, bool) {
        if visible_layers(level)
            .map(|layer| tiles(layer).count())
            .sum::<usize>()
            > self.tiles_left
        {
            return (Vec::new(), false);
        }
        let (mut layers, mut is_whole) = (Vec::new(), true);
        for layer in visible_layers(level).filter(|layer| tiles(layer).next().is_some()) {
            match self.bake(level, layer) {
                Some(baked) => layers.extend(self.strips(level, layer, &baked)),
                None => is_whole = false,
            }
        }
        (layers, is_whole)
    }

    fn bake(&mut self, level: &Level, layer: &LayerInstance) -> Option<Baked> {
        let tileset = level::tileset(self.source, layer)?;
        // The editor's own icons have no path.
        let image = self.images.get(tileset.rel_path.as_ref()?)?;
        let def = self
            .source
            .defs
            .layers
            .iter()
            .find(|def| def.uid == layer.layer_def_uid);
        let pivot = def.map_or(Vec2::ZERO, |def| {
            Vec2::new(def.tile_pivot_x, def.tile_pivot_y)
        });
        let cells =
            IVec2::new(level.px_wid, level.px_hei).as_i64vec2() / i64::from(layer.grid_size.max(1));
        if cells.element_product() > MAX_LAYER_CELLS {
            return None;
        }
        // A tile that is off the grid falls in four cells.
        let baked = bake(
            level,
            layer,
            &image,
            tileset.tile_grid_size,
            pivot,
            4 * self.tiles_left,
        )?;
        self.tiles_left = self.tiles_left.checked_sub(baked.cells.len())?;
        Some(baked)
    }

    /// A baked layer as layers of [`TILES_PER_LAYER`].
    fn strips(
        &mut self,
        level: &Level,
        layer: &LayerInstance,
        baked: &Baked,
    ) -> Vec<LayerInstance> {
        let (uid, size) = (self.tilesets.len() as i32, layer.grid_size);
        self.tilesets.push(TilesetDefinition {
            uid,
            tile_grid_size: size,
            px_wid: baked.atlas.width() as i32,
            px_hei: baked.atlas.height() as i32,
            rel_path: Some(self.images.add(&baked.atlas)),
            ..Default::default()
        });
        let strip = |cells: &[(IVec2, i32)]| {
            let first = cells
                .iter()
                .map(|&(cell, _)| cell)
                .fold(IVec2::MAX, IVec2::min);
            let count = cells.iter().map(|&(cell, _)| cell).fold(first, IVec2::max) - first + 1;
            let bottom_left =
                (first.as_i64vec2() + I64Vec2::new(0, count.y.into())) * i64::from(size);
            let bottom_left = PxRect::on_layer(layer, bottom_left, IVec2::ZERO).min;
            // The loader stands a layer on the level's bottom edge, where LDtk hangs it from the top.
            let offset = narrow(bottom_left - I64Vec2::new(0, level.px_hei.into()));
            let tile = |&(cell, t): &(IVec2, i32)| TileInstance {
                px: (cell - first).saturating_mul(IVec2::splat(size)),
                t,
                a: 1.0,
                ..Default::default()
            };
            LayerInstance {
                identifier: layer.identifier.clone(),
                layer_instance_type: Type::Tiles,
                c_wid: count.x,
                c_hei: count.y,
                grid_size: size,
                px_total_offset_x: offset.x,
                px_total_offset_y: offset.y,
                tileset_def_uid: Some(uid),
                grid_tiles: cells.iter().map(tile).collect(),
                opacity: layer.opacity.clamp(0.0, 1.0),
                visible: true,
                ..Default::default()
            }
        };
        baked.cells.chunks(TILES_PER_LAYER).map(strip).collect()
    }
}

/// Whether an IntGrid layer has no tiles of its own, and no others lie on most of its values.
/// The editor shows those in flat colours, and they would be invisible here.
fn has_bare_cells(level: &Level) -> bool {
    let is_bare = |cells: &LayerInstance| {
        let size = I64Vec2::splat(cells.grid_size.into());
        let corner = PxRect::on_layer(cells, I64Vec2::ZERO, IVec2::ZERO).min;
        let mut covered = HashSet::new();
        for layer in visible_layers(level) {
            for tile in tiles(layer) {
                let rect =
                    PxRect::on_layer(layer, tile.px.as_i64vec2(), IVec2::splat(layer.grid_size));
                let [a, b] = [rect.min, rect.max - 1].map(|px| (px - corner).div_euclid(size));
                covered.extend([(a.x, a.y), (a.x, b.y), (b.x, a.y), (b.x, b.y)]);
            }
        }
        let painted = cells
            .int_grid_csv
            .iter()
            .zip(0..)
            .filter(|&(&value, _)| value != 0);
        let width = i64::from(cells.c_wid);
        let votes = painted.map(|(_, at): (_, i64)| {
            if covered.contains(&(at % width, at / width)) {
                -1
            } else {
                1
            }
        });
        votes.sum::<i64>() > 0
    };
    let is_flat =
        |layer: &&LayerInstance| !layer.int_grid_csv.is_empty() && tiles(layer).next().is_none();
    visible_layers(level).filter(is_flat).any(is_bare)
}
