//! Jump point search, which is both `jps` and `auto`: a shortest route that skips over open ground.
//!
//! Use `auto` for everything. Use `jps` where the grid must never build an index or start a thread.
//! The two search the same moves, and [`engine`] picks among equally short routes by a rule that
//! the estimates cannot sway. So the index never changes a route.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::JumpPoint, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!((route.cost, route.corners().len()), (6.0, 4));
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

mod engine;
mod jumps;
mod moves;
mod queue;
mod scanner;
mod steps;
mod stored;

pub(super) use engine::Engine;
use jumps::Jumps;
use scanner::Scanner;
use steps::Steps;
use stored::Query;

use super::{Route, trace::Observer, tree::Tree};
use crate::grid::{Coord, Grid, Jump, UNITS_PER_STEP, index::Index, jumps::can_sweep};

/// The route that `jps` and `auto` give when one clear jump leads to the goal. Many requests in a
/// game are that short, and this answers them before anything is set up.
#[inline]
pub(super) fn single_jump(grid: &Grid, from: Coord, to: Coord) -> Option<Route> {
    let weight = grid.uniform_cost()?.weight();
    if !(!grid.has_teleporters() && grid.is_usable(from) && grid.is_usable(to)) {
        return None;
    }
    let jump = Jump::between(from, to, grid.rules().diagonal);
    if !(jump.ray_steps <= grid.rays().longest_into(to, jump.ray)
        && can_sweep(grid, grid.id(from), jump))
    {
        return None;
    }
    let mut corners = vec![from, jump.bend(from), to];
    corners.dedup();
    Some(Route {
        cost: (jump.length() * weight) as f64 / UNITS_PER_STEP,
        expanded: corners.len().min(2),
        corners,
        ..Route::empty()
    })
}

impl Engine {
    /// A shortest route between two nodes that connect, with no index.
    pub fn jps(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        from: Coord,
        to: Coord,
        observer: &mut impl Observer,
    ) -> Route {
        if grid.uniform_cost().is_some() {
            let moves = Jumps::new(grid, Scanner::new(grid, to), to);
            self.search(tree, grid, &moves, [from, to], observer)
        } else {
            let moves = Steps::new(grid, None, to);
            self.search(tree, grid, &moves, [from, to], observer)
        }
    }

    /// The same route, by the index if there is one. Otherwise the work counts towards one.
    pub fn auto(&mut self, tree: &mut Tree, grid: &Grid, from: Coord, to: Coord) -> Route {
        match Index::of(grid) {
            Some(Index::Jumps(graph)) => {
                let moves = Jumps::new(grid, Query::new(grid, graph, to), to);
                self.search(tree, grid, &moves, [from, to], &mut ())
            }
            Some(Index::Steps(landmarks)) => {
                let moves = Steps::new(grid, Some(landmarks), to);
                self.search(tree, grid, &moves, [from, to], &mut ())
            }
            Some(Index::TooLarge) => self.jps(tree, grid, from, to, &mut ()),
            None => {
                Index::start_if_earned(grid);
                let route = self.jps(tree, grid, from, to, &mut ());
                Index::earn(grid, route.expanded);
                route
            }
        }
    }
}
