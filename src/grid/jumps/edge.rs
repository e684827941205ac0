//! One way on from a node, in eight bytes.

use crate::grid::{Heading, NodeId};

/// A node, and the heading that a route has there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State(u32);

impl State {
    /// Belongs to no node.
    pub const NONE: Self = Self(u32::MAX);

    #[inline(always)]
    pub fn new(node: NodeId, heading: Heading) -> Self {
        Self(node << 4 | heading as u32)
    }

    #[inline(always)]
    pub fn node(self) -> NodeId {
        self.0 >> 4
    }

    /// Sixteen bits that are spread evenly.
    #[inline(always)]
    pub fn hash(self) -> usize {
        (self.0.wrapping_mul(0x9e37_79b1) >> 16) as usize
    }

    #[inline(always)]
    pub fn heading(self) -> Heading {
        self.0 as Heading % 16
    }
}

/// A jump, a step or, with no length, a teleport.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub to: State,
    pub length: u32,
}

impl Edge {
    #[inline(always)]
    pub fn new(node: NodeId, heading: Heading, length: u32) -> Self {
        let to = State::new(node, heading);
        Self { to, length }
    }
}

/// Changes the ids of the grid to other `numbers`.
pub(crate) fn renumber(edges: &mut [Edge], numbers: &[NodeId]) {
    for Edge { to, .. } in edges {
        *to = State::new(numbers[to.node() as usize], to.heading());
    }
}
