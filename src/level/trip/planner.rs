//! One search on a board, in whichever view it has.

use super::stops::Stop;
use crate::{
    grid::Coord,
    level::{Board, EntityId},
    platform::{Move, MoveKind, SideRoute, SideSearcher},
    search::{Options, Route, Searcher, Trace},
};

/// A route, with all that it takes to follow it.
#[derive(Debug, Clone)]
pub struct Trip {
    /// The nodes and the cost.
    pub route: Route,
    /// Under gravity, the runs, jumps and climbs.
    pub moves: Vec<Move>,
    /// The locked doors that it goes through, in order.
    pub opens: Vec<Opening>,
    /// If a lock is why there is no route, which one, and where its key lies.
    pub locked_out: Option<String>,
    /// Whether there were too many locks to weigh, so that a shorter route may exist.
    pub is_approximate: bool,
}

/// A door that a [`Trip`] opens.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Opening {
    /// The door.
    pub door: EntityId,
    /// The key or the button.
    pub with: EntityId,
}

impl From<Route> for Trip {
    fn from(route: Route) -> Self {
        Self {
            route,
            moves: Vec::new(),
            opens: Vec::new(),
            locked_out: None,
            is_approximate: false,
        }
    }
}

impl From<SideRoute> for Trip {
    fn from(SideRoute { route, moves }: SideRoute) -> Self {
        Self { moves, ..route.into() }
    }
}

/// Scratch space for searches in either view. Keep one for each thread and reuse it.
#[derive(Debug, Clone, Default)]
pub struct Planner {
    steps: Searcher,
    moves: SideSearcher,
}

impl Planner {
    /// Makes a planner.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a route to the cheapest of `goals`, on the board as it is. See also
    /// [`unlock`](Self::unlock).
    pub fn route(
        &mut self,
        board: &Board,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> Trip {
        let Some(graph) = board.moves() else {
            return self.steps.route_to_any(board.grid(), from, goals, options).into();
        };
        self.moves.route(board.grid(), graph, from, goals, options).into()
    }

    /// Finds the way to a stop.
    pub(super) fn visit(
        &mut self,
        board: &Board,
        from: Coord,
        stop: &Stop,
        options: &Options,
    ) -> Trip {
        match board.moves().zip(stop.flight.as_ref()) {
            Some((graph, flight)) => {
                self.moves.route_by(board.grid(), graph, from, flight, options).into()
            }
            None => self.route(board, from, &stop.nodes, options),
        }
    }

    /// Runs the same search as [`route`](Self::route), and records each step.
    pub fn trace(
        &mut self,
        board: &Board,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> Trace {
        match board.moves() {
            Some(graph) => self.moves.trace(board.grid(), graph, from, goals, options),
            None => {
                let goal = self.steps.cheapest_goal(board.grid(), from, goals).unwrap_or(from);
                self.steps.trace(board.grid(), from, goal, options)
            }
        }
    }
}

impl Trip {
    /// How many of its moves are jumps.
    pub fn jumps(&self) -> usize {
        self.moves.iter().filter(|it| it.kind == MoveKind::Jump).count()
    }

    /// Where the agent comes to rest, and at what cost. A flight goes on past a goal in the air.
    pub(super) fn rest(&self) -> Option<(Coord, f64)> {
        let end = self.moves.last().map(|last| last.to).or(self.route.end())?;
        let time: f64 = self.moves.iter().map(|made| made.time).sum();
        Some((end, self.route.cost.max(time)))
    }

    /// Goes on to [rest](Self::rest), and then along `next`.
    pub(super) fn extend(&mut self, next: Self) {
        let passed = self.route.legs().count();
        self.route.cost = self.rest().map_or(0.0, |(_, cost)| cost) + next.route.cost;
        for &(node, _) in self.moves.iter().flat_map(|made| &made.nodes).skip(passed) {
            self.route.push(node, false);
        }
        next.route.legs().for_each(|leg| self.route.push(leg.to, leg.teleport));
        self.route.expanded += next.route.expanded;
        self.route.status = next.route.status;
        self.moves.extend(next.moves);
    }
}
