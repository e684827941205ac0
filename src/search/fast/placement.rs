//! Where the landmarks go, and the costs between them and every node.

use rayon::prelude::*;

use super::{index::Build, landmarks::Landmarks};
use crate::{
    grid::{Coord, DIAGONAL, Grid, Jump, NodeId, STRAIGHT, Units},
    search::{
        links::Links,
        spread::{Costs, Spread},
    },
};

/// About this many nodes stand for the whole grid when landmarks are chosen.
const MOST_CANDIDATES: usize = 2000;

/// On a small grid, at most one node in this many is a candidate.
const FEWEST_BETWEEN: usize = 5;

struct Candidate {
    node: NodeId,
    /// The cost from the nearest landmark, and the sum over all of them.
    nearest: f64,
    total: f64,
    /// The distance on open ground to the nearest landmark whose costs are not known yet.
    guess: f64,
}

/// The candidates of each region. Every region has its own landmark for each lane.
struct Candidates(Vec<Vec<Candidate>>);

impl Candidates {
    fn new(grid: &Grid, links: &Links) -> Self {
        let stride = (grid.usable_nodes().count() / MOST_CANDIDATES).max(FEWEST_BETWEEN) | 1;
        let mut nodes = Vec::from_iter(grid.usable_nodes().step_by(stride));
        let mut spread = Spread::new(grid, links, false, Units::MAX, |_, _, _| {});
        let mut regions = Vec::new();
        while let Some(&source) = nodes.first() {
            spread.run([source]);
            let reached = nodes.extract_if(.., |node| spread.has_reached(*node));
            regions.push(Vec::from_iter(reached));
        }
        let candidate = |node| Candidate {
            node,
            nearest: Units::MAX as f64,
            total: 0.0,
            guess: f64::INFINITY,
        };
        let region = |nodes: Vec<NodeId>| nodes.into_iter().map(candidate).collect();
        let mut candidates = Self(regions.into_iter().map(region).collect());
        // The source that found a region only serves to find its far end.
        let costs = spread.costs();
        for it in candidates.0.iter_mut().flatten() {
            it.total = costs.get(it.node).unwrap_or(0) as f64;
        }
        candidates
    }

    /// In each region, a node that is far from the landmarks so far and far out: a bound is best
    /// when its landmark lies behind the goal.
    fn pick(&mut self, grid: &Grid) -> Vec<NodeId> {
        let weight = grid.cheapest_cost().weight();
        let merit = |it: &Candidate| it.nearest.min(it.guess) * it.total.powi(4);
        let pick = |region: &mut Vec<Candidate>| {
            let picked = region
                .iter()
                .max_by(|a, b| merit(a).total_cmp(&merit(b)))?
                .node;
            // Others are picked before its costs are known, so a guess keeps them away from it.
            for it in region {
                let jump = Jump::between(grid.coord(picked), grid.coord(it.node), true);
                it.guess = it.guess.min((jump.length() * weight) as f64);
            }
            Some(picked)
        };
        self.0.iter_mut().filter_map(pick).collect()
    }

    /// Takes note of a landmark's cost to each candidate, in the order of [`Self::sample`].
    fn learn(&mut self, costs: &[Units]) {
        for (it, &cost) in self.0.iter_mut().flatten().zip(costs) {
            it.nearest = it.nearest.min(cost as f64);
            it.total += cost as f64;
            it.guess = f64::INFINITY;
        }
    }

    fn sample(&self, costs: &Costs) -> Vec<Units> {
        let nodes = self.0.iter().flatten().map(|it| it.node);
        nodes.map(|node| costs.get(node).unwrap_or(0)).collect()
    }
}

fn spread_from(grid: &Grid, links: &Links, backward: bool, sources: &[NodeId]) -> Costs {
    let mut spread = Spread::new(grid, links, backward, Units::MAX, |_, _, _| {});
    spread.run(sources.iter().copied());
    spread.costs()
}

