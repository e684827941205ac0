//! Doors, crates and anything else that blocks nodes for a while.

use std::collections::BTreeMap;

use bevy::{math::Affine2, prelude::*};
use bevy_ecs_ldtk::EntityInstance;

use super::{
    Agent, NavMap,
    frame::{Frame, Hierarchy, node_under, point},
};
use crate::grid::Coord;

/// Blocks the nodes that a rectangle round the entity overlaps, for every agent.
///
/// It may move, turn, open or be despawned. Only agents whose routes that can affect plan again.
/// It has no effect on an [`Agent`], which would block itself: use `KeepApart` for that.
#[derive(Component, Debug, Clone, Copy, Default, PartialEq)]
#[require(Transform)]
pub struct Obstacle {
    /// The rectangle's size, before the entity's `Transform`. `None` is the size that the entity
    /// has in LDtk if it has an `EntityInstance`, and else just the node under it.
    pub size: Option<Vec2>,
    /// An open obstacle blocks nothing.
    pub open: bool,
}

impl Obstacle {
    /// A closed obstacle of this size.
    pub fn sized(size: Vec2) -> Self {
        Self {
            size: Some(size),
            open: false,
        }
    }
}

/// An overlap of less than this, in nodes, is rounding.
const TOUCH: f32 = 0.002;

/// The nodes that each obstacle covers on each map, and the map's layout then.
type Covers = BTreeMap<(Entity, Entity), (u64, Vec<Coord>)>;

pub(super) fn block_nodes(
    mut maps: Query<(Entity, &mut NavMap)>,
    obstacles: Query<(Entity, &Obstacle, &Transform, Option<&EntityInstance>), Without<Agent>>,
    hierarchy: Hierarchy,
    mut covers: Local<Covers>,
) {
    let mut before = std::mem::take(&mut *covers);
    for (entity, obstacle, transform, instance) in
        obstacles.iter().filter(|(_, obstacle, ..)| !obstacle.open)
    {
        // bevy_ecs_ldtk scales a resized entity, and its size in LDtk already allows for that.
        let in_ldtk =
            instance.map(|it| IVec2::new(it.width, it.height).as_vec2() / transform.scale.xy());
        let size = obstacle.size.or(in_ldtk).unwrap_or_default();
        let rectangle = hierarchy.world_transform(entity) * Affine2::from_scale(size);
        let own_map = hierarchy
            .parents
            .iter_ancestors(entity)
            .find(|&ancestor| maps.contains(ancestor));

        for (map_entity, mut map) in maps
            .iter_mut()
            .filter(|(it, _)| own_map.is_none_or(|own| own == *it))
        {
            let nodes = covered_nodes(&map, rectangle, hierarchy.level_of(entity));
            let old = before
                .remove(&(map_entity, entity))
                .filter(|(layout, _)| *layout == map.layout);
            let old = old.unwrap_or_default().1;
            if old != nodes {
                map.move_cover(&old, &nodes);
            }
            covers.insert((map_entity, entity), (map.layout, nodes));
        }
    }
    for ((map, _), (layout, nodes)) in before {
        if let Some((_, mut map)) = maps
            .get_mut(map)
            .ok()
            .filter(|(_, map)| map.layout == layout)
        {
            map.move_cover(&nodes, &[]);
        }
    }
}

/// `rectangle` takes the unit square round the origin into the world.
fn covered_nodes(map: &NavMap, rectangle: Affine2, level: Option<&str>) -> Vec<Coord> {
    let Some(area) = map.area() else {
        return Vec::new();
    };
    // Levels at other depths lie in the same place, but are not touched.
    let home = map
        .frames
        .under(rectangle.translation, level)
        .and_then(|frame| area.find(&frame.iid));
    let frames = map.frames.0.iter().zip(&area.levels);
    let frames = frames.filter(|(_, level)| home.is_none_or(|home| home.depth == level.depth));
    frames
        .flat_map(|(frame, _)| overlapped(frame, frame.to_grid * rectangle))
        .collect()
}

fn overlapped(frame: &Frame, rectangle: Affine2) -> impl Iterator<Item = Coord> {
    let (centre, sides) = (rectangle.translation, [rectangle.x_axis, rectangle.y_axis]);
    let half = ((sides[0].abs() + sides[1].abs()) / 2.0 - TOUCH).max(Vec2::ZERO);
    let (min, max) = (node_under(centre - half), node_under(centre + half));
    let columns = min.x.max(frame.origin.x)..=max.x.min(frame.last.x);
    let rows = min.y.max(frame.origin.y)..=max.y.min(frame.last.y);
    // Inside the bounding box, only the rectangle's own sides can still separate it from a node.
    let overlaps = move |node: &Coord| {
        sides
            .iter()
            .filter_map(|side| side.perp().try_normalize())
            .all(|axis| {
                let reach =
                    axis.dot(sides[0]).abs() + axis.dot(sides[1]).abs() + axis.abs().element_sum();
                axis.dot(point(*node) - centre).abs() < reach / 2.0 - TOUCH
            })
    };
    rows.flat_map(move |y| columns.clone().map(move |x| Coord::new(x, y)))
        .filter(overlaps)
}
