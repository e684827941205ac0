//! Going through the game as a player would: a search over zones and the keys held.
//!
//! Wherever there is a sure way back, the player gathers all there is, since more keys never hurt.
//! Only a one-way move is a choice, so most worlds take one pass.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    ops::ControlFlow,
    rc::Rc,
};

use super::{
    things::Thing,
    zones::{Way, Zones},
};
use crate::{
    grid::Coord,
    level::{Area, KeySet},
};

/// A zone is tried with at most this many sets of keys that are not within each other. Past that,
/// the sets are pooled, which may take a way for open that is not, and never the reverse.
const MOST_KEY_SETS: usize = 64;

/// All that the search goes by.
#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub area: &'a Area,
    pub zones: &'a Zones,
    pub things: &'a [Thing],
}

/// Something that happens for the first time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Event {
    Zone(usize),
    Door(usize),
    Thing(usize),
}

#[derive(Default)]
pub struct Play {
    /// In order.
    pub events: Vec<Event>,
    happened: HashSet<Event>,
    /// For each zone that was reached, the largest sets of keys that were held there.
    pub held: HashMap<usize, Vec<Rc<KeySet>>>,
    /// For each thing, the last one-way move before it was first reached.
    pub drops: HashMap<usize, (Coord, Coord)>,
}

impl<'a> Game<'a> {
    pub fn no_keys(self) -> KeySet {
        KeySet::with_capacity(self.area.locks.keys.len())
    }

    /// The keys that a way needs.
    pub fn needs(self, way: &Way) -> impl Iterator<Item = usize> {
        way.doors.iter().flat_map(move |&door| self.area.locks.doors[door].needs.iter().copied())
    }

    /// Plays from each of `starts`, until `watch` breaks off. It hears of each zone and thing, with
    /// the keys held then.
    pub fn play(
        self,
        starts: impl IntoIterator<Item = (usize, KeySet)>,
        mut watch: impl FnMut(Event, &KeySet) -> ControlFlow<()>,
    ) -> (Play, ControlFlow<()>) {
        let mut play = Play::default();
        let mut pending =
            Vec::from_iter(starts.into_iter().map(|(zone, keys)| (zone, Rc::new(keys), None)));
        pending.reverse();
        while let Some((zone, keys, way)) = pending.pop() {
            let known = play.held.get(&zone).map_or(&[][..], Vec::as_slice);
            if known.iter().any(|it| keys.is_subset(it)) {
                continue;
            }
            let mut keys = KeySet::clone(&keys);
            known
                .iter()
                .filter(|_| known.len() >= MOST_KEY_SETS)
                .for_each(|it| keys.union_with(it));
            let ControlFlow::Continue((zones, one_way)) =
                self.gather(&mut play, zone, way, &mut keys, &mut watch)
            else {
                return (play, ControlFlow::Break(()));
            };
            let keys = Rc::new(keys);
            for zone in zones {
                let known = play.held.entry(zone).or_default();
                known.retain(|it| !it.is_subset(&keys));
                known.push(keys.clone());
            }
            pending.extend(one_way.into_iter().rev().map(|way| (way.to, keys.clone(), Some(way))));
        }
        (play, ControlFlow::Continue(()))
    }

    /// Goes everywhere that has a sure way back. Returns those zones, and the other ways that are open.
    fn gather(
        self,
        play: &mut Play,
        start: usize,
        came_by: Option<&Way>,
        keys: &mut KeySet,
        watch: &mut impl FnMut(Event, &KeySet) -> ControlFlow<()>,
    ) -> ControlFlow<(), (HashSet<usize>, Vec<&'a Way>)> {
        let (mut zones, mut one_way) = (HashSet::new(), Vec::new());
        let mut queue = VecDeque::from([(Event::Zone(start), came_by)]);
        // The ways that wait for each key.
        let mut waiting = HashMap::<usize, Vec<_>>::new();
        while let Some(entry @ (event, way)) = queue.pop_front() {
            if let Some(key) = way.and_then(|way| self.needs(way).find(|&key| !keys[key])) {
                waiting.entry(key).or_default().push(entry);
                continue;
            }
            way.iter().flat_map(|way| &way.doors).for_each(|&door| play.note(Event::Door(door)));
            play.note(event);
            match event {
                Event::Zone(zone) if zones.insert(zone) => {
                    let zone = &self.zones.all[zone];
                    queue.extend(zone.things.iter().map(|way| (Event::Thing(way.to), Some(way))));
                    queue.extend(
                        zone.exits
                            .iter()
                            .filter(|way| way.is_safe)
                            .map(|way| (Event::Zone(way.to), Some(way))),
                    );
                    one_way.extend(zone.exits.iter().filter(|way| !way.is_safe));
                }
                Event::Thing(thing) => {
                    came_by.iter().for_each(|way| _ = play.drops.entry(thing).or_insert(way.via));
                    for &key in self.things[thing].keys.iter().filter(|&&key| !keys.put(key)) {
                        queue.extend(waiting.remove(&key).into_iter().flatten());
                    }
                }
                _ => continue,
            }
            watch(event, keys)?;
        }
        one_way.retain(|way| self.needs(way).all(|key| keys[key]));
        ControlFlow::Continue((zones, one_way))
    }
}

impl Play {
    fn note(&mut self, event: Event) {
        self.events.extend(self.happened.insert(event).then_some(event));
    }

    pub fn has(&self, event: Event) -> bool {
        self.happened.contains(&event)
    }
}
