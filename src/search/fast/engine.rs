//! A* whose route depends on the moves alone, and not on the estimates or the order of the queue.
//!
//! It goes on until no open node could even tie with the best route, and each node keeps the
//! parent that a fixed rule prefers. So the queue need not be exact, nor the estimates consistent.

use crate::{
    grid::{Coord, FRESH, Grid, Heading, NodeId, STRAIGHT, UNITS_PER_STEP, Units},
    search::{
        Route,
        buckets::Buckets,
        trace::Observer,
        tree::{Arrival, Tree},
    },
};

/// A teleport costs the search this sliver, so that a ring of them is never free.
pub(super) const TELEPORT: Units = 1;

/// One way on from a node.
pub(super) struct Move {
    pub to: NodeId,
    pub heading: Heading,
    pub cost: Units,
}

/// The moves towards one goal.
pub(super) trait Moves {
    /// Whether so many moves lead to closed nodes that it pays to look before queueing one.
    const CROWDED: bool = false;

    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    /// No more than the cost from `node` to the goal.
    fn estimate(&self, node: NodeId) -> Units;

    /// The cost of the clear run from `node` to the goal, if there is one.
    fn finish(&self, node: NodeId) -> Option<Units>;

    /// Calls `visit` with each move that is worth trying after `heading`.
    fn expand(&self, node: NodeId, heading: Heading, visit: impl FnMut(Move));
}

#[derive(Clone, Copy, Debug)]
struct Open {
    cost: Units,
    node: NodeId,
    parent: NodeId,
    heading: u8,
}

/// The scratch space of `jps` and `auto`.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Engine {
    queue: Buckets<Open>,
    /// The route's points, last first.
    points: Vec<Coord>,
}

impl Engine {
    #[inline(always)]
    pub(super) fn search<M: Moves>(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        moves: &M,
        from: Coord,
        to: Coord,
        observer: &mut impl Observer,
    ) -> Option<Route> {
        // A bucket is about a quarter of a step wide.
        let shift = (STRAIGHT * grid.cheapest_cost().weight() / 3).ilog2();
        let only_walks = grid.teleporters().is_empty();
        let start = moves.node(from);
        let estimate = moves.estimate(start);
        tree.reset(grid.len());
        self.queue.reset(estimate >> shift);
        observer.offer(start, start, 0, estimate);

        // Of two parents that tie, the one nearer the start wins: it makes for long, straight legs.
        let rank = |tree: &Tree, node: NodeId| (tree.cost(node), moves.place(node));
        let (mut best, mut last, mut expanded) = (Units::MAX, None, 0);
        let mut next = Some(Open {
            cost: 0,
            node: start,
            parent: start,
            heading: FRESH as u8,
        });
        while let Some(open) = next.take().or_else(
            #[inline(always)]
            || self.queue.pop(best >> shift),
        ) {
            let (node, heading) = (open.node, Heading::from(open.heading));
            match tree.arrive(node, open.parent, open.cost, heading) {
                Arrival::Best => {}
                Arrival::Worse => continue,
                Arrival::Tie { new_heading } => {
                    if rank(tree, open.parent) < rank(tree, tree.parent(node)) {
                        tree.set_parent(node, open.parent);
                    }
                    if !new_heading {
                        continue;
                    }
                }
            }
            expanded += 1;
            observer.close(node, tree.parent(node), open.cost);

            if let Some(rest) = moves.finish(node) {
                let total = open.cost + rest;
                let wins =
                    |last| total < best || total == best && rank(tree, node) < rank(tree, last);
                if last.is_none_or(wins) {
                    (best, last) = (total, Some(node));
                }
                if only_walks {
                    continue;
                }
            }
            let queue = &mut self.queue;
            let current = queue.current();
            moves.expand(
                node,
                heading,
                #[inline(always)]
                |step| {
                    let cost = open.cost + step.cost;
                    if M::CROWDED && tree.has_cheaper(step.to, cost) {
                        return;
                    }
                    let estimate = moves.estimate(step.to);
                    observer.offer(step.to, node, cost, estimate);
                    let bucket = (cost + estimate) >> shift;
                    let open = Open {
                        cost,
                        node: step.to,
                        parent: node,
                        heading: step.heading as u8,
                    };
                    // With good estimates most nodes have one move that can skip the queue.
                    if bucket <= current && next.is_none() {
                        next = Some(open);
                    } else {
                        queue.push(bucket, open);
                    }
                },
            );
        }

        let last = last?;
        if moves.place(last) != to {
            expanded += 1;
            observer.close(grid.id(to), last, best);
        }
        self.points.clear();
        self.points.push(to);
        let places = tree.ancestors(last).map(|node| moves.place(node));
        self.points.extend(places);
        let mut route = Route::by_jumps(grid, &self.points);
        route.cost = (best - route.teleports.len() as Units * TELEPORT) as f64 / UNITS_PER_STEP;
        route.expanded = expanded;
        Some(route)
    }
}
