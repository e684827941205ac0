//! The one best-first loop. A*, Dijkstra, greedy and their kin differ only in their [`Space`].

use super::{open_list::OpenList, trace::Observer, tree::Tree};
use crate::grid::{Grid, NodeId, Units};

/// A graph to search, and the order to search it in.
pub(crate) trait Space {
    fn is_goal(&self, node: NodeId) -> bool;

    /// The guess at the cost from `node` to the goal.
    fn estimate(&self, node: NodeId) -> Units;

    /// A mask of the steps from `node` that may improve on `tree`, to spare trying the others.
    fn promising_steps(&self, _node: NodeId, _tree: &Tree) -> u8 {
        u8::MAX
    }

    /// Calls `visit` with each successor of `node` and the cost of getting there from it. It may
    /// leave out the steps that are not in the mask `steps`.
    fn successors(&self, node: NodeId, steps: u8, visit: impl FnMut(NodeId, Units));

    /// The lowest goes first.
    fn priority(&self, cost: Units, estimate: Units) -> Units {
        cost.saturating_add(estimate)
    }

    /// A last chance to give `node` a better parent before it closes.
    fn settle(&self, _node: NodeId, _tree: &mut Tree) {}
}

/// One search in progress.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frontier {
    pub tree: Tree,
    pub expanded: usize,
    open: OpenList,
}

impl Frontier {
    pub fn reset(&mut self, grid: &Grid) {
        self.tree.reset(grid.len());
        self.open.reset(grid);
        self.expanded = 0;
    }

    /// Opens `node`, unless a way to it as cheap as `cost` is known.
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
            let estimate = space.estimate(node);
            self.tree.open(node, parent, cost);
            self.open.push(node, space.priority(cost, estimate));
            observer.open(node, parent, cost, estimate);
        }
    }

    /// Closes the best open node and, unless it is a goal, opens its successors.
    #[inline(always)]
    pub fn advance(&mut self, space: &impl Space, observer: &mut impl Observer) -> Option<NodeId> {
        let node = self.open.pop(|node| !self.tree.is_closed(node))?;
        space.settle(node, &mut self.tree);
        self.tree.close(node);
        self.expanded += 1;
        let cost = self.tree.cost(node);
        observer.close(node, self.tree.parent(node), cost);
        if !space.is_goal(node) {
            space.successors(
                node,
                space.promising_steps(node, &self.tree),
                #[inline(always)]
                |next, step| {
                    self.offer(space, observer, next, node, cost.saturating_add(step));
                },
            );
        }
        Some(node)
    }

    /// Searches on until a goal closes or nothing is open.
    pub fn finish(&mut self, space: &impl Space, observer: &mut impl Observer) -> Option<NodeId> {
        std::iter::from_fn(|| self.advance(space, observer)).find(|&node| space.is_goal(node))
    }

    /// Starts a new search from `start`.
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
}
