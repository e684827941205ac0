//! The peers that need no Bevy, each set up as a careful user would.

use grid_pathfinding::PathingGrid;
use grid_util::{grid::ValueGrid, point::Point};
use tilepath::grid::{Cell, Coord, Grid};

use crate::measure::{Entrant, Request, length};

const STRAIGHT: u64 = 13_860;
const DIAGONAL: u64 = 19_601;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// The `pathfinding` crate's A*, for whole-number costs from 1 and `Corners::Avoid`. It reads a
/// padded array, and its successors allocate nothing.
pub struct Pathfinding {
    stride: i32,
    costs: Vec<u8>,
}

impl Pathfinding {
    pub fn new(grid: &Grid) -> Self {
        let stride = grid.width() + 2;
        let costs = vec![0; (stride * (grid.height() + 2)) as usize];
        let mut peer = Self { stride, costs };
        peer.set_many(&Vec::from_iter(grid.coords().map(|at| (at, grid.cell(at)))));
        peer
    }

    pub fn set_many(&mut self, cells: &[(Coord, Cell)]) {
        for (at, cell) in cells {
            self.costs[((at.y + 1) * self.stride + at.x + 1) as usize] =
                cell.cost().map_or(0, |cost| cost.get() as u8);
        }
    }

    pub fn cost(&self, (from, to): Request) -> f64 {
        let (stride, costs) = (self.stride, &self.costs[..]);
        let cost = |x: i32, y: i32| u64::from(costs[((y + 1) * stride + x + 1) as usize]);
        let successors = |&(x, y): &(i32, i32)| {
            STEPS.into_iter().filter_map(move |(dx, dy)| {
                let (entered, slants) = (cost(x + dx, y + dy), dx != 0 && dy != 0);
                let legal = entered > 0 && (!slants || cost(x + dx, y) > 0 && cost(x, y + dy) > 0);
                legal.then_some((
                    (x + dx, y + dy),
                    entered * if slants { DIAGONAL } else { STRAIGHT },
                ))
            })
        };
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(to.x)), u64::from(y.abs_diff(to.y)));
            dx.abs_diff(dy) * STRAIGHT + dx.min(dy) * DIAGONAL
        };
        let is_goal = |&at: &(i32, i32)| at == (to.x, to.y);
        pathfinding::prelude::astar(&(from.x, from.y), successors, octile, is_goal)
            .map_or(f64::INFINITY, |(_, cost)| cost as f64 / STRAIGHT as f64)
    }
}

/// `grid_pathfinding`'s jump point search, whose only corner rule is `Corners::Squeeze`.
pub fn grid_pathfinding(grid: &Grid) -> Entrant<'static> {
    let diagonal = grid.rules().diagonal;
    let mut peer = PathingGrid::new(grid.width() as usize, grid.height() as usize, false);
    peer.allow_diagonal_move = diagonal;
    for at in grid.coords().filter(|&at| !grid.is_usable(at)) {
        peer.set(at.x, at.y, true);
    }
    peer.initialize();
    peer.generate_components();
    Entrant::new("grid_pathfinding", move |(from, to)| {
        let [from, to] = [from, to].map(|at| Point::new(at.x, at.y));
        let points = peer.get_waypoints_single_goal(from, to, false);
        points
            .map_or(f64::INFINITY, |points| length(points.iter().map(|at| (at.x, at.y)), diagonal))
    })
}
