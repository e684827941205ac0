//! The grid as a graph of single steps and teleports.

use super::{estimate::Estimate, options::Heuristic, space::Space, tree::Tree};
use crate::grid::{Coord, Cost, Grid, Links, NodeId, Units, headings, step_length};

pub(super) struct Walk<'a> {
    pub grid: &'a Grid,
    /// Sorted.
    goals: &'a [Coord],
    links: Links<'a>,
    /// Whether the search runs against the direction of travel.
    backward: bool,
    estimate: Estimate,
    greedy: bool,
    /// The cost of all ground, if it has just one.
    uniform_weight: Option<u64>,
}

impl<'a> Walk<'a> {
    /// Dijkstra's search for the nearest of the sorted `goals`.
    pub fn forward(grid: &'a Grid, goals: &'a [Coord]) -> Self {
        let links = Links::forward(grid);
        Self {
            grid,
            goals,
            links,
            backward: false,
            estimate: Estimate::ZERO,
            greedy: false,
            uniform_weight: grid.uniform_cost().map(Cost::weight),
        }
    }

    /// The same search, over the steps that lead to each node.
    pub fn backward(grid: &'a Grid, goals: &'a [Coord]) -> Self {
        Self { links: Links::backward(grid), backward: true, ..Self::forward(grid, goals) }
    }

    /// Makes it A*.
    pub fn steered(self, heuristic: Heuristic, weight: f64) -> Self {
        Self {
            estimate: Estimate::new(self.grid, self.links.pairs(), self.goals, heuristic, weight),
            ..self
        }
    }

    /// Makes it ignore the cost so far.
    pub fn greedy(self) -> Self {
        Self { greedy: true, ..self }
    }

    fn step_units(&self, from: Coord, to: Coord) -> Units {
        if self.backward { self.grid.step_units(to, from) } else { self.grid.step_units(from, to) }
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
            let next = if as_good { onward } else { grid.coord(tree.parent(node)) };
            (node, heading) = (grid.id(next), at.heading(next));
            nodes.push(next);
        }
        nodes
    }
}

impl Space for Walk<'_> {
    #[inline(always)]
    fn is_goal(&self, node: NodeId) -> bool {
        let at = self.grid.coord(node);
        match self.goals {
            [only] => at == *only,
            goals => goals.binary_search(&at).is_ok(),
        }
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.estimate.at(self.grid.coord(node))
    }

    #[inline(always)]
    fn promising_steps(&self, node: NodeId, tree: &Tree) -> u8 {
        // Backwards, a step pays for the node that it leaves.
        if self.backward && self.uniform_weight.is_none() {
            u8::MAX
        } else {
            tree.improving_steps(self.grid, node)
        }
    }

    #[inline(always)]
    fn successors(&self, node: NodeId, steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        let grid = self.grid;
        for heading in headings(steps & grid.legal_steps(node)) {
            let next = grid.beside(node, heading);
            let entered = if self.backward { node } else { next };
            let weight = self.uniform_weight.unwrap_or_else(|| grid.floor_weight(entered));
            visit(next, step_length(heading) * weight);
        }
        for exit in self.links.exits(grid, node) {
            visit(exit, 0);
        }
    }

    fn priority(&self, cost: Units, estimate: Units) -> Units {
        if self.greedy { estimate } else { cost.saturating_add(estimate) }
    }
}
