//! Finding the faults in a project's levels.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use bevy_ecs_ldtk::ldtk::{LdtkJson, Level};

use super::{
    Area, LevelError, Placed, PlacedEntity, Roles, Settings,
    catalog::Catalog,
    find,
    layout::{self, Site},
    words::{self, MARKERS},
};
use crate::{
    grid::{Coord, Grid},
    search::Blocked,
};

/// What [`check`] found.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Report {
    /// The faults and warnings, level by level.
    pub findings: Vec<Finding>,
    /// The levels in which no route was tested.
    pub skipped: Vec<Skipped>,
    /// The names of the other levels. If there are none, the report proves nothing.
    pub checked: Vec<String>,
}

/// A fault or a warning at one node.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    /// The level's name.
    pub level: String,
    /// The level's iid.
    pub level_iid: String,
    /// The node, from the level's top-left corner.
    pub node: Coord,
    /// Whether it fails the check.
    pub severity: Severity,
    /// What is wrong there.
    pub message: String,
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

/// A level in which no route was tested.
#[derive(Debug, Clone, PartialEq)]
pub struct Skipped {
    /// The level's name.
    pub level: String,
    /// Why.
    pub reason: &'static str,
}

/// Checks every level, or `only` one. Goals, and the entities named in `reach`, must be reachable:
/// from the level's own player if it has one, else from the player of its world.
pub fn check(
    json: &LdtkJson,
    settings: &Settings,
    reach: &[String],
    only: Option<&Level>,
) -> Result<Report, LevelError> {
    find::levels(json).next().ok_or(LevelError::NoLevels)?;
    let roles = Roles::new(json, settings)?;
    let reach = entity_names(json, reach)?;
    let sites = layout::sites(json);
    let is_wanted = |site: &Site| only.is_none_or(|level| level.iid == site.level.iid);
    let with_player = sites.iter().filter(|site| find::has_player(site.level));
    let maps_with_player: Vec<_> = with_player
        .map(|site| site.map)
        .filter(Option::is_some)
        .collect();

    let mut report = Report::default();
    for set in layout::linked(&sites, roles.node_size) {
        if !set.iter().any(is_wanted) {
            continue;
        }
        let area = Area::read(json, &set, roles.clone(), settings)?;
        let starts = area
            .levels
            .iter()
            .filter_map(|level| Some(level.to_grid(level.player?)));
        let reached = regions_reached(&area.grid, starts);
        let has_player = area
            .levels
            .iter()
            .any(|level| level.player_entity().is_some());
        for (site, level) in set
            .iter()
            .zip(&area.levels)
            .filter(|(site, _)| is_wanted(site))
        {
            let mut checker = Checker {
                grid: &area.grid,
                level,
                findings: &mut report.findings,
            };
            let mut targets: Vec<_> = level.goal_entities().collect();
            let is_named = |entity: &&PlacedEntity| reach.contains(&entity.name.as_str());
            targets.retain(|goal| !is_named(goal));
            targets.extend(level.entities.iter().filter(is_named));

            let is_cut_off = !has_player && maps_with_player.contains(&site.map);
            checker.markers();
            checker.entities(&targets, &reached, is_cut_off);
            checker.sealed_floor(&reached);
            checker.corner_gaps();
            checker.seams(site, &sites);
            if has_player || is_cut_off && !targets.is_empty() {
                report.checked.push(level.name.clone());
            } else {
                let reason = "it has no player, and no way in from a level that has one";
                report.skipped.push(Skipped {
                    level: level.name.clone(),
                    reason,
                });
            }
        }
    }
    let order: HashMap<_, _> = sites.iter().map(|site| &site.level.iid).zip(0..).collect();
    report
        .findings
        .sort_by_key(|finding| (order.get(&finding.level_iid), finding.severity));
    Ok(report)
}

/// The project's own spellings of some entities' names.
fn entity_names<'a>(json: &'a LdtkJson, names: &[String]) -> Result<Vec<&'a str>, LevelError> {
    let entities = Catalog::new(json).entities;
    let mut found = Vec::new();
    for name in names {
        let matches = words::named(entities.iter().copied(), name, |name| name);
        if matches.is_empty() {
            let known = entities.into_iter().map(str::to_owned).collect();
            return Err(LevelError::UnknownName {
                kind: "entity",
                name: name.clone(),
                known,
            });
        }
        found.extend(matches);
    }
    Ok(found)
}

/// The regions that can be reached from any of `starts`, on foot or by teleporter.
fn regions_reached(grid: &Grid, starts: impl IntoIterator<Item = Coord>) -> HashSet<u32> {
    let mut reached = HashSet::new();
    for start in starts {
        if grid
            .region(start)
            .is_some_and(|region| reached.insert(region))
        {
            let flood = grid.flood(start);
            let exits = grid
                .teleporters()
                .iter()
                .map(|&(_, exit)| exit)
                .filter(|&exit| flood.contains(exit));
            reached.extend(exits.filter_map(|exit| grid.region(exit)));
        }
    }
    reached
}

