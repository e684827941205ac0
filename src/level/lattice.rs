//! Where a level's nodes lie among its pixels.

use std::ops::Range;

use glam::{I64Vec2, IVec2};

use super::{
    Layer, LayerKind, Level, LevelError, Project, PxRect,
    model::narrow,
    roles::{Part, Roles},
};
use crate::grid::{Coord, Grid};

/// How one level is cut into nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Lattice {
    /// The side of a node in pixels.
    pub node_size: i32,
    /// The top-left pixel of node 0,0. It is not 0,0 where the wall layer is offset by part of a node.
    pub shift: IVec2,
    /// The columns and rows. Partial nodes at the edges count.
    pub size: IVec2,
}

impl Lattice {
    pub(super) fn new(project: &Project, level: &Level, roles: &Roles) -> Result<Self, LevelError> {
        let node_size = roles.node_size;
        // Nodes line up with the walls, or else with the floor. Other layers are often offset for looks.
        let shift_of = |wanted: &dyn Fn(&Layer) -> bool| {
            let layers = level.layers.iter().filter(|it| wanted(it));
            let shifts = layers.map(|it| it.offset % node_size.min(it.grid_size));
            shifts.min_by_key(|&shift| shift != IVec2::ZERO)
        };
        let has = |layer: &Layer, wanted: &dyn Fn(usize) -> bool| {
            let kind = project.layers[layer.def].kind;
            let mut items = roles.catalog().values_of(layer.def).map(|it| it.0).chain([layer.def]);
            kind != LayerKind::Entities && items.any(wanted)
        };
        let is_wall = |item| roles.combined(None, [item]).part == Some(Part::Wall);
        let is_shifted = level.layers.iter().any(|it| it.offset != IVec2::ZERO);
        let shift = is_shifted.then(|| {
            (shift_of(&|layer| has(layer, &is_wall)))
                .or_else(|| {
                    shift_of(&|layer| has(layer, &|it| roles.combined(None, [it]).is_floor))
                })
                .or_else(|| {
                    shift_of(&|layer| project.layers[layer.def].kind != LayerKind::Entities)
                })
        });
        let shift = shift.flatten().unwrap_or_default();
        let size = (level.size.as_i64vec2() - shift.as_i64vec2() - 1).max(I64Vec2::ZERO)
            / i64::from(node_size)
            + 1;
        Grid::check_size(size.x as u64, size.y as u64)
            .map_err(|source| LevelError::too_large(&level.name, source))?;
        Ok(Self { node_size, shift, size: size.as_ivec2() })
    }

    /// The node that holds a pixel. It may lie outside the level.
    pub fn node_at(self, px: I64Vec2) -> Coord {
        let size = I64Vec2::splat(self.node_size.into());
        let node = narrow((px - self.shift.as_i64vec2()).div_euclid(size));
        Coord::new(node.x, node.y)
    }

    /// Where a node lies in the level.
    pub fn rect(self, node: Coord) -> PxRect {
        let min = IVec2::new(node.x, node.y).as_i64vec2() * i64::from(self.node_size);
        PxRect::new(min + self.shift.as_i64vec2(), IVec2::splat(self.node_size))
    }

    /// The level's nodes that `rect` overlaps, row by row.
    pub fn overlapped(self, rect: PxRect) -> impl Iterator<Item = Coord> + Clone {
        let [columns, rows] = self.overlapped_spans(rect);
        rows.flat_map(move |y| columns.clone().map(move |x| Coord::new(x, y)))
    }

    pub(super) fn overlapped_spans(self, rect: PxRect) -> [Range<i32>; 2] {
        // A point still lies somewhere.
        self.spans(rect.min, (rect.max - 1).max(rect.min))
    }

    /// The columns and the rows whose centres `rect` covers.
    pub(super) fn centred_spans(self, rect: PxRect) -> [Range<i32>; 2] {
        let (size, half) = (i64::from(self.node_size), i64::from(self.node_size / 2));
        self.spans(rect.min - half + size - 1, rect.max - half - 1)
    }

    fn spans(self, first: I64Vec2, last: I64Vec2) -> [Range<i32>; 2] {
        let (first, last) = (self.node_at(first), self.node_at(last));
        [
            first.x.max(0)..(last.x + 1).min(self.size.x),
            first.y.max(0)..(last.y + 1).min(self.size.y),
        ]
    }
}
