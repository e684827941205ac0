//! From what the players reach to findings, for one set of linked levels.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    attempt::Attempt,
    jumps::Jumps,
    order::order,
    play::{Event, Play},
    report::{Finding, Played, Report},
    things::Thing,
    traps,
};
use crate::{
    grid::Coord,
    level::{Area, Code, Part, Placed, PlacedEntity, jumps_in_words},
    platform::{Jump, LARGEST_TRIED},
    search::Blocked,
};

pub struct Proof<'a> {
    area: &'a Area,
    things: &'a [Thing],
    attempt: Attempt<'a>,
    jumps: Jumps<'a>,
    /// Under gravity with no jump given, the jump that the game is played with.
    chosen: Option<Jump>,
}

/// Why an entity cannot be where it is, if it cannot.
pub fn misplaced(area: &Area, level: &Placed, entity: &PlacedEntity) -> Option<Finding> {
    let node = level.try_to_grid(entity.node).ok();
    let falls = |node| area.board.moves().is_some_and(|graph| graph.landing(node).is_none());
    let problem = match node.map_or(Some(Blocked::Outside), |node| Blocked::at(area.grid(), node)) {
        Some(Blocked::Narrow) => format!("is in a place {}", area.too_narrow()),
        Some(blocked) => format!("is {blocked}"),
        None if matches!(entity.part, Part::Player(_)) && node.is_some_and(falls) => {
            "falls into a pit or a hazard at once".to_owned()
        }
        None => return None,
    };
    Some(Finding::about(Code::Misplaced, level, entity, format!("{} {problem}", entity.name)))
}

impl<'a> Proof<'a> {
    pub fn new(area: &'a Area, things: &'a [Thing], is_jump_given: bool) -> Self {
        let mut jumps = Jumps::new(area, things);
        let chosen = (area.board.moves().is_some() && !is_jump_given).then(|| jumps.best());
        let board = chosen.map_or(area.board.clone(), |jump| area.board.with_jump(jump));
        Self { area, things, attempt: Attempt::new(area, board, things), jumps, chosen }
    }

    /// With no jump given, whether any jump reaches it.
    fn reaches(&mut self, thing: usize) -> bool {
        self.attempt.reaches(thing) || self.chosen.is_some_and(|it| self.jumps.any_other(it, thing))
    }

    /// Adds what it finds in the levels that are `wanted`, and returns the nodes that were reached.
    pub fn report(
        mut self,
        report: &mut Report,
        is_wanted: impl Fn(&Placed) -> bool,
    ) -> Vec<Coord> {
        let (area, things) = (self.area, self.things);
        let mut blame = HashMap::new();
        for (number, thing) in
            things.iter().enumerate().filter(|it| is_wanted(&area.levels[it.1.id.level]))
        {
            let is_reached = self.reaches(number);
            if thing.is_required { &mut report.goals } else { &mut report.things }.add(is_reached);
            // A player in a wall reaches nothing, and that fault has been told once.
            let level = &area.levels[thing.id.level];
            let is_stranded =
                level.player.is_some() && !self.attempt.starts.contains_key(&thing.id.level);
            if !is_reached
                && (thing.nodes.is_empty() || !is_stranded && !self.attempt.starts.is_empty())
            {
                report
                    .findings
                    .push(self.unreached(number, &mut blame).fault_if(thing.is_required));
            }
        }

        let game = self.attempt.game();
        let zones = self
            .attempt
            .together
            .events
            .iter()
            .filter_map(|it| if let Event::Zone(zone) = it { Some(zone) } else { None });
        let reached =
            Vec::from_iter(zones.flat_map(|&zone| game.zones.all[zone].nodes.iter().copied()));
        let (order, entered) = order(area, things, &self.attempt);
        let with_goals: HashSet<_> =
            things.iter().filter(|it| it.is_required).map(|it| it.id.level).collect();
        for (at, level) in area.levels.iter().enumerate().filter(|it| is_wanted(it.1)) {
            match level.player_entity() {
                Some(player) => {
                    let is_shut_in =
                        |play: &Play| !play.events.iter().any(|it| matches!(it, Event::Thing(_)));
                    let is_told = with_goals.contains(&at);
                    if self.attempt.failures.get(&at).is_some_and(is_shut_in) && !is_told {
                        let message = format!("{} can reach nothing", player.name);
                        report.findings.push(
                            Finding::about(Code::Unreachable, level, player, message)
                                .fault_if(true),
                        );
                    }
                }
                None => {
                    report.levels.add(entered.contains(&level.number));
                    if !entered.contains(&level.number) && !self.attempt.starts.is_empty() {
                        report.findings.push(Finding::cut_off(level));
                    }
                }
            }
        }
        let starts = Vec::from_iter(self.attempt.starts.values().cloned());
        let traps = traps::find(game, &starts, &self.attempt.together).into_iter();
        let wanted: HashSet<_> =
            area.levels.iter().filter(|it| is_wanted(it)).map(|it| &it.iid).collect();
        report.findings.extend(traps.filter(|it| wanted.contains(&it.level_iid)));
        if self.chosen.is_some() {
            self.add_jumps(report, is_wanted);
        }
        report.played.push(Played { area: area.clone(), reached: reached.clone(), order });
        reached
    }

