//! From the nodes of a finished search to a route and its moves.

use super::{
    Move, MoveKind,
    space::{Hop, SideSpace},
};
use crate::{
    grid::{Coord, NodeId, UNITS_PER_STEP, Units},
    search::{Frontier, Route, Why},
};

/// A route in a side view.
#[derive(Clone, Debug, PartialEq)]
pub struct SideRoute {
    /// Each position that the body passes through, and the cost. Both end where it meets the goal.
    pub route: Route,
    /// The moves. After a goal in the air, the last one goes on to its landing.
    pub moves: Vec<Move>,
}

impl SideRoute {
    pub(super) fn none(why: Why) -> Self {
        Self { route: Route::none(why), moves: Vec::new() }
    }

    /// The way by which `frontier` got to `end`.
    pub(super) fn found(space: &SideSpace, frontier: &Frontier, end: NodeId) -> Self {
        let (grid, tree) = (space.grid, &frontier.tree);
        let nodes: Vec<NodeId> = tree.ancestors(end).collect();
        let mut writer = Writer { space, moves: Vec::new(), stride: None };
        let mut total: Units = 0;
        for pair in nodes.windows(2).rev() {
            let (to, from) = (pair[0], pair[1]);
            let mut taken = None;
            space.hops(from, |hop, next, cost, fuss| {
                if next == to
                    && tree.cost(from).saturating_add(cost + Units::from(fuss)) == tree.cost(to)
                {
                    taken.get_or_insert((hop, cost));
                }
            });
            let (hop, cost) = taken.expect("a node is reached by a hop from its parent");
            writer.add(hop, grid.coord(from), grid.coord(to));
            total = total.saturating_add(cost);
        }
        writer.end_stride();

        let (start, end) = (grid.coord(nodes[nodes.len() - 1]), grid.coord(end));
        let mut moves = writer.moves;
        let mut route = path(start, &moves, end);
        route.cost = total as f64 / UNITS_PER_STEP;
        let last = moves.last().map_or(start, |last| last.to);
        moves.extend(space.graph.fall_from(grid, last));
        Self { route, moves }
    }
}

/// The positions of `moves`, until the last of them first gets to `end`.
fn path(start: Coord, moves: &[Move], end: Coord) -> Route {
    let mut route = Route::empty();
    route.push(start, false);
    for (number, made) in moves.iter().enumerate() {
        if made.flight.is_none() {
            route.push(made.to, made.kind == MoveKind::Teleport);
            continue;
        }
        for &(node, _) in &made.nodes {
            route.push(node, false);
            if node == end && number + 1 == moves.len() {
                break;
            }
        }
    }
    route
}

struct Writer<'a> {
    space: &'a SideSpace<'a>,
    moves: Vec<Move>,
    /// The steps of one kind and direction so far.
    stride: Option<(MoveKind, Coord, Coord)>,
}

impl Writer<'_> {
    fn add(&mut self, hop: Hop, from: Coord, to: Coord) {
        let (grid, graph) = (self.space.grid, self.space.graph);
        let made = match hop {
            Hop::Step => return self.step(from, to),
            Hop::Flight(edge) => graph
                .node(grid, from)
                .map(|node| node.flight(graph.stance(grid, from), edge).clone()),
            Hop::Touch(touch) => Some(graph.stance(grid, from).fly_through(touch)),
            Hop::Fall => graph.fall_from(grid, from),
            Hop::Teleport => Some(Move::straight(MoveKind::Teleport, from, to, graph.terrain.body)),
        };
        self.end_stride();
        self.moves.extend(made);
    }

    fn step(&mut self, from: Coord, to: Coord) {
        let kind = self.space.graph.terrain.step_kind(from, to);
        match &mut self.stride {
            Some((so_far, start, end)) if *so_far == kind && start.heading(from) == to - from => {
                *end = to
            }
            _ => {
                self.end_stride();
                self.stride = Some((kind, from, to));
            }
        }
    }

    fn end_stride(&mut self) {
        if let Some((kind, from, to)) = self.stride.take() {
            self.moves.push(Move::straight(kind, from, to, self.space.graph.terrain.body));
        }
    }
}
