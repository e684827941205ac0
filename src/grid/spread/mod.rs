//! The cheapest cost of every node from some sources. Open ground is filled in straight runs, and
//! only the nodes where routes turn go through the queue.

use super::{Buckets, Grid, Heading, Links, NodeId, STRAIGHT, Units, headings, step_length};

/// A node to carry on from, what is left of the budget there, and the steps to try.
type Pending = (NodeId, Units, u8);

/// Which way the travel goes that a [`Spread`] measures.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Travel {
    FromSources,
    ToSources,
    /// Costs that are the same each way, for bounds. Teleporters work both ways, and a step pays
    /// the lower weight of its two nodes, plus [`HALF_STEP`] times their difference.
    Symmetric,
}

/// A real step costs at least its symmetric cost plus this times its rise in weight, which may be
/// negative. Along a route the rises add up to that between its ends.
pub(crate) const HALF_STEP: u64 = STRAIGHT / 2;

pub(crate) struct Spread<'a, F> {
    grid: &'a Grid,
    links: Links<'a>,
    travel: Travel,
    costs: Costs,
    shift: u32,
    /// Hears of each better way to a node: the node, its parent, and whether it is new.
    on_reach: F,
}

/// What a [`Spread`] found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    budget: Units,
    /// What is left of the budget at each node. Untouched zeroed memory means not reached.
    left: Vec<Units>,
    /// What it has still to do, if it was stopped early.
    queue: Buckets<Pending>,
    /// Only a node with more than this left is sure to have its final cost.
    unsure: Units,
}

impl Costs {
    pub fn new(grid: &Grid, limit: Units) -> Self {
        Self {
            budget: limit.saturating_add(1),
            left: vec![0; grid.len()],
            queue: Buckets::default(),
            unsure: 0,
        }
    }

    #[inline]
    pub fn get(&self, node: NodeId) -> Option<Units> {
        let left = self.left[node as usize];
        (left > self.unsure).then_some(self.budget - left)
    }
}

impl<'a, F: FnMut(NodeId, NodeId, bool)> Spread<'a, F> {
    /// Carries on from `costs`, which may be new.
    pub fn new(grid: &'a Grid, travel: Travel, costs: Costs, on_reach: F) -> Self {
        Self {
            grid,
            links: match travel {
                Travel::FromSources => Links::forward(grid),
                Travel::ToSources => Links::backward(grid),
                Travel::Symmetric => Links::both_ways(grid),
            },
            travel,
            costs,
            shift: (STRAIGHT * grid.cheapest_cost().weight()).ilog2(),
            on_reach,
        }
    }

    pub fn has_reached(&self, node: NodeId) -> bool {
        self.costs.left[node as usize] != 0
    }

    pub fn costs(self) -> Costs {
        let Costs { budget, queue, .. } = &self.costs;
        let unsure = if queue.is_empty() {
            0
        } else {
            budget - (queue.current() << self.shift)
        };
        Costs {
            unsure,
            ..self.costs
        }
    }

    /// Spreads from some usable nodes, as far as they improve on what is known.
    pub fn run(&mut self, sources: impl IntoIterator<Item = NodeId>) {
        self.begin(sources);
        self.advance(usize::MAX);
    }

    pub fn begin(&mut self, sources: impl IntoIterator<Item = NodeId>) {
        self.costs.queue.reset(0);
        for source in sources {
            self.appear(source, source, self.costs.budget);
        }
    }

    /// Takes at most `most` nodes from the queue, and says how many.
    pub fn advance(&mut self, most: usize) -> usize {
        match self.grid.uniform_cost() {
            Some(_) if !self.grid.has_teleporters() => self.drain::<false>(most),
            _ => self.drain::<true>(most),
        }
    }

