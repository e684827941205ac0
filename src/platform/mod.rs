//! Side views: routes that run, jump, fall and climb. It needs no Bevy.
//!
//! ```
//! use tilepath::{
//!     grid::{Coord, Grid},
//!     platform::{Jump, MoveGraph, MoveKind, SideSearcher},
//!     search::Options,
//! };
//!
//! let grid: Grid = "........ ........ ........ ###^^###".parse()?;
//! let graph = MoveGraph::new(&grid, Jump::default(), [1, 1]);
//! let (from, goals) = (Coord::new(0, 2), [Coord::new(7, 2)]);
//! let found = SideSearcher::new().route(&grid, &graph, from, &goals, &Options::default());
//! assert_eq!(found.route.cost, 7.0);
//! assert!(found.moves.iter().any(|made| made.kind == MoveKind::Jump));
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

mod area;
mod bits;
mod dead_ends;
mod flood;
mod goals;
mod graph;
mod jump;
mod launch;
mod legal;
mod moves;
mod neighbours;
mod physics;
mod pickup;
mod pilot;
mod place;
mod retrace;
mod route;
mod searcher;
mod smallest;
mod space;
mod span;
mod strip;
mod sweep;
mod terrain;

pub use flood::SideFlood;
pub use graph::{MAX_BODY, MoveGraph};
pub use jump::{Jump, JumpError};
pub use moves::{Flight, Move, MoveKind};
pub use route::SideRoute;
pub use searcher::SideSearcher;
pub use smallest::{LARGEST_TRIED, smallest_jumps, smallest_jumps_that};
