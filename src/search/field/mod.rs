//! Costs for many nodes at once: movement ranges and flow fields.
//!
//! Use a field when many agents share their goals, or to show how far one agent can go.

mod mend;

use std::{collections::BTreeSet, sync::OnceLock};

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
    /// One more than each node's parent, or 0 if it has never been reached. A source is its own parent.
    parents: Vec<NodeId>,
    /// The nodes reached, and those that are covered once they have been sorted.
    nodes: (Vec<NodeId>, OnceLock<Vec<NodeId>>),
    sources: BTreeSet<Coord>,
    limit: Units,
    travel: Travel,
    /// Whether it is kept complete, and not grown by its owner.
    is_whole: bool,
}

impl Field {
    /// Every node that a route from `start` reaches for at most `budget`, which may be infinite.
    pub fn from_start(grid: &Grid, start: Coord, budget: f64) -> Self {
        // The allowance lets a budget of exactly √2 buy a diagonal step.
        let limit = (budget * UNITS_PER_STEP * (1.0 + 1e-8)) as Units;
        Self::begin(grid, &[start], limit, Travel::FromSources).complete(grid)
    }

    /// A flow field: the way from every node to the nearest of `goals`.
    pub fn to_goals(grid: &Grid, goals: &[Coord]) -> Self {
        Self::toward(grid, goals).complete(grid)
    }

    /// A flow field that covers nothing yet, to [`grow`](Self::grow) a little at a time.
    pub fn toward(grid: &Grid, goals: &[Coord]) -> Self {
        Self::begin(grid, goals, Units::MAX, Travel::ToSources)
    }

    /// Spreads on from at most `most` nodes of its edge, over the grid that it began on or was last
    /// mended for. Returns how many nodes that dealt with, which is 0 once the field is complete.
    pub fn grow(&mut self, grid: &Grid, most: usize) -> usize {
        self.spread(grid, &[], most)
    }

    fn complete(mut self, grid: &Grid) -> Self {
        self.is_whole = true;
        self.grow(grid, usize::MAX);
        self
    }

    fn begin(grid: &Grid, sources: &[Coord], limit: Units, travel: Travel) -> Self {
        let mut field = Self {
            size: grid.size(),
            costs: Costs::new(grid, limit),
            parents: vec![0; grid.len()],
            nodes: Default::default(),
            sources: sources.iter().copied().collect(),
            limit,
            travel,
            is_whole: false,
        };
        field.spread(grid, sources, 0);
        field
    }

    fn spread(&mut self, grid: &Grid, sources: &[Coord], most: usize) -> usize {
        let (before, costs) = (self.nodes.0.len(), std::mem::take(&mut self.costs));
        let mut spread = Spread::new(grid, self.travel, costs, |node, parent| {
            if std::mem::replace(&mut self.parents[node as usize], parent + 1) == 0 {
                self.nodes.0.push(node);
            }
        });
        if !sources.is_empty() {
            let usable = sources.iter().filter(|&&source| grid.is_usable(source));
            spread.begin(usable.map(|&source| grid.id(source)));
        }
        let taken = spread.advance(most);
        self.costs = spread.costs();
        self.nodes.1.take();
        taken.max(self.nodes.0.len() - before)
    }

    fn parent(&self, node: NodeId) -> NodeId {
        self.parents[node as usize] - 1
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
        Some(self.size.coord(self.parent(node))).filter(|&next| next != at)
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
        if matches!(self.travel, Travel::FromSources) {
            nodes.reverse();
        }
        Route::through(grid, nodes)
    }
}
