//! Flow fields, for agents that wait for the same goals.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    grid::{Coord, Grid},
    plugin::{
        agent::{Aim, Journey},
        map::{GridId, NavGrid, NavMap, SharedField},
    },
    search::Field,
};

const FEWEST_SHARERS: usize = 4;
const MOST_FIELDS: usize = 8;
/// The work of a search that meets no corner.
const LEAST_WORK: usize = 200;

/// Whether one field is less work than a search from each of `starts`.
fn is_worth_a_field(ground: &NavGrid, starts: &[Coord], goals: &[Coord]) -> bool {
    let search = |start: &Coord| LEAST_WORK + ground.search_work(start.distance(goals[0]));
    ground.board().moves().is_none()
        && starts.len() >= FEWEST_SHARERS
        && starts.iter().map(search).sum::<usize>() >= ground.grid().len() / 4
}

/// The grid whose fields the agent can follow, if it wants just what a field gives.
pub fn shared_grid(journey: &Journey) -> Option<(Entity, GridId)> {
    let (location, order) = (journey.location.as_ref()?, &journey.order);
    let profile = &location.profile;
    let is_plain = profile.options == profile.options.exact() && !profile.basis.has_keys;
    let grid = *profile.grid.as_ref().ok()?;
    (is_plain && order.aim != Aim::Flee && !order.goals.is_empty()).then_some((location.map, grid))
}

/// Starts a flow field wherever many agents wait for the same goals, and spreads each towards them.
pub fn grow_fields<'a>(
    waiting: impl Iterator<Item = &'a Journey>,
    maps: &mut Query<&mut NavMap>,
    budget: usize,
) -> usize {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for journey in waiting {
        if let Some(grid) = shared_grid(journey) {
            groups.entry((grid, &journey.order.goals[..])).or_default().push(journey.way.origin());
        }
    }
    let mut spent = 0;
    for (&((entity, id), goals), starts) in &groups {
        let Ok(mut map) = maps.get_mut(entity) else {
            continue;
        };
        let Some(ground) = map.bypass_change_detection().nav_grid_mut(id) else {
            continue;
        };
        let is_wanted =
            !ground.fields.contains_key(goals) && is_worth_a_field(ground, starts, goals);
        let (grid, fields) = (ground.area.grid(), &mut ground.fields);
        if is_wanted {
            if fields.len() >= MOST_FIELDS {
                fields.retain(|goals, _| groups.contains_key(&((entity, id), goals)));
            }
            if fields.len() < MOST_FIELDS {
                let (field, changed) = (Field::toward(grid, goals), Vec::new());
                fields.insert(goals.to_vec(), SharedField { field, changed });
            }
        }
        let Some(SharedField { field, changed }) = fields.get_mut(goals) else {
            continue;
        };
        if !changed.is_empty() {
            spent += field.mend(grid, &std::mem::take(changed));
        }
        for &start in starts {
            while spent <= budget && awaits(field, grid, start, goals) {
                spent += field.grow(grid, 1024).max(1);
            }
        }
    }
    spent
}

/// Whether `field` has yet to spread as far as `start`.
pub fn awaits(field: &Field, grid: &Grid, start: Coord, goals: &[Coord]) -> bool {
    field.cost(start).is_none() && grid.connects_to_any(start, goals)
}
