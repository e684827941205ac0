//! Smoothing: pulls a route straight wherever that is clear and no dearer.
//!
//! Use it for agents that move freely. It costs little, and comes close to Theta*.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Options, Searcher}};
//!
//! let grid: Grid = ".... ....".parse()?;
//! let options = Options { smooth: true, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(3, 1), &options);
//! assert_eq!(route.corners().len(), 2);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::route::Route;
use crate::grid::{Coord, Grid, STEPS, UNITS_PER_STEP, Units};

/// How often [`tighten`] goes along a route. Moving one point may free the one before it.
const TIGHTENINGS: usize = 2;

pub(super) fn leg_units(grid: &Grid, from: Coord, to: Coord) -> Units {
    if grid.can_teleport(from, to) { 0 } else { grid.line_units(from, to) }
}

/// `route` pulled straight. Lines pay for the node they leave too, which steps do not, so on mixed
/// terrain the pulled route can cost more. Then the grid route stays.
pub(super) fn smooth(grid: &Grid, route: Route) -> Route {
    let pulled = pull(grid, &route.path());
    if pulled.cost <= route.cost + 1e-7 {
        Route { status: route.status, expanded: route.expanded, ..pulled }
    } else {
        Route { any_angle: true, ..route }
    }
}

pub(super) fn pull(grid: &Grid, nodes: &[Coord]) -> Route {
    // The second pass drops the turns that the first one's shortcuts made needless.
    let points = shortcut(grid, &shortcut(grid, nodes));
    let mut route = Route { any_angle: true, ..Route::empty() };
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
                && grid.can_walk_straight(points[anchor], points[end])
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

/// Moves each turning point to a neighbour for as long as that makes the route cheaper.
pub(super) fn tighten(grid: &Grid, points: &mut [Coord]) {
    for _ in 0..TIGHTENINGS {
        for turn in 1..points.len().saturating_sub(1) {
            let (before, after) = (points[turn - 1], points[turn + 1]);
            let cost = |at| leg_units(grid, before, at) + leg_units(grid, at, after);
            let is_better = |at: Coord, than: Units| {
                grid.is_usable(at)
                    && cost(at) < than
                    && grid.can_walk_straight(before, at)
                    && grid.can_walk_straight(at, after)
            };
            loop {
                let (at, known) = (points[turn], cost(points[turn]));
                match STEPS.iter().map(|&step| at + step).find(|&next| is_better(next, known)) {
                    Some(next) => points[turn] = next,
                    None => break,
                }
            }
        }
    }
}
