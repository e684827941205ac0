//! Reads a map's grids from its project.

use std::collections::BTreeMap;

use bevy::math::Affine2;

use super::{
    covers::Cover,
    frames::fresh_number,
    grid::{GridId, Items, NavGrid},
    nav_map::{Grids, NavMap},
};
use crate::level::{LevelError, Scope, Settings};

impl NavMap {
    /// Replaces all grids by one that has the shared settings, unless that cannot be read.
    pub(super) fn read(&mut self, scope: Scope, settings: &Settings, stands: bool) {
        let area = match self.data.area(scope.clone(), settings) {
            Ok(area) => area,
            Err(error) => return self.error = Some(error),
        };
        let frames = self.frames.relaid(&self.data, &area, stands);
        if frames.layout != self.frames.layout {
            self.overlay.edits.relay(&self.frames, &frames);
            self.overlay.covers = Default::default();
        }
        let shared = fresh_number();
        let grid = NavGrid::new(area, settings, Items::new(), &self.overlay);
        self.grids = Some(Grids {
            data: self.data.clone(),
            scope,
            settings: settings.clone(),
            shared,
            all: BTreeMap::from([(shared, grid)]),
        });
        (self.frames, self.error) = (frames, None);
        self.revision += 1;
    }

    /// The grid for an agent's settings and keys, made if no agent has it yet.
    pub(crate) fn grid_for(
        &mut self,
        settings: &Settings,
        items: &Items,
    ) -> Result<GridId, LevelError> {
        let node_size = self.node_size();
        let grids = self.grids.as_mut().ok_or(LevelError::NoLevels)?;
        let own =
            Settings { node_size: grids.settings.node_size, ..settings.without_search_options() };
        let mut known = grids.all.iter();
        if let Some((&id, _)) = known.find(|(_, grid)| grid.items == *items && grid.settings == own)
        {
            return Ok(id);
        }
        // Other walls could have another finest grid, but all grids of a map share their nodes.
        let mut area = grids.data.area(
            grids.scope.clone(),
            &Settings { node_size: own.node_size, ..settings.clone() },
        )?;
        if area.levels.first().map(|level| level.node_size) != node_size {
            area = grids
                .data
                .area(grids.scope.clone(), &Settings { node_size, ..settings.clone() })?;
        }
        let id = fresh_number();
        grids.all.insert(id, NavGrid::new(area, &own, items.clone(), &self.overlay));
        Ok(id)
    }

    /// A copy that also holds the level `iid`, for one question.
    pub(crate) fn widened(
        &self,
        iid: &str,
        spawned: &[(String, Affine2)],
        stands: bool,
    ) -> Result<Self, LevelError> {
        let grids = self.grids.as_ref().ok_or(LevelError::NoLevels)?;
        let held = self.area().into_iter().flat_map(|area| &area.levels).map(|level| level.number);
        let scope = Scope::Linked(held.chain([grids.data.find_level(iid)?]).collect());
        let mut wide = Self {
            overlay: self.overlay.clone(),
            frames: self.frames.clone(),
            ..Self::new(grids.data.clone())
        };
        wide.read(scope, &grids.settings, stands);
        wide.frames.place(spawned);
        let frames = wide.frames.clone();
        wide.set_covers(self.overlay.covers.iter().map(|(id, cover)| {
            let nodes = cover.nodes.iter().filter_map(|&node| frames.same_node(&self.frames, node));
            (id, Some(Cover { nodes: nodes.collect(), ..cover.clone() }))
        }));
        wide.error.take().map_or(Ok(wide), Err)
    }
}
