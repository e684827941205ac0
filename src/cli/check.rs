//! `tilepath check`.

use std::fmt::Write;

use serde_json::json;

use super::{
    Error,
    args::CheckArgs,
    print,
    text::{ERROR, FAINT, GOOD, WARNING, count, plain},
};
use crate::level::{self, Finding, Report, Severity};

/// A noisy map has thousands of sealed pockets. Past this many in a level, they are only counted.
const WARNINGS_SHOWN: usize = 20;

pub fn run(args: &CheckArgs) -> Result<bool, Error> {
    let (project, settings) = args.level.open()?;
    let only = args.level.named(&project)?;
    let report = level::check(&project.data, &settings, &args.reach, only)?;
    let faults = report
        .findings
        .iter()
        .filter(|finding| finding.severity == Severity::Fault)
        .count();
    if faults == 0 && report.checked.is_empty() {
        let skipped: Vec<_> = report
            .skipped
            .iter()
            .take(10)
            .map(|skipped| &*skipped.level)
            .collect();
        let more = if report.skipped.len() > skipped.len() {
            "…"
        } else {
            ""
        };
        return Err(format!(
            "nothing was checked: skipped {} ({}{more}) with no player to start from; place an \
             entity named Player or Start",
            count(report.skipped.len(), "level"),
            skipped.join(", ")
        )
        .into());
    }
    print(&if args.level.json {
        as_json(&report, faults)
    } else {
        as_text(&report, faults)
    })?;
    Ok(faults == 0)
}

fn as_json(report: &Report, faults: usize) -> String {
    let findings = report.findings.iter().map(|Finding { level, node, severity, message, .. }| {
        json!({"kind": severity.to_string(), "level": level, "node": [node.x, node.y], "message": message})
    });
    let skipped = (report.skipped.iter()).map(
        |skipped| json!({"kind": "skipped", "level": skipped.level, "message": skipped.reason}),
    );
    let summary = json!({
        "kind": "summary",
        "checked": report.checked.len(),
        "skipped": report.skipped.len(),
        "faults": faults,
        "warnings": report.findings.len() - faults,
    });
    findings
        .chain(skipped)
        .chain([summary])
        .map(|object| format!("{object}\n"))
        .collect()
}

fn as_text(report: &Report, faults: usize) -> String {
    let mut text = String::new();
    for alike in report
        .findings
        .chunk_by(|a, b| a.level_iid == b.level_iid && a.severity == b.severity)
    {
        let (level, severity) = (plain(&alike[0].level), alike[0].severity);
        let (style, shown) = match severity {
            Severity::Fault => (ERROR, alike.len()),
            Severity::Warning => (WARNING, alike.len().min(WARNINGS_SHOWN)),
        };
        for Finding { node, message, .. } in &alike[..shown] {
            writeln!(
                text,
                "{style}{severity:7}{style:#} {level}:{node}  {}",
                plain(message)
            )
            .ok();
        }
        if shown < alike.len() {
            let more = alike.len() - shown;
            writeln!(
                text,
                "{style}{severity}{style:#} {level}  {more} more, which --json lists"
            )
            .ok();
        }
    }
    for skipped in &report.skipped {
        writeln!(
            text,
            "{FAINT}skipped{FAINT:#} {}  {}",
            plain(&skipped.level),
            skipped.reason
        )
        .ok();
    }
    let (style, verdict) = if faults == 0 {
        (GOOD, "Passed")
    } else {
        (ERROR, "Failed")
    };
    format!(
        "{text}{}{style}{verdict}{style:#}: {}, {}; {} checked, {} skipped\n",
        if text.is_empty() { "" } else { "\n" },
        count(faults, "fault"),
        count(report.findings.len() - faults, "warning"),
        count(report.checked.len(), "level"),
        report.skipped.len()
    )
}
