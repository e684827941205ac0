//! For each stored jump, the districts that it is on a shortest way to. These are also known as arc
//! flags. A query skips the jumps that lead to no district from which its goal can be jumped to.

use std::ops::Range;

use wide::i32x8;

use super::{
    districts::{Approaches, district, in_order},
    graph::Graph,
    landmarks::Landmarks,
    slices::{each, pause},
};
use crate::grid::{
    Buckets, Coord, FRESH, Grid, NodeId,
    jumps::{Edge, State, scan_steps},
};

/// The time to build goes with the jump points times the jumps. Past this much for each usable
/// node, it would be several times that of the landmarks.
const MOST_WORK_PER_NODE: usize = 4000;
/// Finding the approaches takes 16 bytes a node for a while.
const MOST_NODES: usize = 1 << 22;
/// The lengths to this many jump points are found together.
const TOGETHER: usize = 16;
const NO_WAY: i32 = 1 << 30;
/// Lengths up to this can be added with no fear of reaching [`NO_WAY`].
const LONGEST: i32 = NO_WAY / 2 - 1;

type Lengths = [i32x8; TOGETHER / 8];

pub(crate) struct Signposts {
    /// A mask of districts for each of the graph's edges.
    flags: Vec<u64>,
    /// The district of each jump point, as a bit.
    homes: Vec<u64>,
    approaches: Approaches,
}

impl Signposts {
    /// `None` if they would take too long or more than `bytes`, or there are teleporters.
    pub(super) async fn new(
        grid: &Grid,
        graph: &Graph,
        landmarks: &Landmarks,
        bytes: usize,
    ) -> Option<Self> {
        let (points, edges) = (graph.jump_points(), &graph.edges);
        let is_quick =
            points.saturating_mul(edges.len()) / MOST_WORK_PER_NODE <= graph.places.len();
        if !is_quick || grid.len() > MOST_NODES || grid.has_teleporters() {
            return None;
        }
        let (order, into) = (in_order(graph, landmarks), jumps_into(grid, graph).await?);
        // A paused sweep ends at no jump point, so it may lead anywhere.
        let anywhere = |edge: &Edge| u64::MAX * u64::from(edge.to.heading() >= FRESH);
        let mut flags = Vec::from_iter(edges.iter().map(anywhere));
        let (mut lengths, mut first) = (Vec::new(), 0);
        while first < points {
            let bit = district(first, points);
            let batch =
                (first..points).take(TOGETHER).take_while(|&place| district(place, points) == bit);
            let targets = &order[first..][..batch.count()];
            first += targets.len();
            measure(&into, targets, &mut lengths)?;
            for (point, here) in (0..).zip(&lengths) {
                let span = graph.all_spans(point);
                for (Edge { to, length }, flags) in edges[span.clone()].iter().zip(&mut flags[span])
                {
                    let there = lengths.get(to.node() as usize).unwrap_or(here);
                    let is_tight = |at: usize| (there[at] + *length as i32).simd_eq(here[at]);
                    *flags |= bit * u64::from((is_tight(0) | is_tight(1)).any());
                }
            }
            pause().await;
        }
        let mut homes = vec![0; points];
        for (place, &point) in order.iter().enumerate() {
            homes[point as usize] = district(place, points);
        }
        let approaches = Approaches::new(grid, graph, &homes).await;
        Some(Self { flags, homes, approaches }).filter(|this| this.bytes() <= bytes)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.flags[..]) + size_of_val(&self.homes[..]) + self.approaches.bytes()
    }

    /// The districts from which `goal` can be jumped to.
    #[inline(always)]
    pub fn districts(&self, goal: Coord) -> u64 {
        self.approaches.at(goal)
    }

    /// Whether `node` is a jump point in none of `districts`.
    #[inline(always)]
    pub fn is_outside(&self, node: NodeId, districts: u64) -> bool {
        self.homes.get(node as usize).is_some_and(|home| home & districts == 0)
    }

    /// Adds to `kept` those of the `edges` at `span` that lead to any of `districts`.
    #[inline(always)]
    pub fn keep(&self, span: Range<usize>, edges: &[Edge], districts: u64, kept: &mut Vec<Edge>) {
        for (&edge, flags) in edges.iter().zip(&self.flags[span]) {
            if flags & districts != 0 {
                kept.push(edge);
            }
        }
    }
}

/// For each jump point, those that jump to it, with the lengths. `None` if one is too long.
async fn jumps_into(grid: &Grid, graph: &Graph) -> Option<Vec<Vec<(NodeId, i32)>>> {
    let (mut into, mut edges) = (vec![Vec::new(); graph.jump_points()], Vec::new());
    each(0..graph.jump_points() as NodeId, |point| {
        let node = grid.id(graph.places[point as usize].at());
        let onward = |heading| match graph.span(State::new(point, heading)).is_empty() {
            true => 0,
            false => grid.turns().after(heading)[grid.around(node)],
        };
        let steps = (0..FRESH).fold(0, |steps, heading| steps | onward(heading));
        scan_steps(grid, grid.rays(), node, steps, usize::MAX, &mut edges);
        for Edge { to, length } in edges.drain(..) {
            into[graph.numbers[to.node() as usize] as usize].push((point, length as i32));
        }
    })
    .await;
    let is_short = into.iter().flatten().all(|&(_, length)| length <= LONGEST);
    is_short.then_some(into)
}

/// Finds the lengths from every jump point to each of `targets`. `None` if one is too long.
fn measure(
    into: &[Vec<(NodeId, i32)>],
    targets: &[NodeId],
    lengths: &mut Vec<Lengths>,
) -> Option<()> {
    lengths.clear();
    lengths.resize(into.len(), [i32x8::splat(NO_WAY); 2]);
    let (mut queue, mut is_queued) = (Buckets::default(), vec![false; into.len()]);
    for (lane, &target) in targets.iter().enumerate() {
        lengths[target as usize][lane / 8].as_mut_array()[lane % 8] = 0;
        queue.push(0, target);
    }
    while let Some(point) = queue.pop(u64::MAX) {
        is_queued[point as usize] = false;
        let here = lengths[point as usize];
        let is_too_long = |it: i32x8| (it.simd_gt(LONGEST) & it.simd_lt(NO_WAY)).any();
        if here.into_iter().any(is_too_long) {
            return None;
        }
        let least = here[0].min(here[1]).reduce_min();
        for &(before, length) in &into[point as usize] {
            let (known, new) = (&mut lengths[before as usize], here.map(|it| it + length));
            if (new[0].simd_lt(known[0]) | new[1].simd_lt(known[1])).any() {
                *known = [0, 1].map(|at| known[at].min(new[at]));
                if !std::mem::replace(&mut is_queued[before as usize], true) {
                    queue.push((least + length) as u64 >> 15, before);
                }
            }
        }
    }
    Some(())
}
