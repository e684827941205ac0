//! `tilepath bench`: runs MovingAI scenarios, checks each length, and times the queries.

mod job;

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use job::Job;
use serde::Serialize;

use super::{
    args::BenchArgs,
    output::{ERROR, Error, STRONG, count, plain, print, print_json},
};
use crate::{
    grid::{
        Grid,
        movingai::{Command, Scenario},
    },
    level::Settings,
    search::{Algorithm, Options, Searcher},
};

/// Timed passes repeat until they have taken this long together. The quickest counts.
const LEAST_TIME: Duration = Duration::from_millis(100);
/// The clock stops after this many queries, while the progress bar is drawn.
const BATCH: usize = 128;

#[derive(Serialize)]
struct Report {
    map: String,
    algorithm: String,
    queries: usize,
    wrong: usize,
    prepare_ms: f64,
    mean_us: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    edits: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    edit_mean_us: Option<f64>,
    #[serde(skip)]
    first_wrong: Option<String>,
}

pub fn run(args: &BenchArgs) -> Result<bool, Error> {
    let settings = Settings {
        diagonal: !args.no_diagonal,
        corners: args.corners,
        radius: args.radius,
        algorithm: Some(args.algorithm),
        heuristic: args.heuristic,
        weight: args.weight,
        smooth: args.smooth,
        ..Settings::default()
    };
    settings.validate()?;
    let mut jobs = Vec::new();
    for file in &args.files {
        jobs.extend(job::read(file)?);
    }

    let mut reports = Vec::new();
    for job in &jobs {
        let mut grid = job.grid()?;
        grid.set_rules(settings.rules());
        let report = measure(job, &grid, &settings.options())?;
        if args.json {
            print_json(&report)?;
        }
        reports.push(report);
    }
    if !args.json {
        print(&table(&reports, &settings))?;
    }
    Ok(reports.iter().all(|report| report.wrong == 0))
}

/// The time that one pass over a job's commands took.
#[derive(Clone, Copy, Default)]
struct Pass {
    queries: Duration,
    edits: Duration,
}

/// Runs every command once, on a copy of `grid`, and shows each answer to `judge`.
fn pass(
    job: &Job,
    grid: &Grid,
    searcher: &mut Searcher,
    options: &Options,
    progress: &ProgressBar,
    mut judge: impl FnMut(&Scenario, f64),
) -> Pass {
    let (mut grid, mut pass) = (grid.clone(), Pass::default());
    let is_query = |command: &Command| matches!(command, Command::Query(_));
    for batch in job
        .commands
        .chunk_by(|a, b| is_query(a) == is_query(b))
        .flat_map(|alike| alike.chunks(BATCH))
    {
        let began = Instant::now();
        for command in batch {
            match (command, &job.changing) {
                (Command::Query(it), _) => {
                    judge(it, black_box(searcher.route(&grid, it.from, it.to, options)).cost)
                }
                (Command::Patch { number, at }, Some((_, patches))) => {
                    grid.set_many(patches[*number].cells(*at))
                }
                (Command::Patch { .. }, None) => {}
            }
        }
        *if is_query(&batch[0]) { &mut pass.queries } else { &mut pass.edits } += began.elapsed();
        progress.inc(batch.len() as u64);
    }
    pass
}

fn measure(job: &Job, grid: &Grid, options: &Options) -> Result<Report, Error> {
    let (map, queries) =
        (job.path.file_name().unwrap_or_default().display(), job.queries().count());
    let progress = ProgressBar::new(2 * job.commands.len() as u64)
        .with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?)
        .with_message(plain(&map))
        .with_finish(ProgressFinish::AndClear);
    let (mut searcher, began) = (Searcher::new(), Instant::now());
    // A map that changes starts empty, so there is nothing to prepare yet.
    if options.effective_algorithm() == Algorithm::Auto && job.changing.is_none() {
        grid.prepare();
    }
    let prepare_ms = began.elapsed().as_secs_f64() * 1e3;

    // The pass that checks is also the warm-up.
    let (mut wrong, mut first_wrong) = (0, None);
    pass(job, grid, &mut searcher, options, &progress, |it, cost| {
        if !(it.is_met_by(cost) || options.is_any_angle() && cost < it.length) {
            wrong += 1;
            let found = if cost.is_finite() { format!("{cost:.4}") } else { "no route".into() };
            first_wrong
                .get_or_insert(format!("{} to {} gave {found}, not {}", it.from, it.to, it.length));
        }
    });
    let (mut passes, began) = (Vec::new(), Instant::now());
    while began.elapsed() < LEAST_TIME || passes.is_empty() {
        passes.push(pass(job, grid, &mut searcher, options, &progress, |_, _| ()));
    }
    let quickest = passes.into_iter().min_by_key(|it| it.queries + it.edits).unwrap_or_default();
    let (edits, mean_us) = (job.commands.len() - queries, |time: Duration, count| {
        time.as_secs_f64() * 1e6 / count as f64
    });
    Ok(Report {
        map: map.to_string(),
        algorithm: options.effective_algorithm().to_string(),
        queries,
        wrong,
        prepare_ms,
        mean_us: mean_us(quickest.queries, queries),
        edits: (edits > 0).then_some(edits),
        edit_mean_us: (edits > 0).then(|| mean_us(quickest.edits, edits)),
        first_wrong,
    })
}

fn table(reports: &[Report], settings: &Settings) -> String {
    let names = reports.iter().map(|it| plain(&it.map).chars().count());
    let width = names.max().unwrap_or(0).max(3);
    let mut text = format!(
        "{STRONG}{:width$}  {:13} {:>8} {:>6} {:>11} {:>10}{STRONG:#}\n",
        "map", "algorithm", "queries", "wrong", "prepare ms", "mean µs"
    );
    for it in reports {
        let Report { algorithm, queries, wrong, prepare_ms, mean_us, .. } = it;
        let map = plain(&it.map);
        text += &format!(
            "{map:width$}  {algorithm:13} {queries:8} {wrong:6} {prepare_ms:11.1} {mean_us:10.2}"
        );
        text.extend(
            it.edits
                .zip(it.edit_mean_us)
                .map(|(edits, mean)| format!("  and {} of {mean:.2} µs", count(edits, "edit"))),
        );
        text.push('\n');
    }
    for it in reports {
        if let Some(first) = &it.first_wrong {
            let (map, wrong) = (plain(&it.map), count(it.wrong, "wrong length"));
            text += &format!("{ERROR}{map}: {wrong}.{ERROR:#} The first: {first}\n");
        }
    }
    if reports.iter().any(|it| it.wrong > 0) && settings.rules() != Settings::default().rules() {
        text += "Published lengths assume diagonals, --corners avoid and no radius.\n";
    }
    text
}
