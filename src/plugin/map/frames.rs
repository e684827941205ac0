//! Where all the levels of a map lie.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering},
};

use bevy::{math::Affine2, prelude::*};

use super::frame::{Frame, node_under, point};
use crate::{
    grid::Coord,
    level::{Area, Project},
};

/// Where a [`NavMap`](super::NavMap)'s levels lie in the world. A clone is cheap.
///
/// Nodes here are those of the map's grid, which for a single level are the level's own.
#[derive(Debug, Clone, Default)]
pub struct Frames {
    all: Arc<[Frame]>,
    /// Changes when nodes come to mean other places.
    pub(crate) layout: u64,
}

impl Frames {
    /// The node under a world position, if a level is there.
    pub fn node_at(&self, position: Vec2) -> Option<Coord> {
        self.under(position, None).map(|frame| frame.node_at(position))
    }

    /// The node under a world position or, outside the levels, the one closest to it.
    pub fn nearest_node(&self, position: Vec2) -> Option<Coord> {
        let gap = |frame: &Frame| frame.position(point(frame.node_at(position))).distance(position);
        let nearest = || self.iter().min_by(|a, b| gap(a).total_cmp(&gap(b)));
        self.under(position, None).or_else(nearest).map(|frame| frame.node_at(position))
    }

    /// The world position of a node's centre.
    pub fn position(&self, node: Coord) -> Option<Vec2> {
        self.holding(node).map(|frame| frame.position(point(node)))
    }

    /// The frames of `area`, as the successors of these.
    pub(super) fn relaid(&self, project: &Project, area: &Area, stands: bool) -> Self {
        let levels = area.levels.iter().chain(&area.copies);
        let all = Arc::<[_]>::from_iter(levels.map(|level| Frame::new(project, level, stands)));
        let shape = |frame: &Frame| (frame.iid.clone(), frame.origin, frame.last, frame.node_size);
        let is_same = all.iter().map(shape).eq(self.iter().map(shape));
        Self { all, layout: if is_same { self.layout } else { fresh_number() } }
    }

    /// A level that is not spawned lies where the editor has it, relative to one that is.
    pub(super) fn place(&mut self, spawned: &[(String, Affine2)]) {
        let own = |frame: &Frame| spawned.iter().find(|it| *it.0 == *frame.iid).map(|it| it.1);
        let Some((corner, at)) = self.iter().find_map(|it| Some((it.corner, own(it)?))) else {
            return;
        };
        let place = |mut frame: Frame| {
            let own = own(&frame);
            frame.is_spawned = own.is_some();
            frame.place(own.unwrap_or(at * Affine2::from_translation(frame.corner - corner)));
            frame
        };
        self.all = self.iter().cloned().map(place).collect();
    }

    /// Whether nothing has moved since `other` was cloned.
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.all, &other.all)
    }

    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Frame> {
        self.all.iter()
    }

    pub(crate) fn get(&self, index: usize) -> &Frame {
        &self.all[index]
    }

    pub(crate) fn index_of(&self, node: Coord) -> Option<usize> {
        self.iter().position(|frame| frame.contains(node))
    }

    pub(crate) fn holding(&self, node: Coord) -> Option<&Frame> {
        self.index_of(node).map(|index| self.get(index))
    }

    pub(crate) fn by_iid(&self, iid: &str) -> Option<&Frame> {
        self.iter().find(|frame| *frame.iid == *iid)
    }

    /// Where levels overlap, one that is not merely touched wins, then `preferred`, and then one
    /// that is spawned.
    pub(crate) fn under(&self, position: Vec2, preferred: Option<&str>) -> Option<&Frame> {
        let is_on_edge =
            |frame: &Frame| !frame.contains(node_under(frame.to_grid.transform_point2(position)));
        let under = self.iter().filter(|frame| frame.covers(position));
        under.min_by_key(|it| (is_on_edge(it), Some(&*it.iid) != preferred, !it.is_spawned))
    }

    /// The node here that is `node` of `other`, if both have its level with nodes of one size.
    pub(crate) fn same_node(&self, other: &Self, node: Coord) -> Option<Coord> {
        let old = other.holding(node)?;
        let new = self.by_iid(&old.iid).filter(|new| new.node_size == old.node_size)?;
        Some(node - old.origin + new.origin).filter(|&node| new.contains(node))
    }
}

/// A number that nothing has had, so that a map differs even from one that it has replaced.
pub fn fresh_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}
