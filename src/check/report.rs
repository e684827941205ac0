//! What a check found.

use std::fmt;

use crate::{
    grid::Coord,
    level::{Accept, Area, Code, Placed, PlacedEntity, names},
    platform::Jump,
};

/// What [`check`](super::check) found.
#[derive(Debug, Clone, Default)]
pub struct Report {
    /// The faults and warnings, level by level.
    pub findings: Vec<Finding>,
    /// How many more the settings accept.
    pub accepted: usize,
    /// The names of the levels in which no route was tested, as no player can get there.
    pub skipped: Vec<String>,
    /// The names of the other levels.
    pub checked: Vec<String>,
    /// The goals, and the entities that the settings say must be reached.
    pub goals: Tally,
    /// The keys, buttons, doors, pickups and the like.
    pub things: Tally,
    /// The levels that have no player of their own.
    pub levels: Tally,
    /// Under gravity, with no jump given: the smallest jumps that finish each level, by its name.
    pub jumps: Vec<(String, Vec<Jump>)>,
    /// Each set of linked levels that has a player.
    pub played: Vec<Played>,
}

/// How many of some things were reached.
#[derive(Debug, Clone, Copy, Default, PartialEq, serde::Serialize)]
pub struct Tally {
    /// Those that were.
    pub reached: usize,
    /// All of them.
    pub all: usize,
}

impl Tally {
    pub(super) fn add(&mut self, is_reached: bool) {
        self.reached += usize::from(is_reached);
        self.all += 1;
    }
}

/// How a player gets through some linked levels.
#[derive(Debug, Clone)]
pub struct Played {
    /// The levels.
    pub area: Area,
    /// The nodes of its grid where a player can come to rest.
    pub reached: Vec<Coord>,
    /// The keys, doors, levels and goals, in the order in which the game opens up.
    pub order: Vec<String>,
}

/// A fault or a warning at one node.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// What kind it is.
    pub code: Code,
    /// Whether it fails the check.
    pub severity: Severity,
    /// The level's name.
    pub level: String,
    /// The level's iid.
    pub level_iid: String,
    /// The node, from the level's top-left corner.
    pub node: Coord,
    /// The entity that it is about.
    pub entity: Option<PlacedEntity>,
    /// What is wrong there.
    pub message: String,
    /// The level's nodes that are sealed off, or that make up the trap.
    pub nodes: Vec<Coord>,
}

/// How bad a [`Finding`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The level cannot be played as it is.
    Fault,
    /// It may be meant.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fault => "fault",
            Self::Warning => "warning",
        })
    }
}

impl Finding {
    pub(super) fn cut_off(level: &Placed) -> Self {
        let message = "this level cannot be reached".to_owned();
        Self::warning(Code::Unreachable, level, level.bounds.0, message)
    }

    pub(super) fn warning(code: Code, level: &Placed, node: Coord, message: String) -> Self {
        Self {
            code,
            severity: Severity::Warning,
            level: level.name.clone(),
            level_iid: level.iid.clone(),
            node,
            entity: None,
            message,
            nodes: Vec::new(),
        }
    }

    pub(super) fn about(
        code: Code,
        level: &Placed,
        entity: &PlacedEntity,
        message: String,
    ) -> Self {
        Self { entity: Some(entity.clone()), ..Self::warning(code, level, entity.node, message) }
    }

    pub(super) fn fault_if(self, is_fault: bool) -> Self {
        Self { severity: if is_fault { Severity::Fault } else { self.severity }, ..self }
    }

    pub(super) fn is_accepted_by(&self, accept: &Accept) -> bool {
        let is = |given: &String, name: &str, iid: &str| {
            given == iid || names::key(given) == names::key(name)
        };
        let is_entity = |given| self.entity.as_ref().is_some_and(|it| is(given, &it.name, &it.iid));
        accept.code == self.code
            && accept.level.as_ref().is_none_or(|given| is(given, &self.level, &self.level_iid))
            && accept.entity.as_ref().is_none_or(is_entity)
            && accept.node.is_none_or(|node| node == self.node)
    }
}

impl Report {
    /// How many findings are this bad.
    pub fn count(&self, severity: Severity) -> usize {
        self.findings.iter().filter(|finding| finding.severity == severity).count()
    }

    /// Whether there was nothing to reach, so that the report proves nothing.
    pub fn is_vacuous(&self) -> bool {
        self.goals.all + self.things.all + self.levels.reached == 0
    }
}
