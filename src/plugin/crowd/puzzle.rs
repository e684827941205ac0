//! A jammed group on a small grid of its own: where each member stands, and where it has to end.

use super::floor::Walkers;
use crate::{
    grid::{Body, Coord, Grid},
    search::Field,
};

#[derive(Debug, Clone)]
pub struct Piece {
    /// Its place in [`Puzzle::grids`]. A node of that is floor if all of the body fits there.
    pub grid: usize,
    pub body: Body,
    pub start: Coord,
    /// Where it heads for.
    pub goal: Option<Coord>,
    /// Whether the puzzle is solved only with it there.
    pub must_arrive: bool,
}

#[derive(Debug, Default)]
pub struct Puzzle {
    pub grids: Vec<Grid>,
    pub pieces: Vec<Piece>,
    /// For each piece so far, the next node from every node.
    onward: Vec<Vec<Option<Coord>>>,
}

impl Puzzle {
    pub fn new(grids: Vec<Grid>, pieces: Vec<Piece>) -> Self {
        Self { grids, pieces, onward: Vec::new() }
    }

    /// Finds the next piece's ways, and returns the work that took. `None` once all are known.
    pub fn prepare(&mut self) -> Option<usize> {
        let piece = self.pieces.get(self.onward.len())?;
        let grid = &self.grids[piece.grid];
        let field = piece.goal.map(|goal| Field::to_goals(grid, &[goal]));
        self.onward.push(Vec::from_iter(
            field.iter().flat_map(|field| grid.coords().map(|node| field.next(node))),
        ));
        Some(grid.len())
    }

    pub fn is_solved(&self, nodes: &[Coord]) -> bool {
        self.pieces
            .iter()
            .zip(nodes)
            .all(|(piece, &node)| !piece.must_arrive || piece.goal == Some(node))
    }

    /// Every place that a piece could be one step after `at`.
    pub fn choices(&self, piece: usize, at: Coord) -> impl Iterator<Item = Coord> {
        let grid = self.grid(piece);
        let exits =
            grid.teleporters().iter().filter(move |it| it.0 == at && grid.can_teleport(it.0, it.1));
        grid.steps(at).chain([at]).chain(exits.map(|it| it.1))
    }
}

impl Walkers for Puzzle {
    fn grid(&self, walker: usize) -> &Grid {
        &self.grids[self.pieces[walker].grid]
    }

    fn ahead(&self, walker: usize, at: Coord) -> impl Iterator<Item = Coord> {
        std::iter::successors(self.next(walker, at), move |&node| self.next(walker, node))
    }

    fn next(&self, walker: usize, at: Coord) -> Option<Coord> {
        *self.onward[walker].get(self.grid(walker).id(at) as usize)?
    }

    fn has_goal(&self, walker: usize) -> bool {
        self.pieces[walker].goal.is_some()
    }
}
