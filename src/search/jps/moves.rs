//! What the search needs to know about a graph.

use super::recent::Recent;
use crate::{
    grid::{
        Coord, NodeId, Units,
        jumps::{Edge, State},
    },
    search::tree::Tree,
};

/// The moves towards one goal.
pub(super) trait Moves {
    /// Whether so many moves are beaten by earlier ones that it pays to look before queueing one.
    const CROWDED: bool;
    /// Whether the estimates are so good that most moves are never taken.
    const SHARP: bool;

    fn node(&self, at: Coord) -> NodeId;

    fn place(&self, node: NodeId) -> Coord;

    /// No more than the cost from `node` to the goal.
    fn estimate(&self, node: NodeId) -> Units;

    /// The cost of the clear run from `node` to the goal, if there is one.
    fn finish(&self, node: NodeId) -> Option<Units>;

    /// What each unit of length costs on the way into `node`.
    fn weight(&self, node: NodeId) -> u64;

    /// The moves that are worth trying from `state`, given what `tree` knows.
    fn edges<'a>(&'a self, state: State, tree: &Tree, recent: &'a mut Recent) -> &'a [Edge];
}
