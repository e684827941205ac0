//! Finds which map, grid and node each agent is on.

use bevy::{math::Affine2, prelude::*};

use super::{
    components::Gait,
    journey::{Journey, JourneyState},
    location::{Footing, Location, Profile},
    traits::{Traits, TraitsItem},
    way::Passage,
};
use crate::plugin::{
    hierarchy::{Hierarchy, is_invertible},
    map::{NavMap, body_centre, node_under, point},
    schedule::Phase,
};

pub fn plugin(app: &mut App) {
    Phase::Locate.add(app, locate_agents);
}

fn locate_agents(
    mut agents: Query<(Traits, &mut Journey, &Transform, Option<&ChildOf>)>,
    mut maps: Query<(Entity, &mut NavMap)>,
    hierarchy: Hierarchy,
) {
    // Agents mostly come in runs with one parent.
    let (mut parent, mut to_world, mut from_world) = (None, Affine2::IDENTITY, Affine2::IDENTITY);
    let mut in_use = Vec::new();
    for (traits, journey, transform, child_of) in &mut agents {
        let journey = journey.into_inner();
        if child_of.map(ChildOf::parent) != parent {
            parent = child_of.map(ChildOf::parent);
            to_world = parent.map_or(Affine2::IDENTITY, |parent| hierarchy.world_transform(parent));
            from_world = to_world.inverse();
        }
        let translation = transform.translation.xy();
        let map = journey.map().and_then(|map| maps.get_mut(map).ok());
        // Under a parent that is scaled to nothing, it has no position to go by.
        if is_invertible(to_world) {
            let moved = Moved {
                itself: std::mem::replace(&mut journey.seen.translation, translation)
                    != translation,
                with_parent: std::mem::replace(&mut journey.seen.from_world, from_world)
                    != from_world,
                to: to_world.transform_point2(translation),
            };
            let stays = |(_, mut map): (_, Mut<NavMap>)| {
                stays(journey, &traits, map.bypass_change_detection(), moved)
            };
            if map.and_then(stays).is_none() {
                put_on_a_map(journey, &traits, &mut maps, &hierarchy);
            }
        }
        if let Some(Location { map, profile: Profile { grid: Ok(grid), .. }, .. }) =
            journey.location
            && !in_use.contains(&(map, grid))
        {
            in_use.push((map, grid));
        }
    }
    for (entity, mut map) in &mut maps {
        if let Some(grids) = &mut map.bypass_change_detection().grids {
            grids.all.retain(|&id, _| id == grids.shared || in_use.contains(&(entity, id)));
        }
    }
}

#[derive(Clone, Copy)]
struct Moved {
    itself: bool,
    with_parent: bool,
    to: Vec2,
}

/// `None` unless the agent is still where its journey has it, now that it or the levels may have moved.
fn stays(journey: &mut Journey, traits: &TraitsItem, map: &mut NavMap, moved: Moved) -> Option<()> {
    let level_moved = !journey.location.as_ref()?.frames.is(&map.frames);
    if level_moved {
        follow_frames(journey, map)?;
    }
    let profile = &journey.location.as_ref()?.profile;
    // A grid that no agent uses is dropped, as while its only agent is disabled.
    let lost_grid = profile.grid.is_ok() && journey.nav_grid(map).is_none();
    if traits.has_changed() || lost_grid || Some(profile.basis) != traits.basis(map) {
        let (new, old) = (traits.profile(map)?, &mut journey.location.as_mut()?.profile);
        let is_same =
            (&new.grid, new.options, new.in_crowd) == (&old.grid, old.options, old.in_crowd);
        let is_resized = new.body != old.body;
        *old = new;
        if !is_same || traits.keys.as_ref().is_some_and(Ref::is_added) {
            journey.halt();
        }
        journey.seen.is_adrift |= is_resized;
        journey.order.is_outdated |= is_resized;
    }

    let is_manual = traits.agent.gait == Gait::Manual;
    let is_led = !is_manual && journey.is_walking();
    if moved.itself || !is_led && (moved.with_parent && !level_moved || is_manual && level_moved) {
        return keeps_to_route(journey, is_manual, moved.to);
    }
    if is_led || !level_moved {
        return Some(());
    }
    // One at rest goes with its level, unless that has given way to another beneath its feet.
    journey.seen.is_adrift = true;
    let is_replaced = map.frames.under(moved.to, None).is_some_and(|frame| frame.is_spawned);
    (journey.location.as_ref()?.frame().is_spawned || !is_replaced).then_some(())
}

