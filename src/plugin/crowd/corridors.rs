//! When pushing is no use, and two must back out of a corridor to swap places.

use super::floor::{Floor, Walkers};
use crate::grid::{Body, Coord, Grid};

/// How far along a corridor a walker looks.
const MOST_NODES: usize = 256;

impl Floor {
    /// The walker ahead, if the only way past it is to back out with it to where the way widens.
    pub fn must_draw_out(&self, walkers: &impl Walkers, walker: usize) -> Option<usize> {
        let here = self.seats[walker].at;
        let next = walkers.next(walker, here)?;
        let other =
            self.occupant(next).filter(|&it| it != walker && self.seats[it].to.is_none())?;
        let are_small = [walker, other].iter().all(|&it| self.seats[it].body == Body::default());
        let can_follow = are_small && walkers.grid(other).can_step(next, here);
        (can_follow
            && self.needs_swap(walkers, [walker, other], here, next)
            && self.widens(walkers.grid(walker), next, here))
        .then_some(other)
    }

    /// The ways on from `node` for one that came from `from`.
    fn exits(&self, grid: &Grid, from: Coord, node: Coord) -> impl Iterator<Item = Coord> {
        grid.steps(node).filter(move |&exit| exit != from && !self.is_full(grid, node, exit))
    }

    /// Whether `node`, entered from `from`, begins a dead end that has no room left.
    fn is_full(&self, grid: &Grid, mut from: Coord, mut node: Coord) -> bool {
        for _ in 0..MOST_NODES {
            if self.occupant(node).is_none() {
                break;
            }
            let mut onward = grid.steps(node).filter(move |&next| next != from);
            match (onward.next(), onward.next()) {
                (Some(only), None) => (from, node) = (node, only),
                (next, _) => return next.is_none(),
            }
        }
        false
    }

    /// Whether pushing `other` from `node` on along `pusher`'s route would never let them pass.
    pub fn needs_swap(
        &self,
        walkers: &impl Walkers,
        [pusher, other]: [usize; 2],
        mut from: Coord,
        mut node: Coord,
    ) -> bool {
        let mut route =
            walkers.ahead(pusher, self.seats[pusher].at).skip_while(move |&it| it == from);
        let mut next = route.next();
        while next == Some(node) {
            let mut exits = self.exits(walkers.grid(pusher), from, node);
            match (exits.next(), exits.next()) {
                (Some(only), None) => (from, node, next) = (node, only, route.next()),
                (exit, _) => return exit.is_none(),
            }
        }
        // The pusher stops in the corridor, which matters if the other then has to come back.
        let stops = next.is_none() && walkers.next(pusher, self.seats[pusher].at).is_some();
        stops
            && walkers.has_goal(other)
            && !walkers.ahead(other, self.seats[other].at).take(MOST_NODES).any(|it| it == node)
    }

    /// Whether backing from `node`, away from `from`, leads to a place to pass.
    fn widens(&self, grid: &Grid, mut from: Coord, mut node: Coord) -> bool {
        for _ in 0..16 * MOST_NODES {
            let mut exits = self.exits(grid, from, node);
            match (exits.next(), exits.next()) {
                (Some(only), None) => (from, node) = (node, only),
                (exit, _) => return exit.is_some(),
            }
        }
        false
    }
}
