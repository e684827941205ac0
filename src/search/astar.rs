//! A*: a shortest route, steered by a guess at the cost that remains.
//!
//! It keeps a list of *open* nodes: those that it has found a way to, but not yet looked beyond.
//! Again and again it *closes* the most promising one, whose cost so far plus its guess is the
//! lowest, and opens that node's neighbours. If the guess is never too high, the way by which the
//! goal closes is a shortest one.
//!
//! Use it to learn, and to try heuristics and weights; `auto` finds as short a route much sooner.
//! Dijkstra's algorithm, greedy search, Theta* and digging are this loop over another [`Space`].
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Algorithm, Options, Searcher}};
//!
//! let grid: Grid = ".#. .#. ...".parse()?;
//! let options = Options { algorithm: Algorithm::AStar, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!(route.cost, 6.0);
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use super::{
    open_list::OpenList, route::Route, space::Space, trace::Observer, tree::Tree, walk::Walk,
};
use crate::grid::{Coord, Grid, NodeId, Units};

/// The route from `from` to the goal of `walk`, if there is one. `observer` hears of each step.
pub(super) fn search(
    frontier: &mut Frontier,
    walk: &Walk,
    from: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    let grid = walk.grid;
    frontier.begin(grid, walk, observer, grid.id(from));
    let goal = frontier.finish(walk, observer)?;
    // Each node knows the one that it was reached from, so the route is read from its end.
    let backwards = walk.ancestry(&frontier.tree, goal);
    Some(Route::through(grid, backwards.into_iter().rev()))
}

/// One search in progress.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    /// For each node found: the cost of the best way to it, and the node before it on that way.
    pub tree: Tree,
    /// How many nodes have been closed.
    pub expanded: usize,
    /// The open nodes, the most promising first.
    open: OpenList,
}

impl Frontier {
    /// Starts a new search, in which only `start` is open.
    pub fn begin(
        &mut self,
        grid: &Grid,
        space: &impl Space,
        observer: &mut impl Observer,
        start: NodeId,
    ) {
        self.reset(grid);
        self.offer(space, observer, start, start, 0);
    }

    /// Closes one node after another until a goal closes. If none is left open, there is no route.
    pub fn finish(&mut self, space: &impl Space, observer: &mut impl Observer) -> Option<NodeId> {
        loop {
            let node = self.advance(space, observer)?;
            if space.is_goal(node) {
                return Some(node);
            }
        }
    }

    /// Closes the most promising open node and, unless it is a goal, offers a way to each neighbour.
    #[inline(always)]
    pub fn advance(&mut self, space: &impl Space, observer: &mut impl Observer) -> Option<NodeId> {
        let node = self.open.pop(|node| !self.tree.is_closed(node))?;
        space.settle(node, &mut self.tree);
        let cost = self.close(observer, node);
        if !space.is_goal(node) {
            space.successors(
                node,
                space.promising_steps(node, &self.tree),
                #[inline(always)]
                |next, step| self.offer(space, observer, next, node, cost.saturating_add(step)),
            );
        }
        Some(node)
    }

    /// Opens `node` with the way through `parent`, unless a way as cheap as `cost` is known.
    #[inline(always)]
    pub fn offer(
        &mut self,
        space: &impl Space,
        observer: &mut impl Observer,
        node: NodeId,
        parent: NodeId,
        cost: Units,
    ) {
        if self.tree.is_better(node, cost) {
            let guess = space.estimate(node);
            self.tree.open(node, parent, cost);
            self.open.push(node, space.priority(cost, guess));
            observer.open(node, parent, cost, guess);
        }
    }

    /// Makes the way to `node` final, and returns its cost.
    #[inline(always)]
    pub fn close(&mut self, observer: &mut impl Observer, node: NodeId) -> Units {
        self.tree.close(node);
        self.expanded += 1;
        let cost = self.tree.cost(node);
        observer.close(node, self.tree.parent(node), cost);
        cost
    }

    /// Forgets the last search, but keeps its memory for the next.
    pub fn reset(&mut self, grid: &Grid) {
        self.tree.reset(grid.len());
        self.open.reset(grid);
        self.expanded = 0;
    }
}
