//! One level's size, place and entities, in nodes.

use std::collections::HashMap;

use bevy::math::{I64Vec2, IVec2};
use bevy_ecs_ldtk::ldtk::{EntityInstance, LayerInstance, Level, Type};

use super::{LevelError, find, words};
use crate::grid::{Coord, Grid};

/// A level within an [`Area`](super::Area). Its nodes count from its own top-left corner.
#[derive(Debug, Clone, PartialEq)]
pub struct Placed {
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
    /// Every entity, from the top layer down.
    pub entities: Vec<PlacedEntity>,
}

/// An entity of a [`Placed`] level.
#[derive(Debug, Clone, PartialEq)]
pub struct PlacedEntity {
    /// The entity's iid.
    pub iid: String,
    /// The entity's name.
    pub name: String,
    /// The node that holds its centre. It may lie outside the level.
    pub node: Coord,
    /// Its top-left corner in pixels from the level's.
    pub top_left: IVec2,
    /// Its size in pixels.
    pub size: IVec2,
    role: Role,
}

/// What an entity's name makes it. A lower rank outranks a higher one in the same level.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    Player(usize),
    Goal(usize),
    /// One of [`words::MARKERS`].
    Marker(usize),
    Other,
}

impl Role {
    fn of(name: &str) -> Self {
        let is_it = |marker: &&str| words::key(marker) == words::key(name);
        (words::player_rank(name).map(Self::Player))
            .or_else(|| words::goal_rank(name).map(Self::Goal))
            .or_else(|| words::MARKERS.iter().position(is_it).map(Self::Marker))
            .unwrap_or(Self::Other)
    }
}

impl Placed {
    /// Measures a level and finds its entities. It lies at the grid's origin until it is laid out.
    pub(super) fn new(level: &Level, node_size: i32, world_px: IVec2) -> Result<Self, LevelError> {
        validate(level)?;
        let px_size = IVec2::new(level.px_wid, level.px_hei);
        let size = (px_size - 1) / node_size + 1;
        Grid::check_size(size.x as u64, size.y as u64).map_err(|source| LevelError::TooLarge {
            what: format!("level {}", level.identifier),
            source,
        })?;

        let mut roles = HashMap::new();
        let entities = find::entities(level).map(|(layer, entity)| {
            let rect = PxRect::of_entity(layer, entity);
            let node = narrow(rect.centre().div_euclid(I64Vec2::splat(node_size.into())));
            PlacedEntity {
                iid: entity.iid.clone(),
                name: entity.identifier.clone(),
                node: Coord::new(node.x, node.y),
                top_left: narrow(rect.min),
                size: narrow(rect.max - rect.min),
                role: *roles
                    .entry(&entity.identifier)
                    .or_insert_with(|| Role::of(&entity.identifier)),
            }
        });
        let last = Coord::new(size.x - 1, size.y - 1);
        let mut placed = Self {
            iid: level.iid.clone(),
            name: level.identifier.clone(),
            origin: Coord::new(0, 0),
            width: size.x,
            height: size.y,
            node_size,
            px_size,
            world_px,
            depth: level.world_depth,
            bounds: (Coord::new(0, 0), last),
            player: None,
            goals: Vec::new(),
            entities: entities.collect(),
        };
        let inside = |entity: &PlacedEntity| placed.contains(entity.node).then_some(entity.node);
        (placed.player, placed.goals) = (
            placed.player_entity().and_then(inside),
            placed.goal_entities().filter_map(inside).collect(),
        );
        if let [Some(a), Some(b)] = placed.markers() {
            let clamp = |x, y| Coord::new(x, y).clamp_to(Coord::new(0, 0), last);
            placed.bounds = (
                clamp(a.x.min(b.x), a.y.min(b.y)),
                clamp(a.x.max(b.x), a.y.max(b.y)),
            );
        }
        Ok(placed)
    }

    /// Whether the level has this node.
    pub fn contains(&self, local: Coord) -> bool {
        (0..self.width).contains(&local.x) && (0..self.height).contains(&local.y)
    }

    /// Where one of the level's nodes lies in the area's grid.
    pub fn to_grid(&self, local: Coord) -> Coord {
        Coord::new(
            local.x.saturating_add(self.origin.x),
            local.y.saturating_add(self.origin.y),
        )
    }

