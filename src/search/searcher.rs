//! From a request to a route: picks the algorithm, and applies the no-route policy.

use super::{
    Algorithm, Blocked, Estimate, Frontier, Heuristic, Observer, Options, Record, Route, Status,
    Trace, Unreachable, Why, any_angle, bidirectional, closest_nodes, dig,
    fast::{Engine, single_jump},
    uninformed::{self, Take},
    walk::Walk,
};
use crate::grid::{Coord, Grid, UNITS_PER_STEP};

/// Up to this many goals, a fast search for each beats one plain search for all.
const FEW_GOALS: usize = 4;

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
            if algorithm == Algorithm::Auto && grid.connects(from, to) {
                return (self.engine).auto(&mut self.frontiers[0].tree, grid, from, to);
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
        let goal = if let [only] = *goals {
            Some(only)
        } else {
            let flood = grid.flood(from);
            let mut reachable: Vec<_> = goals
                .iter()
                .copied()
                .filter(|&goal| flood.contains(goal))
                .collect();
            reachable.sort_unstable();
            let closest = || {
                goals
                    .iter()
                    .copied()
                    .min_by_key(|goal| goal.distance_squared(from))
            };
            self.cheapest_goal(grid, from, &reachable).or_else(closest)
        };
        match goal {
            Some(goal) => self.route(grid, from, goal, options),
            None => Route::none(Why::SealedOff),
        }
    }

    /// Runs the same search as [`route`](Self::route), and records each step.
    pub fn trace(&mut self, grid: &Grid, from: Coord, to: Coord, options: &Options) -> Trace {
        let mut record = Record::new(grid);
        let route = self.observed_route(grid, from, to, options, &mut record);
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
                    self.cheapest_goal(grid, from, &closest)
                        .and_then(|end| self.search(grid, from, end, options, observer))
                        .map(|route| Route {
                            status: Status::Nearest,
                            ..route
                        })
                }
                Unreachable::Dig if grid.in_bounds(from) && grid.in_bounds(to) => {
                    let route = dig::search(&mut self.frontiers[0], grid, from, to, observer);
                    route.map(|route| Route {
                        expanded: self.frontiers[0].expanded,
                        ..route
                    })
                }
                _ => None,
            }
        };
        match found {
            Some(route) if !route.any_angle && options.is_any_angle() => {
                any_angle::smooth(grid, route)
            }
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
            Algorithm::AStar | Algorithm::Auto | Algorithm::JumpPoint => walk_to_goal(
                frontier,
                &walk.steered(options.heuristic, options.weight),
                from,
                observer,
            ),
            Algorithm::Dijkstra => walk_to_goal(frontier, &walk, from, observer),
            Algorithm::Greedy => walk_to_goal(
                frontier,
                &walk.steered(options.heuristic, 1.0).greedy(),
                from,
                observer,
            ),
            Algorithm::BreadthFirst => {
                uninformed::search(frontier, &walk, from, Take::Oldest, observer)
            }
            Algorithm::DepthFirst => {
                uninformed::search(frontier, &walk, from, Take::Newest, observer)
            }
            Algorithm::Bidirectional => {
                bidirectional::search(&mut self.frontiers, grid, from, to, options, observer)
            }
            Algorithm::Theta => {
                // Theta* alone can lose to the shortest grid route, so that one competes.
                let rival = self.route(
                    grid,
                    from,
                    to,
                    &Options {
                        smooth: true,
                        ..Options::default()
                    },
                );
                any_angle::theta(&mut self.frontiers[0], grid, from, to, observer).map(|route| {
                    if rival.cost < route.cost {
                        rival
                    } else {
                        route
                    }
                })
            }
        };
        Some(Route {
            expanded: self.frontiers[0].expanded,
            ..route?
        })
    }

    /// The cheapest to reach of some sorted goals, which are all known to be reachable.
    fn cheapest_goal(&mut self, grid: &Grid, from: Coord, goals: &[Coord]) -> Option<Coord> {
        if goals.len() <= 1 {
            return goals.first().copied();
        }
        if goals.len() <= FEW_GOALS && grid.uniform_cost().is_some() {
            return self.cheapest_of_few(grid, from, goals);
        }
        let walk = Walk::forward(grid, goals).steered(Heuristic::Octile, 1.0);
        walk_to_goal(&mut self.frontiers[0], &walk, from, &mut ())?.end()
    }

    /// Jumps to each goal that could still be the cheapest, the likeliest first.
    fn cheapest_of_few(&mut self, grid: &Grid, from: Coord, goals: &[Coord]) -> Option<Coord> {
        let least = |goal| Estimate::towards(grid, goal).at(from);
        let mut goals = Vec::from_iter(goals.iter().map(|&goal| (least(goal), goal)));
        goals.sort_unstable();
        let (mut best, mut best_cost) = (None, f64::INFINITY);
        for (least, goal) in goals {
            if least as f64 / UNITS_PER_STEP < best_cost {
                let cost = self.route(grid, from, goal, &Options::default()).cost;
                if cost < best_cost {
                    (best, best_cost) = (Some(goal), cost);
                }
            }
        }
        best
    }
}

fn walk_to_goal(
    frontier: &mut Frontier,
    walk: &Walk,
    from: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    let grid = walk.grid;
    frontier.begin(grid, walk, observer, grid.id(from));
    let end = frontier.finish(walk, observer)?;
    Some(Route::through(
        grid,
        walk.ancestry(&frontier.tree, end).into_iter().rev(),
    ))
}
