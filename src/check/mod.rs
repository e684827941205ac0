//! Proves that a game can be finished, by going through it as a player would. It needs no Bevy.
//!
//! ```
//! use tilepath::{check::{Severity, check}, formats::ldtk, level::{Reader, Settings}};
//!
//! let reader = Reader::from(ldtk::parse(include_str!("../../levels/demo.ldtk"))?);
//! let report = check(&reader, &Settings::default(), Some(0))?;
//! assert_eq!((report.goals.reached, report.count(Severity::Fault)), (1, 0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod attempt;
mod jumps;
mod lints;
mod order;
mod play;
mod proof;
mod report;
mod things;
mod traps;
mod zones;

use std::collections::{BTreeSet, HashMap, HashSet};

use proof::{Proof, misplaced};
pub use report::{Finding, Played, Report, Severity, Tally};

use crate::level::{Area, Code, Gates, LevelError, Meeting, Part, Placed, Reader, Settings, names};

/// Checks every level, or `only` the one with that number.
///
/// A level with a player is played from that player, and the others from the players of the levels
/// that lead there.
pub fn check(
    reader: &Reader,
    settings: &Settings,
    only: Option<usize>,
) -> Result<Report, LevelError> {
    let reading = reader.reading(&reader.settings_in(only.unwrap_or(0), settings)?)?;
    ensure_known(reader, &settings.reach)?;
    let is_player = |name: &str| matches!(reading.roles.part(name), Part::Player(_));
    let with_player =
        reader.levels.iter().filter(|level| level.entities().any(|it| is_player(&it.name)));
    let worlds_with_player = HashSet::<usize>::from_iter(with_player.map(|level| level.world));

    let mut report = Report::default();
    let is_wanted = |level: &Placed| only.is_none_or(|only| only == level.number);
    for set in reading
        .linked_sets(reader)
        .into_iter()
        .filter(|set| only.is_none_or(|it| set.contains(&it)))
    {
        let settings = reader.settings_in(only.unwrap_or(set[0]), settings)?;
        let reading = reader.reading(&settings)?;
        let area = reading.area(reader, &set, false, &settings)?;
        let (levels, things) = (
            area.levels.iter().filter(|it| is_wanted(it)),
            things::find(reader, &area, &settings.reach),
        );
        if area.levels.iter().any(|level| level.player_entity().is_some()) {
            let reached =
                Proof::new(&area, &things, settings.jump.is_some()).report(&mut report, is_wanted);
            report.checked.extend(levels.clone().map(|level| level.name.clone()));
            let players =
                levels.clone().filter_map(|level| misplaced(&area, level, level.player_entity()?));
            report.findings.extend(players.map(|it| it.fault_if(true)));
            if area.board.moves().is_none() && !reached.is_empty() {
                let open = Gates::new(&area).board;
                let regions =
                    HashSet::from_iter(reached.iter().filter_map(|&node| open.grid().region(node)));
                report.findings.extend(
                    levels.clone().flat_map(|it| lints::sealed_floor(open.grid(), it, &regions)),
                );
            }
        } else {
            for (at, level) in area.levels.iter().enumerate().filter(|it| is_wanted(it.1)) {
                let world = reader.levels[level.number].world;
                let is_cut_off =
                    !reader.worlds[world].is_linear && worlds_with_player.contains(&world);
                let required = things.iter().filter(|it| it.is_required && it.id.level == at);
                unplayed(&mut report, &area, level, required.map(|it| it.id.entity), is_cut_off);
            }
        }
        for level in levels {
            let seams = reading.atlas(reader).meeting(level.number, Meeting::Misaligned);
            report.findings.extend(seams.map(|other| lints::broken_seam(reader, level, other)));
            report.findings.extend(
                lints::markers(level).into_iter().chain(lints::corner_gaps(area.grid(), level)),
            );
        }
        let only_iid = only.map(|only| &reader.levels[only].iid);
        report.findings.extend(
            lints::keyless_doors(&area)
                .filter(|it| only_iid.is_none_or(|iid| *iid == it.level_iid)),
        );
    }

    let found = report.findings.len();
    report.findings.retain(|finding| !settings.accept.iter().any(|it| finding.is_accepted_by(it)));
    report.accepted = found - report.findings.len();
    let order = HashMap::<_, _>::from_iter(reader.levels.iter().map(|level| &level.iid).zip(0..));
    report.findings.sort_by_key(|finding| (order.get(&finding.level_iid), finding.severity));
    Ok(report)
}

/// A level with no player and no way in. If its world has a player, it is `cut_off` from that.
fn unplayed(
    report: &mut Report,
    area: &Area,
    level: &Placed,
    required: impl Iterator<Item = usize>,
    cut_off: bool,
) {
    let before = report.findings.len();
    for entity in required.map(|at| &level.entities[at]) {
        let name = &entity.name;
        let misplaced =
            misplaced(area, level, entity).filter(|_| area.approaches(level, entity).is_empty());
        report.findings.push(match misplaced {
            Some(finding) => finding.fault_if(true),
            None if cut_off => {
                let message = format!("{name} cannot be reached from the world's player");
                Finding::about(Code::Unreachable, level, entity, message).fault_if(true)
            }
            None => Finding::about(
                Code::Skipped,
                level,
                entity,
                format!("this level has {name}, but no player"),
            ),
        });
        if cut_off {
            report.goals.add(false);
        }
    }
    if cut_off {
        report.levels.add(false);
    }
    match (cut_off, report.findings.len() > before) {
        (true, true) => return report.checked.push(level.name.clone()),
        (true, false) => {
            report.findings.push(Finding::cut_off(level));
        }
        (false, _) => {}
    }
    report.skipped.push(level.name.clone());
}

/// An error if one of `names` is no entity's.
fn ensure_known(reader: &Reader, wanted: &[String]) -> Result<(), LevelError> {
    let placed = reader.levels.iter().flat_map(|level| level.entities()).map(|it| &it.name);
    let known = BTreeSet::from_iter(reader.entities.iter().chain(placed));
    let is_known = |name: &&String| {
        !names::named(&known, name, |it| it).is_empty()
            || (0..reader.levels.len()).any(|level| !reader.entities_named(level, name).is_empty())
    };
    wanted.iter().find(|name| !is_known(name)).map_or(Ok(()), |name| {
        let (name, known) = (name.clone(), known.iter().copied().cloned().collect());
        Err(LevelError::UnknownName { kind: "entity", name, known })
    })
}
