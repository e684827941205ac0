//! One-way moves after which the game cannot be finished.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap, HashSet},
    ops::ControlFlow,
};

use super::{
    play::{Event, Game, Play},
    report::Finding,
    zones::Way,
};
use crate::{
    grid::Coord,
    level::{Area, Code, KeySet},
};

/// Answers whether the game can be finished from a zone, and remembers what it has proved.
struct Judge<'a> {
    game: Game<'a>,
    /// With no goal, the zones to get back to.
    homes: HashSet<usize>,
    /// The keys that are known to be enough in a zone.
    enough: HashMap<usize, Vec<KeySet>>,
}

impl Judge<'_> {
    /// All that can happen from here, unless that includes finishing.
    fn stuck(&mut self, zone: usize, keys: &KeySet) -> Option<Play> {
        let (play, finished) = self.game.play([(zone, keys.clone())], |event, held| {
            let is_done = match event {
                Event::Thing(thing) => self.game.things[thing].is_goal,
                Event::Zone(zone) => {
                    self.homes.contains(&zone)
                        || self.enough.get(&zone).into_iter().flatten().any(|it| it.is_subset(held))
                }
                Event::Door(_) => false,
            };
            if is_done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.enough.entry(zone).or_default().extend(finished.is_break().then(|| keys.clone()));
        finished.is_continue().then_some(play)
    }
}

/// `play` is all that can happen from `starts`.
pub fn find(game: Game, starts: &[(usize, KeySet)], play: &Play) -> Vec<Finding> {
    let mut goals = (0..game.things.len()).filter(|&it| game.things[it].is_goal).peekable();
    let has_goal = goals.peek().is_some();
    if has_goal && !goals.any(|it| play.has(Event::Thing(it))) {
        return Vec::new();
    }
    let homes = starts.iter().map(|it| it.0).filter(|_| !has_goal).collect();
    let mut judge = Judge { game, homes, enough: HashMap::new() };
    let (mut findings, mut told) = (Vec::new(), HashSet::<usize>::new());
    // The last go first, so that each finds the way on already proved.
    for (from, way, keys) in hasty_drops(game, starts).into_iter().rev() {
        let is_possible =
            play.held.get(&from).is_some_and(|held| held.iter().any(|it| keys.is_subset(it)));
        if is_possible
            && !told.contains(&way.to)
            && let Some(stuck) = judge.stuck(way.to, &keys)
            && judge.stuck(from, &keys).is_none()
        {
            told.extend(stuck.held.keys());
            let missed = play.held[&from].iter().find(|more| judge.stuck(way.to, more).is_none());
            let missed = missed.and_then(|more| {
                let shut = stuck.held.keys().flat_map(|&zone| &game.zones.all[zone].exits);
                shut.flat_map(|way| game.needs(way)).filter(|&key| more[key] && !keys[key]).min()
            });
            findings.extend(finding(game, way, &stuck, has_goal, missed));
        }
    }
    findings.reverse();
    findings
}

/// Each one-way move, with the keys of a player who has fetched no more than it took to get there.
fn hasty_drops<'a>(game: Game<'a>, starts: &[(usize, KeySet)]) -> Vec<(usize, &'a Way, KeySet)> {
    let mut entries =
        Vec::from_iter(starts.iter().map(|(zone, keys)| (Event::Zone(*zone), None, keys.clone())));
    let mut queue = BinaryHeap::from_iter((0..entries.len()).map(|at| Reverse((0, at))));
    let (mut seen, mut drops) = (HashSet::new(), Vec::new());
    // What is held on first getting each key, and the entries that wait for it.
    let (mut fetched, mut waiting) =
        (HashMap::<usize, KeySet>::new(), HashMap::<usize, Vec<_>>::new());
    while let Some(Reverse((rank, at))) = queue.pop() {
        let (event, way, mut keys): (_, Option<(usize, &Way)>, _) = entries[at].clone();
        let lacking =
            Vec::from_iter(way.iter().flat_map(|it| game.needs(it.1)).filter(|&key| !keys[key]));
        if let Some(&key) = lacking.iter().find(|key| !fetched.contains_key(key)) {
            waiting.entry(key).or_default().push(Reverse((rank + 1, at)));
            continue;
        }
        lacking.iter().for_each(|key| keys.union_with(&fetched[key]));
        if let (Event::Zone(_), Some((from, way))) = (event, way.filter(|it| !it.1.is_safe)) {
            drops.push((from, way, keys.clone()));
        }
        match event {
            _ if !seen.insert(event) => {}
            Event::Zone(from) => {
                let zone = &game.zones.all[from];
                keys.extend(
                    zone.underfoot
                        .iter()
                        .flat_map(|&thing| game.things[thing].keys.iter().copied()),
                );
                let things = zone.things.iter().map(|way| (Event::Thing(way.to), way));
                for (event, way) in
                    things.chain(zone.exits.iter().map(|way| (Event::Zone(way.to), way)))
                {
                    queue.push(Reverse((keys.count_ones(..), entries.len())));
                    entries.push((event, Some((from, way)), keys.clone()));
                }
            }
            Event::Thing(thing) => {
                keys.extend(game.things[thing].keys.iter().copied());
                for &key in &game.things[thing].keys {
                    fetched.entry(key).or_insert_with(|| keys.clone());
                    queue.extend(waiting.remove(&key).into_iter().flatten());
                }
            }
            Event::Door(_) => {}
        }
    }
    drops
}

/// `the drop from 3,4 to 5,9`.
pub fn describe_move(area: &Area, (from, to): (Coord, Coord)) -> String {
    let kind = match area.grid().teleporters().binary_search(&(from, to)) {
        Ok(_) => "teleporter",
        Err(_) if to.y > from.y => "drop",
        Err(_) => "move",
    };
    format!("the {kind} from {} to {}", area.place(from), area.place(to))
}

fn finding(
    game: Game,
    way: &Way,
    stuck: &Play,
    has_goal: bool,
    missed: Option<usize>,
) -> Option<Finding> {
    let (area, made) = (game.area, describe_move(game.area, way.via));
    let (level, node) = area.locate(way.via.1)?;
    let without =
        missed.map(|key| format!(" without {}", area.locks.keys[key].name)).unwrap_or_default();
    let message = match has_goal {
        true => format!("a trap: after {made}{without}, no goal can be reached"),
        false => format!("a trap: after {made}{without}, there is no way back"),
    };
    let nodes = stuck.held.keys().flat_map(|&zone| &game.zones.all[zone].nodes);
    let mut nodes = Vec::from_iter(nodes.filter_map(|&it| level.to_local(it)));
    nodes.sort_unstable();
    Some(Finding { nodes, ..Finding::warning(Code::Trap, level, node, message) })
}