struct Checker<'a> {
    grid: &'a Grid,
    level: &'a Placed,
    findings: &'a mut Vec<Finding>,
}

impl Checker<'_> {
    fn add(&mut self, severity: Severity, node: Coord, message: String) {
        let (level, level_iid) = (self.level.name.clone(), self.level.iid.clone());
        self.findings.push(Finding {
            level,
            level_iid,
            node,
            severity,
            message,
        });
    }

    fn markers(&mut self) {
        let [bottom_left, top_right] = MARKERS;
        let (node, message) = match self.level.markers() {
            [Some(a), Some(b)] if a.x > b.x || a.y < b.y => (
                a,
                format!(
                    "the markers are swapped: {bottom_left} is right of or above {top_right} at {b}"
                ),
            ),
            [Some(a), None] => (
                a,
                format!("the marker {bottom_left} is alone: add {top_right}"),
            ),
            [None, Some(b)] => (
                b,
                format!("the marker {top_right} is alone: add {bottom_left}"),
            ),
            _ => return,
        };
        self.add(Severity::Fault, node, message);
    }

    /// Reports an entity that cannot be stood on, and says whether it can.
    fn stands(&mut self, entity: &PlacedEntity) -> bool {
        let blocked = match self.level.try_to_grid(entity.node) {
            Ok(node) => Blocked::at(self.grid, node),
            Err(_) => Some(Blocked::Outside),
        };
        if let Some(blocked) = blocked {
            let place = if blocked == Blocked::Narrow {
                "in a place "
            } else {
                ""
            };
            self.add(
                Severity::Fault,
                entity.node,
                format!("{} is {place}{blocked}", entity.name),
            );
        }
        blocked.is_none()
    }

    /// `reached` holds the regions open to the players in the levels linked with this one.
    fn entities(&mut self, targets: &[&PlacedEntity], reached: &HashSet<u32>, is_cut_off: bool) {
        let player = self.level.player_entity();
        let start = player.filter(|player| self.stands(player));
        let own = regions_reached(self.grid, start.map(|start| self.level.to_grid(start.node)));
        let reached = if player.is_some() { &own } else { reached };
        // A player in a wall reaches nothing, and that fault has been told once.
        let can_tell = is_cut_off || !reached.is_empty();
        for target in targets {
            let region = self.grid.region(self.level.to_grid(target.node));
            if self.stands(target)
                && can_tell
                && !region.is_some_and(|region| reached.contains(&region))
            {
                let from = match player {
                    Some(player) => format!("{} at {}", player.name, player.node),
                    None => "the world's player".to_owned(),
                };
                let message = format!("{} cannot be reached from {from}", target.name);
                self.add(Severity::Fault, target.node, message);
            }
        }
    }

    fn nodes(&self) -> impl Iterator<Item = Coord> + use<> {
        let (min, max) = self.level.bounds;
        (min.y..=max.y).flat_map(move |y| (min.x..=max.x).map(move |x| Coord::new(x, y)))
    }

    fn sealed_floor(&mut self, reached: &HashSet<u32>) {
        if reached.is_empty() {
            return;
        }
        // The first node and the size of each sealed region.
        let mut sealed = HashMap::new();
        let mut last_reached = None;
        for node in self.nodes() {
            match self.grid.region(self.level.to_grid(node)) {
                Some(region) if last_reached == Some(region) || reached.contains(&region) => {
                    last_reached = Some(region)
                }
                Some(region) => sealed.entry(region).or_insert((node, 0)).1 += 1,
                None => {}
            }
        }
        let mut sealed: Vec<_> = sealed.into_values().collect();
        sealed.sort_unstable_by_key(|(node, _)| (node.y, node.x));
        for (node, size) in sealed {
            let nodes = if size == 1 { "node" } else { "nodes" };
            self.add(
                Severity::Warning,
                node,
                format!("sealed-off floor, {size} {nodes}"),
            );
        }
    }

    fn corner_gaps(&mut self) {
        if !self.grid.rules().joins_corners() {
            return;
        }
        let (grid, level) = (self.grid, self.level);
        let is_blocked = |node| !grid.cell(level.to_grid(node)).is_walkable();
        for from in self.nodes() {
            let below = from + Coord::new(0, 1);
            for side in [from + Coord::new(-1, 0), from + Coord::new(1, 0)] {
                let to = Coord::new(side.x, below.y);
                if is_blocked(side)
                    && is_blocked(below)
                    && grid.can_step(level.to_grid(from), level.to_grid(to))
                {
                    let message = format!(
                        "the walls at {side} and {below} touch only at a corner, and an agent \
                         squeezes through from {from} to {to}"
                    );
                    self.add(Severity::Warning, from, message);
                }
            }
        }
    }

    fn seams(&mut self, site: &Site, sites: &[Site]) {
        for other in sites {
            if let Some(node) = site.broken_seam(other, self.level.node_size) {
                let message = format!(
                    "this level touches {}, but their nodes do not line up, so no route crosses",
                    other.level.identifier
                );
                self.add(Severity::Warning, node, message);
            }
        }
    }
}
