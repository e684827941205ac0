//! Jump point search, which is both `jps` and `auto`: a shortest route that skips over open ground.
//!
//! Use `auto` for everything. Use `jps` where the grid must never build an index or start a thread.
//! The two search the same moves, and [`engine`] picks among equally short routes by a rule that
//! the estimates cannot sway. So the index never changes a route. Where terrain leaves little to jump
//! over, both hand the request to [`squares`].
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
mod guess;
mod jumps;
mod moves;
mod queue;
mod recent;
mod run;
mod scanner;
mod steps;
mod stored;

pub(super) use engine::Engine;
use guess::Guess;
use jumps::Jumps;
use scanner::Scanner;
use steps::Steps;
use stored::Query;

use super::{Estimate, Route, squares, trace::Observer, tree::Tree};
use crate::grid::{
    Coord, Grid, Jump, NodeId, UNITS_PER_STEP, Units, index::Index, jumps::is_clear,
};

/// The route that `jps` and `auto` give when one clear jump leads to the goal. Many requests in a
/// game are that short, and this answers them before anything is set up.
#[inline]
pub(super) fn single_jump(grid: &Grid, from: Coord, to: Coord) -> Option<Route> {
    let weight = grid.uniform_cost()?.weight();
    if !(!grid.has_teleporters() && grid.is_usable(from) && grid.is_usable(to)) {
        return None;
    }
    if !is_clear(grid, from, to) {
        return None;
    }
    let jump = Jump::between(from, to, grid.rules().diagonal);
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
    /// A shortest route between two usable nodes, with no index.
    pub fn jps(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        from: Coord,
        to: Coord,
        observer: &mut impl Observer,
    ) -> Route {
        if grid.uniform_cost().is_some() {
            let moves = Jumps::new(grid, Scanner::new(grid, |_| 0, to), to);
            self.search(tree, grid, &moves, [from, to], observer)
        } else {
            self.over_terrain(tree, grid, None::<fn(NodeId) -> Units>, [from, to], observer)
        }
    }

    /// The same route, by whatever index there is.
    #[inline]
    pub fn auto(&mut self, tree: &mut Tree, grid: &Grid, from: Coord, to: Coord) -> Route {
        match grid.exact_index() {
            Some(Index { graph: Some(graph), landmarks, .. }) if grid.uniform_cost().is_some() => {
                let moves = Jumps::new(grid, Query::new(grid, graph, landmarks, to), to);
                self.search(tree, grid, &moves, [from, to], &mut ())
            }
            Some(index) => {
                let bound = index.landmarks.towards(index.row(grid.id(to)));
                self.bounded(
                    tree,
                    grid,
                    #[inline(always)]
                    |node| bound.at(index.row(node)),
                    [from, to],
                )
            }
            None => self.amid_edits(tree, grid, from, to),
        }
    }

    /// With no index, or one from before an edit. The work counts towards a new one.
    #[inline(never)]
    fn amid_edits(&mut self, tree: &mut Tree, grid: &Grid, from: Coord, to: Coord) -> Route {
        let aged = grid.aged_index();
        let bound = aged.as_ref().and_then(|aged| aged.towards(grid.id(to)));
        // Reading the landmarks takes time, so they must know something that the distance does not.
        let route = match bound {
            Some(bound) if bound.at(grid.id(from)) > Estimate::towards(grid, to).at(from) => self
                .bounded(
                    tree,
                    grid,
                    #[inline(always)]
                    |node| bound.at(node),
                    [from, to],
                ),
            _ => self.jps(tree, grid, from, to, &mut ()),
        };
        let is_by_squares = squares::suit(grid, [from, to]);
        grid.earn_index(
            route.expanded / if is_by_squares { squares::NODES_PER_EXPANSION } else { 1 },
        );
        route
    }

    /// With the landmarks' `bound` on the cost from each node, but no stored jumps.
    #[inline(never)]
    fn bounded(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        bound: impl Fn(NodeId) -> Units,
        [from, to]: [Coord; 2],
    ) -> Route {
        if grid.uniform_cost().is_some() {
            let moves = Jumps::new(grid, Scanner::new(grid, bound, to), to);
            self.search(tree, grid, &moves, [from, to], &mut ())
        } else {
            self.over_terrain(tree, grid, Some(bound), [from, to], &mut ())
        }
    }

    /// By squares if they suit the request and its cost, and by steps if not.
    fn over_terrain(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        bound: Option<impl Fn(NodeId) -> Units>,
        ends: [Coord; 2],
        observer: &mut impl Observer,
    ) -> Route {
        let guess = Guess::new(grid, bound, ends[1]);
        if squares::suit(grid, ends)
            && let Some(route) = self.squares.search(
                grid,
                #[inline(always)]
                |at| guess.at(grid.id(at), at),
                ends,
                observer,
            )
        {
            return route;
        }
        self.search(tree, grid, &Steps::new(grid, guess, ends[1]), ends, observer)
    }
}
