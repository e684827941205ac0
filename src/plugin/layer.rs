//! One grid of a map: the levels as agents with the same rules and costs see them.

use std::collections::{BTreeMap, HashMap};

use bevy::prelude::default;

use crate::{
    grid::{Cell, Coord, Grid},
    level::{Area, Settings},
    search::Field,
};

#[derive(Debug)]
pub(super) struct Layer {
    /// Only the parts that shape a grid.
    pub settings: Settings,
    pub area: Area,
    /// About how much work `auto` has for each node that it passes over. Plain A* has 1.
    roughness: f64,
    /// Flow fields by their goals. An edit drops them.
    pub fields: BTreeMap<Vec<Coord>, Field>,
    /// What the level itself has at each node that was edited or covered.
    originals: HashMap<Coord, Cell>,
}

/// On ground of one cost, a search stops only at walls' corners. A sample shows how common they are.
fn roughness(grid: &Grid) -> f64 {
    const SAMPLES: i64 = 4096;
    const WORK_PER_CORNER: f64 = 16.0;
    if grid.uniform_cost().is_none() {
        return 1.0;
    }
    let (width, height) = (i64::from(grid.width()), i64::from(grid.height()));
    // A large prime scatters the samples, so that they do not fall in step with rooms.
    let ids = (0..SAMPLES).map(|sample| sample * 1_000_003 % (width * height));
    let corners = ids.filter(|id| {
        let is_usable = |dx, dy| {
            grid.is_usable(Coord::new(
                (id % width + dx) as i32,
                (id / width + dy) as i32,
            ))
        };
        is_usable(0, 0) && is_usable(1, 0) && is_usable(0, 1) && !is_usable(1, 1)
    });
    corners.count() as f64 / SAMPLES as f64 * WORK_PER_CORNER
}

impl Layer {
    pub fn new(area: Area, settings: &Settings) -> Self {
        Self {
            settings: settings.without_search_options(),
            roughness: roughness(&area.grid),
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

    /// About how much work `auto` has with a route that is `length` nodes long.
    pub fn search_work(&self, length: f64) -> usize {
        let nodes = f64::from(self.grid().width() * self.grid().height());
        ((length * length / 8.0).min(nodes / 2.0) * self.roughness) as usize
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
    pub fn least_cost(&self, from: Coord, to: Coord, any_angle: bool, slack: f64) -> f64 {
        let distance = |a: Coord, b: Coord| {
            let (dx, dy) = (f64::from(a.x.abs_diff(b.x)), f64::from(a.y.abs_diff(b.y)));
            match (any_angle, self.settings.diagonal) {
                (true, _) => a.distance(b),
                (false, true) => dx.max(dy) + dx.min(dy) * (std::f64::consts::SQRT_2 - 1.0),
                (false, false) => dx + dy,
            }
        };
        let teleporters = self.grid().teleporters().iter();
        let (to_entrance, from_exit) =
            teleporters.fold((f64::MAX, f64::MAX), |(a, b), &(entrance, exit)| {
                (a.min(distance(from, entrance)), b.min(distance(exit, to)))
            });
        (distance(from, to).min(to_entrance + from_exit) - slack)
            * self.grid().cheapest_cost().get()
    }
}