/// A cost that few routes exceed, given some from a far end. Outliers may lie in lava.
fn great_cost(mut costs: Vec<Units>) -> Units {
    costs.sort_unstable();
    let dearest = costs.last().copied().unwrap_or(0);
    let dear = costs.get(costs.len() * 9 / 10).copied().unwrap_or(0);
    dearest
        .saturating_add(dearest / 8)
        .min(dear.saturating_mul(2))
}

impl Landmarks {
    /// Fills the rows, which belong to `nodes` in order. `symmetric` ground costs the same each
    /// way, so one lane gives two bounds. It gives up if the build is no longer wanted.
    pub fn place(
        mut self,
        build: &Build,
        nodes: impl Iterator<Item = NodeId> + Clone + Sync,
        symmetric: bool,
    ) -> Option<Self> {
        let grid = build.grid;
        let links = if symmetric {
            [Links::both_ways(grid), Links::both_ways(grid)]
        } else {
            [Links::forward(grid), Links::backward(grid)]
        };
        let mut candidates = Candidates::new(grid, &links[0]);
        let slopes = if symmetric && grid.teleporters().is_empty() {
            open_ground_slopes(grid)
        } else {
            Vec::new()
        };
        let first = spread_from(grid, &links[0], false, &candidates.pick(grid));
        let sample = candidates.sample(&first);
        candidates.learn(&sample);
        let corner = Jump::between(
            Coord::default(),
            Coord::new(grid.width(), grid.height()),
            grid.rules().diagonal,
        );
        let round =
            self.scale_for(great_cost(sample).max(corner.length() * grid.cheapest_cost().weight()));
        let column = |costs: &Costs, sign: i16| {
            Vec::from_iter(
                nodes
                    .clone()
                    .map(|node| sign * costs.get(node).map_or(i16::MAX, &round)),
            )
        };
        self.set_lanes(0, &[column(&first, 1)]);
        drop(first);

        let mut lane = 1;
        for slope in slopes {
            let column = nodes.clone().map(|node| round(slope(grid.coord(node))));
            self.set_lanes(lane, &[column.collect()]);
            lane += 1;
        }
        while lane < self.lanes() {
            build.check()?;
            let lanes = lane..self.lanes().min(lane + build.threads);
            let batch = Vec::from_iter(lanes.map(|lane| (lane, candidates.pick(grid))));
            let measure = |(lane, sources): &(usize, Vec<NodeId>)| {
                let backward = !symmetric && lane % 2 == 1;
                let costs = spread_from(grid, &links[usize::from(backward)], backward, sources);
                (
                    column(&costs, if backward { -1 } else { 1 }),
                    candidates.sample(&costs),
                )
            };
            let (columns, samples): (Vec<_>, Vec<_>) = match &batch[..] {
                [only] => [measure(only)].into_iter().unzip(),
                _ => batch.par_iter().map(measure).unzip(),
            };
            samples.iter().for_each(|sample| candidates.learn(sample));
            self.set_lanes(lane, &columns);
            lane += columns.len();
        }
        Some(self)
    }
}

/// Landmarks infinitely far away. Together they give the distance on open ground.
fn open_ground_slopes(grid: &Grid) -> Vec<impl Fn(Coord) -> Units> {
    let (major, minor) = (STRAIGHT, DIAGONAL - STRAIGHT);
    let slopes = match grid.rules().diagonal {
        true => vec![(major, minor), (minor, major)],
        false => vec![(major, major)],
    };
    let (weight, height) = (grid.cheapest_cost().weight(), grid.height());
    slopes
        .into_iter()
        .flat_map(move |(per_column, per_row)| {
            [0, height].map(|row_zero| {
                move |at: Coord| {
                    let rows = u64::from(at.y.abs_diff(row_zero));
                    (at.x as u64 * per_column + rows * per_row) * weight
                }
            })
        })
        .collect()
}
