//! `tilepath bench`: runs MovingAI scenarios, checks each length, and times the queries.

use std::{
    hint::black_box,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;

use super::{
    args::BenchArgs,
    output::{ERROR, Error, STRONG, count, plain, print, print_json},
};
use crate::{
    grid::{
        Grid,
        movingai::{Scenario, parse_map, parse_scenarios},
    },
    level::Settings,
    project::read_text,
    search::{Algorithm, Options, Searcher},
};

/// Timed passes repeat until they have taken this long together. The quickest counts.
const LEAST_TIME: Duration = Duration::from_millis(100);
/// The clock stops after this many queries, while the progress bar is drawn.
const BATCH: usize = 128;

/// The queries that one scenario file has for one map.
struct Job {
    map: PathBuf,
    scenarios: Vec<Scenario>,
}

#[derive(Serialize)]
struct Report {
    map: String,
    algorithm: String,
    queries: usize,
    wrong: usize,
    prepare_ms: f64,
    mean_us: f64,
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
        jobs.extend(read_jobs(file)?);
    }

    let mut reports = Vec::new();
    for job in &jobs {
        let mut grid = job.read_map()?;
        grid.set_rules(settings.rules());
        let report = job.measure(&grid, &settings.options())?;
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

fn read_jobs(file: &Path) -> Result<Vec<Job>, Error> {
    let scenarios = parse_scenarios(&read_text(file)?)
        .map_err(|error| format!("{} is no MovingAI scenario file: {error}", file.display()))?;
    if scenarios.is_empty() {
        return Err(format!(
            "{} has no queries; give a MovingAI .scen file",
            file.display()
        )
        .into());
    }
    let mut jobs: Vec<Job> = Vec::new();
    for scenarios in scenarios.chunk_by(|a, b| a.map == b.map) {
        // The folders in a scenario's path are those of whoever made it.
        let name = scenarios[0]
            .map
            .rsplit(['/', '\\'])
            .next()
            .unwrap_or_default();
        let beside = [file.with_file_name(name), file.with_extension("")];
        let map = beside.into_iter().find(|map| map.is_file() && map != file);
        let map =
            map.ok_or_else(|| format!("{} needs the map {name} beside it", file.display()))?;
        match jobs.iter_mut().find(|job| job.map == map) {
            Some(job) => job.scenarios.extend_from_slice(scenarios),
            None => jobs.push(Job {
                map,
                scenarios: scenarios.to_vec(),
            }),
        }
    }
    Ok(jobs)
}

impl Job {
    fn read_map(&self) -> Result<Grid, Error> {
        let path = self.map.display();
        let grid = parse_map(&read_text(&self.map)?).map_err(|error| format!("{path}: {error}"))?;
        let size = (grid.width(), grid.height());
        if let Some(Scenario {
            size: (width, height),
            ..
        }) = self.scenarios.iter().find(|it| it.size != size)
        {
            let (own_width, own_height) = size;
            Err(format!(
                "the scenarios are for a map of {width}×{height}, but {path} is {own_width}×{own_height}"
            ))?;
        }
        let mut ends = self.scenarios.iter().flat_map(|it| [it.from, it.to]);
        match ends.find(|&end| !grid.contains(end)) {
            Some(end) => Err(format!(
                "a query names {end}, but {path} is {}×{}; are the scenarios for another map?",
                grid.width(),
                grid.height()
            ))?,
            None => Ok(grid),
        }
    }

    fn measure(&self, grid: &Grid, options: &Options) -> Result<Report, Error> {
        let (map, queries) = (
            self.map.file_name().unwrap_or_default().display(),
            self.scenarios.len(),
        );
        let progress = ProgressBar::new(2 * queries as u64)
            .with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?)
            .with_message(plain(&map))
            .with_finish(ProgressFinish::AndClear);
        let mut searcher = Searcher::new();
        let mut cost_of =
            |it: &Scenario| black_box(searcher.route(grid, it.from, it.to, options)).cost;

        let began = Instant::now();
        if options.effective_algorithm() == Algorithm::Auto {
            grid.prepare();
        }
        let prepare_ms = began.elapsed().as_secs_f64() * 1e3;

        // The pass that checks is also the warm-up.

        let (mut wrong, mut first_wrong) = (0, None);
        for it in &self.scenarios {
            progress.inc(1);
            let cost = cost_of(it);
            if !(it.is_met_by(cost) || options.is_any_angle() && cost < it.length) {
                wrong += 1;
                let found = if cost.is_finite() {
                    format!("{cost:.4}")
                } else {
                    "no route".into()
                };
                first_wrong.get_or_insert(format!(
                    "{} to {} gave {found}, not {}",
                    it.from, it.to, it.length
                ));
            }
        }

        let (mut quickest, began) = (Duration::MAX, Instant::now());
        while began.elapsed() < LEAST_TIME || quickest == Duration::MAX {
            let mut pass = Duration::ZERO;
            for batch in self.scenarios.chunks(BATCH) {
                let began = Instant::now();
                batch.iter().for_each(|it| _ = cost_of(it));
                pass += began.elapsed();
                progress.inc(batch.len() as u64);
            }
            quickest = quickest.min(pass);
        }
        Ok(Report {
            map: map.to_string(),
            algorithm: options.effective_algorithm().to_string(),
            queries,
            wrong,
            prepare_ms,
            mean_us: quickest.as_secs_f64() * 1e6 / queries as f64,
            first_wrong,
        })
    }
}

fn table(reports: &[Report], settings: &Settings) -> String {
    let names = reports.iter().map(|it| plain(&it.map).chars().count());
    let width = names.max().unwrap_or(0).max(3);
    let mut text = format!(
        "{STRONG}{:width$}  {:13} {:>8} {:>6} {:>11} {:>10}{STRONG:#}\n",
        "map", "algorithm", "queries", "wrong", "prepare ms", "mean µs"
    );
    for it in reports {
        let Report {
            algorithm,
            queries,
            wrong,
            prepare_ms,
            mean_us,
            ..
        } = it;
        let map = plain(&it.map);
        text += &format!(
            "{map:width$}  {algorithm:13} {queries:8} {wrong:6} {prepare_ms:11.1} {mean_us:10.2}\n"
        );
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
