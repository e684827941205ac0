//! Flow fields, for agents that wait for the same goals.

use std::collections::BTreeMap;

use bevy::prelude::*;

use super::{Journey, NavMap, layer::Layer, map::LayerId};
use crate::{
    grid::{Coord, Grid},
    search::Field,
};

const FEWEST_SHARERS: usize = 4;
const MOST_FIELDS: usize = 8;
/// The work of a search that meets no corner.
const LEAST_WORK: usize = 200;

/// Whether one field is less work than a search from each of `starts`.
fn is_worth_a_field(layer: &Layer, starts: &[Coord], goals: &[Coord]) -> bool {
    let search = |start: &Coord| LEAST_WORK + layer.search_work(start.distance(goals[0]));
    let field = (layer.grid().width() * layer.grid().height()) as usize / 4;
    starts.len() >= FEWEST_SHARERS && starts.iter().map(search).sum::<usize>() >= field
}

pub(super) fn can_share(journey: &Journey) -> bool {
    journey.options == journey.options.exact()
}

/// Starts a flow field wherever many agents wait for the same goals, and spreads each towards them.
pub(super) fn grow_fields<'a>(
    waiting: impl Iterator<Item = &'a Journey>,
    maps: &mut Query<&mut NavMap>,
    budget: usize,
) -> usize {
    let mut groups: BTreeMap<(Entity, LayerId, &[Coord]), Vec<Coord>> = BTreeMap::new();
    for journey in waiting.filter(|journey| can_share(journey) && !journey.goals.is_empty()) {
        if let Some(footing) = journey.footing {
            groups
                .entry((footing.map, footing.layer, &journey.goals))
                .or_default()
                .push(journey.origin());
        }
    }
    let mut spent = 0;
    for (&(entity, layer, goals), starts) in &groups {
        let Ok(mut map) = maps.get_mut(entity) else {
            continue;
        };
        let Some(shared) = map.bypass_change_detection().layers.get_mut(&layer) else {
            continue;
        };
        let is_wanted =
            !shared.fields.contains_key(goals) && is_worth_a_field(shared, starts, goals);
        let (grid, fields) = (&shared.area.grid, &mut shared.fields);
        if is_wanted {
            if fields.len() >= MOST_FIELDS {
                fields.retain(|goals, _| groups.contains_key(&(entity, layer, goals)));
            }
            if fields.len() < MOST_FIELDS {
                fields.insert(goals.to_vec(), Field::toward(grid, goals));
            }
        }
        let Some(field) = fields.get_mut(goals) else {
            continue;
        };
        for &start in starts {
            while spent <= budget && awaits(field, grid, start, goals) {
                spent += field.grow(grid, 1024).max(1);
            }
        }
    }
    spent
}

/// Whether `field` has yet to spread as far as `start`.
pub(super) fn awaits(field: &Field, grid: &Grid, start: Coord, goals: &[Coord]) -> bool {
    field.cost(start).is_none() && grid.connects_to_any(start, goals)
}
