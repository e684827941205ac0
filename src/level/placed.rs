//! One level's place in an area, and its entities, in nodes.

use std::collections::HashMap;

use glam::{I64Vec2, IVec2};

use super::{
    Entity, Level, LevelError, PxRect,
    lattice::Lattice,
    node_array::NodeArray,
    roles::{Part, Roles},
};
use crate::grid::{Coord, Grid};

/// A level within an [`Area`](super::Area). Its nodes count from its own top-left corner.
#[derive(Debug, Clone, PartialEq)]
pub struct Placed {
    /// Its place in [`Project::levels`](super::Project::levels).
    pub number: usize,
    /// The level's iid.
    pub iid: String,
    /// The level's name.
    pub name: String,
    /// Where its node 0,0 lies in the area's grid.
    pub origin: Coord,
    /// Its width in nodes.
    pub width: i32,
    /// Its height in nodes.
    pub height: i32,
    /// The side of a node in pixels.
    pub node_size: i32,
    /// The top-left pixel of node 0,0, which is not 0,0 where the wall layer is offset.
    pub shift: IVec2,
    /// Its size in pixels.
    pub px_size: IVec2,
    /// Its top-left corner on the editor's world map, y down.
    pub world_px: IVec2,
    /// Its `worldDepth`.
    pub depth: i32,
    /// The first and last node of the rectangle between its markers, or of the whole level.
    pub bounds: (Coord, Coord),
    /// The player's node.
    pub player: Option<Coord>,
    /// The goals' nodes.
    pub goals: Vec<Coord>,
    /// Every entity, from the top layer down, and then the painted cells that play an entity's part.
    pub entities: Vec<PlacedEntity>,
}

/// An entity of a [`Placed`] level.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedEntity {
    /// The entity's iid.
    pub iid: String,
    /// The entity's name.
    pub name: String,
    /// What it is to a route.
    pub part: Part,
    /// The usable node that it overlaps nearest to its feet or its centre. With none, it is the node
    /// that holds that point, which may lie outside the level.
    pub node: Coord,
    /// Where it lies in the level's pixels.
    pub rect: PxRect,
}

impl Placed {
    /// Measures a level. It has no entities until it has its place in a grid.
    pub(super) fn new(number: usize, level: &Level, nodes: &NodeArray, origin: Coord) -> Self {
        let Lattice { node_size, shift, size } = nodes.lattice;
        Self {
            number,
            iid: level.iid.clone(),
            name: level.name.clone(),
            origin,
            width: size.x,
            height: size.y,
            node_size,
            shift,
            px_size: level.size,
            world_px: level.corner,
            depth: level.depth,
            bounds: nodes.bounds,
            player: None,
            goals: Vec::new(),
            entities: Vec::new(),
        }
    }

    pub(super) fn add_entities(
        &mut self,
        level: &Level,
        nodes: &NodeArray,
        roles: &Roles,
        grid: &Grid,
    ) {
        let mut parts = HashMap::new();
        let own =
            level.layers.iter().flat_map(|layer| layer.entities.iter().map(|it| (layer.def, it)));
        let own = own.map(|(layer, entity)| {
            let part = || roles.combined(Some(layer), [roles.catalog().entity(&entity.name)]).part;
            (entity, parts.entry((layer, &entity.name)).or_insert_with(part).unwrap_or_default())
        });
        let all = own.chain(nodes.painted.iter().map(|(entity, part)| (entity, *part)));
        let place = |(entity, part): (&Entity, Part)| PlacedEntity {
            iid: entity.iid.clone(),
            name: entity.name.clone(),
            part,
            node: self.node_of(entity.rect, entity.stands, grid),
            rect: entity.rect,
        };
        self.entities = all.map(place).collect();
        let inside = |entity: &PlacedEntity| self.contains(entity.node).then_some(entity.node);
        (self.player, self.goals) = (
            self.player_entity().and_then(inside),
            self.goal_entities().filter_map(inside).collect(),
        );
    }

    pub(super) fn node_of(&self, rect: PxRect, stands: bool, grid: &Grid) -> Coord {
        let (lattice, body) = (self.lattice(), grid.body());
        let centre = rect.centre();
        let anchor = if stands { centre.with_y((rect.max.y - 1).max(rect.min.y)) } else { centre };
        // A body's position is its bottom-left node, and not its middle.
        let to_corner = IVec2::new(1 - body.width, if stands { 0 } else { body.height - 1 });
        let aim = anchor + to_corner.as_i64vec2() * i64::from(self.node_size) / 2;
        let aim = aim.clamp(rect.min, (rect.max - 1).max(rect.min));
        let is_usable = |&node: &Coord| self.contains(node) && grid.is_usable(self.to_grid(node));
        let distance = |&node: &Coord| {
            let rect = lattice.rect(node);
            (rect.min + rect.max - 2 * aim - I64Vec2::ONE).as_dvec2().length_squared() as u64
        };
        (Some(lattice.node_at(aim)).filter(is_usable))
            .or_else(|| lattice.overlapped(rect).filter(is_usable).min_by_key(distance))
            .unwrap_or(lattice.node_at(anchor))
    }

    /// How it is cut into nodes.
    pub fn lattice(&self) -> Lattice {
        let size = IVec2::new(self.width, self.height);
        Lattice { node_size: self.node_size, shift: self.shift, size }
    }

    /// The nodes of the area's grid that an entity overlaps.
    pub fn covered(&self, entity: &PlacedEntity) -> impl Iterator<Item = Coord> + Clone {
        self.lattice().overlapped(entity.rect).map(|node| self.to_grid(node))
    }

    /// Whether the level has this node.
    pub fn contains(&self, local: Coord) -> bool {
        (0..self.width).contains(&local.x) && (0..self.height).contains(&local.y)
    }

    /// Its bottom-right node.
    pub fn last(&self) -> Coord {
        Coord::new(self.width - 1, self.height - 1)
    }

    /// Where one of the level's nodes lies in the area's grid.
    pub fn to_grid(&self, local: Coord) -> Coord {
        Coord::new(local.x.saturating_add(self.origin.x), local.y.saturating_add(self.origin.y))
    }

    /// Like [`to_grid`](Self::to_grid), but a node that the level lacks is an error.
    pub fn try_to_grid(&self, local: Coord) -> Result<Coord, LevelError> {
        self.contains(local).then(|| self.to_grid(local)).ok_or_else(|| LevelError::Outside {
            level: self.name.clone(),
            node: local,
            last: self.last(),
        })
    }

    /// Which of the level's nodes a node of the area's grid is, if any.
    pub fn to_local(&self, in_grid: Coord) -> Option<Coord> {
        let x = in_grid.x.checked_sub(self.origin.x)?;
        let y = in_grid.y.checked_sub(self.origin.y)?;
        Some(Coord::new(x, y)).filter(|&local| self.contains(local))
    }

    /// The entity taken for the player. Of `Player1` and `Player2`, it is the first by name.
    pub fn player_entity(&self) -> Option<&PlacedEntity> {
        let players = self.entities.iter().filter(|it| matches!(it.part, Part::Player(_)));
        players.min_by_key(|entity| (entity.part, entity.name.to_lowercase()))
    }

    /// The entities taken for goals. Beside a `Goal`, a `Target` or an `Exit` is none.
    pub fn goal_entities(&self) -> impl Iterator<Item = &PlacedEntity> {
        let parts = self.entities.iter().map(|entity| entity.part);
        let best = parts.filter(|part| matches!(part, Part::Goal(_))).min();
        self.entities.iter().filter(move |entity| Some(entity.part) == best)
    }
}
