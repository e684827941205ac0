//! A graph of moves as the best-first loop sees it. Its nodes are resting places, starts and exits
//! in the air, and goals.

use super::{MoveGraph, area::Area, goals::Goals, place::Touch, span::ONE, strip::Node};
use crate::{
    grid::{Grid, NodeId, STRAIGHT, Units},
    search::{Algorithm, Options, Space},
};

/// How the search gets from one of its nodes to the next.
#[derive(Clone, Copy)]
pub(super) enum Hop<'a> {
    Step,
    /// Along the edge with that number.
    Flight(usize),
    /// Through a goal in the air.
    Touch(&'a Touch),
    /// Straight down, to the ground or through a goal.
    Fall,
    Teleport,
}

pub(super) struct SideSpace<'a> {
    pub grid: &'a Grid,
    pub graph: &'a MoveGraph,
    pub goals: &'a Goals,
    /// What the estimate counts for each column.
    rate: Units,
    is_greedy: bool,
}

impl<'a> SideSpace<'a> {
    pub fn new(grid: &'a Grid, graph: &'a MoveGraph, goals: &'a Goals, options: &Options) -> Self {
        let weight = match options.algorithm {
            Algorithm::Dijkstra => 0.0,
            Algorithm::Greedy => 1.0,
            _ => options.weight,
        };
        // The cap keeps the longest side's estimate within 64 bits.
        let scale = ((grid.cheapest_cost().weight() as f64 * weight) as Units).min(1 << 32);
        Self {
            grid,
            graph,
            goals,
            rate: STRAIGHT * scale,
            is_greedy: options.algorithm == Algorithm::Greedy,
        }
    }

    /// Calls `visit` with each hop from `node`, where it leads, its cost and its fuss.
    #[inline(always)]
    pub fn hops(&self, node: NodeId, mut visit: impl FnMut(Hop<'a>, NodeId, Units, u16)) {
        let (grid, graph, at) = (self.grid, self.graph, self.grid.coord(node));
        let Some(Node { edges, place, rough_reach }) = graph.node(grid, at) else {
            let ends = graph
                .fall(grid, at)
                .filter(|&(at, _)| graph.rests_at(at) || self.goals.contains(at));
            return ends.for_each(|(to, cost)| visit(Hop::Fall, grid.id(to), cost, 0));
        };
        for (number, edge) in edges.iter().enumerate() {
            let hop = if edge.is_step() { Hop::Step } else { Hop::Flight(number) };
            visit(hop, edge.to, edge.cost, edge.fuss);
        }
        if self.goals.any_in(rough_reach) && self.goals.any_in(place.reach) && !self.goals.must_rest
        {
            let stance = graph.stance(grid, at);
            for touch in place.touches(stance).iter().filter(|it| self.goals.contains(it.at)) {
                // Where landing on the goal is as quick, that looks better.
                let fuss = touch.launch.fuss(2 * ONE);
                visit(Hop::Touch(touch), grid.id(touch.at), place.touch_cost(stance, touch), fuss);
            }
        }
        if !grid.teleporters().is_empty() {
            for exit in graph.terrain.teleports(grid, at) {
                visit(Hop::Teleport, grid.id(exit), 0, 1);
            }
        }
    }
}

impl Space for SideSpace<'_> {
    #[inline]
    fn is_goal(&self, node: NodeId) -> bool {
        self.goals.contains(self.grid.coord(node))
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        let at = self.grid.coord(node);
        let nodes = if self.is_greedy {
            self.goals.distance_from(at)
        } else {
            self.goals.columns_from(Area::of(at))
        };
        self.rate * Units::from(nodes)
    }

    #[inline(always)]
    fn successors(&self, node: NodeId, _steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        // With no goal there is no route to choose, and the costs themselves are wanted.
        let fuss_counts = Units::from(!self.goals.positions.is_empty());
        self.hops(
            node,
            #[inline(always)]
            |_, to, cost, fuss| visit(to, cost + fuss_counts * Units::from(fuss)),
        );
    }

    #[inline]
    fn priority(&self, cost: Units, estimate: Units) -> Units {
        if self.is_greedy { estimate } else { cost.saturating_add(estimate) }
    }
}
