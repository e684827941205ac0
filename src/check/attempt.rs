//! What the players of some linked levels reach, with one jump, and why they miss the rest.

use std::{
    collections::{BTreeMap, HashMap, HashSet, VecDeque},
    ops::ControlFlow,
};

use super::{
    play::{Event, Game, Play},
    things::Thing,
    traps::describe_move,
    zones::{Way, Zones},
};
use crate::level::{Area, Board, KeySet};

pub struct Attempt<'a> {
    area: &'a Area,
    things: &'a [Thing],
    zones: Zones,
    /// By level: where its player starts, and with which keys.
    pub starts: BTreeMap<usize, (usize, KeySet)>,
    /// From all the players.
    pub together: Play,
    /// From its own player, each level in which that misses something that is required, or all.
    pub failures: HashMap<usize, Play>,
}

impl<'a> Attempt<'a> {
    pub fn new(area: &'a Area, board: Board, things: &'a [Thing]) -> Self {
        let zones = Zones::new(area, board, things);
        let game = Game { area, zones: &zones, things };
        // The keys of levels that have players of their own may have been found before this one.
        let (mut earlier, mut own) = (game.no_keys(), HashMap::<_, Vec<_>>::new());
        for (number, key) in
            area.locks.keys.iter().enumerate().filter(|it| !it.1.holders.is_empty())
        {
            earlier.set(number, key.holders.iter().all(|it| zones.starts.contains_key(&it.level)));
            key.holders.iter().for_each(|it| own.entry(it.level).or_default().push(number));
        }
        let start = |(&level, &zone): (&usize, &usize)| {
            let mut keys = earlier.clone();
            own.get(&level).into_iter().flatten().for_each(|&key| keys.remove(key));
            (level, (zone, keys))
        };
        let starts = BTreeMap::from_iter(zones.starts.iter().map(start));
        let (together, _) = game.play(starts.values().cloned(), |_, _| ControlFlow::Continue(()));

        let mut failures = HashMap::new();
        for (&level, start) in &starts {
            let range = things.partition_point(|it| it.id.level < level)
                ..things.partition_point(|it| it.id.level <= level);
            let has_things = !range.is_empty() || starts.len() == 1 && !things.is_empty();
            let mut wanted =
                HashSet::<usize>::from_iter(range.filter(|&it| things[it].is_required));
            let (play, outcome) =
                game.play(has_things.then(|| start.clone()), |event, _| match event {
                    Event::Thing(thing)
                        if {
                            wanted.remove(&thing);
                            wanted.is_empty()
                        } =>
                    {
                        ControlFlow::Break(())
                    }
                    _ => ControlFlow::Continue(()),
                });
            failures.extend((has_things && outcome.is_continue()).then_some((level, play)));
        }
        Self { area, things, zones, starts, together, failures }
    }

    pub fn game(&self) -> Game<'_> {
        Game { area: self.area, zones: &self.zones, things: self.things }
    }

    /// What counts for a thing: its level's own player if it is required, else all of them.
    pub fn play_for(&self, thing: usize) -> &Play {
        let own = self.failures.get(&self.things[thing].id.level);
        own.filter(|_| self.things[thing].is_required).unwrap_or(&self.together)
    }

    pub fn reaches(&self, thing: usize) -> bool {
        self.play_for(thing).has(Event::Thing(thing))
    }

    /// Whether each thing is reached.
    pub fn reached(&self) -> Vec<bool> {
        (0..self.things.len()).map(|thing| self.reaches(thing)).collect()
    }

    /// For each thing that only doors keep from `play`, the first of them.
    pub fn doors_in_the_way(&self, play: &Play) -> HashMap<usize, usize> {
        let mut reached = Vec::from_iter(play.held.keys().copied());
        reached.sort_unstable();
        let mut seen = HashSet::<usize>::from_iter(reached.iter().copied());
        let (mut queue, mut doors) =
            (VecDeque::from_iter(reached.into_iter().map(|zone| (zone, None))), HashMap::new());
        while let Some((zone, door)) = queue.pop_front() {
            let first = |way: &Way| {
                door.or(way.doors.iter().copied().min_by_key(|&it| play.has(Event::Door(it))))
            };
            for way in &self.zones.all[zone].things {
                first(way).into_iter().for_each(|door| _ = doors.entry(way.to).or_insert(door));
            }
            let onward = self.zones.all[zone].exits.iter().filter(|way| seen.insert(way.to));
            queue.extend(onward.map(|way| (way.to, first(way))));
        }
        doors
    }

    /// Why `play` never gets through a door. `doors` is from [`doors_in_the_way`](Self::doors_in_the_way).
    pub fn why_shut(&self, play: &Play, door: usize, doors: &HashMap<usize, usize>) -> String {
        let (area, lock) = (self.area, &self.area.locks.doors[door]);
        let holders = |key: usize| {
            let ids = area.locks.keys[key].holders.iter();
            ids.filter_map(|id| self.things.binary_search_by_key(id, |it| it.id).ok())
        };
        let is_found = |key: usize| holders(key).any(|it| play.has(Event::Thing(it)));
        match lock.needs.iter().copied().find(|&key| !is_found(key)) {
            Some(key) => {
                let behind = holders(key).next().and_then(|it| doors.get(&it));
                area.describe_lock(
                    lock.entity,
                    &area.locks.keys[key],
                    behind.map(|&it| area.locks.doors[it].entity),
                )
            }
            None => {
                let dropped = lock
                    .needs
                    .iter()
                    .find_map(|&key| Some((key, holders(key).find_map(|it| play.drops.get(&it))?)));
                let (key, past) = dropped
                    .map_or((lock.needs[0], "a one-way move".to_owned()), |(key, &via)| {
                        (key, describe_move(area, via))
                    });
                let (door, key) = (area.describe(lock.entity), &area.locks.keys[key].name);
                format!("{door} needs {key}, which lies past {past}, with no way back")
            }
        }
    }
}
