//! When pushing is no use, and two must back out of a corridor to swap places.

use super::{Crowd, MOST_PUSHED};
use crate::grid::{Coord, Grid};

/// How far back an agent looks for a passing place.
const MOST_CORRIDOR_NODES: usize = 4096;

impl Crowd<'_> {
    /// The member ahead, if the only way past it is to back out with it to where the way widens.
    pub(super) fn must_draw_out(&self, index: usize) -> Option<usize> {
        let member = &self.members[index];
        let (here, next) = (member.journey.node, member.next()?.node);
        let other = *self
            .occupants
            .get(&next)
            .filter(|&&other| self.members[other].choice.is_none())?;
        let can_follow = self.members[other].grid.can_step(next, here);
        (can_follow
            && self.needs_swap(index, other, here, next)
            && self.widens(member.grid, next, here))
        .then_some(other)
    }

    /// The ways on from `node` for one that came from `from`.
    fn exits(&self, grid: &Grid, from: Coord, node: Coord) -> impl Iterator<Item = Coord> {
        grid.steps(node)
            .filter(move |&exit| exit != from && !self.is_full(grid, node, exit))
    }

    /// Whether `node`, entered from `from`, begins a dead end that has no room left.
    fn is_full(&self, grid: &Grid, mut from: Coord, mut node: Coord) -> bool {
        for _ in 0..MOST_PUSHED {
            if !self.occupants.contains_key(&node) {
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
    pub(super) fn needs_swap(
        &self,
        pusher: usize,
        other: usize,
        mut from: Coord,
        mut node: Coord,
    ) -> bool {
        let (pusher, other) = (&self.members[pusher], &self.members[other]);
        let mut route = pusher
            .journey
            .ahead
            .iter()
            .map(|it| it.node)
            .skip_while(move |&it| it == from);
        while route.next() == Some(node) {
            let mut exits = self.exits(pusher.grid, from, node);
            match (exits.next(), exits.next()) {
                (Some(only), None) => (from, node) = (node, only),
                (exit, _) => return exit.is_none(),
            }
        }
        // The pusher stops in the corridor, which matters if the other then has to come back.
        let stops = pusher
            .journey
            .ahead
            .back()
            .is_some_and(|last| last.node == from);
        let has_a_place = other.journey.arrived_at.is_some() || !other.journey.ahead.is_empty();
        stops && has_a_place && !other.will_pass(node, usize::MAX)
    }

    /// Whether backing from `node`, away from `from`, leads to a place to pass.
    fn widens(&self, grid: &Grid, mut from: Coord, mut node: Coord) -> bool {
        for _ in 0..MOST_CORRIDOR_NODES {
            let mut exits = self.exits(grid, from, node);
            match (exits.next(), exits.next()) {
                (Some(only), None) => (from, node) = (node, only),
                (exit, _) => return exit.is_some(),
            }
        }
        false
    }
}
