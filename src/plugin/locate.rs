//! Finds which map, grid and node each agent is on.

use bevy::{math::Affine2, prelude::*};

use super::{
    Agent, AgentSettings, Destination, Gait, Journey, KeepApart, NavMap, NavSettings,
    NoRouteReason,
    frame::{Hierarchy, is_invertible, node_under, point},
    journey::{Footing, Passage, Step, Waypoint},
    whereabouts::Whereabouts,
};
use crate::{level::Settings, search::Algorithm};

pub(super) fn locate_agents(
    mut commands: Commands,
    mut agents: Query<(
        (Entity, &Agent, &mut Journey, &Whereabouts),
        (&Transform, Option<&ChildOf>),
        (Option<Ref<AgentSettings>>, Has<KeepApart>, Has<Destination>),
    )>,
    mut maps: Query<(Entity, &mut NavMap)>,
    hierarchy: Hierarchy,
    shared: Res<NavSettings>,
) {
    // Agents mostly come in runs with one parent.
    let (mut parent, mut to_world, mut from_world) = (None, Affine2::IDENTITY, Affine2::IDENTITY);
    let mut in_use = Vec::new();
    for (
        (entity, agent, journey, whereabouts),
        (transform, child_of),
        (own, keeps_apart, has_destination),
    ) in &mut agents
    {
        let journey = journey.into_inner();
        if child_of.map(ChildOf::parent) != parent {
            parent = child_of.map(ChildOf::parent);
            to_world = parent.map_or(Affine2::IDENTITY, |parent| {
                hierarchy.world_transform(parent)
            });
            from_world = to_world.inverse();
        }
        // Under a parent that is scaled to nothing, it has no position to go by.
        if !is_invertible(to_world) {
            continue;
        }
        let translation = transform.translation.xy();
        let position = to_world.transform_point2(translation);
        let own_move = std::mem::replace(&mut journey.translation, translation) != translation;
        let parent_move = std::mem::replace(&mut journey.from_world, from_world) != from_world;

        let map = journey.map().and_then(|map| maps.get(map).ok());
        let stays = map.is_some_and(|(_, map)| {
            carry_over(journey, map, whereabouts)
                && stays(journey, agent.gait, map, position, own_move, parent_move)
        });
        if !stays {
            let own_map = hierarchy
                .parents
                .iter_ancestors(entity)
                .find(|&ancestor| maps.contains(ancestor));
            let mut candidates = maps
                .iter()
                .filter(|(map, _)| own_map.is_none_or(|own| own == *map));
            let level = hierarchy.level_of(entity);
            if !candidates.any(|(map_entity, map)| place(journey, map_entity, map, position, level))
            {
                (journey.footing, journey.step) = (None, None);
                journey.cancel();
                if has_destination
                    && let Some(reason) = why_off_map(maps.iter().map(|(_, map)| map))
                {
                    journey.fail(&mut commands, entity, reason);
                }
            }
        }

        let Some(footing) = journey.footing else {
            continue;
        };
        let Ok((_, mut map)) = maps.get_mut(footing.map) else {
            continue;
        };
        let in_crowd = keeps_apart && agent.gait != Gait::Manual;
        // A grid that no agent uses is dropped, as while its only agent is disabled.
        let lost_grid = journey.bad_settings.is_none() && journey.layer(&map).is_none();
        let new_rules = own.as_ref().is_some_and(Ref::is_changed)
            || (own.is_some(), in_crowd) != (journey.has_own_settings, journey.in_crowd);
        if new_rules || lost_grid || footing.generation != map.generation {
            (journey.has_own_settings, journey.in_crowd) = (own.is_some(), in_crowd);
            take_rules(journey, &mut map, own.as_deref().map(|own| &own.0), &shared);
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

/// Keeps an agent's node and step through a change of layout, if the new one still has them.
fn carry_over(journey: &mut Journey, map: &NavMap, whereabouts: &Whereabouts) -> bool {
    let Some(footing) = journey
        .footing
        .as_mut()
        .filter(|footing| footing.layout != map.layout)
    else {
        return true;
    };
    let Some(translate) = whereabouts.translation(&map.frames) else {
        return false;
    };
    let Some(node) = translate(journey.node) else {
        return false;
    };
    let shift = point(node - journey.node);
    footing.layout = map.layout;
    journey.step = journey.step.and_then(|step| {
        let to = Waypoint {
            node: translate(step.to.node)?,
            ..step.to
        };
        Some(Step {
            to,
            leaving: translate(step.leaving)?,
            start: step.start + shift,
            ..step
        })
    });
    (journey.node, journey.point) = (node, journey.point + shift);
    journey.arrived_at = journey.arrived_at.and_then(&translate);
    journey.goals = journey
        .goals
        .iter()
        .copied()
        .filter_map(translate)
        .collect();
    (
        journey.route,
        journey.waited,
        journey.goals_outdated,
        journey.adrift,
    ) = (None, None, true, true);
    journey.halt();
    true
}

/// Whether the agent is still where its journey has it, now that it or the levels may have moved.
fn stays(
    journey: &mut Journey,
    gait: Gait,
    map: &NavMap,
    position: Vec2,
    own_move: bool,
    parent_move: bool,
) -> bool {
    let is_led = gait != Gait::Manual && journey.is_walking();
    if own_move || !is_led && (parent_move && !map.moved || gait == Gait::Manual && map.moved) {
        return keeps_to_route(journey, gait, map, position);
    }
    if is_led || !map.moved {
        return true;
    }
    // One at rest goes with its level, unless that has given way to another beneath its feet.
    journey.adrift = true;
    let is_spawned = map
        .frames
        .holding(journey.node)
        .is_some_and(|frame| frame.spawned);
    is_spawned
        || !map
            .frames
            .under(position, None)
            .is_some_and(|frame| frame.spawned)
}

/// Whether an agent that the game has moved to `position` can go on as it was.
fn keeps_to_route(journey: &mut Journey, gait: Gait, map: &NavMap, position: Vec2) -> bool {
    let level = map
        .frames
        .holding(journey.node)
        .filter(|frame| frame.spawned || journey.is_walking());
    let Some(frame) = map.frames.under(position, level.map(|frame| &*frame.iid)) else {
        return false;
    };
    let at = frame.to_grid.transform_point2(position);
    let node = node_under(at);
    if gait != Gait::Manual && journey.step.is_some() {
        // Games round the Transform to pixels, or copy `GridCoords` to it. The step goes on.
        return node == journey.node || at.distance(journey.point) < 0.5;
    }
    let next = journey
        .waypoints()
        .next()
        .filter(|next| next.kind != Passage::Teleport);
    let beside =
        next.is_some_and(|next| at.distance(next.point().midpoint(point(journey.node))) < 1.0);
    journey.point = at;
    node == journey.node
        || gait == Gait::Manual && (beside || journey.remaining().any(|ahead| ahead == node))
}

/// Puts the agent on the node under `position`, if `map` has one there.
fn place(
    journey: &mut Journey,
    entity: Entity,
    map: &NavMap,
    position: Vec2,
    level: Option<&str>,
) -> bool {
    // Where floors overlap, it keeps to its own if that is spawned, or if only the layout has changed.
    let is_relaid = journey
        .footing
        .is_some_and(|it| it.map == entity && it.layout != map.layout);
    let level =
        level.filter(|iid| is_relaid || map.frames.by_iid(iid).is_some_and(|frame| frame.spawned));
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
    (journey.step, journey.goals_outdated, journey.adrift) = (None, true, false);
    journey.cancel();
    true
}

fn take_rules(journey: &mut Journey, map: &mut NavMap, own: Option<&Settings>, shared: &Settings) {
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
    journey.bad_settings = layer.err().map(Box::new);
}
