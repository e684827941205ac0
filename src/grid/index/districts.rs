//! The jump points in 64 districts, and the districts from which one jump leads to each place.

use super::{
    graph::Graph,
    landmarks::{Landmarks, Row},
    slices::each,
};
use crate::grid::{Coord, Grid, Heading, NodeId, reverse};

/// Places within one square of this side share their districts.
const SIDE: i32 = 4;

/// The numbers of the jump points, in an order in which neighbours are near each other on foot.
pub(super) fn in_order(graph: &Graph, landmarks: &Landmarks) -> Vec<NodeId> {
    let mut points = Vec::from_iter(0..graph.jump_points() as NodeId);
    halve(&mut points, landmarks);
    points
}

/// The district of the point that comes at `place` in that order, as a bit.
pub(super) fn district(place: usize, points: usize) -> u64 {
    1 << (place * 64 / points)
}

/// Sorts `points` into halves by the lane in which they differ most, and then each half.
fn halve(points: &mut [NodeId], landmarks: &Landmarks) {
    let rows = || points.iter().map(|&point| landmarks.row(point));
    let Some((most, least)) = rows().reduce(Row::max).zip(rows().reduce(Row::min)) else {
        return;
    };
    let spreads = most.minus(least).lanes();
    let lane = (0..spreads.len()).max_by_key(|&lane| spreads[lane]).unwrap_or(0);
    if points.len() > 4 {
        let middle = points.len().div_ceil(2);
        points.select_nth_unstable_by_key(middle, |&point| landmarks.row(point).lanes()[lane]);
        let (near, far) = points.split_at_mut(middle);
        halve(near, landmarks);
        halve(far, landmarks);
    }
}

/// For each square, the districts that have a clear jump into it.
pub(super) struct Approaches {
    squares: Vec<u64>,
    columns: i32,
}

impl Approaches {
    /// `homes` has the district of each jump point.
    pub async fn new(grid: &Grid, graph: &Graph, homes: &[u64]) -> Self {
        let (columns, rows) = (grid.width() / SIDE + 1, grid.height() / SIDE + 1);
        let mut this = Self { squares: vec![0; (columns * rows) as usize], columns };
        let (mut swept, mut reached) = (vec![0; grid.len()], vec![0; grid.len()]);
        for (sweep, rays) in grid.turns().sweeps() {
            swept.fill(0);
            for (place, &home) in graph.places.iter().zip(homes) {
                swept[grid.id(place.at()) as usize] = home;
            }
            along(grid, sweep, |node, before| {
                swept[node] |= before.map_or(0, |before| swept[before]);
            })
            .await;
            for ray in rays {
                along(grid, ray, |node, before| {
                    reached[node] = swept[node] | before.map_or(0, |before| reached[before]);
                    let square = this.square(grid.coord(node as NodeId));
                    this.squares[square] |= reached[node];
                })
                .await;
            }
        }
        this
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.squares[..])
    }

    #[inline(always)]
    fn square(&self, at: Coord) -> usize {
        (at.y / SIDE * self.columns + at.x / SIDE) as usize
    }

    #[inline(always)]
    pub fn at(&self, at: Coord) -> u64 {
        self.squares[self.square(at)]
    }
}

/// Visits each usable node, with the one that a step along `heading` comes from. That has had its turn.
pub(super) async fn along(
    grid: &Grid,
    heading: Heading,
    mut visit: impl FnMut(usize, Option<usize>),
) {
    let back = reverse(heading);
    let visit = |node: NodeId| {
        let is_legal = grid.legal_steps(node) >> back & 1 != 0;
        visit(node as usize, is_legal.then(|| grid.beside(node, back) as usize));
    };
    if grid.offset(heading) > 0 {
        each(grid.usable_nodes(), visit).await;
    } else {
        each(grid.usable_nodes().rev(), visit).await;
    }
}
