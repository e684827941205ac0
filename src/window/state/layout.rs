//! Where the levels lie in the world.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    grid::Coord,
    level::{Area, Placed, PxRect},
};

const FLIP: Vec2 = Vec2::new(1.0, -1.0);

/// The place of each level on show, by its number in the project.
pub struct WorldLayout(pub BTreeMap<usize, Rect>);

impl WorldLayout {
    /// The home level's top-left corner is the origin, so that a save moves nothing that it did
    /// not change.
    pub fn new(levels: &[Placed], home: usize) -> Self {
        let on_map = |level: &Placed| {
            let corner = level.world_px.as_vec2() * FLIP;
            Rect::from_corners(corner, corner + level.px_size.as_vec2() * FLIP)
        };
        // Levels at other depths would hide each other, so each depth is set beside the last.
        let mut depths = BTreeMap::<i32, Rect>::new();
        for level in levels {
            let bounds = depths.entry(level.depth).or_insert(on_map(level));
            *bounds = bounds.union(on_map(level));
        }
        let (mut shifts, mut edge) = (BTreeMap::new(), 0.0);
        for (depth, bounds) in depths {
            shifts.insert(depth, Vec2::X * (edge - bounds.min.x));
            edge += (bounds.width() + bounds.size().max_element() * 0.1).round();
        }
        let spread = |level: &Placed| on_map(level).translate(shifts[&level.depth]);
        let home = levels.iter().find(|level| level.number == home);
        let home = home.map(spread).unwrap_or_default();
        let origin = Vec2::new(home.min.x, home.max.y);
        let placed = |level: &Placed| (level.number, spread(level).translate(-origin));
        Self(levels.iter().map(placed).collect())
    }

    pub fn bounds(&self) -> Rect {
        let all = self.0.values().copied();
        all.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    /// Where a rectangle of a level's pixels, y down, lies in the world.
    pub fn place(&self, level: usize, rect: Rect) -> Option<Rect> {
        let corner = self.0.get(&level).map(|it| Vec2::new(it.min.x, it.max.y))?;
        let [a, b] = [rect.min, rect.max].map(|pixel| corner + pixel * FLIP);
        Some(Rect::from_corners(a, b))
    }

    pub fn place_px(&self, level: usize, rect: PxRect) -> Option<Rect> {
        let rect = Rect::from_corners(rect.min.as_vec2(), rect.max.as_vec2());
        self.place(level, rect)
    }

    /// Where one of a level's own nodes lies.
    pub fn node(&self, level: &Placed, node: Coord) -> Option<Rect> {
        self.place_px(level.number, level.lattice().rect(node))
    }

    /// The centre of a node of an area's grid.
    pub fn centre(&self, area: &Area, node: Coord) -> Option<Vec2> {
        let (level, node) = area.locate(node)?;
        self.node(level, node).map(|rect| rect.center())
    }
}
