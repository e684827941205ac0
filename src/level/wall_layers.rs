//! Laying a level's wall, floor and terrain layers over its nodes, one on top of the other.

use std::{collections::HashMap, ops::Range};

use glam::{I64Vec2, IVec2};

use super::{
    Entity, Layer, LayerKind, PxRect, Terrain,
    lattice::Lattice,
    paint::{Fill, Paint},
    roles::{Kind, Part, Roles, Use},
};
use crate::grid::{Cell, Coord, Cost};

/// The layers that have been laid so far.
pub struct Stack<'a> {
    nodes: Vec<Paint>,
    lattice: Lattice,
    roles: &'a Roles,
    has_floor: bool,
    pub painted: Vec<(Entity, Part)>,
}

impl<'a> Stack<'a> {
    pub fn new(lattice: Lattice, roles: &'a Roles) -> Self {
        let nodes = vec![Paint::default(); lattice.size.element_product() as usize];
        Self { nodes, lattice, roles, has_floor: false, painted: Vec::new() }
    }

    pub fn lay_values(&mut self, layer: &Layer) {
        let (roles, catalog) = (self.roles, self.roles.catalog());
        let paint_of = |number: i32| {
            let item = catalog.value(layer, number);
            let used = roles.combined((number != 0).then_some(layer.def), item);
            let paint = Paint::of(used, roles.view);
            let cell = item.and_then(|item| roles.own_cell(item));
            (cell.map_or(paint, |cell| paint.or_cell(cell)), used.part.filter(|it| it.is_placed()))
        };
        let mut known = [None; 256];
        let is_aligned =
            layer.grid_size == self.lattice.node_size && layer.offset == self.lattice.shift;
        let width = self.lattice.size.x as usize;
        for (y, numbers) in layer.values.chunks(layer.cells.x as usize).enumerate() {
            for (x, &number) in numbers.iter().enumerate() {
                let (paint, part) = (known.get_mut(number as usize)).map_or_else(
                    || paint_of(number),
                    |it| *it.get_or_insert_with(|| paint_of(number)),
                );
                let rect = || layer.cell_rect(I64Vec2::new(x as i64, y as i64));
                if let Some(part) = part {
                    self.note(catalog.value(layer, number).unwrap_or(layer.def), part, rect());
                }
                // In the usual case, a cell is a node.
                match self.nodes.get_mut(y * width + x) {
                    Some(node) if is_aligned && x < width => {
                        node.add(paint);
                        self.has_floor |= paint.is_floor;
                    }
                    _ if paint != Paint::default() => self.lay(rect(), paint),
                    _ => {}
                }
            }
        }
    }

    pub fn lay_tiles(&mut self, layer: &Layer, kind: LayerKind) {
        // An IntGrid layer is its values. The tiles that its rules place count only by their tags.
        let own_layer = (kind != LayerKind::IntGrid).then_some(layer.def);
        let plain = (self.roles.combined(own_layer, []), layer.def);
        let marked = self.roles.catalog().tiles(layer).take_while(|_| !layer.tiles.is_empty());
        let marked = marked.map(|(tile, items)| {
            let items = Vec::from_iter(items);
            (tile, (self.roles.combined(own_layer, items.iter().copied()), items[0]))
        });
        let marked = HashMap::<_, _>::from_iter(marked.filter(|(_, (used, _))| *used != plain.0));
        if marked.is_empty() && plain.0 == Use::default() {
            return;
        }
        for tile in &layer.tiles {
            let (used, item) = marked.get(&tile.id).copied().unwrap_or(plain);
            self.lay(layer.tile_rect(tile), Paint::of(used, self.roles.view));
            if let Some(part) = used.part.filter(|part| part.is_placed()) {
                self.note(item, part, layer.tile_rect(tile));
            }
        }
    }

    /// Lets a cell or a tile stand in for an entity.
    #[cold]
    fn note(&mut self, item: usize, part: Part, rect: PxRect) {
        let item = &self.roles.catalog().items[item];
        let is_unnamed = item.name.is_empty() && matches!(item.kind, Kind::Value { .. });
        let name = if is_unnamed { &item.flag } else { &item.name }.clone();
        self.painted.push((Entity { name, rect, ..Entity::default() }, part));
    }

    /// A wall or a hazard takes every node that it overlaps. Floor and cost go by a node's centre.
    pub fn lay(&mut self, rect: PxRect, paint: Paint) {
        self.has_floor |= paint.is_floor;
        if paint.fill != Fill::Open {
            self.each(
                self.lattice.overlapped_spans(rect),
                Paint { fill: paint.fill, ..Paint::default() },
            );
        }
        if paint.is_floor || paint.cost.is_some() {
            self.each(self.lattice.centred_spans(rect), paint);
        }
    }

    fn each(&mut self, [columns, rows]: [Range<i32>; 2], paint: Paint) {
        for y in rows {
            let row = &mut self.nodes[(y * self.lattice.size.x) as usize..];
            columns.clone().for_each(|x| row[x as usize].add(paint));
        }
    }

    /// What the layers come to. Nodes outside the markers are void.
    pub fn cells(&self, (min, max): (Coord, Coord)) -> Vec<Cell> {
        let plain = match self.roles.rest.unwrap_or(Terrain::Cost(Cost::ONE)) {
            Terrain::Cost(cost) => Cell::Floor(cost),
            Terrain::Wall => Cell::Wall,
        };
        let cell = |node: &Paint| match node.fill {
            Fill::Wall => Cell::Wall,
            Fill::Hazard => Cell::Hazard,
            Fill::Void => Cell::Void,
            Fill::Open if self.has_floor && !node.is_floor => Cell::Void,
            Fill::Open | Fill::Bridge => node.cost.map_or(plain, Cell::Floor),
            Fill::Platform => Cell::Platform(node.cost.unwrap_or(Cost::ONE)),
            Fill::Ladder => Cell::Ladder(node.cost.unwrap_or(Cost::ONE)),
        };
        let mut cells = vec![Cell::Void; self.nodes.len()];
        let IVec2 { x: width, .. } = self.lattice.size;
        for y in min.y..=max.y {
            let row = (y * width + min.x) as usize..=(y * width + max.x) as usize;
            (cells[row.clone()].iter_mut().zip(&self.nodes[row]))
                .for_each(|(to, node)| *to = cell(node));
        }
        cells
    }
}
