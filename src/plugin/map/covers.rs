//! Which entities lie over which nodes, and what that does to them.

use bevy::{
    ecs::entity::{EntityHashMap, EntityHashSet},
    platform::collections::HashMap,
    prelude::*,
};

use crate::grid::{Coord, Cost};

/// What a [`Cover`] does to its nodes.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Effect {
    Blocks,
    /// It is a part of this agent, and blocks all others.
    Unit(Entity),
    Multiplies(Cost),
}

#[derive(Debug, Clone, PartialEq)]
pub struct Cover {
    pub effect: Effect,
    pub nodes: Vec<Coord>,
    /// It does nothing to an agent that holds any of these.
    pub open_to: Vec<String>,
}

/// An entity can be both an obstacle and a cost zone, so it has a cover for each.
pub type CoverId = (Entity, bool);

#[derive(Debug, Clone, Default)]
pub struct Covers {
    all: HashMap<CoverId, Cover>,
    by_node: HashMap<Coord, Vec<CoverId>>,
    /// The parts of each agent that blocks others.
    units: EntityHashMap<EntityHashSet>,
}

impl Covers {
    /// Returns the one that it replaces.
    pub fn set(&mut self, id: CoverId, cover: Option<Cover>) -> Option<Cover> {
        let old = self.all.remove(&id);
        for node in old.iter().flat_map(|old| &old.nodes) {
            let mut ids = self.by_node.remove(node).unwrap_or_default();
            ids.retain(|&it| it != id);
            self.by_node.extend((!ids.is_empty()).then_some((*node, ids)));
        }
        if let Some(Effect::Unit(unit)) = old.as_ref().map(|old| old.effect) {
            let mut parts = self.units.remove(&unit).unwrap_or_default();
            parts.remove(&id.0);
            self.units.extend((!parts.is_empty()).then_some((unit, parts)));
        }
        if let Some(cover) = cover {
            for &node in &cover.nodes {
                self.by_node.entry(node).or_default().push(id);
            }
            if let Effect::Unit(unit) = cover.effect {
                self.units.entry(unit).or_default().insert(id.0);
            }
            self.all.insert(id, cover);
        }
        old
    }

    pub fn get(&self, id: CoverId) -> Option<&Cover> {
        self.all.get(&id)
    }

    pub fn iter(&self) -> impl Iterator<Item = (CoverId, &Cover)> {
        self.all.iter().map(|(&id, cover)| (id, cover))
    }

    pub fn at(&self, node: Coord) -> impl Iterator<Item = (Entity, &Cover)> {
        self.by_node.get(&node).into_iter().flatten().map(|id| (id.0, &self.all[id]))
    }

    pub fn nodes(&self) -> impl Iterator<Item = Coord> {
        self.by_node.keys().copied()
    }

    /// Whether this agent blocks others when it is at rest.
    pub fn is_unit(&self, agent: Entity) -> bool {
        !self.units.is_empty() && self.units.contains_key(&agent)
    }

    pub fn unit_nodes(&self) -> impl Iterator<Item = Coord> {
        self.units
            .keys()
            .flat_map(|&unit| self.of_unit(unit))
            .flat_map(|(_, cover)| &cover.nodes)
            .copied()
    }

    pub fn of_unit(&self, agent: Entity) -> impl Iterator<Item = (CoverId, &Cover)> {
        let parts = self.units.get(&agent).into_iter().flatten();
        parts.map(|&part| ((part, true), &self.all[&(part, true)]))
    }
}