    fn drain<const JUNCTIONS: bool>(&mut self, most: usize) -> usize {
        let grid = self.grid;
        for taken in 0..most {
            let Some((node, left, mut steps)) = self.costs.queue.pop(u64::MAX) else {
                return taken;
            };
            if left < self.costs.left[node as usize] {
                continue;
            }
            if JUNCTIONS && grid.has_teleporter(node) {
                self.teleport(node, left);
            }
            if JUNCTIONS && grid.is_junction(node) {
                steps &= self.improving_steps(node, left);
            }
            for heading in headings(steps) {
                match grid.turns().rays(heading) {
                    None => self.go::<JUNCTIONS>(node, left, heading, |_, _, _, _| {}),
                    Some(rays) => {
                        self.go::<JUNCTIONS>(node, left, heading, |this, node, left, steps| {
                            for ray in rays {
                                if steps >> ray & 1 != 0 {
                                    this.go::<JUNCTIONS>(node, left, ray, |_, _, _, _| {});
                                }
                            }
                        })
                    }
                }
            }
        }
        most
    }

    /// Goes along `heading` while that improves nodes. It calls `branch` at each plain one, and
    /// queues the first that is not.
    #[inline(always)]
    fn go<const JUNCTIONS: bool>(
        &mut self,
        mut node: NodeId,
        mut left: Units,
        heading: Heading,
        branch: impl Fn(&mut Self, NodeId, Units, u8),
    ) {
        let (grid, turns) = (self.grid, self.grid.turns());
        let (offset, onward) = (grid.offset(heading), turns.after(heading));
        let natural = turns.natural(heading);
        let mut step = if JUNCTIONS {
            let next = node.wrapping_add_signed(offset);
            self.step_cost(heading, grid.floor_weight(node), grid.floor_weight(next))
        } else {
            step_length(heading) * grid.cheapest_cost().weight()
        };
        loop {
            let parent = node;
            node = node.wrapping_add_signed(offset);
            left = left.saturating_sub(step);
            if !self.improve(node, parent, left) {
                return;
            }
            if JUNCTIONS {
                if grid.is_junction(node) {
                    return self.wait((node, left, grid.legal_steps(node)));
                }
                // The next node costs the same, or this one would be a junction.
                step = step_length(heading) * grid.floor_weight(node);
            }
            let steps = onward[grid.around(node)];
            if steps & !natural != 0 {
                return self.wait((node, left, steps));
            }
            branch(self, node, left, steps);
            if steps >> heading & 1 == 0 {
                return;
            }
            if JUNCTIONS && natural != 1 << heading {
                return self.wait((node, left, 1 << heading));
            }
        }
    }

    /// The cost of a step from a node of weight `here` to one of weight `there`.
    #[inline(always)]
    fn step_cost(&self, heading: Heading, here: u64, there: u64) -> Units {
        let length = step_length(heading);
        match self.travel {
            Travel::FromSources => length * there,
            Travel::ToSources => length * here,
            Travel::Symmetric => length * here.min(there) + HALF_STEP * here.abs_diff(there),
        }
    }

    /// A mask with at least the steps that improve a neighbour, found with no branch.
    #[inline(always)]
    fn improving_steps(&self, node: NodeId, left: Units) -> u8 {
        let (grid, here) = (self.grid, self.grid.floor_weight(node));
        let known = grid.neighbours_in(&self.costs.left, node);
        known
            .zip(grid.neighbour_weights(node))
            .map_or(u8::MAX, |(known, weights)| {
                (0..8).rev().fold(0, |mask, heading| {
                    let step = self.step_cost(heading, here, weights[heading]);
                    2 * mask + u8::from(left.saturating_sub(step) > *known[heading])
                })
            })
    }

    #[cold]
    fn teleport(&mut self, entrance: NodeId, left: Units) {
        for exit in self.links.exits(self.grid, entrance) {
            self.appear(exit, entrance, left);
        }
    }

    /// Reaches a node without a step.
    fn appear(&mut self, node: NodeId, parent: NodeId, left: Units) {
        if self.improve(node, parent, left) {
            let steps = self.grid.legal_steps(node);
            self.wait((node, left, steps));
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: NodeId, parent: NodeId, left: Units) -> bool {
        let known = &mut self.costs.left[node as usize];
        let better = left > *known;
        if better {
            (self.on_reach)(node, parent, *known == 0);
            *known = left;
        }
        better
    }

    #[inline(always)]
    fn wait(&mut self, pending: Pending) {
        let bucket = (self.costs.budget - pending.1) >> self.shift;
        self.costs.queue.push(bucket, pending);
    }
}
