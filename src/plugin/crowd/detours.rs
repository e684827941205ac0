//! Keeps a route whole when its agent has to leave it.

use std::collections::VecDeque;

use bevy::platform::collections::HashMap;

use super::{Crowd, LOOKAHEAD, Member};
use crate::{
    grid::Coord,
    plugin::journey::{Passage, Waypoint},
};

/// How many nodes an agent looks at for a way round one that is held still.
const MOST_DETOUR_NODES: usize = 2048;
/// One that has found no way round looks again every this many runs.
const RETRY_EVERY: u64 = 16;

impl Crowd<'_> {
    fn is_held(&self, node: Coord) -> bool {
        self.occupants
            .get(&node)
            .is_some_and(|&it| self.members[it].is_held())
    }

    /// Leads a route round agents that cannot be pushed, if the next node has one.
    pub(super) fn go_round_held(&mut self, index: usize) {
        let member = &self.members[index];
        let is_due = (self.seed + index as u64).is_multiple_of(RETRY_EVERY);
        if !is_due || !member.next().is_some_and(|next| self.is_held(next.node)) {
            return;
        }
        let (here, ahead) = (member.journey.node, &member.journey.ahead);
        let places: HashMap<Coord, usize> = ahead.iter().map(|it| it.node).zip(0..).collect();
        let mut parents = HashMap::from([(here, here)]);
        let mut pending = VecDeque::from([here]);
        while let Some(mut node) = pending
            .pop_front()
            .filter(|_| parents.len() < MOST_DETOUR_NODES)
        {
            if let Some(&place) = places.get(&node).filter(|_| node != here) {
                let ahead = &mut self.members[index].journey.ahead;
                ahead.drain(..=place);
                while node != here {
                    ahead.push_front(Waypoint::new(node, Passage::Walk));
                    node = parents[&node];
                }
                return;
            }
            for next in member.grid.steps(node).filter(|&next| !self.is_held(next)) {
                if parents.try_insert(next, node).is_ok() {
                    pending.push_back(next);
                }
            }
        }
    }
}

/// Makes the way ahead start from `to`: by rejoining the route if it is next to it, else by coming back.
pub(super) fn mend_route(member: &mut Member, to: Waypoint) {
    let (journey, grid) = (&mut *member.journey, member.grid);
    if journey.ahead.front() == Some(&to) {
        journey.ahead.pop_front();
        return;
    }
    let walkable = journey
        .ahead
        .iter()
        .take(LOOKAHEAD)
        .take_while(|it| it.kind != Passage::Teleport);
    let joins =
        |(_, it): &(usize, &Waypoint)| it.node == to.node || grid.can_step(to.node, it.node);
    match walkable.enumerate().filter(joins).last() {
        Some((index, waypoint)) => {
            let passed = index + usize::from(waypoint.node == to.node);
            journey.ahead.drain(..passed);
        }
        None if journey.ahead.is_empty() && journey.arrived_at.is_none() => {}
        None => {
            journey
                .ahead
                .push_front(Waypoint::new(journey.node, Passage::Walk));
            journey.replan();
            journey.setbacks += 1;
        }
    }
}
