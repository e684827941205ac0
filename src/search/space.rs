//! What A* needs to know about a graph.

use super::tree::Tree;
use crate::grid::{NodeId, Units};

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
