//! Lazy constraints addition search (LaCAM; Okumura, 2023): a depth-first search over the places of
//! a whole group, whose successors are PIBT's own turns.
//!
//! Each time it comes back to a set of places, it dictates the steps of more walkers, in another
//! way. So it tries every successor in the end, and finds a solution if there is one.

use std::{collections::HashMap, sync::Arc};

use super::{
    floor::{Floor, Walkers},
    pibt::{Turn, scramble},
    puzzle::Puzzle,
};
use crate::grid::Coord;

/// The work of one walker's choice, in nodes searched.
const WORK_PER_CHOICE: usize = 8;

/// Every other spell of this many turns, the pieces move only when the first one moves them. Else
/// those that rest at a junction could keep coming back to it, and undo each swap that is made there.
const SPELL: u64 = 300;
/// A search that is not done after this many turns has most likely wandered off, and tries from the start again.
const RESTART_EVERY: u64 = 8000;

/// Where each piece is.
pub type Places = Arc<[Coord]>;

pub enum Outcome {
    /// The places after each turn, from the start on.
    Solved(Vec<Places>),
    Impossible,
    Unfinished,
}

struct Visit {
    places: Places,
    parent: Option<usize>,
    /// For how many turns each piece has been off its goal. The longest chooses first.
    waits: Box<[u16]>,
    /// How many pieces' steps are dictated next time, and which of the ways to do that is due.
    dictated: usize,
    way: u64,
}

pub struct Lacam {
    puzzle: Puzzle,
    floor: Floor,
    visits: Vec<Visit>,
    known: HashMap<Places, usize>,
    open: Vec<usize>,
    turns: u64,
    restart_at: u64,
    /// All the work so far.
    pub work: usize,
}

impl Lacam {
    pub fn new(puzzle: Puzzle) -> Self {
        let start = puzzle.pieces.iter().map(|piece| piece.start).collect();
        let mut search = Self {
            puzzle,
            floor: Floor::default(),
            visits: Vec::new(),
            known: HashMap::new(),
            open: Vec::new(),
            turns: 0,
            restart_at: RESTART_EVERY,
            work: 0,
        };
        search.enter(start, None);
        search
    }

    /// Searches on for about `budget` nodes' worth of work.
    pub fn run(&mut self, budget: usize) -> Outcome {
        let until = self.work + budget;
        while self.work < until {
            if let Some(work) = self.puzzle.prepare() {
                self.work += work;
                continue;
            }
            let Some(&visit) = self.open.last() else {
                return Outcome::Impossible;
            };
            if self.puzzle.is_solved(&self.visits[visit].places) {
                return Outcome::Solved(self.solution(visit));
            }
            self.work += self.puzzle.pieces.len() * WORK_PER_CHOICE;
            if self.visits[visit].dictated > self.puzzle.pieces.len() {
                self.open.pop();
            } else if let Some(places) = self.successor(visit) {
                self.enter(places, Some(visit));
            }
            if self.turns >= self.restart_at {
                self.restart_at += RESTART_EVERY;
                self.open.push(0);
            }
        }
        Outcome::Unfinished
    }

    fn enter(&mut self, places: Places, parent: Option<usize>) {
        let visit = *self.known.entry(places.clone()).or_insert_with(|| {
            let wait = |piece: usize| match self.puzzle.pieces[piece].goal {
                Some(goal) if goal != places[piece] => {
                    parent.map_or(0, |it| self.visits[it].waits[piece]).saturating_add(1)
                }
                _ => 0,
            };
            let waits = (0..places.len()).map(wait).collect();
            self.visits.push(Visit { places, parent, waits, dictated: 0, way: 0 });
            self.visits.len() - 1
        });
        self.open.push(visit);
    }

    /// One turn from `visit`, with the next of its dictated steps. `None` if those cannot be made.
    fn successor(&mut self, visit: usize) -> Option<Places> {
        let Visit { places, waits, dictated, way, .. } = &mut self.visits[visit];
        let mut order = Vec::from_iter(0..places.len());
        order.sort_by_key(|&piece| std::cmp::Reverse(waits[piece]));

        // `way` has a digit for each dictated piece.
        let (mut steps, mut rest, mut is_last) = (Vec::new(), *way, true);
        for &piece in &order[..*dictated] {
            let count = self.puzzle.choices(piece, places[piece]).count() as u64;
            let digit = (rest + scramble(visit as u64, piece as u64)) % count;
            steps.extend(
                self.puzzle.choices(piece, places[piece]).nth(digit as usize).map(|to| (piece, to)),
            );
            (is_last, rest) = (is_last && rest % count == count - 1, rest / count);
        }
        (*dictated, *way) = if is_last { (*dictated + 1, 0) } else { (*dictated, *way + 1) };

        self.floor.reset(self.puzzle.grid(0));
        (places.iter().zip(&self.puzzle.pieces))
            .for_each(|(&at, piece)| self.floor.seat(at, piece.body));
        self.turns += 1;
        let mut turn = Turn::new(&mut self.floor, &self.puzzle, self.turns);
        turn.impose(&steps).then(|| {
            let is_solo = self.turns / SPELL % 2 == 1;
            let leaders = if is_solo { &order[..1] } else { &order[..] };
            leaders.iter().for_each(|&piece| turn.lead(piece));
            turn.floor.seats.iter().map(|seat| seat.to.unwrap_or(seat.at)).collect()
        })
    }

    fn solution(&self, last: usize) -> Vec<Places> {
        let back = std::iter::successors(Some(last), |&visit| self.visits[visit].parent);
        let mut turns = Vec::from_iter(back.map(|visit| self.visits[visit].places.to_vec()));
        turns.reverse();
        while self.drop_excursions(&mut turns) {
            turns.dedup();
        }
        turns.into_iter().map(Places::from).collect()
    }

    /// A piece that comes back to a place which no other has entered since need never have left it.
    fn drop_excursions(&self, turns: &mut [Vec<Coord>]) -> bool {
        let (grid, mut has_dropped) = (self.puzzle.grid(0), false);
        // For each node: the last piece on it, in which turn, and where that piece then was.
        let mut last = vec![None; grid.len()];
        for now in 0..turns.len() {
            for (number, piece) in self.puzzle.pieces.iter().enumerate() {
                let at = turns[now][number];
                let nodes = || {
                    piece
                        .body
                        .nodes(at)
                        .filter(|&node| grid.contains(node))
                        .map(|node| grid.id(node) as usize)
                };
                let is_own = |index: usize| last[index].is_some_and(|(who, _)| who == number);
                let left = nodes().filter_map(|index| last[index]).map(|(_, then)| then).min();
                if let Some(then) = left.filter(|&then: &usize| {
                    then + 1 < now && turns[then][number] == at && nodes().all(is_own)
                }) {
                    has_dropped |= turns[then..now].iter().any(|places| places[number] != at);
                    turns[then..now].iter_mut().for_each(|places| places[number] = at);
                }
                nodes().for_each(|index| last[index] = Some((number, now)));
            }
        }
        has_dropped
    }
}
