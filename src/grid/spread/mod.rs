//! The cheapest cost of every node from some sources. Open ground is filled in straight runs, and
//! only the nodes where routes turn go through the queue.

mod costs;

pub(crate) use costs::Costs;

use super::{Grid, Heading, Links, NodeId, STRAIGHT, Units, headings, step_length};

/// Which way the travel goes that a [`Spread`] measures.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Travel {
    FromSources,
    ToSources,
    /// For bounds: teleporters work both ways, and each step is a [`symmetric_step`].
    Symmetric,
}

impl Travel {
    /// The teleporters, as the spread crosses them.
    pub fn links(self, grid: &Grid) -> Links<'_> {
        match self {
            Self::FromSources => Links::forward(grid),
            Self::ToSources => Links::backward(grid),
            Self::Symmetric => Links::both_ways(grid),
        }
    }

    /// The cost of spreading from a node of weight `here` to one of weight `there`.
    #[inline(always)]
    pub fn step_cost(self, heading: Heading, here: u64, there: u64) -> Units {
        match self {
            Self::FromSources => step_length(heading) * there,
            Self::ToSources => step_length(heading) * here,
            Self::Symmetric => symmetric_step(heading, here, there),
        }
    }
}

/// A real step costs at least its symmetric cost plus this times its rise in weight, which may be
/// negative. Along a route the rises add up to that between its ends.
pub(crate) const HALF_STEP: u64 = STRAIGHT / 2;

/// A cost that is the same each way: for the lower of two weights, and for their difference.
#[inline(always)]
pub(crate) fn symmetric_step(heading: Heading, here: u64, there: u64) -> Units {
    step_length(heading) * here.min(there) + HALF_STEP * here.abs_diff(there)
}

pub(crate) struct Spread<'a, F> {
    grid: &'a Grid,
    links: Links<'a>,
    travel: Travel,
    costs: Costs,
    /// Hears of each better way to a node: the node and its parent.
    on_reach: F,
}

impl<'a, F: FnMut(NodeId, NodeId)> Spread<'a, F> {
    /// Carries on from `costs`, which may be new.
    pub fn new(grid: &'a Grid, travel: Travel, costs: Costs, on_reach: F) -> Self {
        Self { grid, links: travel.links(grid), travel, costs, on_reach }
    }

    pub fn costs(mut self) -> Costs {
        self.costs.pause();
        self.costs
    }

    /// Starts from some usable nodes, to spread as far as they improve on what is known.
    pub fn begin(&mut self, sources: impl IntoIterator<Item = NodeId>) {
        self.costs.retry(self.grid, [].into_iter());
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
            self.travel.step_cost(heading, grid.floor_weight(node), grid.floor_weight(next))
        } else {
            step_length(heading) * grid.cheapest_cost().weight()
        };
        let plain_step = if JUNCTIONS {
            let weight = grid.floor_weight(node.wrapping_add_signed(offset));
            self.travel.step_cost(heading, weight, weight)
        } else {
            step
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
                    return self.costs.wait((node, left, grid.legal_steps(node)));
                }
                // The next node costs the same, or this one would be a junction.
                step = plain_step;
            }
            let steps = onward[grid.around(node)];
            if steps & !natural != 0 {
                return self.costs.wait((node, left, steps));
            }
            branch(self, node, left, steps);
            if steps >> heading & 1 == 0 {
                return;
            }
            if JUNCTIONS && natural != 1 << heading {
                return self.costs.wait((node, left, 1 << heading));
            }
        }
    }

    /// A mask with at least the steps that improve a neighbour, found with no branch.
    #[inline(always)]
    fn improving_steps(&self, node: NodeId, left: Units) -> u8 {
        let (grid, here) = (self.grid, self.grid.floor_weight(node));
        let known = grid.neighbours_in(&self.costs.left, node);
        known.zip(grid.neighbour_weights(node)).map_or(u8::MAX, |(known, weights)| {
            (0..8).rev().fold(0, |mask, heading| {
                let step = self.travel.step_cost(heading, here, weights[heading]);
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
            self.costs.wait((node, left, steps));
        }
    }

    #[inline(always)]
    fn improve(&mut self, node: NodeId, parent: NodeId, left: Units) -> bool {
        let known = &mut self.costs.left[node as usize];
        let better = left > *known;
        if better {
            (self.on_reach)(node, parent);
            *known = left;
        }
        better
    }
}
