//! Dijkstra's algorithm: A* with no guess, so it spreads evenly in all directions.
//!
//! Use it to see what a heuristic saves. For the costs of many nodes at once, use a `Field`.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::Dijkstra, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!((route.cost, route.expanded), (6.0, 7));
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    astar::{self, Frontier},
    route::Route,
    trace::Observer,
    walk::Walk,
};
use crate::grid::Coord;

pub(super) fn search(
    frontier: &mut Frontier,
    walk: Walk,
    from: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    astar::search(frontier, &walk, from, observer)
}
