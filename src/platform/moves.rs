//! One move of a route, with all that it takes to draw it or to fly it.

use std::fmt;

use crate::grid::{Coord, Grid, STRAIGHT, Units};

/// What a body does in a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    /// Runs along the ground.
    Walk,
    /// Jumps from the ground.
    Jump,
    /// Runs off an edge, lets go of a ladder, or starts in the air.
    Fall,
    /// Moves on a ladder, onto it or off it.
    Climb,
    /// Drops through a platform.
    Drop,
    /// Goes through a teleporter, in no time.
    Teleport,
}

impl fmt::Display for MoveKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Walk => "walk",
            Self::Jump => "jump",
            Self::Fall => "fall",
            Self::Climb => "climb",
            Self::Drop => "drop",
            Self::Teleport => "teleport",
        })
    }
}

/// The part of a move that is in the air. Before and after it, the body may run up to one node.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Flight {
    /// When it takes off, from the start of the move.
    pub start: f64,
    /// When it touches down.
    pub end: f64,
    /// Where the middle of the feet takes off.
    pub takeoff: [f64; 2],
    /// The velocity there, in nodes per step-time, y down. Where the flight has to curl round
    /// something, the first part changes on the way: steer for [`Move::point_at`].
    pub velocity: [f64; 2],
    /// In nodes per step-time squared. It is the same for all moves of one graph.
    pub gravity: f64,
}

/// One move. Times are in units of one straight step, and count from its start.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// What the body does.
    pub kind: MoveKind,
    /// The position of the body, which is its bottom-left node, at the start.
    pub from: Coord,
    /// Its position at the end. A walk or a climb goes as far as it goes straight.
    pub to: Coord,
    /// How long it takes, whatever the nodes cost.
    pub time: f64,
    /// `[time, x, y]` of the middle of the feet, in nodes, y down. Straight lines between the
    /// points clear every wall. A move with no flight has just its two ends.
    pub arc: Vec<[f64; 3]>,
    /// Each position after `from`, with the time at which it becomes the nearest.
    pub nodes: Vec<(Coord, f64)>,
    /// The part in the air, if there is one.
    pub flight: Option<Flight>,
}

impl Move {
    /// A walk or a climb in one of the eight directions, or a teleport.
    pub(super) fn straight(kind: MoveKind, from: Coord, to: Coord, body: Coord) -> Self {
        let (time, nodes) = if kind == MoveKind::Teleport {
            (0.0, vec![(to, 0.0)])
        } else {
            let (step, (columns, rows)) = (from.heading(to), from.span(to));
            let (length, steps) = (from.distance(from + step), columns.max(rows) as i32);
            let enter = |count| (from.moved(step, count), (f64::from(count) - 0.5) * length);
            (f64::from(steps) * length, (1..=steps).map(enter).collect())
        };
        let feet = |time, at: Coord| {
            [time, f64::from(at.x) + f64::from(body.x) / 2.0, f64::from(at.y + 1)]
        };
        Self {
            kind,
            from,
            to,
            time,
            arc: vec![feet(0.0, from), feet(time, to)],
            nodes,
            flight: None,
        }
    }

    /// Where the middle of the feet is at `time`. Before the start and after the end, it waits there.
    pub fn point_at(&self, time: f64) -> [f64; 2] {
        let next = self.arc.partition_point(|point| point[0] <= time);
        let [t0, x0, y0] = self.arc[next.saturating_sub(1)];
        match self.arc.get(next) {
            Some(&[t1, x1, y1]) if next > 0 => {
                let share = (time - t0) / (t1 - t0);
                [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share]
            }
            _ => [x0, y0],
        }
    }

    /// The position of the body at `time`.
    pub fn node_at(&self, time: f64) -> Coord {
        let entered = self.nodes.iter().take_while(|&&(_, since)| since <= time);
        entered.last().map_or(self.from, |&(node, _)| node)
    }

    /// The time spent at each position up to `until`, times its cost.
    pub(super) fn cost_until(&self, grid: &Grid, until: f64) -> Units {
        let (mut at, mut since, mut cost) = (self.from, 0, 0);
        for &(next, time) in self.nodes.iter().chain([&(self.to, until)]) {
            let time = (time.min(until) * STRAIGHT as f64).round() as Units;
            cost += (time - since) * weight(grid, at);
            (at, since) = (next, time);
        }
        cost
    }
}

/// What a tick of time costs at a position.
pub(super) fn weight(grid: &Grid, at: Coord) -> Units {
    grid.cell(at).cost().unwrap_or(grid.cheapest_cost()).weight()
}
