//! From a request to a route in a side view.

use super::{
    Move, MoveGraph, SideRoute,
    dead_ends::{LARGEST_POCKET, are_walled_in},
    goals::Goals,
    space::SideSpace,
    terrain::DOWN,
};
use crate::{
    grid::{Cell, Coord, Grid, NodeId, UNITS_PER_STEP},
    search::{
        Algorithm, Blocked, Frontier, Heuristic, Observer, Options, Record, Space, Status, Trace,
        Unreachable, Why, closest_nodes,
    },
};

/// Scratch space for searches in a side view. Keep one for each thread and reuse it, on any graph.
#[derive(Clone, Debug, Default)]
pub struct SideSearcher {
    frontier: Frontier,
}

impl SideSearcher {
    /// Makes a searcher.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which choice in `options` has no meaning in a side view, if one has none. A search
    /// takes the default in its place.
    pub fn objection(options: &Options) -> Option<String> {
        use Algorithm::{AStar, Auto, Dijkstra, Greedy};
        let (choice, advice) = if !matches!(options.algorithm, Auto | AStar | Dijkstra | Greedy) {
            (
                format!("the algorithm `{}`", options.algorithm),
                "use auto, astar, dijkstra or greedy",
            )
        } else if options.heuristic != Heuristic::default() {
            (
                format!("the heuristic `{}`", options.heuristic),
                "the guess there is the time that it takes to run",
            )
        } else if options.smooth {
            ("`smooth`".into(), "routes there follow the ground and the arcs of jumps")
        } else if options.unreachable == Unreachable::Dig {
            ("`dig`".into(), "use fail or nearest")
        } else {
            return None;
        };
        Some(format!("{choice} has no meaning in a side view: {advice}"))
    }

