//! Routes at any angle: smoothing, and Theta*.

use super::{
    Heuristic, Route,
    best_first::{Frontier, Space},
    trace::Observer,
    tree::Tree,
    walk::Walk,
};
use crate::grid::{Coord, Grid, NodeId, UNITS_PER_STEP, Units};

/// Theta* looks this many nodes back for a shortcut. Smoothing finds the longer ones afterwards,
/// which keeps the search from slowing down with the square of the distance.
const SIGHT: f64 = 12.0;

fn leg_units(grid: &Grid, from: Coord, to: Coord) -> Units {
    if grid.can_teleport(from, to) {
        0
    } else {
        grid.line_units(from, to)
    }
}

/// `route` pulled straight. Lines pay for the node they leave too, which steps do not, so on mixed
/// terrain the pulled route can cost more. Then the grid route stays.
pub(super) fn smooth(grid: &Grid, route: Route) -> Route {
    let pulled = pull(grid, &route.path());
    if pulled.cost <= route.cost + 1e-7 {
        Route {
            status: route.status,
            expanded: route.expanded,
            ..pulled
        }
    } else {
        Route {
            any_angle: true,
            ..route
        }
    }
}

fn pull(grid: &Grid, nodes: &[Coord]) -> Route {
    // The second pass drops the turns that the first one's shortcuts made needless.
    let points = shortcut(grid, &shortcut(grid, nodes));
    let mut route = Route {
        any_angle: true,
        ..Route::empty()
    };
    route.push(points[0], false);
    for pair in points.windows(2) {
        route.push(pair[1], grid.can_teleport(pair[0], pair[1]));
        route.cost += leg_units(grid, pair[0], pair[1]) as f64 / UNITS_PER_STEP;
    }
    route
}

/// Skips from each point to a far one that a clear line reaches at no greater cost.
fn shortcut(grid: &Grid, points: &[Coord]) -> Vec<Coord> {
    let mut spent: Vec<Units> = vec![0];
    for (number, pair) in points.windows(2).enumerate() {
        spent.push(spent[number].saturating_add(leg_units(grid, pair[0], pair[1])));
    }
    let mut kept = vec![points[0]];
    let mut anchor = 0;
    while anchor + 1 < points.len() {
        let reaches = |end: usize| {
            // Each leg was rounded by up to a unit, which must not bend a straight line.
            let budget = |end: usize| spent[end] - spent[anchor] + (end - anchor) as Units;
            end < points.len()
                && grid.line_of_sight(points[anchor], points[end])
                && grid.line_units(points[anchor], points[end]) <= budget(end)
        };
        // Strides double and then halve, so a long line is not tested at every length.
        let (mut end, mut stride) = (anchor + 1, 1);
        while reaches(end + stride) {
            end += stride;
            stride *= 2;
        }
        while stride > 1 {
            stride /= 2;
            end += if reaches(end + stride) { stride } else { 0 };
        }
        anchor = end;
        kept.push(points[end]);
    }
    kept.dedup();
    kept
}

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
        if from.distance(to) <= SIGHT && grid.line_of_sight(from, to) {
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

pub(super) fn theta(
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
