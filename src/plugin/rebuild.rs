//! Reads a map's grids from its project, and places their levels in the world.

use std::collections::BTreeMap;

use bevy::math::Affine2;

use super::{
    NavMap,
    frame::{Frame, Frames, offset_between},
    layer::Layer,
    map::{LayerId, Scope},
};
use crate::{
    grid::Coord,
    level::{self, Area, LevelError, Placed, Settings},
};

impl NavMap {
    fn read(&self, settings: &Settings) -> Result<Area, LevelError> {
        let levels = level::levels(&self.data).filter(|level| self.scope.iids.contains(&level.iid));
        match &levels.collect::<Vec<_>>()[..] {
            [only] if !self.scope.linked => Area::level(&self.data, only, settings),
            levels => Area::linked(&self.data, levels, settings),
        }
    }

    fn layer_of(&self, area: Area, settings: &Settings) -> Layer {
        let mut layer = Layer::new(area, settings);
        for &node in self.covers.keys().chain(self.edited.keys()) {
            layer.set_wall(node, self.override_at(node));
        }
        layer
    }

    /// Brings the grids up to date with the data, the scope and the shared settings.
    pub(super) fn rebuild(&mut self, settings: &Settings) {
        let same_levels = !std::mem::take(&mut self.outdated) && self.error.is_none();
        if !(same_levels
            && self
                .layers
                .get_mut(&0)
                .is_some_and(|base| base.try_new_rules(settings)))
        {
            match self.read(settings) {
                Ok(area) => {
                    self.adopt_layout(&area.levels);
                    self.layers = BTreeMap::from([(0, self.layer_of(area, settings))]);
                    self.error = None;
                }
                Err(error) => {
                    self.error = Some(error);
                    return;
                }
            }
        }
        self.generation += 1;
        self.revision += 1;
    }

    fn adopt_layout(&mut self, levels: &[Placed]) {
        let frames = Vec::from_iter(levels.iter().map(Frame::new));
        let shape = |frame: &Frame| (frame.iid.clone(), frame.origin, frame.last, frame.node_size);
        let same = frames.iter().map(shape).eq(self.frames.0.iter().map(shape));
        self.frames = Frames(frames);
        if same {
            return;
        }
        self.layout += 1;
        self.covers.clear();
        self.changes.clear();
        self.closed_since.clear();
        self.edited.clear();
        for (iid, rect, wall) in &self.edits {
            let Some(frame) = self.frames.by_iid(iid) else {
                continue;
            };
            let (min, max) = (rect.min / frame.node_size, (rect.max - 1) / frame.node_size);
            let nodes =
                (min.y..=max.y).flat_map(|y| (min.x..=max.x).map(move |x| Coord::new(x, y)));
            let nodes = nodes
                .map(|local| frame.origin + local)
                .filter(|&node| frame.contains(node));
            self.edited.extend(nodes.map(|node| (node, *wall)));
        }
    }

    /// A level that is not spawned lies where the editor has it, relative to one that is.
    pub(super) fn place_levels(&mut self, spawned_at: impl Fn(&String) -> Option<Affine2>) {
        let Some(levels) = self.layers.get(&0).map(|base| &base.area.levels) else {
            return;
        };
        let anchor = levels
            .iter()
            .find_map(|level| Some((level, spawned_at(&level.iid)?)));
        let Some((anchor, at)) = anchor else { return };
        self.moved = false;
        for (frame, level) in self.frames.0.iter_mut().zip(levels) {
            let own = spawned_at(&level.iid);
            self.moved |= std::mem::replace(&mut frame.spawned, own.is_some()) != own.is_some();
            self.moved |= frame.place(own.unwrap_or_else(|| at * offset_between(anchor, level)));
        }
    }

    /// A copy that also holds the level `iid`, and whose shared grid is like `layer`.
    pub(super) fn widened(&self, iid: String, layer: &Layer) -> Result<Self, LevelError> {
        let mut iids = self.scope.iids.clone();
        iids.insert(iid);
        let scope = Scope { iids, linked: true };
        let mut wide = Self {
            scope,
            edits: self.edits.clone(),
            ..Self::new(self.data.clone())
        };
        let node_size = self.node_size();
        wide.rebuild(&Settings {
            node_size,
            ..layer.settings.clone()
        });
        wide.place_levels(|iid| {
            self.frames
                .by_iid(iid)
                .filter(|it| it.spawned)
                .map(|it| it.transform)
        });
        let covered = Vec::from_iter(
            self.covers
                .keys()
                .filter_map(|&node| wide.same_node(self, node)),
        );
        wide.move_cover(&[], &covered);
        wide.error.take().map_or(Ok(wide), Err)
    }

    /// This map's node for one of `other`'s.
    pub(super) fn same_node(&self, other: &Self, node: Coord) -> Option<Coord> {
        let frame = other.frames.holding(node)?;
        Some(node - frame.origin + self.frames.by_iid(&frame.iid)?.origin)
    }

    /// The grid for an agent's own settings, made if no agent has it yet.
    pub(super) fn layer_for(&mut self, own: &Settings) -> Result<LayerId, LevelError> {
        let base = self.layers.get(&0).ok_or(LevelError::NoLevels)?;
        let shared = &base.settings;
        let or_shared =
            |own: &Vec<_>, shared: &Vec<_>| if own.is_empty() { shared } else { own }.clone();
        let mut settings = Settings {
            node_size: shared.node_size,
            walls: or_shared(&own.walls, &shared.walls),
            floor: or_shared(&own.floor, &shared.floor),
            cost: shared.cost.clone(),
            ..own.without_search_options()
        };
        own.cost
            .iter()
            .for_each(|(name, &terrain)| settings.set_cost(name, terrain));
        if let Some((&id, _)) = self
            .layers
            .iter()
            .find(|(_, layer)| layer.settings == settings)
        {
            return Ok(id);
        }
        if let Some(error) = &self.error {
            return Err(error.clone());
        }
        // Other walls could have another finest grid, but all layers must share their nodes.
        let node_size = self.node_size();
        let area = self.read(&Settings {
            node_size,
            ..settings.clone()
        })?;
        self.last_layer += 1;
        let id = self.last_layer;
        self.layers.insert(id, self.layer_of(area, &settings));
        Ok(id)
    }
}
