//! What a caller can choose about a search.

use crate::{choice::choice, grid::Grid};

choice! {
    /// How to search.
    Algorithm {
        /// The fastest way to a shortest route.
        Auto = "auto",
        /// A*: a shortest route, steered by the heuristic.
        AStar = "astar",
        /// A shortest route, searching evenly in all directions.
        Dijkstra = "dijkstra",
        /// Breadth-first: the fewest steps, whatever they cost.
        BreadthFirst = "bfs",
        /// Depth-first: some route, often a wild one.
        DepthFirst = "dfs",
        /// Always heads for the goal: quick, but often not the shortest.
        Greedy = "greedy",
        /// A* from both ends: a shortest route.
        Bidirectional = "bidirectional",
        /// Jump point search: a shortest route, skipping over open ground.
        JumpPoint = "jps",
        /// Theta*: a route at any angle.
        Theta = "theta",
    }
}

impl Algorithm {
    /// Whether [`Options::heuristic`] steers it. The others choose their own, or use none.
    pub fn takes_heuristic(self) -> bool {
        self.takes_weight() || self == Self::Greedy
    }

    /// Whether [`Options::weight`] affects it.
    pub fn takes_weight(self) -> bool {
        matches!(self, Self::AStar | Self::Bidirectional)
    }
}

choice! {
    /// The guess at the cost that remains. Each allows for cheap terrain and for teleporters.
    Heuristic {
        /// The exact distance on open ground; without diagonals, that is Manhattan's.
        Octile = "octile",
        /// The straight line.
        Euclidean = "euclidean",
        /// Columns plus rows. With diagonals it guesses too high.
        Manhattan = "manhattan",
        /// The larger of columns and rows.
        Chebyshev = "chebyshev",
    }
}

choice! {
    /// What to do when there is no route.
    Unreachable {
        /// Say so, and why.
        Fail = "fail",
        /// Go to the reachable node that is closest to the goal.
        Nearest = "nearest",
        /// Dig through as few blocked nodes as possible.
        Dig = "dig",
    }
}

/// What a caller can choose about a search. The default gives a shortest route, fast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// How to search.
    pub algorithm: Algorithm,
    /// The guess at the cost that remains.
    pub heuristic: Heuristic,
    /// Multiplies the heuristic. Above 1, the route may cost up to that many times the shortest.
    pub weight: f64,
    /// Pull the route straight wherever that is clear and no dearer.
    pub smooth: bool,
    /// What to do when there is no route.
    pub unreachable: Unreachable,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            heuristic: Heuristic::Octile,
            weight: 1.0,
            smooth: false,
            unreachable: Unreachable::Fail,
        }
    }
}

impl Options {
    /// The algorithm that will run. A heuristic or a weight has no meaning for `auto`'s own
    /// methods, so asking for one picks A*.
    pub fn effective_algorithm(&self) -> Algorithm {
        let steered = self.heuristic != Heuristic::Octile || self.weight != 1.0;
        if steered && self.algorithm == Algorithm::Auto { Algorithm::AStar } else { self.algorithm }
    }

    /// Whether routes leave the grid's eight directions.
    pub fn is_any_angle(&self) -> bool {
        self.smooth || self.algorithm == Algorithm::Theta
    }

    /// The options that give the shortest grid route under the same no-route policy.
    pub fn exact(&self) -> Self {
        Self { unreachable: self.unreachable, ..Self::default() }
    }

    /// Whether routes on `grid` are sure to cost no more than the shortest grid route.
    pub fn gives_shortest(&self, grid: &Grid) -> bool {
        let diagonal = grid.rules().diagonal;
        match self.effective_algorithm() {
            Algorithm::Auto | Algorithm::Dijkstra | Algorithm::JumpPoint | Algorithm::Theta => true,
            Algorithm::AStar | Algorithm::Bidirectional => {
                self.weight <= 1.0 && !(diagonal && self.heuristic == Heuristic::Manhattan)
            }
            Algorithm::BreadthFirst => {
                !diagonal && grid.uniform_cost().is_some() && grid.teleporters().is_empty()
            }
            Algorithm::DepthFirst | Algorithm::Greedy => false,
        }
    }
}
