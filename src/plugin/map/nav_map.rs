//! The component that holds a map's grids.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};

use super::{
    covers::{Cover, CoverId, Effect},
    frames::Frames,
    grid::{Gone, GridId, NavGrid, Overlay},
    spot::Spot,
};
use crate::{
    grid::{Coord, Grid},
    level::{Area, LevelError, Reader, Scope, Settings},
};

/// The grids of one world. `Changed<NavMap>` tells that its nodes, rules or place have changed.
///
/// The plugin puts one on each entity with an `LdtkProjectHandle`. Without assets, as on a server,
/// spawn one yourself. If the project has several levels, give it a child with a `LevelIid` and a
/// `Transform` for each level in play.
#[derive(Component, Reflect, Debug, Clone)]
#[reflect(opaque, Component, Clone)]
#[require(Transform)]
pub struct NavMap {
    pub(super) data: Reader,
    /// The levels to hold, if the game has said.
    pub(crate) scope: Option<Scope>,
    pub(super) error: Option<LevelError>,
    pub(crate) grids: Option<Grids>,
    pub(crate) frames: Frames,
    pub(crate) overlay: Overlay,
    pub(super) revision: u64,
}

/// The grids that the last good reading gave.
#[derive(Debug, Clone)]
pub struct Grids {
    pub data: Reader,
    pub scope: Scope,
    pub settings: Settings,
    /// The first, which has the shared settings.
    pub shared: GridId,
    pub all: BTreeMap<GridId, NavGrid>,
}

/// Runs `change`, and marks the map as changed only if it has.
pub fn changing<T>(map: &mut Mut<NavMap>, change: impl FnOnce(&mut NavMap) -> T) -> T {
    let before = map.revision;
    let result = change(map.bypass_change_detection());
    if map.revision != before {
        map.set_changed();
    }
    result
}

impl NavMap {
    /// A map of a [`Project`](crate::level::Project), or of bevy_ecs_ldtk's data with its levels inline.
    pub fn new(data: impl Into<Reader>) -> Self {
        Self {
            data: data.into(),
            scope: None,
            error: None,
            grids: None,
            frames: default(),
            overlay: default(),
            revision: 0,
        }
    }

    /// The project.
    pub fn data(&self) -> &Reader {
        &self.data
    }

    /// Replaces the project by another, such as the next floor, and drops the edits.
    pub fn set_data(&mut self, data: impl Into<Reader>) {
        self.clear_edits();
        self.reload(data);
    }

    /// Replaces the project by a newer version of itself, and keeps the edits.
    pub fn reload(&mut self, data: impl Into<Reader>) {
        self.data = data.into();
    }

    /// Says which levels the grid holds. With `None`, that follows the levels in play.
    pub fn set_scope(&mut self, scope: Option<Scope>) {
        self.scope = scope;
    }

    /// The shared settings in force: those in code, over the settings file's and the project's own.
    pub fn settings(&self) -> Option<&Settings> {
        self.grids.as_ref().map(|grids| &grids.settings)
    }

    /// The levels in play as one grid, under the shared settings, with edits and obstacles and with
    /// locked doors shut. `None` until a level spawns.
    pub fn area(&self) -> Option<&Area> {
        self.shared().map(|grid| &grid.area)
    }

    /// The grid of [`area`](Self::area).
    pub fn grid(&self) -> Option<&Grid> {
        self.area().map(Area::grid)
    }

    /// Where the grid's nodes lie in the world.
    pub fn frames(&self) -> &Frames {
        &self.frames
    }

    /// The level, place and terrain of a node of the grid.
    pub fn spot(&self, grid_node: Coord) -> Option<Spot> {
        Some(self.frames.holding(grid_node)?.spot(self.grid()?, grid_node))
    }

    /// The side of a node in the levels' pixels.
    pub fn node_size(&self) -> Option<i32> {
        self.frames.iter().next().map(|frame| frame.node_size)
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
        self.grids.iter().flat_map(|it| it.all.values()).map(|grid| grid.fields.len()).sum()
    }

    pub(crate) fn shared(&self) -> Option<&NavGrid> {
        self.nav_grid(self.grids.as_ref()?.shared)
    }

    pub(crate) fn nav_grid(&self, id: GridId) -> Option<&NavGrid> {
        self.grids.as_ref()?.all.get(&id)
    }

    pub(crate) fn nav_grid_mut(&mut self, id: GridId) -> Option<&mut NavGrid> {
        self.grids.as_mut()?.all.get_mut(&id)
    }

    pub(crate) fn nav_grids_mut(&mut self) -> impl Iterator<Item = &mut NavGrid> {
        self.grids.iter_mut().flat_map(|grids| grids.all.values_mut())
    }

    /// The iid of a level. One that the grid holds outranks a namesake in another world.
    pub(crate) fn find_level(&self, name: &str) -> Result<&str, LevelError> {
        let held = self.frames.iter().filter(|frame| *frame.name == *name);
        match held.min_by_key(|frame| !frame.is_spawned) {
            Some(frame) => Ok(&frame.iid),
            None => Ok(&self.data.levels[self.data.find_level(name)?].iid),
        }
    }

    /// Lays, moves or lifts some covers, all in one edit.
    pub(crate) fn set_covers(
        &mut self,
        covers: impl IntoIterator<Item = (CoverId, Option<Cover>)>,
    ) {
        let [mut of_things, mut of_units] = [Vec::new(), Vec::new()];
        let mut note = |cover: &Cover| match cover.effect {
            Effect::Unit(_) => of_units.extend(&cover.nodes),
            _ => of_things.extend(&cover.nodes),
        };
        for (id, cover) in covers {
            cover.iter().for_each(&mut note);
            self.overlay.covers.set(id, cover).iter().for_each(&mut note);
        }
        self.refresh(&of_things, false);
        self.refresh(&of_units, true);
    }

    /// Says which of the levels' own entities block no longer.
    pub(crate) fn set_gone(&mut self, gone: HashMap<String, Gone>) {
        self.overlay.gone = gone;
        let grids = self.grids.iter_mut().flat_map(|grids| grids.all.values_mut());
        let nodes = Vec::from_iter(grids.flat_map(|grid| grid.place_entities(&self.overlay)));
        self.refresh(&nodes, false);
    }

    pub(super) fn refresh(&mut self, nodes: &[Coord], by_unit: bool) {
        let next = self.revision + 1;
        for grid in self.grids.iter_mut().flat_map(|grids| grids.all.values_mut()) {
            if grid.refresh(&self.overlay, nodes, next, by_unit) {
                self.revision = next;
            }
        }
    }
}
