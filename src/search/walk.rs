//! The grid as a graph of single steps and teleports.

use std::borrow::Cow;

use super::{Heuristic, best_first::Space, estimate::Estimate, tree::Tree};
use crate::grid::{Coord, Grid, NodeId, Units};

pub(super) struct Walk<'a> {
    pub grid: &'a Grid,
    /// Sorted.
    goals: &'a [Coord],
    /// The teleporters as the search crosses them, sorted.
    links: Cow<'a, [(Coord, Coord)]>,
    /// Whether the search runs against the direction of travel.
    backward: bool,
    estimate: Estimate,
    greedy: bool,
}

impl<'a> Walk<'a> {
    /// Dijkstra's search for the nearest of the sorted `goals`.
    pub fn forward(grid: &'a Grid, goals: &'a [Coord]) -> Self {
        let links = grid.teleporters().into();
        Self {
            grid,
            goals,
            links,
            backward: false,
            estimate: Estimate::ZERO,
            greedy: false,
        }
    }

    /// The same search, over the steps that lead to each node.
    pub fn backward(grid: &'a Grid, goals: &'a [Coord]) -> Self {
        let mut links: Vec<_> = grid.teleporters().iter().map(|&(a, b)| (b, a)).collect();
        links.sort_unstable();
        Self {
            links: links.into(),
            backward: true,
            ..Self::forward(grid, goals)
        }
    }

    /// Makes it A*.
    pub fn steered(self, heuristic: Heuristic, weight: f64) -> Self {
        Self {
            estimate: Estimate::new(self.grid, &self.links, self.goals, heuristic, weight),
            ..self
        }
    }

    /// Makes it ignore the cost so far.
    pub fn greedy(self) -> Self {
        Self {
            greedy: true,
            ..self
        }
    }

    fn step_units(&self, from: Coord, to: Coord) -> Units {
        if self.backward {
            self.grid.step_units(to, from)
        } else {
            self.grid.step_units(from, to)
        }
    }

    /// The nodes from `end` back to its root. Among parents that are as good, it keeps its heading,
    /// so that the route has few turns.
    pub fn ancestry(&self, tree: &Tree, end: NodeId) -> Vec<Coord> {
        let grid = self.grid;
        let mut nodes = vec![grid.coord(end)];
        let (mut node, mut heading) = (end, Coord::default());
        while tree.parent(node) != node {
            let at = grid.coord(node);
            let onward = at + heading;
            let as_good = grid.can_step(onward, at)
                && tree.is_closed(grid.id(onward))
                && tree.cost(grid.id(onward)) + self.step_units(onward, at) == tree.cost(node);
            let next = if as_good {
                onward
            } else {
                grid.coord(tree.parent(node))
            };
            (node, heading) = (grid.id(next), at.heading(next));
            nodes.push(next);
        }
        nodes
    }
}

impl Space for Walk<'_> {
    fn is_goal(&self, node: NodeId) -> bool {
        self.goals.binary_search(&self.grid.coord(node)).is_ok()
    }

    fn estimate(&self, node: NodeId) -> Units {
        self.estimate.at(self.grid.coord(node))
    }

    fn successors(&self, node: NodeId, mut visit: impl FnMut(NodeId, Units)) {
        let grid = self.grid;
        let at = grid.coord(node);
        for next in grid.steps(at) {
            visit(grid.id(next), self.step_units(at, next));
        }
        let first = self.links.partition_point(|&(entrance, _)| entrance < at);
        for &(_, exit) in self.links[first..]
            .iter()
            .take_while(|&&(entrance, _)| entrance == at)
        {
            if grid.is_usable(at) && grid.is_usable(exit) {
                visit(grid.id(exit), 0);
            }
        }
    }

    fn priority(&self, cost: Units, estimate: Units) -> Units {
        if self.greedy {
            estimate
        } else {
            cost.saturating_add(estimate)
        }
    }
}
