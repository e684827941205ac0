//! The costs between the landmarks and every node.

use rayon::prelude::*;

use super::{
    candidates::{Candidates, spread},
    landmarks::Landmarks,
    slices::{each, finish},
};
use crate::grid::{Coord, Cost, DIAGONAL, Grid, Jump, NodeId, STRAIGHT, Units, spread::Costs};

/// The greatest cost that a lane should hold, given a sample of costs from a far end.
fn great_cost(grid: &Grid, mut sample: Vec<Units>) -> Units {
    sample.sort_unstable();
    let dearest = sample.last().copied().unwrap_or(0);
    // The very dearest may lie in lava.
    let dear = sample.get(sample.len() * 9 / 10).copied().unwrap_or(0);
    let cost = dearest.saturating_add(dearest / 8).min(dear.saturating_mul(2));
    let Some(weight) = grid.uniform_cost().map(Cost::weight) else {
        return cost;
    };
    let size = Coord::new(grid.width(), grid.height());
    let across = Jump::between(Coord::default(), size, grid.rules().diagonal).length();
    // Counts of more than two steps would blur the bounds of short routes.
    cost.min(2 * STRAIGHT * weight * i16::MAX as u64).max(across * weight)
}

impl Landmarks {
    /// Fills the rows. `node` tells whose each is.
    pub async fn place(
        &mut self,
        grid: &Grid,
        node: impl Fn(usize) -> NodeId + Sync,
        threads: usize,
    ) {
        let mut candidates = Candidates::new(grid).await;
        let far_ends = candidates.pick(grid);
        let costs = spread(grid, Costs::new(grid, Units::MAX), &far_ends).await;
        self.unit = great_cost(grid, candidates.sample(&costs)) / i16::MAX as Units + 1;
        drop(costs);

        let (rows, mut lane) = (self.rows(), 0);
        for slope in open_ground_slopes(grid) {
            let set = |row| self.set_lane(row, lane, self.counts(slope(grid.coord(node(row)))));
            each(0..rows, set).await;
            lane += 1;
        }
        let mut batch = vec![far_ends];
        while !batch.is_empty() {
            let measure = |sources| self.measure(grid, &node, &candidates, sources);
            let measured = match &batch[..] {
                [only] => vec![measure(&only[..]).await],
                _ => batch.par_iter().map(|it| finish(measure(&it[..]))).collect(),
            };
            let set = |row: usize| {
                for (lane, (_, column)) in (lane..).zip(&measured) {
                    self.set_lane(row, lane, column[row]);
                }
            };
            each(0..rows, set).await;
            measured.iter().for_each(|(sample, _)| candidates.learn(sample));
            lane += measured.len();
            batch = (lane..self.lanes()).take(threads).map(|_| candidates.pick(grid)).collect();
        }
    }

    /// The costs from one lane's landmarks: of the candidates, and in counts for each row.
    async fn measure(
        &self,
        grid: &Grid,
        node: impl Fn(usize) -> NodeId,
        candidates: &Candidates,
        sources: &[NodeId],
    ) -> (Vec<Units>, Vec<i16>) {
        let costs = spread(grid, Costs::new(grid, Units::MAX), sources).await;
        let mut column = Vec::with_capacity(self.rows());
        let count = |row| costs.get(node(row)).map_or(i16::MAX, |cost| self.counts(cost));
        each(0..self.rows(), |row| column.push(count(row))).await;
        (candidates.sample(&costs), column)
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
