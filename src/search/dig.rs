//! The route through the fewest blocked nodes.

use super::{
    Heuristic, Route, Status,
    best_first::{Frontier, Space},
    trace::Observer,
    tree::Tree,
    walk::Walk,
};
use crate::grid::{Coord, Grid, NodeId, STEPS, Units};

/// Walking, with a straight step out of a node that was dug.
struct Tunnels<'a>(Walk<'a>);

fn sides(at: Coord) -> impl Iterator<Item = Coord> {
    STEPS[..4].iter().map(move |&step| at + step)
}

impl Space for Tunnels<'_> {
    fn is_goal(&self, node: NodeId) -> bool {
        self.0.is_goal(node)
    }

    fn estimate(&self, node: NodeId) -> Units {
        self.0.estimate(node)
    }

    #[inline(always)]
    fn promising_steps(&self, node: NodeId, tree: &Tree) -> u8 {
        let is_dug = !self.0.grid.is_usable(self.0.grid.coord(node));
        if is_dug {
            u8::MAX
        } else {
            self.0.promising_steps(node, tree)
        }
    }

    #[inline(always)]
    fn successors(&self, node: NodeId, steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        let grid = self.0.grid;
        let at = grid.coord(node);
        if grid.is_usable(at) {
            return self.0.successors(node, steps, visit);
        }
        for next in sides(at).filter(|&next| grid.is_usable(next)) {
            visit(grid.id(next), grid.step_units(at, next));
        }
    }
}

/// Searches in rounds: round `n` covers all that digging `n` nodes can reach, cheapest first.
pub(super) fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Coord,
    to: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    let goals = [to];
    // Dug nodes cost 1 even where all the ground costs more.
    let weight = grid.cheapest_cost().get().recip().min(1.0);
    let space = Tunnels(Walk::forward(grid, &goals).steered(Heuristic::Octile, weight));
    frontier.begin(grid, &space, observer, grid.id(from));
    let mut status = Status::Reached;
    let mut faces = Vec::new();
    loop {
        while let Some(node) = frontier.advance(&space, observer) {
            let at = grid.coord(node);
            if at == to {
                let nodes = frontier.tree.ancestry(grid, node);
                return Some(Route {
                    status,
                    ..Route::through(grid, nodes.into_iter().rev())
                });
            }
            let blocked = sides(at).filter(|&next| !grid.is_usable(next) && grid.in_bounds(next));
            faces.extend(blocked.map(|next| (node, next)));
        }
        if faces.is_empty() {
            return None;
        }
        status = Status::Dug;
        for (node, next) in faces.drain(..) {
            let step = grid.step_units(grid.coord(node), next);
            let cost = frontier.tree.cost(node).saturating_add(step);
            frontier.offer(&space, observer, grid.id(next), node, cost);
        }
    }
}
