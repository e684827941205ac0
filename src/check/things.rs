//! The entities that a player should be able to get to.

use std::collections::{HashMap, HashSet};

use crate::{
    grid::Coord,
    level::{Area, EntityId, Part, Reader},
};

#[derive(Debug)]
pub struct Thing {
    pub id: EntityId,
    /// It is reached at any of these nodes of the grid.
    pub nodes: Vec<Coord>,
    pub is_goal: bool,
    /// Whether it is a fault if it cannot be reached.
    pub is_required: bool,
    /// The keys that it gives.
    pub keys: Vec<usize>,
}

/// Level by level. `reach` names more that are required.
pub fn find(reader: &Reader, area: &Area, reach: &[String]) -> Vec<Thing> {
    let mut keys = HashMap::<_, Vec<_>>::new();
    for (number, key) in area.locks.keys.iter().enumerate() {
        key.holders.iter().for_each(|&holder| keys.entry(holder).or_default().push(number));
    }
    let mut things = Vec::new();
    for (at, level) in area.levels.iter().enumerate() {
        let named = HashSet::<usize>::from_iter(
            reach.iter().flat_map(|it| reader.entities_named(level.number, it)),
        );
        let goal = level.goal_entities().next().map(|goal| goal.part);
        for (entity, placed) in level.entities.iter().enumerate() {
            let id = EntityId { level: at, entity };
            let (is_goal, keys) = (Some(placed.part) == goal, keys.remove(&id).unwrap_or_default());
            let is_required = is_goal || named.contains(&entity);
            let matters = matches!(
                placed.part,
                Part::Goal(_)
                    | Part::Teleporter
                    | Part::Door
                    | Part::Key
                    | Part::Button
                    | Part::Pickup
            );
            if !(is_required || matters || !keys.is_empty()) {
                continue;
            }
            let mut nodes = area.approaches(level, placed);
            if placed.part == Part::Door {
                // A door that stays shut has still been reached.
                nodes.extend(level.covered(placed).flat_map(Coord::sides));
            }
            things.push(Thing { id, nodes, is_goal, is_required, keys });
        }
    }
    things
}
