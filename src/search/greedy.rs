//! Greedy best-first search: A* that goes by its guess alone, and ignores the cost so far.
//!
//! Use it to see what a heuristic does. It is quick on open ground, but its routes can be long.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::Greedy, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert!(route.is_found() && !options.gives_shortest(&grid));
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    astar::{self, Frontier},
    options::Heuristic,
    route::Route,
    trace::Observer,
    walk::Walk,
};
use crate::grid::Coord;

pub(super) fn search(
    frontier: &mut Frontier,
    walk: Walk,
    heuristic: Heuristic,
    from: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    astar::search(frontier, &walk.steered(heuristic, 1.0).greedy(), from, observer)
}
