//! The grids of one LDtk world.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use bevy::prelude::*;
use bevy_ecs_ldtk::ldtk::LdtkJson;

use super::{frame::Frames, layer::Layer};
use crate::{
    grid::{Coord, Grid},
    level::{Area, LevelError},
};

/// Which of a map's grids an agent walks on. 0 has the shared settings.
pub(super) type LayerId = u32;

/// The grids of one LDtk world.
///
/// The plugin puts one on each entity with an `LdtkProjectHandle`. Without assets, as on a server,
/// spawn one yourself, with a `LevelIid` and a `Transform` on a child for each level in play.
#[derive(Component, Debug)]
#[require(Transform)]
pub struct NavMap {
    pub(super) data: Arc<LdtkJson>,
    pub(super) frames: Frames,
    pub(super) layers: BTreeMap<LayerId, Layer>,
    pub(super) last_layer: LayerId,
    pub(super) scope: Scope,
    /// Levels that destinations have named.
    pub(super) named: BTreeSet<String>,
    /// Whether the data is newer than the grids.
    pub(super) outdated: bool,
    pub(super) error: Option<LevelError>,
    /// Goes up when the grids are replaced or their rules change.
    pub(super) generation: u64,
    /// Goes up when nodes come to mean other places.
    pub(super) layout: u64,
    /// Whether a level has moved in the world in this run of the schedule.
    pub(super) moved: bool,
    pub(super) revision: u64,
    /// How many obstacles cover each node.
    pub(super) covers: BTreeMap<Coord, u32>,
    /// In level pixels and in order, so that they outlast a change of node size.
    pub(super) edits: Vec<(Arc<str>, IRect, bool)>,
    pub(super) edited: BTreeMap<Coord, bool>,
    /// The revision at which an obstacle or an edit closed each node.
    pub(super) closed_since: BTreeMap<Coord, u64>,
    /// What has changed since agents last looked.
    pub(super) changes: Vec<(Coord, Change)>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Change {
    Closed,
    /// It had been closed since this revision.
    Opened(u64),
}

/// Which levels the grids hold.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Scope {
    pub iids: BTreeSet<String>,
    /// Whether they also hold all that seams and teleporters link to those.
    pub linked: bool,
}

impl NavMap {
    /// A map of a project whose levels are all inline.
    pub fn new(data: impl Into<Arc<LdtkJson>>) -> Self {
        Self {
            data: data.into(),
            frames: default(),
            layers: default(),
            last_layer: 0,
            scope: default(),
            named: default(),
            outdated: true,
            error: None,
            generation: 0,
            layout: 0,
            moved: false,
            revision: 0,
            covers: default(),
            edits: default(),
            edited: default(),
            closed_since: default(),
            changes: default(),
        }
    }

    /// The project.
    pub fn data(&self) -> &Arc<LdtkJson> {
        &self.data
    }

    /// Replaces the project, as after a save in the editor.
    pub fn set_data(&mut self, data: impl Into<Arc<LdtkJson>>) {
        self.data = data.into();
        self.outdated = true;
    }

    /// The levels in play under the shared settings, with obstacles and edits. `None` until one spawns.
    pub fn area(&self) -> Option<&Area> {
        self.layers.get(&0).map(|layer| &layer.area)
    }

    /// The grid of [`area`](Self::area).
    pub fn grid(&self) -> Option<&Grid> {
        self.area().map(|area| &area.grid)
    }

    /// The side of a node in the levels' pixels.
    pub fn node_size(&self) -> Option<i32> {
        self.frames.0.first().map(|frame| frame.node_size)
    }

    /// Where the grid's nodes lie in the world.
    pub fn frames(&self) -> &Frames {
        &self.frames
    }

    /// Why the latest data or settings could not be read. The last good grids stay in use.
    pub fn error(&self) -> Option<&LevelError> {
        self.error.as_ref()
    }

    /// A number that goes up whenever a grid changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// How many flow fields agents are sharing.
    pub fn flow_fields(&self) -> usize {
        self.layers.values().map(|layer| layer.fields.len()).sum()
    }

    /// Builds a wall on a node of the grid, or clears it, until [`clear_edits`](Self::clear_edits).
    pub fn set_wall(&mut self, node: Coord, wall: bool) {
        let Some(frame) = self.frames.holding(node) else {
            return;
        };
        let local = node - frame.origin;
        let corner = IVec2::new(local.x, local.y) * frame.node_size;
        let rect =
            IRect::from_corners(corner, corner.saturating_add(IVec2::splat(frame.node_size)));
        if self.edited.insert(node, wall).is_some() {
            self.edits
                .retain(|(iid, old, _)| (iid, *old) != (&frame.iid, rect));
        }
        self.edits.push((frame.iid.clone(), rect, wall));
        self.refresh(node);
    }

    /// The nodes where [`set_wall`](Self::set_wall) has made a difference, and whether each is a wall.
    pub fn edits(&self) -> impl Iterator<Item = (Coord, bool)> {
        let differs = |&(node, wall): &(Coord, bool)| {
            self.layers
                .get(&0)
                .is_some_and(|layer| layer.original(node).is_walkable() == wall)
        };
        self.edited
            .iter()
            .map(|(&node, &wall)| (node, wall))
            .filter(differs)
    }

    /// Undoes every [`set_wall`](Self::set_wall).
    pub fn clear_edits(&mut self) {
        self.edits.clear();
        for node in std::mem::take(&mut self.edited).into_keys() {
            self.refresh(node);
        }
    }

    /// Whether `node` would be walkable on `layer` with no obstacles.
    pub(super) fn is_ground(&self, layer: &Layer, node: Coord) -> bool {
        self.edited
            .get(&node)
            .map_or_else(|| layer.original(node).is_walkable(), |wall| !wall)
    }

    pub(super) fn has_obstacle_within(&self, node: Coord, radius: f64) -> bool {
        self.covers
            .keys()
            .any(|covered| covered.distance(node) <= radius)
    }

    /// Moves one obstacle's cover from some nodes to others.
    pub(super) fn move_cover(&mut self, old: &[Coord], new: &[Coord]) {
        for &node in new {
            *self.covers.entry(node).or_default() += 1;
        }
        for node in old {
            if let Some(count) = self.covers.remove(node).filter(|&count| count > 1) {
                self.covers.insert(*node, count - 1);
            }
        }
        old.iter().chain(new).for_each(|&node| self.refresh(node));
    }

    pub(super) fn override_at(&self, node: Coord) -> Option<bool> {
        self.covers
            .contains_key(&node)
            .then_some(true)
            .or(self.edited.get(&node).copied())
    }

    fn refresh(&mut self, node: Coord) {
        let wall = self.override_at(node);
        let changed = self
            .layers
            .values_mut()
            .map(|layer| layer.set_wall(node, wall));
        if changed.filter(|&changed| changed).count() > 0 {
            self.revision += 1;
            let change = if wall == Some(true) {
                self.closed_since.insert(node, self.revision);
                Change::Closed
            } else {
                Change::Opened(self.closed_since.remove(&node).unwrap_or(0))
            };
            self.changes.push((node, change));
            // Undoing an edit that had cleared a wall closes the node.
            if wall.is_none()
                && self
                    .layers
                    .values()
                    .any(|layer| !layer.original(node).is_walkable())
            {
                self.changes.push((node, Change::Closed));
            }
        }
    }
}
