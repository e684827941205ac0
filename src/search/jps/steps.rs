//! Moves on mixed terrain. Inside a patch of one cost, it tries only the steps that jump point
//! search would, and rays jump to the patch's edge.
//!
//! A sweep goes one step at a time. Along an edge every node is a jump point, and whole sweeps
//! from each would scan the patch again and again.

use super::{guess::Guess, moves::Moves, recent::Recent};
use crate::{
    grid::{
        Coord, FRESH, Grid, Heading, Links, NodeId, Rays, Units, headings,
        jumps::{Edge, State},
        step_length,
    },
    search::tree::Tree,
};

pub(super) struct Steps<'a, B> {
    grid: &'a Grid,
    links: Links<'a>,
    rays: &'a Rays,
    goal: NodeId,
    goal_bits: [u32; 4],
    guess: Guess<'a, B>,
}

impl<'a, B> Steps<'a, B> {
    pub fn new(grid: &'a Grid, guess: Guess<'a, B>, goal: Coord) -> Self {
        Self {
            grid,
            links: Links::forward(grid),
            rays: grid.rays(),
            goal: grid.id(goal),
            goal_bits: grid.rays().bits(goal),
            guess,
        }
    }
}

impl<B: Fn(NodeId) -> Units> Moves for Steps<'_, B> {
    const CROWDED: bool = true;
    const SHARP: bool = false;

    fn node(&self, at: Coord) -> NodeId {
        self.grid.id(at)
    }

    fn place(&self, node: NodeId) -> Coord {
        self.grid.coord(node)
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.guess.at(node, self.place(node))
    }

    fn finish(&self, node: NodeId) -> Option<Units> {
        (node == self.goal).then_some(0)
    }

    #[inline(always)]
    fn weight(&self, node: NodeId) -> u64 {
        self.grid.floor_weight(node)
    }

    #[inline(always)]
    fn edges<'a>(&'a self, state: State, tree: &Tree, recent: &'a mut Recent) -> &'a [Edge] {
        let spare = recent.spare();
        let (grid, node) = (self.grid, state.node());
        let (turns, at) = (grid.turns(), grid.coord(node));
        let mut legal = turns.after(state.heading())[grid.around(node)];
        if state.heading() == FRESH {
            legal &= tree.unbeaten_steps(grid, node);
        }
        let mut add = |heading: Heading, steps: u32| {
            let to = node.wrapping_add_signed(steps as i32 * grid.offset(heading));
            let length = steps * step_length(heading) as u32;
            spare.push(Edge::new(to, grid.heading_at(to, heading), length));
        };
        for sweep in headings(legal & turns.sweep_mask()) {
            add(sweep, 1);
        }
        for ray in headings(legal & !turns.sweep_mask()) {
            if grid.is_junction(grid.beside(node, ray)) {
                add(ray, 1);
                continue;
            }
            let bit = self.rays.bit(at, ray);
            let steps = self.rays.next_stop(bit);
            let to_goal = self.goal_bits[ray % 4].wrapping_sub(bit);
            if (1..steps).contains(&to_goal) {
                add(ray, to_goal);
            } else if self.rays.leads_on(bit) {
                add(ray, steps);
            }
        }
        for exit in self.links.exits(grid, node) {
            spare.push(Edge::new(exit, FRESH, 0));
        }
        spare
    }
}
