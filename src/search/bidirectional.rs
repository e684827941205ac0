//! Bidirectional A*: one search from each end, taking turns.
//!
//! Use it to see two searches meet. It gives a shortest route, and ends early when the goal lies in
//! a dead end, but on open ground it does more work than A*.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::Bidirectional, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!(route.cost, 6.0);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    astar::Frontier, options::Options, route::Route, space::Space, trace::Observer, walk::Walk,
};
use crate::grid::{Coord, Grid, NodeId, Units};

pub(super) fn search(
    frontiers: &mut [Frontier; 2],
    grid: &Grid,
    from: Coord,
    to: Coord,
    options: &Options,
    observer: &mut impl Observer,
) -> Option<Route> {
    let (starts, goals) = ([from], [to]);
    let walks = [Walk::forward(grid, &goals), Walk::backward(grid, &starts)]
        .map(|walk| walk.steered(options.heuristic, options.weight));
    for (side, root) in [from, to].into_iter().enumerate() {
        observer.set_backward(side == 1);
        frontiers[side].begin(grid, &walks[side], observer, grid.id(root));
    }

    let mut best: Option<(Units, NodeId)> = None;
    for side in [0, 1].into_iter().cycle() {
        observer.set_backward(side == 1);
        let Some(node) = frontiers[side].advance(&walks[side], observer) else {
            break;
        };
        let (cost, other) = (frontiers[side].tree.cost(node), &frontiers[1 - side].tree);
        if other.is_reached(node) {
            let total = cost.saturating_add(other.cost(node));
            best = best.filter(|&(best, _)| best <= total).or(Some((total, node)));
        }
        // Meeting is not enough: stop only when this side has nothing that could do better.
        let promise = cost.saturating_add(walks[side].estimate(node));
        if best.is_some_and(|(best, _)| best <= promise) {
            break;
        }
    }

    frontiers[0].expanded += frontiers[1].expanded;
    let (_, meeting) = best?;
    let [first, second] = [0, 1].map(|side| walks[side].ancestry(&frontiers[side].tree, meeting));
    Some(Route::through(grid, first.into_iter().rev().chain(second.into_iter().skip(1))))
}
