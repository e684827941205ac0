//! A* whose route depends on the moves alone, and not on the estimates or the order of the queue.
//!
//! It goes on until no open node could even tie with the best route, and each node keeps the
//! parent that a fixed rule prefers. So the queue need not be exact, nor the estimates consistent.

use super::{
    edge::{Edge, State},
    queue::Queue,
};
use crate::{
    grid::{Coord, FRESH, Grid, NodeId, STRAIGHT, UNITS_PER_STEP, Units},
    search::{
        Route, Why,
        trace::Observer,
        tree::{Arrival, Tree},
    },
};

/// A teleport costs the search this sliver, so that a ring of them is never free.
const TELEPORT: Units = 1;

/// The moves towards one goal.
pub(super) trait Moves {
    /// Whether so many moves are beaten by earlier ones that it pays to look before queueing one.
    const CROWDED: bool;
    /// Whether the estimates are so good that most moves are never taken.
    const SHARP: bool;

    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    /// No more than the cost from `node` to the goal.
    fn estimate(&self, node: NodeId) -> Units;

    /// The cost of the clear run from `node` to the goal, if there is one.
    fn finish(&self, node: NodeId) -> Option<Units>;

    /// What each unit of length costs on the way into `node`.
    fn weight(&self, node: NodeId) -> u64;

    /// The moves that are worth trying from `state`, given what `tree` knows. They may be written to the empty `spare`.
    fn edges<'a>(&'a self, state: State, tree: &Tree, spare: &'a mut Vec<Edge>) -> &'a [Edge];
}

#[derive(Clone, Copy, Debug)]
struct Open {
    cost: Units,
    state: State,
    parent: NodeId,
}

/// The scratch space of `jps` and `auto`.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Engine {
    queue: Queue<Open>,
    edges: Vec<Edge>,
    corners: Vec<Coord>,
}

/// The best way to the goal so far, and the last node on it.
#[derive(Clone, Copy)]
struct Best {
    cost: Units,
    last: NodeId,
}

/// Whether parent `a` wins a tie with `b`. The one nearer the start makes for long, straight legs.
#[cold]
fn is_preferred(tree: &Tree, moves: &impl Moves, a: NodeId, b: NodeId) -> bool {
    (tree.cost(a), moves.place(a)) < (tree.cost(b), moves.place(b))
}

impl Engine {
    /// A shortest route from `from` to `to`, which is the goal of `moves`.
    #[inline(always)]
    pub(super) fn search(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        moves: &impl Moves,
        [from, to]: [Coord; 2],
        observer: &mut impl Observer,
    ) -> Route {
        let (best, mut expanded) = self.explore(tree, grid, moves, moves.node(from), observer);
        let Best { cost, last } = best;
        if cost == Units::MAX {
            return Route::none(Why::SealedOff);
        }
        if moves.place(last) != to {
            expanded += 1;
            observer.close(grid.id(to), last, cost);
        }
        let points = tree.ancestors(last).map(|node| moves.place(node));
        let route = Route::by_jumps(grid, to, points, &mut self.corners);
        Route {
            cost: (cost - route.teleports.len() as Units * TELEPORT) as f64 / UNITS_PER_STEP,
            expanded,
            ..route
        }
    }

    /// Also counts the expansions.
    #[inline(never)]
    fn explore<M: Moves>(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        moves: &M,
        start: NodeId,
        observer: &mut impl Observer,
    ) -> (Best, usize) {
        let Self { queue, edges, .. } = self;
        // A bucket is an eighth of a step wide, or a little less.
        let shift = (STRAIGHT * grid.cheapest_cost().weight() / 8).ilog2();
        let only_walks = grid.teleporters().is_empty();
        let estimate = moves.estimate(start);
        tree.reset(grid.len());
        queue.reset(estimate >> shift, if M::SHARP { 8 } else { 1 << 50 });
        observer.offer(start, start, 0, estimate);

        let mut expanded = 0;
        let mut best = Best {
            cost: Units::MAX,
            last: start,
        };
        let mut next = Open {
            cost: 0,
            state: State::new(start, FRESH),
            parent: start,
        };
        loop {
            if next.state == State::NONE {
                match queue.pop() {
                    Some(open) => next = open,
                    None => return (best, expanded),
                }
            }
            let Open {
                cost,
                state,
                parent,
            } = next;
            let node = state.node();
            next.state = State::NONE;
            match tree.arrive(node, parent, cost, state.heading()) {
                Arrival::Best => {}
                Arrival::Worse => continue,
                Arrival::Tie { new_heading } => {
                    if is_preferred(tree, moves, parent, tree.parent(node)) {
                        tree.set_parent(node, parent);
                    }
                    if !new_heading {
                        continue;
                    }
                }
            }
            expanded += 1;
            observer.close(node, tree.parent(node), cost);

            if let Some(rest) = moves.finish(node) {
                let cost = cost + rest;
                if cost < best.cost
                    || cost == best.cost && is_preferred(tree, moves, node, best.last)
                {
                    best = Best { cost, last: node };
                    queue.end_at(cost >> shift);
                }
                if only_walks {
                    continue;
                }
            }
            edges.clear();
            for &Edge { to, length } in moves.edges(state, tree, edges) {
                let cost = cost + (u64::from(length) * moves.weight(to.node())).max(TELEPORT);
                if M::CROWDED && !tree.announce(to.node(), cost) {
                    continue;
                }
                let estimate = moves.estimate(to.node());
                observer.offer(to.node(), node, cost, estimate);
                let bucket = (cost + estimate) >> shift;
                let open = Open {
                    cost,
                    state: to,
                    parent: node,
                };
                // With good estimates, most nodes have one move that can skip the queue.
                if let Some(open) = queue.push(bucket, open, next.state == State::NONE) {
                    next = open;
                }
            }
        }
    }
}
