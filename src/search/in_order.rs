//! The loop of breadth-first and depth-first search, which go by the order that nodes were found in.

use std::collections::VecDeque;

use super::{astar::Frontier, route::Route, space::Space, trace::Observer, walk::Walk};
use crate::grid::Coord;

/// Which end of the list the next node comes from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Take {
    Oldest,
    Newest,
}

pub(super) fn search(
    frontier: &mut Frontier,
    walk: &Walk,
    from: Coord,
    take: Take,
    observer: &mut impl Observer,
) -> Option<Route> {
    let grid = walk.grid;
    frontier.begin(grid, walk, observer, grid.id(from));
    let mut pending = VecDeque::from([grid.id(from)]);
    loop {
        let node = if take == Take::Oldest { pending.pop_front() } else { pending.pop_back() }?;
        if frontier.tree.is_closed(node) {
            continue;
        }
        let cost = frontier.close(observer, node);
        let tree = &mut frontier.tree;
        if walk.is_goal(node) {
            return Some(Route::through(grid, tree.ancestry(grid, node).into_iter().rev()));
        }
        walk.successors(node, u8::MAX, |next, step| {
            // Going deep means that the latest finder of a node becomes its parent.
            if !tree.is_reached(next) || take == Take::Newest && !tree.is_closed(next) {
                let cost = cost.saturating_add(step);
                tree.open(next, node, cost);
                observer.open(next, node, cost, 0);
                pending.push_back(next);
            }
        });
    }
}
