//! Theta*: A* whose routes run at any angle.
//!
//! Use it where a route should be as straight as can be. Smoothing an `auto` route is quicker and
//! nearly as good, but cannot choose another way round a wall.
//!
//! On ground of one cost a taut route turns only at the corners of walls, so the search jumps from
//! corner to corner. On mixed terrain it goes a step at a time.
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

use std::cell::RefCell;

use super::{
    Space,
    astar::Frontier,
    options::Heuristic,
    route::Route,
    smooth::{leg_units, pull, tighten},
    trace::Observer,
    tree::Tree,
    walk::Walk,
};
use crate::grid::{
    Coord, FRESH, Grid, Jump, NodeId, Units,
    jumps::{Edge, State, is_clear, scan},
};

/// Theta* looks this many nodes back for a shortcut: among corners, and on mixed terrain. Smoothing
/// finds the longer ones afterwards, which keeps the search from slowing down with the distance.
const SIGHT: [u64; 2] = [256, 12];

/// A straight line is a weak guess among walls. This makes up for some of that, at next to no cost
/// in length.
const WEIGHT: f64 = 1.03;

/// A* in which a node, as it closes, takes its grandparent for parent if that is cheaper.
struct Theta<'a> {
    walk: Walk<'a>,
    goal: Coord,
    jumps: RefCell<Vec<Edge>>,
}

impl Space for Theta<'_> {
    fn is_goal(&self, node: NodeId) -> bool {
        self.walk.is_goal(node)
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.walk.estimate(node)
    }

    /// A jump is offered at the cost of the straight line, which `settle` then checks.
    fn successors(&self, node: NodeId, mut steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        let (grid, at) = (self.walk.grid, self.walk.grid.coord(node));
        let mut offer = |next| visit(next, leg_units(grid, at, grid.coord(next)));
        if grid.uniform_cost().is_some() {
            let jumps = &mut *self.jumps.borrow_mut();
            scan(grid, grid.rays(), State::new(node, FRESH), jumps);
            jumps.drain(..).for_each(|jump| offer(jump.to.node()));
            if is_clear(grid, at, self.goal) {
                offer(grid.id(self.goal));
            }
            // That leaves the teleporters.
            steps = 0;
        }
        self.walk.successors(node, steps, |next, _| offer(next));
    }

    fn settle(&self, node: NodeId, tree: &mut Tree) {
        let (grid, parent) = (self.walk.grid, tree.parent(node));
        let grandparent = tree.parent(parent);
        let [from, by, to] = [grandparent, parent, node].map(|node| grid.coord(node));
        let sight = SIGHT[usize::from(grid.uniform_cost().is_none())];
        if from.distance_squared(to) <= sight * sight && grid.can_walk_straight(from, to) {
            let cost = tree.cost(grandparent).saturating_add(grid.line_units(from, to));
            // One unit allows for rounding.
            if cost <= tree.cost(node).saturating_add(1) {
                return tree.open(node, grandparent, cost);
            }
        }
        if let Some(bend) = bend(grid, by, to) {
            let jump = grid.line_units(by, bend) + grid.line_units(bend, to);
            tree.open(node, parent, tree.cost(parent).saturating_add(jump));
        }
    }
}

/// Where the jump from `from` to `to` turns, if the straight line will not do.
fn bend(grid: &Grid, from: Coord, to: Coord) -> Option<Coord> {
    let is_straight = grid.uniform_cost().is_none()
        || grid.can_teleport(from, to)
        || grid.can_walk_straight(from, to);
    (!is_straight).then(|| Jump::between(from, to, grid.rules().diagonal).bend(from))
}

pub(super) fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Coord,
    to: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    let goals = [to];
    let space = Theta {
        walk: Walk::forward(grid, &goals).steered(Heuristic::Euclidean, WEIGHT),
        goal: to,
        jumps: RefCell::default(),
    };
    frontier.begin(grid, &space, observer, grid.id(from));
    let end = frontier.finish(&space, observer)?;
    let mut points = vec![from];
    for leg in frontier.tree.ancestry(grid, end).windows(2).rev() {
        points.extend(bend(grid, leg[1], leg[0]));
        points.push(leg[0]);
    }
    tighten(grid, &mut points);
    Some(pull(grid, &points))
}
