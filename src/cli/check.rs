//! `tilepath check`.

use std::{collections::BTreeSet, fmt::Write};

use serde_json::json;

use super::{
    args::CheckArgs,
    image,
    output::{ERROR, Error, FAINT, GOOD, WARNING, count, labelled, note_ignored, plain, print},
    world_image,
};
use crate::{
    check::{Finding, Played, Report, Severity, Tally, check},
    level::{Summary, jumps_in_words, names},
};

/// A noisy map has thousands of sealed pockets. Past this many in a level, they are only counted.
const WARNINGS_SHOWN: usize = 20;
const STEPS_SHOWN: usize = 60;
const SKIPPED: &str = "it has no player, and no way in from a level that has one";

pub fn run(args: &CheckArgs) -> Result<bool, Error> {
    let project = args.level.open()?;
    args.image.as_deref().map_or(Ok(()), |path| image::check_name(path, &project))?;
    let settings = args.flags().over(&project.settings()?);
    let only = args.level.level.as_ref().map(|name| project.reader.find_level(name)).transpose()?;
    let report = check(&project.reader, &settings, only)?;
    let faults = report.count(Severity::Fault);
    if faults == 0 && report.checked.is_empty() {
        let (number, names) = (count(report.skipped.len(), "level"), names::list(&report.skipped));
        Err(format!(
            "nothing was checked: skipped {number} ({names}) with no player to start from; place an \
             entity named Player or Start, or name one with --as NAME=player"
        ))?;
    }
    if faults == 0 && report.is_vacuous() {
        Err(
            "nothing was checked: there is nothing to reach. Place an entity named Goal or Exit, or \
             name one with --as NAME=goal or --reach NAME",
        )?;
    }
    if let Some(played) = report.played.first() {
        note_ignored(&played.area, &args.flags());
    }
    if let Some(path) = &args.image {
        world_image::draw(&report)?.write(path)?;
    }
    let passed = faults == 0 && (!settings.strict || report.findings.is_empty());
    print(&if args.level.json { as_json(&report, passed) } else { as_text(&report, passed) })?;
    Ok(passed)
}

fn views(report: &Report) -> String {
    let views = BTreeSet::from_iter(report.played.iter().map(|it| it.area.roles.view));
    Vec::from_iter(views.iter().map(ToString::to_string)).join(" and ")
}

/// The orders that say more than "the level, then its goal".
fn orders(report: &Report) -> impl Iterator<Item = &Vec<String>> {
    let is_plain = |it: &&Played| it.area.levels.len() == 1 && it.area.locks.doors.is_empty();
    report.played.iter().filter(move |it| !is_plain(it) && it.order.len() > 1).map(|it| &it.order)
}

fn as_json(report: &Report, passed: bool) -> String {
    let findings = report.findings.iter().map(|Finding { level, node, severity, code, message, entity, .. }| {
        let (kind, code, entity) = (severity.to_string(), code.to_string(), entity.as_ref().map(|it| &it.name));
        json!({"kind": kind, "code": code, "level": level, "node": [node.x, node.y], "entity": entity, "message": message})
    });
    let skipped = report
        .skipped
        .iter()
        .map(|level| json!({"kind": "skipped", "level": level, "message": SKIPPED}));
    let jumps = report.jumps.iter().map(|(level, jumps)| {
        json!({"level": level, "jumps": Vec::from_iter(jumps.iter().map(|it| [it.height as u32, it.length as u32]))})
    });
    let summary = json!({
        "kind": "summary",
        "passed": passed,
        "view": views(report),
        "checked": report.checked.len(),
        "skipped": report.skipped.len(),
        "faults": report.count(Severity::Fault),
        "warnings": report.count(Severity::Warning),
        "accepted": report.accepted,
        "goals": report.goals,
        "things": report.things,
        "levels": report.levels,
        "order": Vec::from_iter(orders(report)),
        "smallest_jumps": Vec::from_iter(jumps),
    });
    findings.chain(skipped).chain([summary]).map(|object| format!("{object}\n")).collect()
}

fn as_text(report: &Report, passed: bool) -> String {
    let mut text = String::new();
    for alike in
        report.findings.chunk_by(|a, b| a.level_iid == b.level_iid && a.severity == b.severity)
    {
        let (level, severity) = (plain(&alike[0].level), alike[0].severity);
        let (style, shown) = match severity {
            Severity::Fault => (ERROR, alike.len()),
            Severity::Warning => (WARNING, alike.len().min(WARNINGS_SHOWN)),
        };
        for Finding { node, message, code, .. } in &alike[..shown] {
            let message = plain(message);
            writeln!(
                text,
                "{style}{severity:7}{style:#} {level}:{node}  {message} {FAINT}[{code}]{FAINT:#}"
            )
            .ok();
        }
        if shown < alike.len() {
            let more = alike.len() - shown;
            writeln!(text, "{style}{severity}{style:#} {level}  {more} more, which --json lists")
                .ok();
        }
    }
    for level in &report.skipped {
        writeln!(text, "{FAINT}skipped{FAINT:#} {}  {SKIPPED}", plain(level)).ok();
    }

    let orders = orders(report).map(|order| {
        let more = order
            .len()
            .checked_sub(STEPS_SHOWN + 1)
            .map(|it| format!(" → {} more, which --json lists", it + 1));
        ("order", order[..order.len().min(STEPS_SHOWN)].join(" → ") + &more.unwrap_or_default())
    });
    let jumps = report
        .jumps
        .iter()
        .map(|(level, jumps)| ("smallest jump", format!("{} in {level}", jumps_in_words(jumps))));
    let tallies =
        [(report.goals, "goal"), (report.things, "other thing"), (report.levels, "further level")];
    let tallies = tallies
        .iter()
        .filter(|it| it.0.all > 0)
        .map(|&(Tally { reached, all }, noun)| format!("{reached} of {}", count(all, noun)));
    let totals = [("view", views(report)), ("reached", Vec::from_iter(tallies).join(", "))];
    let notes = Vec::from_iter(
        orders
            .chain(jumps)
            .chain(totals)
            .filter(|it| !it.1.is_empty())
            .map(|(label, text)| Summary { label, text }),
    );
    let (style, verdict) = if passed { (GOOD, "Passed") } else { (ERROR, "Failed") };
    format!(
        "{text}{}{}{style}{verdict}{style:#}: {}, {}{}; {} checked, {} skipped\n",
        if text.is_empty() { "" } else { "\n" },
        labelled(&notes),
        count(report.count(Severity::Fault), "fault"),
        count(report.count(Severity::Warning), "warning"),
        if report.accepted > 0 { format!(", {} accepted", report.accepted) } else { String::new() },
        count(report.checked.len(), "level"),
        report.skipped.len()
    )
}
