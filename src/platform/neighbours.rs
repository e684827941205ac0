//! What one move from a resting place leads to, for searches and checks that are built on the graph.

use super::{Move, MoveGraph, MoveKind, place::Edge, sweep::Sweep};
use crate::grid::{Coord, Grid, UNITS_PER_STEP, Units};

impl MoveGraph {
    /// Calls `visit` with each resting place that one move from the resting place `at` leads to,
    /// and its cost. Flights are left out where another move and a walk are as quick.
    pub fn successors(&self, grid: &Grid, at: Coord, visit: impl FnMut(Coord, f64)) {
        if let Some(node) = self.node(grid, at) {
            self.list_successors(grid, at, node.edges, visit);
        }
    }

    /// The same as [`successors`](Self::successors), but made on the fly and not kept.
    pub fn fresh_successors(&self, grid: &Grid, at: Coord, visit: impl FnMut(Coord, f64)) {
        if self.rests_at(at) {
            let mut edges = Vec::new();
            self.stance(grid, at).survey(&mut Sweep::default(), &mut edges);
            self.list_successors(grid, at, &edges, visit);
        }
    }

    fn list_successors(
        &self,
        grid: &Grid,
        at: Coord,
        edges: &[Edge],
        mut visit: impl FnMut(Coord, f64),
    ) {
        let mut visit = |to, cost: Units| visit(to, cost as f64 / UNITS_PER_STEP);
        for edge in edges {
            visit(grid.coord(edge.to), edge.cost);
        }
        for exit in self.terrain.teleports(grid, at) {
            if let Some((landing, cost)) = self.fall(grid, exit).last() {
                visit(landing, cost);
            }
        }
    }

    /// Calls `visit`, perhaps more than once, with each node that a part of the body can pass through
    /// in one move from the resting place `at`. A flight counts only if it can go on to land.
    pub fn touches(&self, grid: &Grid, at: Coord, visit: impl FnMut(Coord)) {
        if !self.rests_at(at) {
            return;
        }
        let terrain = &self.terrain;
        let mut positions = vec![at];
        self.successors(grid, at, |to, _| positions.push(to));
        positions.extend(self.stance(grid, at).find_touches().iter().map(|touch| touch.at));
        positions.extend(terrain.teleports(grid, at).flat_map(|exit| terrain.plumb_line(exit)));
        positions.into_iter().flat_map(|at| terrain.covered(at).coords()).for_each(visit);
    }

    /// The corners of a rectangle of nodes outside which no edit changes the moves from `at`.
    pub fn reach(&self, grid: &Grid, at: Coord) -> Option<(Coord, Coord)> {
        let positions = self.node(grid, at)?.place.reach.grown(1);
        Some((self.terrain.covered(positions.min).min, self.terrain.covered(positions.max).max))
    }

    /// The moves behind the [`successors`](Self::successors) of `at`. A walk or a climb is one step,
    /// and a teleport may end in the air.
    pub fn moves_from(&self, grid: &Grid, at: Coord) -> Vec<Move> {
        let Some(node) = self.node(grid, at) else {
            return Vec::new();
        };
        let terrain = &self.terrain;
        let edges = node.edges.iter().enumerate().map(|(number, edge)| {
            let to = grid.coord(edge.to);
            if edge.is_step() {
                Move::straight(terrain.step_kind(at, to), at, to, terrain.body)
            } else {
                node.flight(self.stance(grid, at), number).clone()
            }
        });
        let teleport = |exit| Move::straight(MoveKind::Teleport, at, exit, terrain.body);
        edges.chain(terrain.teleports(grid, at).map(teleport)).collect()
    }
}
