//! Which doors of an area are locked at the start.

use std::collections::{BTreeSet, HashMap};

use super::wiring::{ANY_KEY, EntityNumber, Need, Wiring};
use crate::grid::Cell;
use crate::level::{
    Area, Doors, EntityId, Key, LevelError, Lock, Project, Settings, names,
    roles::{
        Part,
        words::{Word, Words},
    },
};

/// Fills in [`Area::locks`], and takes away the wall entities that are open from the start.
pub fn find_locks(
    area: &mut Area,
    project: &Project,
    wiring: &Wiring,
    is_alone: bool,
    settings: &Settings,
) -> Result<(), LevelError> {
    let held = held_needs(project, wiring, &settings.have)?;
    let id =
        |(level, entity): EntityNumber| Some(EntityId { level: area.place_of(level)?, entity });
    let entity = |(level, at): EntityNumber| project.levels[level].entities().nth(at);
    let is_player = |name: &str| matches!(area.roles.part(name), Part::Player(_));
    // A level that cannot be walked to may still have been played before this one.
    let was_played = |&(level, _): &EntityNumber| {
        let level = &project.levels[level];
        is_alone
            || project.worlds[level.world].is_linear
            || level.entities().any(|it| is_player(&it.name))
    };
    let key = |number: usize| {
        let Need { item, holders: all } = &wiring.needs[number];
        let holders = Vec::from_iter(all.iter().copied().filter_map(id));
        let is_carried = holders.iter().any(|&it| is_player(&area.entity(it).1.name));
        let is_held = held.contains(&number)
            || is_carried
            || holders.is_empty() && all.iter().any(was_played);
        let name = item.clone().or_else(|| Some(entity(*all.first()?)?.name.clone()));
        (!is_held && settings.doors == Doors::Locked)
            .then(|| Key { name: name.unwrap_or_default(), holders })
    };

    let (mut locks, mut places, mut opened) = (area.locks.clone(), HashMap::new(), Vec::new());
    let doors =
        area.levels.iter().flat_map(|it| wiring.doors.range((it.number, 0)..(it.number + 1, 0)));
    for (door, needs) in doors.filter_map(|(&door, needs)| Some((id(door)?, needs))) {
        let (level, placed) = area.entity(door);
        let open_cell = |node| match area.beneath.get(&node) {
            Some(&cell) if placed.part == Part::Wall => (node, cell),
            _ => (node, area.grid().cell(node)),
        };
        let cells =
            Vec::from_iter(level.covered(placed).map(open_cell).filter(|it| it.1 != Cell::Void));
        // A player that starts in a doorway has come through it.
        if cells.is_empty() || cells.iter().any(|it| level.to_local(it.0) == level.player) {
            continue;
        }
        locks.keyless.extend(needs.is_empty().then_some(door));
        let place = |&need: &usize| {
            *places.entry(need).or_insert_with(|| {
                locks.keys.push(key(need)?);
                Some(locks.keys.len() - 1)
            })
        };
        let needs = Vec::from_iter(needs.iter().filter_map(place));
        match needs.is_empty() {
            true => opened.extend(cells),
            false => locks.doors.push(Lock { entity: door, cells, needs }),
        }
    }
    opened.retain(|&(node, cell)| area.grid().cell(node) != cell);
    area.board.set_many(opened);
    area.locks = locks;
    Ok(())
}

/// The needs that the items held from the start meet.
fn held_needs(
    project: &Project,
    wiring: &Wiring,
    have: &[String],
) -> Result<BTreeSet<usize>, LevelError> {
    let mut held = BTreeSet::new();
    for name in have {
        let is_it = |other: &str| names::key(other) == names::key(name);
        let is_entity = |&(level, at): &EntityNumber| {
            project.levels[level].entities().nth(at).is_some_and(|it| is_it(&it.name))
        };
        let is_key = Words::of(name).has(&[Word::Key]);
        let meets = |need: &Need| {
            need.item.as_deref().is_some_and(|item| is_it(item) || item == ANY_KEY && is_key)
                || need.holders.iter().any(is_entity)
        };
        let met = Vec::from_iter((0..wiring.needs.len()).filter(|&at| meets(&wiring.needs[at])));
        let mut all = project.levels.iter().flat_map(|level| level.entities());
        if met.is_empty()
            && !all
                .any(|it| is_it(&it.name) || it.values().any(|it| it.1.text().is_some_and(is_it)))
        {
            let known =
                BTreeSet::from_iter(wiring.needs.iter().filter_map(|need| need.item.clone()));
            let (kind, name, known) = ("item", name.clone(), known.into_iter().collect());
            return Err(LevelError::UnknownName { kind, name, known });
        }
        held.extend(met);
    }
    Ok(held)
}