/// Keeps an agent's node and step through a change of layout, if the new one still has them.
fn follow_frames(journey: &mut Journey, map: &NavMap) -> Option<()> {
    let old = journey.location.as_ref()?.frames.clone();
    if old.layout != map.frames.layout {
        let translate = |node| map.frames.same_node(&old, node);
        journey.way.translate(translate)?;
        if let JourneyState::Arrived(arrival) = &mut journey.state {
            arrival.node = translate(arrival.node).unwrap_or(journey.way.node);
        }
        journey.order.goals = journey.order.goals.iter().copied().filter_map(translate).collect();
        (journey.plan, journey.request) = (None, None);
        (journey.order.is_outdated, journey.seen.is_adrift) = (true, true);
        journey.halt();
    }
    // While it waits, its goals hold still, or a level that keeps moving could keep it waiting.
    journey.order.is_outdated |= journey.request.is_none();
    let (location, node) = (journey.location.as_mut()?, journey.way.node);
    (location.level, location.frames) = (map.frames.index_of(node)?, map.frames.clone());
    let terrain = location.spot.terrain;
    location.spot = location.frame().spot(map.grid()?, node);
    location.spot.terrain = terrain;
    Some(())
}

/// `None` unless an agent that the game has moved to `position` can go on as it was.
fn keeps_to_route(journey: &mut Journey, is_manual: bool, position: Vec2) -> Option<()> {
    let (location, way) = (journey.location.as_ref()?, &mut journey.way);
    let own = Some(location.frame()).filter(|frame| frame.is_spawned || way.is_walking());
    let frame = location.frames.under(position, own.map(|frame| &*frame.iid))?;
    let at = frame.to_grid.transform_point2(position) - body_centre(location.profile.body);
    let node = frame.clamp(node_under(at));
    if !is_manual && way.step.is_some() {
        // Games round the Transform to pixels, or copy `GridCoords` to it. The step goes on.
        return (node == way.node || at.distance(way.point) < 0.5).then_some(());
    }
    way.point = at;
    let next = way.waypoints().next().filter(|next| next.passage != Passage::Teleport);
    let is_beside =
        next.is_some_and(|next| at.distance(next.point().midpoint(point(way.node))) < 1.0);
    let is_on_route =
        || way.flight().is_some() || is_beside || way.waypoints().any(|it| it.node == node);
    (node == way.node || is_manual && is_on_route()).then_some(())
}

fn put_on_a_map(
    journey: &mut Journey,
    traits: &TraitsItem,
    maps: &mut Query<(Entity, &mut NavMap)>,
    hierarchy: &Hierarchy,
) {
    let own_map = hierarchy.lineage(traits.entity).find(|&it| maps.contains(it));
    let old = journey.location.take();
    let mut candidates = maps.iter_mut().filter(|(map, _)| own_map.is_none_or(|own| own == *map));
    let location = candidates.find_map(|(entity, mut map)| {
        let (map, position) = (map.bypass_change_detection(), hierarchy.position(traits.entity)?);
        let old = old.as_ref().filter(|old| old.map == entity);
        let is_relaid = old.is_some_and(|old| old.frames.layout != map.frames.layout);
        // Where floors overlap, it keeps to its own if that is spawned, or if only the layout has changed.
        let is_kept =
            |iid: &&str| is_relaid || map.frames.by_iid(iid).is_some_and(|it| it.is_spawned);
        let frames = map.frames.clone();
        let frame = frames.under(position, hierarchy.level_of(traits.entity).filter(is_kept))?;
        let profile = traits.profile(map)?;
        let at = frame.to_grid.transform_point2(position) - body_centre(profile.body);
        let ground = profile.grid.as_ref().ok().and_then(|&id| map.nav_grid(id)).or(map.shared())?;
        let node = frame.clamp(node_under(at));
        (journey.way.point, journey.way.node) = (at, node);
        Some(Location {
            map: entity,
            level: frames.index_of(node)?,
            spot: frame.spot(ground.grid(), node),
            frames: map.frames.clone(),
            profile,
            // Under a new layout the agent is where it was, so what it knew of the ground still holds.
            footing: old.filter(|_| is_relaid).map_or_else(Footing::default, |old| old.footing),
        })
    });
    journey.location = location;
    (journey.way.step, journey.order.is_outdated, journey.seen.is_adrift) =
        (None, true, hierarchy.is_sunk(traits.entity));
    journey.cancel();
}
