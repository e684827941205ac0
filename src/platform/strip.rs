//! The moves that a graph keeps, in strips of 64 columns of one row.

use std::sync::Arc;

use super::{
    Move,
    area::Area,
    bits::{WORD, ones},
    place::{Edge, Place, Stance},
    sweep::Sweep,
};
use crate::grid::Coord;

/// A search mostly waits for memory, so the edges lie together, apart from what it seldom needs.
#[derive(Clone, Debug)]
pub(super) struct Strip {
    /// Where each place's edges start, and where the last one's end.
    starts: Arc<[u32]>,
    edges: Arc<[Edge]>,
    places: Arc<[Place]>,
    /// The positions that its moves depend on.
    pub reach: Area,
}

/// One place of a strip.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub edges: &'a [Edge],
    pub place: &'a Place,
    /// That of the whole strip.
    pub rough_reach: Area,
}

impl Strip {
    /// Makes the strip that starts at `first`, and has a bit in `resting` for each place.
    #[cold]
    pub fn new(first: Stance, resting: u64) -> Self {
        let (mut sweep, mut found) = (Sweep::default(), Vec::new());
        let (mut starts, mut edges) = (vec![0], Vec::new());
        let places = Arc::from_iter(ones(resting).map(|x| {
            let at = first.at + Coord::new(x, 0);
            let place = Stance { at, ..first }.survey(&mut sweep, &mut found);
            edges.append(&mut found);
            starts.push(edges.len() as u32);
            place
        }));
        // A new resting place anywhere in the strip changes the numbers of the others.
        let own = Area::of(first.at).with(Area::of(first.at + Coord::new(WORD - 1, 0)));
        Self {
            starts: starts.into(),
            edges: edges.into(),
            reach: places.iter().fold(own, |area, place| area.with(place.reach)),
            places,
        }
    }

    #[inline]
    pub fn node(&self, number: usize) -> Node<'_> {
        Node {
            edges: &self.edges[self.starts[number] as usize..self.starts[number + 1] as usize],
            place: &self.places[number],
            rough_reach: self.reach,
        }
    }
}

impl<'a> Node<'a> {
    /// The move of one of its edges, which is not a step.
    pub fn flight(self, stance: Stance, number: usize) -> &'a Move {
        self.place.flight(stance, self.edges, number)
    }
}
