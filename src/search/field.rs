//! Costs for many nodes at once: movement ranges and flow fields.
//!
//! Use a field when many agents share their goals, or to show how far one agent can go.

use std::sync::OnceLock;

use super::route::{Route, Why};
use crate::grid::{
    Coord, Grid, NodeId, Size, UNITS_PER_STEP, Units,
    spread::{Costs, Spread, Travel},
};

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
    size: Size,
    costs: Costs,
    /// A source is its own parent.
    parents: Vec<NodeId>,
    /// The nodes reached, and those that are covered once they have been sorted.
    nodes: (Vec<NodeId>, OnceLock<Vec<NodeId>>),
    to_sources: bool,
}

impl Field {
    /// Every node that a route from `start` reaches for at most `budget`, which may be infinite.
    pub fn from_start(grid: &Grid, start: Coord, budget: f64) -> Self {
        // The allowance lets a budget of exactly √2 buy a diagonal step.
        let limit = (budget * UNITS_PER_STEP * (1.0 + 1e-8)) as Units;
        Self::begin(grid, &[start], limit, false).complete(grid)
    }

    /// A flow field: the way from every node to the nearest of `goals`.
    pub fn to_goals(grid: &Grid, goals: &[Coord]) -> Self {
        Self::toward(grid, goals).complete(grid)
    }

    /// A flow field that covers nothing yet, to [`grow`](Self::grow) a little at a time.
    pub fn toward(grid: &Grid, goals: &[Coord]) -> Self {
        Self::begin(grid, goals, Units::MAX, true)
    }

    /// Spreads on from at most `most` nodes of its edge, over the grid that it began on. Returns how
    /// many nodes that dealt with, which is 0 once the field is complete.
    pub fn grow(&mut self, grid: &Grid, most: usize) -> usize {
        self.spread(grid, None, most)
    }

    fn complete(mut self, grid: &Grid) -> Self {
        self.grow(grid, usize::MAX);
        self
    }

    fn begin(grid: &Grid, sources: &[Coord], limit: Units, to_sources: bool) -> Self {
        let mut field = Self {
            size: grid.size(),
            costs: Costs::new(grid, limit),
            parents: vec![0; grid.len()],
            nodes: Default::default(),
            to_sources,
        };
        field.spread(grid, Some(sources), 0);
        field
    }

    fn spread(&mut self, grid: &Grid, sources: Option<&[Coord]>, most: usize) -> usize {
        let travel = if self.to_sources {
            Travel::ToSources
        } else {
            Travel::FromSources
        };
        let (before, costs) = (self.nodes.0.len(), std::mem::take(&mut self.costs));
        let mut spread = Spread::new(grid, travel, costs, |node, parent, is_new| {
            self.parents[node as usize] = parent;
            if is_new {
                self.nodes.0.push(node);
            }
        });
        if let Some(sources) = sources {
            let usable = sources.iter().filter(|&&source| grid.is_usable(source));
            spread.begin(usable.map(|&source| grid.id(source)));
        }
        let taken = spread.advance(most);
        self.costs = spread.costs();
        self.nodes.1.take();
        taken.max(self.nodes.0.len() - before)
    }

    /// The id and the cost of `at`, if the field covers it.
    fn find(&self, at: Coord) -> Option<(NodeId, Units)> {
        let node = self.size.contains(at).then(|| self.size.id(at))?;
        Some((node, self.costs.get(node)?))
    }

    /// The cost between `at` and its nearest source, if the field covers it.
    pub fn cost(&self, at: Coord) -> Option<f64> {
        self.find(at).map(|(_, cost)| cost as f64 / UNITS_PER_STEP)
    }

    /// The node after `at` on the way to a goal, or before it on the way from the start.
    pub fn next(&self, at: Coord) -> Option<Coord> {
        let (node, _) = self.find(at)?;
        Some(self.size.coord(self.parents[node as usize])).filter(|&next| next != at)
    }

    /// The nodes covered, cheapest first. The first call sorts them.
    pub fn nodes(&self) -> impl DoubleEndedIterator<Item = Coord> {
        let sorted = self.nodes.1.get_or_init(|| {
            let mut nodes = self.nodes.0.clone();
            nodes.retain(|&node| self.costs.get(node).is_some());
            nodes.sort_by_cached_key(|&node| self.costs.get(node).unwrap_or(0));
            nodes
        });
        sorted.iter().map(|&node| self.size.coord(node))
    }

    /// The route from the start to `at`, or from `at` to a goal, on the grid that made the field.
    pub fn route(&self, grid: &Grid, at: Coord) -> Route {
        if self.find(at).is_none() {
            return Route::none(Why::SealedOff);
        }
        let mut nodes = Vec::from_iter(std::iter::successors(Some(at), |&at| self.next(at)));
        if !self.to_sources {
            nodes.reverse();
        }
        Route::through(grid, nodes)
    }
}
