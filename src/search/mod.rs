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

mod astar;
mod bidirectional;
mod breadth_first;
mod closest;
mod compare;
mod depth_first;
mod dig;
mod dijkstra;
mod estimate;
mod field;
mod goals;
mod greedy;
mod in_order;
mod jps;
mod open_list;
mod options;
mod route;
mod searcher;
mod smooth;
mod space;
mod squares;
mod theta;
mod trace;
mod tree;
mod walk;

pub(crate) use astar::Frontier;
pub(crate) use closest::closest_nodes;
pub use compare::{Trial, compare};
pub(crate) use estimate::Estimate;
pub use field::Field;
pub use options::{Algorithm, Heuristic, Options, Unreachable};
pub use route::{Blocked, Leg, Route, Status, Why};
pub use searcher::Searcher;
pub(crate) use space::Space;
pub(crate) use trace::{Observer, Record};
pub use trace::{Trace, Visit};
