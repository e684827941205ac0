//! The expansion of one node, and the rule that settles ties.

use super::{moves::Moves, queue::Queue, recent::Recent};
use crate::{
    grid::{
        NodeId, Units,
        jumps::{Edge, State},
    },
    search::{
        trace::Observer,
        tree::{Arrival, Tree},
    },
};

/// A teleport costs the search this sliver, so that a ring of them is never free.
pub(super) const TELEPORT: Units = 1;

/// A way to a node that has yet to be taken.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub cost: Units,
    pub state: State,
    pub parent: NodeId,
}

/// One search in progress.
pub(super) struct Run<'a, M, O> {
    pub tree: &'a mut Tree,
    pub moves: &'a M,
    pub observer: &'a mut O,
    /// Turns a cost into a bucket of the queue.
    pub shift: u32,
    pub only_walks: bool,
    /// The cost of the best way to the goal so far, and the last node on it.
    pub best: (Units, NodeId),
    pub expanded: usize,
}

impl<M: Moves, O: Observer> Run<'_, M, O> {
    /// Closes a node, if `open` is a way to it worth keeping. Then it calls `visit` with each move
    /// from there, and the least that a route by that move costs.
    #[inline(always)]
    pub fn expand(
        &mut self,
        open: Open,
        queue: &mut Queue<Open>,
        recent: &mut Recent,
        mut visit: impl FnMut(&mut Queue<Open>, Open, Units),
    ) {
        let (tree, moves, node) = (&mut *self.tree, self.moves, open.state.node());
        match tree.arrive(node, open.parent, open.cost, open.state.heading()) {
            Arrival::Best => {}
            Arrival::Worse => return,
            Arrival::Tie { new_heading } => {
                if is_preferred(tree, moves, open.parent, tree.parent(node)) {
                    tree.set_parent(node, open.parent);
                }
                if !new_heading {
                    return;
                }
            }
        }
        self.expanded += 1;
        self.observer.close(node, tree.parent(node), open.cost);

        if let Some(rest) = moves.finish(node) {
            let (cost, (best, last)) = (open.cost + rest, self.best);
            if cost < best || cost == best && is_preferred(tree, moves, node, last) {
                self.best = (cost, node);
                queue.end_at(cost >> self.shift);
            }
            if self.only_walks {
                return;
            }
        }
        let edges = moves.edges(open.state, tree, recent);
        // Where there is no choice, going on is quicker than an estimate.
        let has_choice = !M::SHARP || edges.len() > 1;
        for &Edge { to, length } in edges {
            let cost = open.cost + (u64::from(length) * moves.weight(to.node())).max(TELEPORT);
            if M::CROWDED && !tree.announce(to.node(), cost) {
                continue;
            }
            let estimate = if has_choice { moves.estimate(to.node()) } else { 0 };
            self.observer.offer(to.node(), node, cost, estimate);
            let open = Open { cost, state: to, parent: node };
            visit(queue, open, cost + estimate);
        }
    }
}

/// Whether parent `a` wins a tie with `b`. The one nearer the start makes for long, straight legs.
#[cold]
fn is_preferred(tree: &Tree, moves: &impl Moves, a: NodeId, b: NodeId) -> bool {
    (tree.cost(a), moves.place(a)) < (tree.cost(b), moves.place(b))
}
