//! A world boiled down to zones, within which a player moves freely, and the ways between them.

mod components;
mod moves;
mod steps;
mod zone;

use std::collections::{HashMap, HashSet};

use components::components;
pub use zone::{Way, Zones};

use super::things::Thing;
use crate::level::{Area, Board, Gates};

impl Zones {
    /// `board` is the area's, or differs in its jump.
    pub fn new(area: &Area, board: Board, things: &[Thing]) -> Self {
        let mut things_at = HashMap::<_, Vec<_>>::new();
        for (number, thing) in things.iter().enumerate() {
            thing.nodes.iter().for_each(|&node| things_at.entry(node).or_default().push(number));
        }
        let players = area
            .levels
            .iter()
            .enumerate()
            .filter_map(|(at, it)| Some((at, it.to_grid(it.player?))));
        let (gates, players) = (Gates::on(area, board), Vec::from_iter(players));
        let mut zones = match gates.board.moves() {
            Some(_) => moves::zones(gates, things, &things_at, &players),
            None => steps::zones(gates, things, &things_at, &players),
        };
        for zone in &mut zones.all {
            for ways in [&mut zone.exits, &mut zone.things] {
                // Of the ways to one place, the shortest is kept, and a free one makes the others needless.
                ways.sort_by_cached_key(|way| {
                    (way.to, way.doors.clone(), way.via.0.distance_squared(way.via.1))
                });
                ways.dedup_by(|next, kept| {
                    next.to == kept.to && (kept.doors.is_empty() || next.doors == kept.doors)
                });
            }
        }
        zones.mark_safe_ways();
        zones
    }

    fn mark_safe_ways(&mut self) {
        let free = |zone: usize| {
            self.all[zone].exits.iter().filter(|it| it.doors.is_empty()).map(|it| it.to)
        };
        let (group, _) = components(self.all.len(), free);
        let ways = self
            .all
            .iter()
            .enumerate()
            .flat_map(|(from, zone)| zone.exits.iter().map(move |it| (from, it)));
        let ways = HashSet::<_>::from_iter(
            ways.map(|(from, way)| (group[from], group[way.to], way.doors.clone())),
        );
        for (from, zone) in self.all.iter_mut().enumerate() {
            for way in &mut zone.exits {
                let leads_back = |doors| ways.contains(&(group[way.to], group[from], doors));
                way.is_safe = group[from] == group[way.to]
                    || leads_back(way.doors.clone())
                    || leads_back(Vec::new());
            }
        }
    }
}
