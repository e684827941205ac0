//! A* whose route depends on the moves alone, and not on the estimates or the order of the queue.
//!
//! It first looks, in a fixed order, for a route as short as on open ground: there, ties are legion.
//! Failing that, it goes on until no open node could even tie with the best route, and each node
//! keeps the parent that a fixed rule prefers. So the queue need not be exact, nor the estimates
//! consistent.

use super::{
    moves::Moves,
    queue::Queue,
    recent::Recent,
    run::{Open, Run, TELEPORT},
};
use crate::{
    grid::{Coord, FRESH, Grid, Jump, NodeId, STRAIGHT, UNITS_PER_STEP, Units, jumps::State},
    search::{Route, Why, estimate::Estimate, squares::Squares, trace::Observer, tree::Tree},
};

/// Most searches end sooner than the grid could tell whether there is a route. So it is asked only
/// once this many nodes have been expanded, and later still if it would have to label regions.
const PATIENCE: usize = 256;
const PATIENCE_AFTER_EDITS: usize = 2048;

/// The scratch space of `jps` and `auto`.
#[derive(Clone, Debug, Default)]
pub(in crate::search) struct Engine {
    queue: Queue<Open>,
    /// The moves that have made no detour yet.
    direct: Vec<Open>,
    recent: Recent,
    corners: Vec<Coord>,
    pub(super) squares: Squares,
}

impl Engine {
    /// A shortest route from `from` to `to`, which is the goal of `moves`.
    #[inline(always)]
    pub(super) fn search<M: Moves>(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        moves: &M,
        [from, to]: [Coord; 2],
        observer: &mut impl Observer,
    ) -> Route {
        let ((cost, last), mut expanded) = self.explore(tree, grid, moves, [from, to], observer);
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

    /// Returns the best way to the goal, and how many nodes were expanded.
    #[inline(never)]
    fn explore<M: Moves>(
        &mut self,
        tree: &mut Tree,
        grid: &Grid,
        moves: &M,
        [from, to]: [Coord; 2],
        observer: &mut impl Observer,
    ) -> ((Units, NodeId), usize) {
        let Self { queue, direct, recent, .. } = self;
        let (weight, start) = (grid.cheapest_cost().weight(), moves.node(from));
        // A bucket is an eighth of a step wide, or a little less.
        let (shift, estimate) = ((STRAIGHT * weight / 8).ilog2(), moves.estimate(start));
        tree.reset(grid.len());
        queue.reset(estimate >> shift, if M::SHARP { 8 } else { 1 << 50 });
        observer.offer(start, start, 0, estimate);
        let mut run = Run {
            tree,
            moves,
            observer,
            shift,
            only_walks: !grid.has_teleporters(),
            best: (Units::MAX, start),
            expanded: 0,
        };
        let mut next = Open { cost: 0, state: State::new(start, FRESH), parent: start };

        let mut patience = if grid.has_regions() { PATIENCE } else { PATIENCE_AFTER_EDITS };
        let mut is_hopeless = |expanded| {
            expanded >= patience && {
                patience = usize::MAX;
                !grid.connects(from, to)
            }
        };

        // Depth first among the moves with no detour, the furthest first. The rest are queued.
        let on_open_ground = |at| Jump::between(at, to, grid.rules().diagonal).length() * weight;
        let least = on_open_ground(from);
        let has_shortcut = || !run.only_walks && Estimate::towards(grid, to).at(from) < least;
        if estimate <= least && !has_shortcut() {
            direct.clear();
            direct.push(next);
            next.state = State::NONE;
            while let Some(open) = direct.pop() {
                if is_hopeless(run.expanded) {
                    return (run.best, 0);
                }
                let known = direct.len();
                run.expand(
                    open,
                    queue,
                    recent,
                    #[inline(always)]
                    |queue, open, total| {
                        let at = || moves.place(open.state.node());
                        if total <= least && open.cost + on_open_ground(at()) == least {
                            direct.push(open);
                        } else {
                            queue.push(total >> shift, open, false);
                        }
                    },
                );
                if run.best.0 == least {
                    return (run.best, run.expanded);
                }
                direct[known..].sort_unstable_by_key(|Open { cost, state, .. }| {
                    (*cost, moves.place(state.node()), state.heading())
                });
            }
        }

        loop {
            if is_hopeless(run.expanded) {
                return (run.best, 0);
            }
            if next.state == State::NONE {
                match queue.pop() {
                    Some(open) => next = open,
                    None => return (run.best, run.expanded),
                }
            }
            let open = next;
            next.state = State::NONE;
            run.expand(
                open,
                queue,
                recent,
                #[inline(always)]
                |queue, open, total| {
                    // With good estimates, most nodes have one move that can skip the queue.
                    if let Some(open) = queue.push(total >> shift, open, next.state == State::NONE)
                    {
                        next = open;
                    }
                },
            );
        }
    }
}
