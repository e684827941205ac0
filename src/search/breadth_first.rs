//! Breadth-first search: takes the node that has waited longest, and so finds the fewest steps.
//!
//! Use it where steps count and their cost does not. With no diagonals, terrain or teleporters, that
//! is a shortest route.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::BreadthFirst, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!(route.legs().count(), 6);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    astar::Frontier,
    in_order::{self, Take},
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
    in_order::search(frontier, &walk, from, Take::Oldest, observer)
}
