//! Theta*: A* whose routes run at any angle.
//!
//! Use it where a route should be as straight as can be. Smoothing an `auto` route is much quicker
//! and nearly as good, but cannot choose another way round a wall.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".... ....".parse()?;
//! let options = Options { algorithm: Algorithm::Theta, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(3, 1), &options);
//! assert!((route.cost - 10f64.sqrt()).abs() < 1e-6);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    Space,
    astar::Frontier,
    options::Heuristic,
    route::Route,
    smooth::{leg_units, pull},
    trace::Observer,
    tree::Tree,
    walk::Walk,
};
use crate::grid::{Coord, Grid, NodeId, Units};

/// Theta* looks this many nodes back for a shortcut. Smoothing finds the longer ones afterwards,
/// which keeps the search from slowing down with the square of the distance.
const SIGHT: f64 = 12.0;

/// A* in which a node, as it closes, takes its grandparent for parent if that is cheaper.
struct Theta<'a>(Walk<'a>);

impl Space for Theta<'_> {
    fn is_goal(&self, node: NodeId) -> bool {
        self.0.is_goal(node)
    }

    fn estimate(&self, node: NodeId) -> Units {
        self.0.estimate(node)
    }

    fn successors(&self, node: NodeId, steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        let grid = self.0.grid;
        let at = grid.coord(node);
        let is_uniform = grid.uniform_cost().is_some();
        self.0.successors(node, steps, |next, step| {
            visit(
                next,
                if is_uniform {
                    step
                } else {
                    leg_units(grid, at, grid.coord(next))
                },
            )
        });
    }

    fn settle(&self, node: NodeId, tree: &mut Tree) {
        let grid = self.0.grid;
        let grandparent = tree.parent(tree.parent(node));
        let (from, to) = (grid.coord(grandparent), grid.coord(node));
        if from.distance(to) <= SIGHT && grid.can_walk_straight(from, to) {
            let cost = tree
                .cost(grandparent)
                .saturating_add(grid.line_units(from, to));
            // One unit allows for rounding.
            if cost <= tree.cost(node).saturating_add(1) {
                tree.open(node, grandparent, cost);
            }
        }
    }
}

pub(super) fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Coord,
    to: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    let goals = [to];
    let space = Theta(Walk::forward(grid, &goals).steered(Heuristic::Euclidean, 1.0));
    frontier.begin(grid, &space, observer, grid.id(from));
    let end = frontier.finish(&space, observer)?;
    let mut points = frontier.tree.ancestry(grid, end);
    points.reverse();
    Some(pull(grid, &points))
}
