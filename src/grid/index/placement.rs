//! Where the landmarks go, and the costs between them and every node.

use rayon::prelude::*;

use super::{Build, landmarks::Landmarks};
use crate::grid::{
    Coord, Cost, DIAGONAL, Grid, Jump, NodeId, STRAIGHT, Units,
    spread::{Costs, Spread, Travel},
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
    fn new(grid: &Grid) -> Self {
        let stride = (grid.usable_nodes().count() / MOST_CANDIDATES).max(FEWEST_BETWEEN) | 1;
        let mut nodes = Vec::from_iter(grid.usable_nodes().step_by(stride));
        let mut spread = new_spread(grid);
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
        let merit = |it: &Candidate| it.nearest.min(it.guess) * it.total.powi(6);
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

fn new_spread(grid: &Grid) -> Spread<'_, impl FnMut(NodeId, NodeId, bool)> {
    Spread::new(
        grid,
        Travel::Symmetric,
        Costs::new(grid, Units::MAX),
        |_, _, _| {},
    )
}

fn spread_from(grid: &Grid, sources: &[NodeId]) -> Costs {
    let mut spread = new_spread(grid);
    spread.run(sources.iter().copied());
    spread.costs()
}

/// The greatest cost that a lane should hold, given a sample of costs from a far end.
fn great_cost(grid: &Grid, mut sample: Vec<Units>) -> Units {
    sample.sort_unstable();
    let dearest = sample.last().copied().unwrap_or(0);
    // The very dearest may lie in lava.
    let dear = sample.get(sample.len() * 9 / 10).copied().unwrap_or(0);
    let cost = dearest
        .saturating_add(dearest / 8)
        .min(dear.saturating_mul(2));
    let Some(weight) = grid.uniform_cost().map(Cost::weight) else {
        return cost;
    };
    let size = Coord::new(grid.width(), grid.height());
    let across = Jump::between(Coord::default(), size, grid.rules().diagonal).length();
    // Counts of more than two steps would blur the bounds of short routes.
    cost.min(2 * STRAIGHT * weight * i16::MAX as u64)
        .max(across * weight)
}

impl Landmarks {
    /// Fills the rows, which belong to `nodes` in order. It gives up if the build is no longer wanted.
    pub fn place(
        mut self,
        build: &Build,
        nodes: impl Iterator<Item = NodeId> + Clone + Sync,
    ) -> Option<Self> {
        let grid = build.grid;
        let mut candidates = Candidates::new(grid);
        let first = spread_from(grid, &candidates.pick(grid));
        let sample = candidates.sample(&first);
        candidates.learn(&sample);
        let round = self.scale_for(great_cost(grid, sample));
        let column = |costs: Costs| {
            let count = |node| costs.get(node).map_or(i16::MAX, &round);
            Vec::from_iter(nodes.clone().map(count))
        };
        self.set_lanes(0, &[column(first)]);

        let mut lane = 1;
        for slope in open_ground_slopes(grid) {
            let column = nodes.clone().map(|node| round(slope(grid.coord(node))));
            self.set_lanes(lane, &[column.collect()]);
            lane += 1;
        }
        while lane < self.lanes() {
            build.check()?;
            let count = build.threads.min(self.lanes() - lane);
            let batch = Vec::from_iter((0..count).map(|_| candidates.pick(grid)));
            let measure = |sources: &Vec<NodeId>| {
                let costs = spread_from(grid, sources);
                (candidates.sample(&costs), column(costs))
            };
            let (samples, columns): (Vec<_>, Vec<_>) = if count == 1 {
                batch.iter().map(measure).unzip()
            } else {
                batch.par_iter().map(measure).unzip()
            };
            samples.iter().for_each(|sample| candidates.learn(sample));
            self.set_lanes(lane, &columns);
            lane += count;
        }
        Some(self)
    }
}

/// Landmarks infinitely far away. Together they give the distance on open ground. They are
/// false where there are teleporters, and weak on mixed terrain.
fn open_ground_slopes(grid: &Grid) -> Vec<impl Fn(Coord) -> Units> {
    let (major, minor) = (STRAIGHT, DIAGONAL - STRAIGHT);
    let slopes = match grid.rules().diagonal {
        _ if !grid.teleporters().is_empty() || grid.uniform_cost().is_none() => Vec::new(),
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
