//! From a request to a route: picks the algorithm, and applies the no-route policy.

use super::{
    Algorithm, Blocked, Frontier, Observer, Options, Record, Route, Status, Trace, Unreachable,
    Why, astar, bidirectional, breadth_first, closest_nodes, depth_first, dig, dijkstra, goals,
    greedy,
    jps::{Engine, single_jump},
    smooth::smooth,
    theta,
    walk::Walk,
};
use crate::grid::{Coord, Grid};

/// Scratch space for searches. Keep one for each thread and reuse it, on any grid.
#[derive(Clone, Debug, Default)]
pub struct Searcher {
    /// The second is for the backward half of a bidirectional search.
    frontiers: [Frontier; 2],
    engine: Engine,
}

impl Searcher {
    /// Makes a searcher. Its memory grows with the nodes that its searches touch.
    pub fn new() -> Self {
        Self::default()
    }

    /// Finds a route. The same request always gives the same route.
    pub fn route(&mut self, grid: &Grid, from: Coord, to: Coord, options: &Options) -> Route {
        // The usual request takes a fraction of a microsecond, so it goes the short way.
        let algorithm = options.effective_algorithm();
        if matches!(algorithm, Algorithm::Auto | Algorithm::JumpPoint) && !options.smooth {
            if let Some(route) = single_jump(grid, from, to) {
                return route;
            }
            if algorithm == Algorithm::Auto && grid.is_usable(from) && grid.is_usable(to) {
                let route = (self.engine).auto(&mut self.frontiers[0].tree, grid, from, to);
                if route.is_found() || options.unreachable == Unreachable::Fail {
                    return route;
                }
            }
        }
        self.observed_route(grid, from, to, options, &mut ())
    }

    /// Finds a route to whichever of `goals` is cheapest to reach. If none can be reached, the
    /// no-route policy applies to the one that is closest in a straight line.
    pub fn route_to_any(
        &mut self,
        grid: &Grid,
        from: Coord,
        goals: &[Coord],
        options: &Options,
    ) -> Route {
        match self.cheapest_goal(grid, from, goals) {
            Some(goal) => self.route(grid, from, goal, options),
            None => Route::none(Why::SealedOff),
        }
    }

    /// The goal that [`route_to_any`](Self::route_to_any) heads for: the cheapest to reach or, if
    /// none can be reached, the closest in a straight line. `None` only if there are no goals.
    pub fn cheapest_goal(&mut self, grid: &Grid, from: Coord, goals: &[Coord]) -> Option<Coord> {
        if let [only] = *goals {
            return Some(only);
        }
        let (flood, goals) = (grid.flood(from), goals.iter().copied());
        let mut reachable = Vec::from_iter(goals.clone().filter(|&goal| flood.contains(goal)));
        reachable.sort_unstable();
        self.cheapest_of(grid, from, &reachable)
            .or_else(|| goals.min_by_key(|goal| goal.distance_squared(from)))
    }

    /// Runs the same search as [`route`](Self::route), and records each step.
    ///
    /// Where `route` knows at once that the goal is sealed off, this records the search that
    /// proves it by running out of nodes. For `auto` and `jps`, that is A*.
    pub fn trace(&mut self, grid: &Grid, from: Coord, to: Coord, options: &Options) -> Trace {
        let mut record = Record::new(grid);
        let mut route = self.observed_route(grid, from, to, options, &mut record);
        if route.status == Status::Unreachable(Why::SealedOff) {
            self.search_by_steps(grid, from, to, options, &mut record);
            route.expanded = self.frontiers[0].expanded;
        }
        Trace::new(route, record)
    }

    #[inline(never)]
    fn observed_route(
        &mut self,
        grid: &Grid,
        from: Coord,
        to: Coord,
        options: &Options,
        observer: &mut impl Observer,
    ) -> Route {
        let found = if grid.connects(from, to) {
            self.search(grid, from, to, options, observer)
        } else {
            match options.unreachable {
                Unreachable::Nearest if grid.is_usable(from) => {
                    let flood = grid.flood(from);
                    let closest = closest_nodes(grid, to, |at| flood.contains(at));
                    self.cheapest_of(grid, from, &closest)
                        .and_then(|end| self.search(grid, from, end, options, observer))
                        .map(|route| Route { status: Status::Nearest, ..route })
                }
                Unreachable::Dig => {
                    let route = dig::search(&mut self.frontiers[0], grid, from, to, observer);
                    route.map(|route| Route { expanded: self.frontiers[0].expanded, ..route })
                }
                _ => None,
            }
        };
        match found {
            Some(route) if !route.any_angle && options.is_any_angle() => smooth(grid, route),
            Some(route) => route,
            None => Route::none(
                (Blocked::at(grid, from).map(Why::Start))
                    .or(Blocked::at(grid, to).map(Why::Goal))
                    .unwrap_or(Why::SealedOff),
            ),
        }
    }

    /// Runs the chosen algorithm between two nodes that are known to connect.
    #[inline]
    fn search<O: Observer>(
        &mut self,
        grid: &Grid,
        from: Coord,
        to: Coord,
        options: &Options,
        observer: &mut O,
    ) -> Option<Route> {
        let tree = &mut self.frontiers[0].tree;
        match options.effective_algorithm() {
            Algorithm::Auto if !O::WATCHES => Some(self.engine.auto(tree, grid, from, to)),
            Algorithm::Auto | Algorithm::JumpPoint => {
                Some(self.engine.jps(tree, grid, from, to, observer))
            }
            _ => self.search_by_steps(grid, from, to, options, observer),
        }
    }

    /// Runs one of the algorithms that look at each neighbour of a node.
    #[inline(never)]
    fn search_by_steps(
        &mut self,
        grid: &Grid,
        from: Coord,
        to: Coord,
        options: &Options,
        observer: &mut impl Observer,
    ) -> Option<Route> {
        let goals = [to];
        let walk = Walk::forward(grid, &goals);
        let frontier = &mut self.frontiers[0];
        let route = match options.effective_algorithm() {
            Algorithm::AStar | Algorithm::Auto | Algorithm::JumpPoint => {
                let walk = walk.steered(options.heuristic, options.weight);
                astar::search(frontier, &walk, from, observer)
            }
            Algorithm::Dijkstra => dijkstra::search(frontier, walk, from, observer),
            Algorithm::Greedy => greedy::search(frontier, walk, options.heuristic, from, observer),
            Algorithm::BreadthFirst => breadth_first::search(frontier, walk, from, observer),
            Algorithm::DepthFirst => depth_first::search(frontier, walk, from, observer),
            Algorithm::Bidirectional => {
                bidirectional::search(&mut self.frontiers, grid, from, to, options, observer)
            }
            Algorithm::Theta => {
                // Theta* alone can lose to the shortest grid route, so that one competes.
                let rival =
                    self.route(grid, from, to, &Options { smooth: true, ..Options::default() });
                let route = theta::search(&mut self.frontiers[0], grid, from, to, observer);
                Some(route.filter(|route| route.cost <= rival.cost).unwrap_or(rival))
            }
        };
        Some(Route { expanded: self.frontiers[0].expanded, ..route? })
    }

    /// The cheapest to reach of some sorted goals, which are all known to be reachable.
    fn cheapest_of(&mut self, grid: &Grid, from: Coord, goals: &[Coord]) -> Option<Coord> {
        goals::cheapest(&mut self.engine, &mut self.frontiers[0], grid, from, goals)
    }
}
