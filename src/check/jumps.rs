//! What other jumps would reach.

use std::collections::HashMap;

use super::{attempt::Attempt, things::Thing};
use crate::{
    level::{Area, Gates},
    platform::{Jump, LARGEST_TRIED, smallest_jumps_that},
};

/// Which things are reached, by jump.
type Known = HashMap<[u64; 2], Vec<bool>>;

pub struct Jumps<'a> {
    area: &'a Area,
    things: &'a [Thing],
    /// With every door open, which takes only floods.
    flooded: Known,
    played: Known,
}

fn key(jump: Jump) -> [u64; 2] {
    [jump.height, jump.length].map(f64::to_bits)
}

/// For each height, the longest jump that is tried. No shorter one does more, but a lower one is
/// flatter, and may cross a gap under a low roof.
fn longest() -> impl Iterator<Item = Jump> {
    (0..=LARGEST_TRIED.height as u8)
        .rev()
        .map(|height| Jump { height: height.into(), ..LARGEST_TRIED })
}

impl<'a> Jumps<'a> {
    pub fn new(area: &'a Area, things: &'a [Thing]) -> Self {
        Self { area, things, flooded: Known::new(), played: Known::new() }
    }

    fn flooded(&mut self, jump: Jump) -> &[bool] {
        self.flooded.entry(key(jump)).or_insert_with(|| {
            let board = Gates::on(self.area, self.area.board.with_jump(jump)).board;
            let player = |level: usize| {
                self.area.levels[level].player.map(|it| self.area.levels[level].to_grid(it))
            };
            let players = Vec::from_iter((0..self.area.levels.len()).filter_map(player));
            let mut floods = HashMap::new();
            let is_touched = |thing: &Thing| {
                let own = player(thing.id.level).filter(|_| thing.is_required && players.len() > 1);
                let starts = if own.is_some() { own.as_slice() } else { &players };
                let flood = floods
                    .entry(own)
                    .or_insert_with(|| Some(board.moves()?.flood(board.grid(), starts)));
                flood.iter().any(|flood| thing.nodes.iter().any(|&node| flood.touches(node)))
            };
            self.things.iter().map(is_touched).collect()
        })
    }

    /// Whether `jump` reaches all of `wanted`, locks and all.
    fn reaches(&mut self, jump: Jump, wanted: &[usize]) -> bool {
        let has_all = |reached: &[bool]| wanted.iter().all(|&thing| reached[thing]);
        let has_locks = !self.area.locks.doors.is_empty();
        let Self { area, things, .. } = *self;
        let play = move || Attempt::new(area, area.board.with_jump(jump), things).reached();
        has_all(self.flooded(jump))
            && (!has_locks || has_all(self.played.entry(key(jump)).or_insert_with(play)))
    }

    /// The jump to play the game with when none is given: the highest of those that reach the most.
    pub fn best(&mut self) -> Jump {
        let things = self.things;
        let mut best = ([0; 2], LARGEST_TRIED);
        for jump in longest() {
            let reached = self.flooded(jump);
            let count = |required| {
                things
                    .iter()
                    .zip(reached)
                    .filter(|it| *it.1 && it.0.is_required == required)
                    .count()
            };
            let score = [count(true), count(false)];
            best = if score > best.0 { (score, jump) } else { best };
            if score[0] + score[1] == things.len() {
                break;
            }
        }
        best.1
    }

    /// Whether a jump that gets further than `tried` does reaches `thing`.
    pub fn any_other(&mut self, tried: Jump, thing: usize) -> bool {
        !self.flooded(tried)[thing] && longest().any(|jump| self.reaches(jump, &[thing]))
    }

    /// The smallest jumps that reach all of `wanted`.
    pub fn smallest(&mut self, wanted: &[usize]) -> Vec<Jump> {
        smallest_jumps_that(|jump| self.reaches(jump, wanted))
    }
}
