//! Cutting a level's layers into nodes.

use std::{collections::HashMap, ops::Range};

use bevy::math::IVec2;
use bevy_ecs_ldtk::ldtk::{LayerInstance, LdtkJson, Level, Type};

use super::{Placed, Roles, Terrain, catalog, find, placed::PxRect, roles::Effect, source::Mark};
use crate::grid::{Cell, Cost};

/// The nodes that a stretch of pixels meets along one axis.
struct Span {
    overlapped: Range<usize>,
    /// Those whose centre it covers.
    centred: Range<usize>,
}

impl Span {
    fn new(pixels: Range<i64>, node_size: i64, nodes: usize) -> Self {
        let floor = |px: i64| px.div_euclid(node_size).clamp(0, nodes as i64) as usize;
        let ceil = |px: i64| floor(px + node_size - 1);
        let half = node_size / 2;
        Self {
            overlapped: if pixels.is_empty() {
                0..0
            } else {
                floor(pixels.start)..ceil(pixels.end)
            },
            centred: ceil(pixels.start - half)..ceil(pixels.end - half),
        }
    }
}

/// What has been laid on each node so far.
struct Canvas {
    nodes: Vec<Effect>,
    width: usize,
    height: usize,
    node_size: i64,
    has_floor: bool,
}

/// Writes a level's nodes into its place among `cells`, whose rows are `stride` long.
pub(super) fn draw(
    json: &LdtkJson,
    level: &Level,
    placed: &Placed,
    roles: &Roles,
    cells: &mut [Cell],
    stride: usize,
) {
    let (width, height) = (placed.width as usize, placed.height as usize);
    let mut canvas = Canvas {
        nodes: vec![Effect::default(); width * height],
        width,
        height,
        node_size: placed.node_size.into(),
        has_floor: false,
    };
    // From the bottom up, so that the top layer's cost wins.
    for layer in find::layers(level).iter().rev() {
        if layer.layer_instance_type == Type::IntGrid && roles.concerns(&layer.identifier) {
            canvas.lay_values(layer, roles);
        }
        canvas.lay_tiles(json, layer, roles);
        for entity in &layer.entity_instances {
            let effect = roles.effect(layer, Mark::Entity(&entity.identifier));
            canvas.lay_rect(PxRect::of_entity(layer, entity), effect);
        }
    }

    let plain = match roles.rest.unwrap_or(Terrain::Cost(Cost::ONE)) {
        Terrain::Cost(cost) => Cell::Floor(cost),
        Terrain::Wall => Cell::Wall,
    };
    let (min, max) = placed.bounds;
    let columns = min.x as usize..=max.x as usize;
    for y in min.y as usize..=max.y as usize {
        let row = &mut cells[(placed.origin.y as usize + y) * stride + placed.origin.x as usize..];
        let nodes = &canvas.nodes[y * width..][columns.clone()];
        for (cell, node) in row[columns.clone()].iter_mut().zip(nodes) {
            *cell = match node {
                Effect { wall: true, .. } => Cell::Wall,
                Effect { floor: false, .. } if canvas.has_floor => Cell::Void,
                Effect { cost, .. } => cost.map_or(plain, Cell::Floor),
            };
        }
    }
}

impl Effect {
    /// Lays another effect over this one.
    #[inline]
    fn add(&mut self, above: Self) {
        self.wall |= above.wall;
        self.floor |= above.floor;
        self.cost = above.cost.or(self.cost);
    }
}

impl Canvas {
    fn lay_values(&mut self, layer: &LayerInstance, roles: &Roles) {
        let mut known = [None; 256];
        let mut effect_of = |value: i32| {
            let look_up = || roles.effect(layer, Mark::Value(value));
            known
                .get_mut(value as usize)
                .map_or_else(look_up, |slot| *slot.get_or_insert_with(look_up))
        };
        let (size, node_size) = (i64::from(layer.grid_size), self.node_size);
        if size == node_size && (layer.px_total_offset_x, layer.px_total_offset_y) == (0, 0) {
            // The usual case, in which a cell is a node.
            let rows = layer.int_grid_csv.chunks(layer.c_wid as usize);
            for (nodes, values) in self.nodes.chunks_mut(self.width).zip(rows) {
                for (node, &value) in nodes.iter_mut().zip(values) {
                    let effect = effect_of(value);
                    self.has_floor |= effect.floor;
                    node.add(effect);
                }
            }
            return;
        }
        let span = |index: usize, offset: i32, nodes| {
            let start = index as i64 * size + i64::from(offset);
            Span::new(start..start + size, node_size, nodes)
        };
        let columns = 0..layer.c_wid as usize;
        let columns: Vec<_> = columns
            .map(|x| span(x, layer.px_total_offset_x, self.width))
            .collect();
        for (y, values) in layer.int_grid_csv.chunks(columns.len()).enumerate() {
            let rows = span(y, layer.px_total_offset_y, self.height);
            for (columns, &value) in columns.iter().zip(values) {
                self.lay(columns, &rows, effect_of(value));
            }
        }
    }

    fn lay_tiles(&mut self, json: &LdtkJson, layer: &LayerInstance, roles: &Roles) {
        if layer.grid_tiles.is_empty() && layer.auto_layer_tiles.is_empty() {
            return;
        }
        let mut tags_by_tile: HashMap<i32, Vec<&str>> = HashMap::new();
        for tag in catalog::tileset(json, layer)
            .into_iter()
            .flat_map(|set| &set.enum_tags)
        {
            for &id in &tag.tile_ids {
                tags_by_tile.entry(id).or_default().push(&tag.enum_value_id);
            }
        }
        for (tiles, auto) in [(&layer.auto_layer_tiles, true), (&layer.grid_tiles, false)] {
            let effect_of = |tags| roles.effect(layer, Mark::Tile { tags, auto });
            let untagged = effect_of(&[]);
            let tagged: HashMap<_, _> = tags_by_tile
                .iter()
                .map(|(id, tags)| (id, effect_of(tags)))
                .filter(|&(_, effect)| effect != untagged)
                .collect();
            if untagged == Effect::default() && tagged.is_empty() {
                continue;
            }
            for tile in tiles {
                let rect =
                    PxRect::on_layer(layer, tile.px.as_i64vec2(), IVec2::splat(layer.grid_size));
                self.lay_rect(rect, tagged.get(&tile.t).copied().unwrap_or(untagged));
            }
        }
    }

    fn lay_rect(&mut self, rect: PxRect, effect: Effect) {
        let columns = Span::new(rect.min.x..rect.max.x, self.node_size, self.width);
        let rows = Span::new(rect.min.y..rect.max.y, self.node_size, self.height);
        self.lay(&columns, &rows, effect);
    }

    /// A wall takes every node that it overlaps. Floor and cost go by a node's centre.
    #[inline]
    fn lay(&mut self, columns: &Span, rows: &Span, effect: Effect) {
        self.has_floor |= effect.floor;
        if effect.wall {
            self.each(&columns.overlapped, &rows.overlapped, |node| {
                node.wall = true
            });
        } else if effect.floor || effect.cost.is_some() {
            self.each(&columns.centred, &rows.centred, |node| node.add(effect));
        }
    }

    #[inline]
    fn each(&mut self, columns: &Range<usize>, rows: &Range<usize>, change: impl Fn(&mut Effect)) {
        for y in rows.clone() {
            self.nodes[y * self.width..][columns.clone()]
                .iter_mut()
                .for_each(&change);
        }
    }
}
