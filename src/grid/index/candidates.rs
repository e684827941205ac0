//! Where the landmarks go.

use super::slices::{SLICE, each, pause};
use crate::grid::{
    Grid, Jump, NodeId, Units,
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
pub(super) struct Candidates(Vec<Vec<Candidate>>);

impl Candidates {
    pub async fn new(grid: &Grid) -> Self {
        let stride = (grid.usable_nodes().count() / MOST_CANDIDATES).max(FEWEST_BETWEEN) | 1;
        let mut nodes = Vec::new();
        each(grid.usable_nodes().step_by(stride), |node| nodes.push(node)).await;
        let (mut costs, mut regions) = (Costs::new(grid, Units::MAX), Vec::new());
        while let Some(&source) = nodes.first() {
            costs = spread(grid, costs, &[source]).await;
            regions.push(Vec::from_iter(nodes.extract_if(.., |node| costs.get(*node).is_some())));
        }
        let candidate =
            |node| Candidate { node, nearest: Units::MAX as f64, total: 0.0, guess: f64::INFINITY };
        let region = |nodes: Vec<NodeId>| nodes.into_iter().map(candidate).collect();
        let mut candidates = Self(regions.into_iter().map(region).collect());
        // The source that found a region only serves to find its far end.
        for it in candidates.0.iter_mut().flatten() {
            it.total = costs.get(it.node).unwrap_or(0) as f64;
        }
        candidates
    }

    /// In each region, a node that is far from the landmarks so far and far out: a bound is best
    /// when its landmark lies behind the goal.
    pub fn pick(&mut self, grid: &Grid) -> Vec<NodeId> {
        let weight = grid.cheapest_cost().weight();
        let merit = |it: &Candidate| it.nearest.min(it.guess) * it.total.powi(6);
        let pick = |region: &mut Vec<Candidate>| {
            let picked = region.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?.node;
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
    pub fn learn(&mut self, costs: &[Units]) {
        for (it, &cost) in self.0.iter_mut().flatten().zip(costs) {
            it.nearest = it.nearest.min(cost as f64);
            it.total += cost as f64;
            it.guess = f64::INFINITY;
        }
    }

    pub fn sample(&self, costs: &Costs) -> Vec<Units> {
        let nodes = self.0.iter().flatten().map(|it| it.node);
        nodes.map(|node| costs.get(node).unwrap_or(0)).collect()
    }
}

/// Spreads from `sources` as far as that improves on `costs`.
pub(super) async fn spread(grid: &Grid, costs: Costs, sources: &[NodeId]) -> Costs {
    let mut spread = Spread::new(grid, Travel::Symmetric, costs, |_, _| {});
    spread.begin(sources.iter().copied());
    while spread.advance(SLICE / 2) == SLICE / 2 {
        pause().await;
    }
    spread.costs()
}