    /// Finds the quickest route to any of `goals`. A start in the air falls first, and a goal counts
    /// when any part of the body passes through it.
    pub fn route(
        &mut self,
        grid: &Grid,
        graph: &MoveGraph,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> SideRoute {
        self.observed_route(grid, graph, from, goals, options, &mut ())
    }

    /// Finds the quickest route whose last move is `flight`.
    pub fn route_by(
        &mut self,
        grid: &Grid,
        graph: &MoveGraph,
        from: Coord,
        flight: &Move,
        options: &Options,
    ) -> SideRoute {
        if graph.landing(from).is_none() || !graph.allows(grid, flight) {
            return SideRoute::none(Why::SealedOff);
        }
        let mut takeoff = Goals::at(grid, &graph.terrain, vec![flight.from]);
        takeoff.must_rest = true;
        let space = SideSpace::new(grid, graph, &takeoff, options);
        let Some(end) = self.search(&space, from, &mut ()) else {
            return SideRoute::none(Why::SealedOff);
        };
        let SideRoute { mut route, mut moves } = SideRoute::found(&space, &self.frontier, end);
        flight.nodes.iter().for_each(|&(node, _)| route.push(node, false));
        route.cost += flight.cost_until(grid, flight.time) as f64 / UNITS_PER_STEP;
        (route.status, route.expanded) = (Status::Reached, self.frontier.expanded);
        moves.push(flight.clone());
        SideRoute { route, moves }
    }

    /// Runs the same search as [`route`](Self::route), and records each step.
    pub fn trace(
        &mut self,
        grid: &Grid,
        graph: &MoveGraph,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> Trace {
        let mut record = Record::new(grid);
        let found = self.observed_route(grid, graph, from, goals, options, &mut record);
        Trace::new(found.route, record)
    }

    /// The resting places that cost at most `budget` to reach, with their costs, cheapest first.
    pub fn range(
        &mut self,
        grid: &Grid,
        graph: &MoveGraph,
        from: Coord,
        budget: f64,
    ) -> Vec<(Coord, f64)> {
        if graph.landing(from).is_none() {
            return Vec::new();
        }
        let (goals, frontier) = (Goals::default(), &mut self.frontier);
        let space = SideSpace::new(grid, graph, &goals, &Options::default());
        frontier.begin(grid, &space, &mut (), grid.id(from));
        let closed = std::iter::from_fn(|| {
            let node = frontier.advance(&space, &mut ())?;
            Some((grid.coord(node), frontier.tree.cost(node) as f64 / UNITS_PER_STEP))
        });
        let affordable = closed.take_while(|&(_, cost)| cost <= budget);
        affordable.filter(|&(at, _)| graph.rests_at(at)).collect()
    }

    fn observed_route<O: Observer>(
        &mut self,
        grid: &Grid,
        graph: &MoveGraph,
        from: Coord,
        goals: &[Coord],
        options: &Options,
        observer: &mut O,
    ) -> SideRoute {
        if graph.landing(from).is_none() {
            return SideRoute::none(Why::Start(why_no_landing(grid, graph, from)));
        }
        let flood = || graph.dead_ends.flood(grid, from, || graph.flood(grid, &[from]));
        let mut ends = Goals::covering(grid, &graph.terrain, goals);
        let closest_goal = goals.iter().copied().min_by_key(|goal| goal.distance_squared(from));
        let why = match closest_goal {
            Some(goal) if ends.positions.is_empty() => {
                Why::Goal(obstacle(grid, goal).unwrap_or(Blocked::Narrow))
            }
            _ => Why::SealedOff,
        };
        let mut status = Status::Reached;
        let nearest_to = closest_goal.filter(|_| options.unreachable == Unreachable::Nearest);
        let mut is_hopeless = ends.positions.is_empty()
            || (!O::WATCHES && graph.dead_ends.rules_out(grid, from, goals));
        let mut expanded = 0;
        // A trace can show only one search, so it must be known beforehand which that is.
        if O::WATCHES && nearest_to.is_some() {
            let flood = flood();
            is_hopeless = !goals.iter().any(|&goal| flood.touches(goal));
        }
        let mut end = None;
        if !is_hopeless {
            end = self.search(&SideSpace::new(grid, graph, &ends, options), from, observer);
            expanded = self.frontier.expanded;
            if end.is_none() && !self.gave_up() {
                flood();
            }
        }
        if let (None, Some(goal)) = (end, nearest_to) {
            let flood = flood();
            ends =
                Goals::at(grid, &graph.terrain, closest_nodes(grid, goal, |at| flood.rests_at(at)));
            ends.must_rest = true;
            end = self.search(&SideSpace::new(grid, graph, &ends, options), from, observer);
            (status, expanded) = (Status::Nearest, self.frontier.expanded);
        }
        let mut found = SideRoute::none(why);
        if let Some(end) = end {
            found =
                SideRoute::found(&SideSpace::new(grid, graph, &ends, options), &self.frontier, end);
            found.route.status = status;
        }
        found.route.expanded = expanded;
        found
    }

    /// A search that has grown long stops to see whether its goals are walled in.
    fn search(
        &mut self,
        space: &SideSpace,
        from: Coord,
        observer: &mut impl Observer,
    ) -> Option<NodeId> {
        let (grid, terrain, goals) = (space.grid, &space.graph.terrain, &space.goals.positions);
        self.frontier.begin(grid, space, observer, grid.id(from));
        loop {
            let node = self.frontier.advance(space, observer)?;
            if space.is_goal(node) {
                return Some(node);
            }
            if self.gave_up() && are_walled_in(grid, terrain, from, goals) {
                return None;
            }
        }
    }

    fn gave_up(&self) -> bool {
        self.frontier.expanded == LARGEST_POCKET
    }
}

fn obstacle(grid: &Grid, node: Coord) -> Option<Blocked> {
    match grid.cell(node) {
        Cell::Wall => Some(Blocked::Wall),
        Cell::Hazard => Some(Blocked::Hazard),
        Cell::Void => Some(Blocked::Outside),
        Cell::Floor(_) | Cell::Platform(_) | Cell::Ladder(_) => None,
    }
}

fn why_no_landing(grid: &Grid, graph: &MoveGraph, from: Coord) -> Blocked {
    let Some(last) = graph.terrain.plumb_line(from).last() else {
        return obstacle(grid, from).unwrap_or(Blocked::Narrow);
    };
    let mut below = graph.terrain.covered(last + DOWN).coords();
    if below.any(|node| grid.cell(node) == Cell::Hazard) { Blocked::Hazard } else { Blocked::Void }
}
