//! Finds which map, grid and node each agent is on.

use bevy::{math::Affine2, prelude::*};
use bevy_ecs_ldtk::LevelIid;

use super::{
    Agent, AgentSettings, Destination, Gait, Journey, KeepApart, NavMap, NavSettings,
    NoRouteReason,
    frame::{Hierarchy, node_under, point},
    journey::{Footing, Passage},
};
use crate::{level::Settings, search::Algorithm};

pub(super) fn locate_agents(
    mut commands: Commands,
    mut agents: Query<(
        Entity,
        &Agent,
        &mut Journey,
        &Transform,
        Option<&ChildOf>,
        Option<Ref<AgentSettings>>,
        Has<KeepApart>,
        Has<Destination>,
    )>,
    mut maps: Query<(Entity, &mut NavMap)>,
    levels: Query<&LevelIid>,
    hierarchy: Hierarchy,
    shared: Res<NavSettings>,
) {
    // Agents mostly come in runs with one parent.
    let mut parent = (None, Affine2::IDENTITY, Affine2::IDENTITY);
    let mut in_use = Vec::new();
    for (entity, agent, mut journey, transform, child_of, own, keeps_apart, has_destination) in
        &mut agents
    {
        let journey = &mut *journey;
        if child_of.map(ChildOf::parent) != parent.0 {
            let to_world = child_of.map_or(Affine2::IDENTITY, |it| {
                hierarchy.world_transform(it.parent())
            });
            parent = (child_of.map(ChildOf::parent), to_world, to_world.inverse());
        }
        let translation = transform.translation.xy();
        let position = parent.1.transform_point2(translation);
        let moved = translation != journey.translation || parent.2 != journey.from_world;
        // A walker is carried along by its level or its parent; only its own Transform can move it.
        let carried = translation == journey.translation
            && journey.is_walking()
            && agent.gait != Gait::Manual;
        (journey.translation, journey.from_world) = (translation, parent.2);

        let current = journey.footing.and_then(|footing| {
            maps.get(footing.map)
                .ok()
                .map(|(_, map)| map)
                .filter(|map| map.layout == footing.layout)
        });
        let stays = current.is_some_and(|map| {
            carried || !moved && !map.moved || keeps_to_route(journey, agent.gait, map, position)
        });
        if !stays {
            let ancestors = || hierarchy.parents.iter_ancestors(entity);
            let own_map = ancestors().find(|&ancestor| maps.contains(ancestor));
            let last_level = current
                .and_then(|map| map.frames.holding(journey.node))
                .map(|frame| &*frame.iid);
            let level = last_level
                .or_else(|| Some(ancestors().find_map(|it| levels.get(it).ok())?.as_str()));
            let mut candidates = maps
                .iter()
                .filter(|(map, _)| own_map.is_none_or(|own| own == *map));
            if !candidates.any(|(map_entity, map)| place(journey, map_entity, map, position, level))
            {
                journey.footing = None;
                journey.step = None;
                journey.cancel();
                if has_destination
                    && let Some(reason) = why_off_map(maps.iter().map(|(_, map)| map))
                {
                    journey.fail(&mut commands, entity, reason);
                }
                continue;
            }
        }

        let Some(footing) = journey.footing else {
            continue;
        };
        let Ok((_, mut map)) = maps.get_mut(footing.map) else {
            continue;
        };
        let in_crowd = keeps_apart && agent.gait != Gait::Manual;
        let new_rules = own.as_ref().is_some_and(Ref::is_changed)
            || (own.is_some(), in_crowd) != (journey.has_own_settings, journey.in_crowd);
        if new_rules || footing.generation != map.generation {
            (journey.has_own_settings, journey.in_crowd) = (own.is_some(), in_crowd);
            let own = own.as_deref().map(|own| &own.0);
            if let Err(reason) = take_rules(journey, &mut map, own, &shared) {
                journey.fail(&mut commands, entity, reason);
            }
        }
        let layer = journey.footing.map(|footing| (footing.map, footing.layer));
        if !in_use.contains(&layer) {
            in_use.push(layer);
        }
    }
    for (entity, mut map) in &mut maps {
        map.bypass_change_detection()
            .layers
            .retain(|&id, _| id == 0 || in_use.contains(&Some((entity, id))));
    }
}

/// `None` while the levels are still loading.
fn why_off_map<'a>(mut maps: impl Iterator<Item = &'a NavMap>) -> Option<NoRouteReason> {
    maps.find_map(|map| match map.area() {
        Some(_) => Some(NoRouteReason::OffMap),
        None => map.error().cloned().map(NoRouteReason::Level),
    })
}

/// Whether an agent that the game has moved to `position` can go on as it was.
fn keeps_to_route(journey: &mut Journey, gait: Gait, map: &NavMap, position: Vec2) -> bool {
    let level = map.frames.holding(journey.node).map(|frame| &*frame.iid);
    let Some(frame) = map.frames.under(position, level) else {
        return false;
    };
    let at = frame.to_grid.transform_point2(position);
    let node = node_under(at);
    let next = journey
        .waypoints()
        .next()
        .filter(|next| next.kind != Passage::Teleport);
    let keeps = match gait {
        Gait::Manual => {
            let beside = next
                .is_some_and(|next| at.distance(next.point().midpoint(point(journey.node))) < 1.0);
            node == journey.node || beside || journey.remaining().any(|ahead| ahead == node)
        }
        // Games often copy `GridCoords` to the Transform as a step ends.
        _ => node == journey.node,
    };
    if keeps {
        journey.point = at;
        if let Some(step) = journey.step.filter(|_| !journey.in_crowd) {
            journey.ahead.push_front(step.to);
            journey.step = None;
        }
    }
    keeps
}

/// Puts the agent on the node under `position`, if `map` has one there.
fn place(
    journey: &mut Journey,
    entity: Entity,
    map: &NavMap,
    position: Vec2,
    level: Option<&str>,
) -> bool {
    let Some(frame) = map.frames.under(position, level) else {
        return false;
    };
    let same_grids = journey
        .footing
        .filter(|it| (it.map, it.layout) == (entity, map.layout));
    // Under a new layout the agent is where it was, so what it knew of the ground still holds.
    journey.has_stood_clear &= same_grids.is_none() && journey.footing.is_some();
    journey.footing = same_grids.or(Some(Footing {
        map: entity,
        layout: map.layout,
        generation: 0,
        layer: 0,
    }));
    journey.point = frame.to_grid.transform_point2(position);
    journey.node = frame.node_at(position);
    journey.step = None;
    journey.goals_outdated = true;
    journey.cancel();
    true
}

fn take_rules(
    journey: &mut Journey,
    map: &mut NavMap,
    own: Option<&Settings>,
    shared: &Settings,
) -> Result<(), NoRouteReason> {
    journey.options = own.unwrap_or(shared).options();
    if journey.in_crowd {
        journey.options.smooth = false;
        if journey.options.algorithm == Algorithm::Theta {
            journey.options.algorithm = Algorithm::Auto;
        }
    }
    journey.halt();
    let layer = own.map_or(Ok(0), |own| map.layer_for(own));
    if let Some(footing) = &mut journey.footing {
        footing.generation = map.generation;
        // With no grid of its own it stands still, until the settings or the level change.
        footing.layer = *layer.as_ref().unwrap_or(&u32::MAX);
    }
    layer.map(drop).map_err(NoRouteReason::Level)
}
