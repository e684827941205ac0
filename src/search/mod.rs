//! From a grid and a request to a route. It needs no Bevy.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &Options::default());
//! assert_eq!(route.cost, 6.0);
//! assert_eq!(route.path().len(), 7);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

mod any_angle;
mod best_first;
mod bidirectional;
mod buckets;
mod closest;
mod compare;
mod dig;
mod estimate;
mod fast;
mod field;
mod links;
mod open_list;
mod options;
mod route;
mod searcher;
mod spread;
mod trace;
mod tree;
mod uninformed;
mod walk;

pub(crate) use best_first::{Frontier, Space};
pub(crate) use closest::closest_nodes;
pub use compare::{Trial, compare};
pub(crate) use estimate::Estimate;
pub use field::Field;
pub use options::{Algorithm, Heuristic, Options, Unreachable};
pub use route::{Blocked, Leg, Route, Status, Why};
pub use searcher::Searcher;
pub(crate) use trace::{Observer, Record};
pub use trace::{Trace, Visit};
