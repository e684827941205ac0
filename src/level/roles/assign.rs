//! What the settings say of each item comes first. Detection fills in the rest.

use std::collections::BTreeMap;

use super::{
    catalog::{Catalog, ItemId, Kind, Prefer},
    census::Census,
    detect::{Detector, Use},
    entities::Part,
};
use crate::level::{LevelError, Settings, Terrain, View};

pub fn rest(settings: &Settings) -> Option<Terrain> {
    settings.cost.iter().find(|(name, _)| name.trim() == "*").map(|(_, &terrain)| terrain)
}

/// A table's entries by item. Those that name a layer come last, so that they outrank bare names.
fn by_item<T: Copy>(
    catalog: &Catalog,
    table: &BTreeMap<String, T>,
    prefer: Prefer,
) -> Result<Vec<(ItemId, T)>, LevelError> {
    let mut entries = Vec::from_iter(table.iter().filter(|(name, _)| name.trim() != "*"));
    entries.sort_by_key(|(name, _)| name.contains(':'));
    let mut found = Vec::new();
    for (name, &value) in entries {
        found.extend(catalog.resolve(name, prefer)?.into_iter().map(|id| (id, value)));
    }
    Ok(found)
}

fn listed(catalog: &Catalog, names: &[String]) -> Result<Vec<ItemId>, LevelError> {
    let names = names.iter().filter(|name| !name.trim().eq_ignore_ascii_case("none"));
    let items: Result<Vec<_>, _> = names.map(|name| catalog.resolve(name, Prefer::Layer)).collect();
    Ok(items?.concat())
}

pub fn assign<'a>(
    catalog: &'a Catalog,
    census: &'a Census,
    settings: &Settings,
    view: View,
) -> Result<Detector<'a>, LevelError> {
    let mut uses = vec![Use::default(); catalog.items.len()];
    let give = |known: &mut Use, part| (known.part, known.is_given) = (Some(part), true);
    // Naming a floor, or terrain that blocks, answers the question as well as naming walls.
    let floor = listed(catalog, &settings.floor)?;
    let mut is_answered = !floor.is_empty() || rest(settings) == Some(Terrain::Wall);
    for id in floor {
        uses[id].is_floor = true;
        give(&mut uses[id], Part::Other);
    }
    for (id, terrain) in by_item(catalog, &settings.cost, Prefer::Value)? {
        match terrain {
            Terrain::Cost(cost) => {
                uses[id] = Use { cost: Some(cost), is_floor: uses[id].is_floor, ..Use::default() }
            }
            Terrain::Wall => give(&mut uses[id], Part::Wall),
        }
        is_answered |= terrain == Terrain::Wall;
    }
    let walls = listed(catalog, &settings.walls)?;
    for &id in &walls {
        give(&mut uses[id], Part::Wall);
    }
    for (id, role) in by_item(catalog, &settings.roles, Prefer::Value)? {
        let is_priced = Part::from(role) == Part::Hazard && uses[id].cost.is_some();
        give(&mut uses[id], if is_priced { Part::Other } else { role.into() });
    }
    // What the settings say of a layer holds for all its values, but for ladders and the like.
    for (id, item) in catalog.all() {
        if let Kind::Value { layer, number: 1.. } = item.kind {
            let keeps_part = uses[layer].is_floor || view == View::Side && walls.contains(&layer);
            uses[id].is_given |= uses[layer].is_given && !keeps_part;
        }
    }

    let mut detector = Detector { catalog, census, view, uses, doubts: Vec::new() };
    detector.find_parts();
    if settings.floor.is_empty() {
        detector.find_floor();
        // What the user calls a wall is no floor, whatever its name.
        for &wall in &walls {
            let ids = catalog.values_of(wall).map(|it| it.0).chain([wall]);
            ids.for_each(|id| detector.uses[id].is_floor = false);
        }
    }
    if settings.walls.is_empty() {
        detector.find_walls();
    }
    detector.doubts.retain(|&id| !is_answered && !detector.uses[id].is_given);
    Ok(detector)
}
