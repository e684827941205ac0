//! One grid of a map: the levels as agents with the same rules and costs see them.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::default;

use crate::{
    grid::{Cell, Coord, Grid},
    level::{Area, Settings, Terrain},
    search::Field,
};

#[derive(Debug)]
pub(super) struct Layer {
    /// Only the parts that shape a grid.
    pub settings: Settings,
    pub area: Area,
    /// Flow fields by their goals. An edit drops them.
    pub fields: BTreeMap<Vec<Coord>, Field>,
    /// What the level itself has at each node that was edited or covered.
    originals: HashMap<Coord, Cell>,
}

impl Layer {
    pub fn new(area: Area, settings: &Settings) -> Self {
        Self {
            settings: settings.without_search_options(),
            area,
            fields: default(),
            originals: default(),
        }
    }

    pub fn grid(&self) -> &Grid {
        &self.area.grid
    }

    /// Takes on `settings` if they differ only in the rules, which needs no new reading.
    pub fn try_new_rules(&mut self, settings: &Settings) -> bool {
        let Settings {
            diagonal,
            corners,
            radius,
            ..
        } = *settings;
        let changed = Settings {
            diagonal,
            corners,
            radius,
            ..self.settings.clone()
        };
        let same_ground =
            changed == settings.without_search_options() && changed.validate().is_ok();
        if same_ground {
            self.area.grid.set_rules(changed.rules());
            self.settings = changed;
            self.fields.clear();
        }
        same_ground
    }

    pub fn original(&self, node: Coord) -> Cell {
        self.originals
            .get(&node)
            .copied()
            .unwrap_or_else(|| self.grid().cell(node))
    }

    /// Makes a node a wall or floor, or with `None` what the level has. Says whether it changed.
    pub fn set_wall(&mut self, node: Coord, wall: Option<bool>) -> bool {
        let original = self.original(node);
        let cell = match wall {
            Some(true) => Cell::Wall,
            Some(false) if !original.is_walkable() && self.grid().in_bounds(node) => Cell::FLOOR,
            _ => original,
        };
        if cell == original {
            self.originals.remove(&node);
        } else {
            self.originals.insert(node, original);
        }
        let changed = self.grid().cell(node) != cell;
        if changed {
            self.area.grid.set(node, cell);
            self.fields.clear();
        }
        changed
    }

    /// No route from `from` to `to` costs less than this, give or take `slack` nodes of distance.
    pub fn least_cost(&self, from: Coord, to: Coord, slack: f64) -> f64 {
        let teleporters = self.grid().teleporters().iter();
        let (to_entrance, from_exit) = teleporters
            .fold((f64::MAX, f64::MAX), |(a, b), &(entrance, exit)| {
                (a.min(from.distance(entrance)), b.min(exit.distance(to)))
            });
        let cheapest = self
            .settings
            .cost
            .values()
            .fold(1.0, |least: f64, terrain| match terrain {
                Terrain::Cost(cost) => least.min(cost.get()),
                Terrain::Wall => least,
            });
        (from.distance(to).min(to_entrance + from_exit) - slack) * cheapest
    }
}
