//! Who stands on each node and who is to enter it, in one turn of a crowd.

use crate::grid::{Body, Coord, Grid};

/// What a crowd's turn needs to know of its members, who go by their numbers.
pub trait Walkers {
    fn grid(&self, walker: usize) -> &Grid;
    /// The nodes on its way from `at`, where it stands, to its goal.
    fn ahead(&self, walker: usize, at: Coord) -> impl Iterator<Item = Coord>;
    /// The first of those, if it can go there now.
    fn next(&self, walker: usize, at: Coord) -> Option<Coord>;
    /// Whether it minds where it ends up.
    fn has_goal(&self, walker: usize) -> bool;
}

#[derive(Debug, Clone, Copy, Default)]
pub struct Seat {
    /// The node that it stands on or is leaving.
    pub at: Coord,
    /// Where it goes next, once that is chosen; `at` if it stays.
    pub to: Option<Coord>,
    pub body: Body,
}

impl Seat {
    /// Whether two that make these steps together would swap, cross or overlap half way.
    fn clashes(&self, other: &Self) -> bool {
        let [a, b] = [self, other].map(|seat| {
            let sum = seat.at + seat.to.unwrap_or(seat.at);
            (sum.x + seat.body.width, sum.y - seat.body.height)
        });
        (a.0 - b.0).abs() < self.body.width + other.body.width - 1
            && (a.1 - b.1).abs() < self.body.height + other.body.height - 1
    }
}

#[derive(Debug, Default)]
pub struct Floor {
    pub seats: Vec<Seat>,
    width: usize,
    /// For each node, its occupant and its claimant, counted from 1.
    marks: Vec<[u32; 2]>,
    marked: Vec<usize>,
}

const OCCUPANT: usize = 0;
const CLAIMANT: usize = 1;

impl Floor {
    /// Empties it, for walkers on a grid of this size.
    pub fn reset(&mut self, grid: &Grid) {
        self.seats.clear();
        self.marked.drain(..).for_each(|index| self.marks[index] = [0; 2]);
        self.width = grid.width() as usize;
        if self.marks.len() < grid.len() {
            self.marks = vec![[0; 2]; grid.len()];
        }
    }

    fn index(&self, node: Coord) -> Option<usize> {
        let index = (node.y as usize).checked_mul(self.width)?.checked_add(node.x as usize)?;
        ((node.x as usize) < self.width && index < self.marks.len()).then_some(index)
    }

    fn get(&self, node: Coord, role: usize) -> Option<usize> {
        (self.marks[self.index(node)?][role] as usize).checked_sub(1)
    }

    fn mark(&mut self, walker: usize, at: Coord, role: usize) {
        for node in self.seats[walker].body.nodes(at) {
            if let Some(index) = self.index(node) {
                self.marks[index][role] = walker as u32 + 1;
                self.marked.push(index);
            }
        }
    }

    pub fn occupant(&self, node: Coord) -> Option<usize> {
        self.get(node, OCCUPANT)
    }

    pub fn claimant(&self, node: Coord) -> Option<usize> {
        self.get(node, CLAIMANT)
    }

    /// The others that are on the nodes that `walker` would cover at `at`.
    pub fn in_the_way(&self, walker: usize, at: Coord) -> impl Iterator<Item = usize> {
        self.seats[walker]
            .body
            .nodes(at)
            .filter_map(|node| self.occupant(node))
            .filter(move |&it| it != walker)
    }

    /// Adds the next walker.
    pub fn seat(&mut self, at: Coord, body: Body) {
        self.seats.push(Seat { at, to: None, body });
        self.mark(self.seats.len() - 1, at, OCCUPANT);
    }

    pub fn claim(&mut self, walker: usize, to: Coord) {
        self.seats[walker].to = Some(to);
        self.mark(walker, to, CLAIMANT);
    }

    /// Whether nobody has taken over any of the walker's claim.
    pub fn keeps_claim(&self, walker: usize) -> bool {
        let Seat { to, body, .. } = self.seats[walker];
        to.is_some_and(|to| {
            body.nodes(to)
                .all(|node| self.index(node).is_none() || self.claimant(node) == Some(walker))
        })
    }

    pub fn release(&mut self, walker: usize) {
        let (to, body) = (self.seats[walker].to.take(), self.seats[walker].body);
        for node in to.into_iter().flat_map(|to| body.nodes(to)) {
            if let Some(index) = self.index(node).filter(|_| self.claimant(node) == Some(walker)) {
                self.marks[index][CLAIMANT] = 0;
            }
        }
    }

    /// Whether going to `to` agrees with all that has been chosen.
    pub fn is_free(&self, walker: usize, to: Coord) -> bool {
        let own = Seat { to: Some(to), ..self.seats[walker] };
        let Seat { at, body, .. } = own;
        let (columns, rows) = at.span(to);
        let corners = [to, Coord::new(at.x, to.y), Coord::new(to.x, at.y)];
        let mut swept = corners[..if (columns, rows) == (1, 1) { 3 } else { 1 }]
            .iter()
            .flat_map(|&it| body.nodes(it));
        let clashes = |other: usize| {
            other != walker && self.seats[other].to.is_some() && own.clashes(&self.seats[other])
        };
        body.nodes(to).all(|node| self.claimant(node).is_none())
            && (at == to
                || !swept.any(|node| {
                    self.occupant(node).is_some_and(clashes)
                        || self.claimant(node).is_some_and(clashes)
                }))
    }
}
