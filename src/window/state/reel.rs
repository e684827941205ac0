//! One recorded search, as far as it has been played.

use bevy::platform::collections::HashSet;

use super::inquiry::{Lines, Question};
use crate::{
    grid::Coord,
    level::{Board, Planner, Trip},
    search::{Algorithm, Options, Trace, Visit},
};

/// How many nodes of the open list are told.
const HEAD: usize = 3;
/// A longer open list would take a frame to sort, so only its first node is told.
const LONGEST_SORTED: usize = 50_000;

pub struct Reel {
    pub algorithm: Algorithm,
    pub trace: Trace,
    /// What the search finds.
    pub trip: Trip,
    pub lines: Lines,
    /// Whether there is no route, so that this is the flood which proves it.
    pub is_flood: bool,
    /// The greatest cost that it comes to, for the colours.
    pub top_cost: f32,
    pub open: HashSet<Coord>,
    /// The nodes of the open list that are next in line, in order.
    pub head: Vec<Visit>,
    /// The nodes that the latest [`seek`](Self::seek) changed.
    pub changed: Vec<Coord>,
}

impl Reel {
    pub fn record(board: &Board, question: &Question, options: &Options) -> Self {
        let (mut planner, Question { from, goals, .. }) = (Planner::new(), question);
        let trip = planner.route(board, *from, goals, options);
        let flood = (!trip.route.is_found()).then(|| flood(&mut planner, board, *from));
        let flood = flood.flatten();
        let is_flood = flood.is_some();
        let mut trace = flood.unwrap_or_else(|| planner.trace(board, *from, goals, options));
        let top_cost = (trace.played().map(|visit| visit.g)).fold(f32::EPSILON, f32::max);
        trace.seek(0, drop);
        Self {
            algorithm: if is_flood { Algorithm::Dijkstra } else { options.effective_algorithm() },
            open: trace.played().map(|visit| visit.node).collect(),
            head: Vec::new(),
            changed: Vec::new(),
            lines: question.lines(&trip),
            trace,
            trip,
            is_flood,
            top_cost,
        }
    }

    pub fn is_over(&self) -> bool {
        self.trace.step() == self.trace.steps()
    }

    pub fn seek(&mut self, step: usize) {
        self.changed.clear();
        self.trace.seek(step, |node| self.changed.push(node));
        for &node in &self.changed {
            match self.trace.visit(node).is_some_and(|visit| !visit.closed) {
                true => self.open.insert(node),
                false => self.open.remove(&node),
            };
        }
        if !self.changed.is_empty() || self.head.is_empty() {
            self.head = self.next_in_line().unwrap_or_default();
        }
    }

    fn next_in_line(&mut self) -> Option<Vec<Visit>> {
        let step = (!self.is_over()).then(|| self.trace.step())?;
        self.trace.seek(step + 1, drop);
        let next = self.trace.current();
        self.trace.seek(step, drop);
        let next = next?;
        let rank = match self.algorithm {
            Algorithm::DepthFirst | Algorithm::BreadthFirst => return Some(vec![next]),
            _ if self.open.len() > LONGEST_SORTED => return Some(vec![next]),
            Algorithm::Greedy => |visit: &Visit| visit.h,
            _ => |visit: &Visit| visit.g + visit.h,
        };
        let others = self.open.iter().filter_map(|&node| self.trace.visit(node));
        let mut head = Vec::from_iter(
            others.filter(|it| it.node != next.node && it.backward == next.backward),
        );
        head.sort_unstable_by_key(|visit| (rank(visit).to_bits(), visit.node));
        Some([next].into_iter().chain(head).take(HEAD).collect())
    }
}

/// Dijkstra's search for the dearest node, which sees all the others first.
fn flood(planner: &mut Planner, board: &Board, from: Coord) -> Option<Trace> {
    const MOST_TIES: usize = 8;
    let options = Options { algorithm: Algorithm::Dijkstra, ..Options::default() };
    let range = board.range(from, f64::INFINITY);
    let &(_, most) = range.last()?;
    let dearest = range.iter().rev().take(MOST_TIES).filter(|it| it.1 == most);
    let traces = dearest.map(|&(node, _)| planner.trace(board, from, &[node], &options));
    traces.max_by_key(Trace::steps)
}
