//! Timing, and the tables of results.

use std::hint::black_box;

use cpu_time::ThreadTime;
use tilepath::grid::{Coord, Grid};

/// A start and a goal.
pub type Request = (Coord, Coord);

pub struct Map {
    pub name: String,
    pub grid: Grid,
    pub requests: Vec<Request>,
}

/// A method, ready for queries. It answers with its route's cost, or infinity for none.
pub struct Entrant<'a> {
    pub name: &'static str,
    pub answer: Box<dyn FnMut(Request) -> f64 + 'a>,
}

impl<'a> Entrant<'a> {
    pub fn new(name: &'static str, answer: impl FnMut(Request) -> f64 + 'a) -> Self {
        Self { name, answer: Box::new(answer) }
    }
}

pub struct Score {
    pub name: &'static str,
    pub micros: f64,
    /// The cost of each route.
    pub costs: Vec<f64>,
}

/// Runs the entrants in turn, twice, and keeps the best pass of each. Quick ones make more passes.
pub fn race(requests: &[Request], mut entrants: Vec<Entrant>) -> Vec<Score> {
    let score = |it: &Entrant| Score { name: it.name, micros: f64::INFINITY, costs: Vec::new() };
    let mut scores = Vec::from_iter(entrants.iter().map(score));
    for _ in 0..2 {
        for (entrant, score) in entrants.iter_mut().zip(&mut scores) {
            let mut spent = 0.0;
            for _ in 0..3 {
                score.costs.clear();
                let began = ThreadTime::now();
                score.costs.extend(requests.iter().map(|&it| (entrant.answer)(black_box(it))));
                let seconds = began.elapsed().as_secs_f64();
                score.micros = score.micros.min(seconds * 1e6 / requests.len() as f64);
                spent += seconds;
                if spent > 0.1 {
                    break;
                }
            }
        }
    }
    scores
}

/// What one column has gathered.
#[derive(Default)]
struct Totals {
    name: &'static str,
    log_speedup: f64,
    routes: usize,
    missing: usize,
    longer: usize,
    excess: f64,
}

/// The first entrant is the peer, and the last gives the shortest routes.
pub struct Table {
    columns: Vec<Totals>,
    maps: u32,
}

impl Table {
    pub fn new(title: &str) -> Self {
        println!("### {title}\n");
        Self { columns: Vec::new(), maps: 0 }
    }

    pub fn add(&mut self, map: &str, scores: Vec<Score>) {
        if self.maps == 0 {
            self.columns
                .extend(scores.iter().map(|it| Totals { name: it.name, ..Totals::default() }));
            let names = String::from_iter(scores.iter().map(|it| format!(" `{}`, µs |", it.name)));
            println!("| Map |{names}\n|---|{}", "--:|".repeat(scores.len()));
        }
        self.maps += 1;
        let (peer, shortest) = (&scores[0], &scores[scores.len() - 1].costs);
        print!("| {map} |");
        for (score, totals) in scores.iter().zip(&mut self.columns) {
            let decimals = (2.0 - score.micros.log10().floor()).max(0.0) as usize;
            print!(" {:.decimals$} |", score.micros);
            totals.log_speedup += (peer.micros / score.micros).ln();
            for (cost, least) in score.costs.iter().zip(shortest).filter(|it| it.1.is_finite()) {
                totals.routes += 1;
                if cost.is_infinite() {
                    totals.missing += 1;
                } else if *cost > least * (1.0 + 1e-6) {
                    totals.longer += 1;
                    totals.excess += cost / least - 1.0;
                }
            }
        }
        println!();
    }

    pub fn finish(self) {
        let speedup =
            |it: &Totals| format!(" **{:.1}** |", (it.log_speedup / f64::from(self.maps)).exp());
        println!("| **Times faster** |{}\n", String::from_iter(self.columns.iter().map(speedup)));
        for Totals { name, routes, missing, longer, excess, .. } in self.columns {
            if missing + longer > 0 {
                let percent = 100.0 * excess / longer.max(1) as f64;
                println!(
                    "Of {routes} routes, `{name}` did not find {missing}, and {longer} were longer \
                     than the shortest, by {percent:.2}% on average.\n"
                );
            }
        }
    }
}

/// The length of a route whose points are joined by diagonal and straight steps.
pub fn length(points: impl Iterator<Item = (i32, i32)>, diagonal: bool) -> f64 {
    let per_diagonal = if diagonal { std::f64::consts::SQRT_2 } else { 2.0 };
    let (mut total, mut last) = (0.0, None);
    for (x, y) in points {
        let (last_x, last_y) = last.replace((x, y)).unwrap_or((x, y));
        let (dx, dy) = (x.abs_diff(last_x), y.abs_diff(last_y));
        total += f64::from(dx.abs_diff(dy)) + f64::from(dx.min(dy)) * per_diagonal;
    }
    total
}
