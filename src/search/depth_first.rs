//! Depth-first search: takes the node that was found last, and turns back only at a dead end.
//!
//! Use it to see why the order matters. It finds some route, often a wild one.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::DepthFirst, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert!(route.is_found() && !options.gives_shortest(&grid));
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
    in_order::search(frontier, &walk, from, Take::Newest, observer)
}
