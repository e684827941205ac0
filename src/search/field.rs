//! Costs for many nodes at once: movement ranges and flow fields.

use super::{Route, Why, best_first::Frontier, tree::Tree, walk::Walk};
use crate::grid::{Coord, Grid, NodeId, UNITS_PER_STEP, Units};

/// The cheapest way between some sources and every node that they connect to.
///
/// ```
/// use tilepath::{grid::{Coord, Grid}, search::Field};
///
/// let grid: Grid = "..... .###. .....".parse()?;
/// let range = Field::from_start(&grid, Coord::new(0, 0), 2.0);
/// assert_eq!(range.nodes().count(), 5);
///
/// let flow = Field::to_goals(&grid, &[Coord::new(4, 0)]);
/// assert_eq!(flow.next(Coord::new(0, 0)), Some(Coord::new(1, 0)));
/// # Ok::<(), tilepath::grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Field {
    size: Coord,
    tree: Tree,
    /// Cheapest first.
    nodes: Vec<Coord>,
    limit: Units,
    to_sources: bool,
}

impl Field {
    /// Every node that a route from `start` reaches for at most `budget`, which may be infinite.
    pub fn from_start(grid: &Grid, start: Coord, budget: f64) -> Self {
        // The allowance lets a budget of exactly √2 buy a diagonal step.
        let limit = (budget * UNITS_PER_STEP * (1.0 + 1e-8)) as Units;
        Self::spread(&Walk::forward(grid, &[]), &[start], limit, false)
    }

    /// A flow field: the way from every node to the nearest of `goals`.
    pub fn to_goals(grid: &Grid, goals: &[Coord]) -> Self {
        Self::spread(&Walk::backward(grid, &[]), goals, Units::MAX, true)
    }

    fn spread(walk: &Walk, sources: &[Coord], limit: Units, to_sources: bool) -> Self {
        let grid = walk.grid;
        let mut frontier = Frontier::default();
        frontier.reset(grid.len());
        for &source in sources.iter().filter(|&&source| grid.is_usable(source)) {
            frontier.offer(walk, &mut (), grid.id(source), grid.id(source), 0);
        }
        let mut nodes = Vec::new();
        while let Some(node) = frontier.advance(walk, &mut ())
            && frontier.tree.cost(node) <= limit
        {
            nodes.push(grid.coord(node));
        }
        let size = Coord::new(grid.width(), grid.height());
        Self {
            size,
            tree: frontier.tree,
            nodes,
            limit,
            to_sources,
        }
    }

    fn id(&self, at: Coord) -> Option<NodeId> {
        let inside = (0..self.size.x).contains(&at.x) && (0..self.size.y).contains(&at.y);
        inside
            .then(|| (at.y * self.size.x + at.x) as NodeId)
            .filter(|&node| self.tree.is_closed(node) && self.tree.cost(node) <= self.limit)
    }

    /// The cost between `at` and its nearest source, if the field covers it.
    pub fn cost(&self, at: Coord) -> Option<f64> {
        self.id(at)
            .map(|node| self.tree.cost(node) as f64 / UNITS_PER_STEP)
    }

    /// The node after `at` on the way to a goal, or before it on the way from the start.
    pub fn next(&self, at: Coord) -> Option<Coord> {
        let parent = self.tree.parent(self.id(at)?) as i32;
        Some(Coord::new(parent % self.size.x, parent / self.size.x)).filter(|&next| next != at)
    }

    /// The nodes covered, cheapest first.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Coord> {
        self.nodes.iter().copied()
    }

    /// The route from the start to `at`, or from `at` to a goal, on the grid that made the field.
    pub fn route(&self, grid: &Grid, at: Coord) -> Route {
        match self.id(at) {
            Some(node) if self.to_sources => {
                Route::through(grid, Walk::backward(grid, &[]).ancestry(&self.tree, node))
            }
            Some(node) => {
                let nodes = Walk::forward(grid, &[]).ancestry(&self.tree, node);
                Route::through(grid, nodes.into_iter().rev())
            }
            None => Route::none(Why::SealedOff),
        }
    }
}