    /// A level is finished at its goals. With no goals, the game is when all that can be reached has been.
    fn add_jumps(&mut self, report: &mut Report, is_wanted: impl Fn(&Placed) -> bool) {
        let (things, mut tasks) = (self.things, BTreeMap::<usize, Vec<usize>>::new());
        let start = self
            .attempt
            .starts
            .keys()
            .next()
            .copied()
            .filter(|_| !things.iter().any(|it| it.is_required));
        for (number, thing) in things.iter().enumerate() {
            let level = thing
                .is_required
                .then_some(thing.id.level)
                .or(start.filter(|_| self.attempt.reaches(number)));
            level.into_iter().for_each(|level| tasks.entry(level).or_default().push(number));
        }
        for (level, wanted) in tasks.into_iter().map(|(level, it)| (&self.area.levels[level], it)) {
            if is_wanted(level) && wanted.iter().all(|&it| self.reaches(it)) {
                let jumps = self.jumps.smallest(&wanted);
                report.jumps.extend((!jumps.is_empty()).then(|| (level.name.clone(), jumps)));
            }
        }
    }

    /// `blame` keeps the doors in the way of each player, or of them all.
    fn unreached(
        &mut self,
        number: usize,
        blame: &mut HashMap<Option<usize>, HashMap<usize, usize>>,
    ) -> Finding {
        let (area, thing) = (self.area, &self.things[number]);
        let (level, entity) = area.entity(thing.id);
        if let Some(finding) = misplaced(area, level, entity).filter(|_| thing.nodes.is_empty()) {
            return finding;
        }
        let player = thing.is_required.then(|| level.player_entity()).flatten();
        let from =
            player.map_or("the player".to_owned(), |it| format!("{} at {}", it.name, it.node));
        let finding = |code, reason: String| {
            Finding::about(
                code,
                level,
                entity,
                format!("{} cannot be reached from {from}{reason}", entity.name),
            )
        };
        let play = self.attempt.play_for(number);
        let doors = blame
            .entry(player.map(|_| thing.id.level))
            .or_insert_with(|| self.attempt.doors_in_the_way(play));
        if let Some(&door) = doors.get(&number) {
            return finding(
                Code::Locked,
                format!(": {}", self.attempt.why_shut(play, door, doors)),
            );
        }
        let Some(jump) = area.board.moves().map(|graph| graph.jump()) else {
            return finding(Code::Unreachable, String::new());
        };
        let jumps = if self.chosen.is_some() { Vec::new() } else { self.jumps.smallest(&[number]) };
        finding(
            Code::Unreachable,
            match jumps.is_empty() {
                true => format!(" with any jump up to {LARGEST_TRIED}"),
                false => format!(
                    ": a jump of {jump} is too small, and {} would do",
                    jumps_in_words(&jumps)
                ),
            },
        )
    }
}