    /// Like [`to_grid`](Self::to_grid), but a node that the level lacks is an error.
    pub fn try_to_grid(&self, local: Coord) -> Result<Coord, LevelError> {
        self.contains(local)
            .then(|| self.to_grid(local))
            .ok_or_else(|| LevelError::Outside {
                level: self.name.clone(),
                node: local,
                last: Coord::new(self.width - 1, self.height - 1),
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
        let players = self
            .entities
            .iter()
            .filter(|e| matches!(e.role, Role::Player(_)));
        players.min_by_key(|entity| (entity.role, entity.name.to_lowercase()))
    }

    /// The entities taken for goals. Beside a `Goal`, a `Target` or an `Exit` is none.
    pub fn goal_entities(&self) -> impl Iterator<Item = &PlacedEntity> {
        let roles = self.entities.iter().map(|entity| entity.role);
        let best = roles.filter(|role| matches!(role, Role::Goal(_))).min();
        self.entities
            .iter()
            .filter(move |entity| Some(entity.role) == best)
    }

    /// The nodes of `BottomLeft` and `TopRight`.
    pub(super) fn markers(&self) -> [Option<Coord>; 2] {
        [0, 1].map(|which| {
            self.entities
                .iter()
                .find(|e| e.role == Role::Marker(which))
                .map(|e| e.node)
        })
    }
}

/// Checks the sizes that reading a level relies on.
pub(crate) fn validate(level: &Level) -> Result<(), LevelError> {
    let damaged = |problem| {
        Err(LevelError::Damaged {
            level: level.identifier.clone(),
            problem,
        })
    };
    if level.px_wid < 1 || level.px_hei < 1 {
        return damaged(format!(
            "its size is {}×{} pixels",
            level.px_wid, level.px_hei
        ));
    }
    let Some(layers) = &level.layer_instances else {
        return damaged("its layers are missing".to_owned());
    };
    for layer in layers {
        let LayerInstance {
            identifier: name,
            c_wid,
            c_hei,
            grid_size,
            ..
        } = layer;
        if *grid_size < 1 || *c_wid < 1 || *c_hei < 1 {
            return damaged(format!(
                "layer {name} has {c_wid}×{c_hei} cells of {grid_size} pixels"
            ));
        }
        let (found, expected) = (
            layer.int_grid_csv.len(),
            i64::from(*c_wid) * i64::from(*c_hei),
        );
        if layer.layer_instance_type == Type::IntGrid && found as i64 != expected {
            return damaged(format!(
                "layer {name} has {found} values, but its {c_wid}×{c_hei} cells need {expected}"
            ));
        }
    }
    Ok(())
}

/// A rectangle in pixels from a level's top-left corner. `max` is outside it.
///
/// It is 64 bits wide so that no sum of a file's numbers can overflow.
#[derive(Clone, Copy)]
pub(crate) struct PxRect {
    pub min: I64Vec2,
    pub max: I64Vec2,
}

impl PxRect {
    /// A rectangle given in a layer's own pixels.
    pub fn on_layer(layer: &LayerInstance, top_left: I64Vec2, size: IVec2) -> Self {
        let min =
            top_left + IVec2::new(layer.px_total_offset_x, layer.px_total_offset_y).as_i64vec2();
        Self {
            min,
            max: min + size.max(IVec2::ZERO).as_i64vec2(),
        }
    }

    pub fn of_entity(layer: &LayerInstance, entity: &EntityInstance) -> Self {
        let size = IVec2::new(entity.width, entity.height);
        let to_pivot = (entity.pivot.as_dvec2() * size.as_dvec2())
            .round()
            .as_ivec2();
        Self::on_layer(layer, entity.px.as_i64vec2() - to_pivot.as_i64vec2(), size)
    }

    /// The pixel that holds the centre.
    pub fn centre(self) -> I64Vec2 {
        self.min + (self.max - self.min) / 2
    }
}

/// The nearest point that fits in 32 bits.
pub(crate) fn narrow(point: I64Vec2) -> IVec2 {
    point
        .clamp(IVec2::MIN.as_i64vec2(), IVec2::MAX.as_i64vec2())
        .as_ivec2()
}
