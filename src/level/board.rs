//! A grid and the way that an agent gets about on it: by steps, or by a side view's moves.

use crate::{
    grid::{Cell, Coord, Flood, Grid},
    platform::{Jump, MoveGraph, SideFlood},
    search::Field,
};

/// What routes are searched on. A clone is cheap until it is edited.
#[derive(Debug, Clone)]
pub struct Board {
    grid: Grid,
    moves: Option<MoveGraph>,
}

/// All that can be reached from a start. See [`Board::flood`].
pub enum Reach<'a> {
    /// By steps.
    Steps(Flood<'a>),
    /// By a side view's moves.
    Moves(SideFlood),
}

impl Reach<'_> {
    /// Whether a route can end at `node`. In a side view, that may be in the air.
    pub fn contains(&self, node: Coord) -> bool {
        match self {
            Self::Steps(flood) => flood.contains(node),
            Self::Moves(flood) => flood.touches(node),
        }
    }

    /// Whether an agent can get to `node` and stay there.
    pub fn rests_at(&self, node: Coord) -> bool {
        match self {
            Self::Steps(flood) => flood.contains(node),
            Self::Moves(flood) => flood.rests_at(node),
        }
    }
}

impl Board {
    /// With a jump, the grid's body runs, jumps and climbs. With none, it goes by the grid's rules.
    pub fn new(grid: Grid, jump: Option<Jump>) -> Self {
        let body = [grid.body().width, grid.body().height].map(i32::unsigned_abs);
        let moves = jump.map(|jump| MoveGraph::new(&grid, jump, body));
        Self { grid, moves }
    }

    /// The nodes.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The moves, if the agent is bound by gravity.
    pub fn moves(&self) -> Option<&MoveGraph> {
        self.moves.as_ref()
    }

    /// The same board for another jump.
    pub fn with_jump(&self, jump: Jump) -> Self {
        let moves = self.moves.as_ref().map(|moves| moves.with_jump(jump));
        Self { grid: self.grid.clone(), moves }
    }

    /// Changes some nodes, and mends what depends on them.
    pub fn set_many(&mut self, cells: impl IntoIterator<Item = (Coord, Cell)>) {
        /// Changes this close together are mended as one.
        const PATCH: i32 = 16;
        let Some(moves) = &mut self.moves else {
            return self.grid.set_many(cells);
        };
        let mut cells = Vec::from_iter(cells.into_iter().filter(|it| self.grid.contains(it.0)));
        self.grid.set_many(cells.iter().copied());
        let patch = |(node, _): &(Coord, Cell)| (node.y / PATCH, node.x / PATCH);
        cells.sort_unstable_by_key(patch);
        for near in cells.chunk_by(|a, b| patch(a) == patch(b)) {
            let (min, max) = bounding(near.iter().map(|it| it.0));
            moves.update(&self.grid, min, max);
        }
    }

    /// The places that cost at most `budget` to reach, with their costs, cheapest first.
    pub fn range(&self, from: Coord, budget: f64) -> Vec<(Coord, f64)> {
        match &self.moves {
            Some(moves) => {
                crate::platform::SideSearcher::new().range(&self.grid, moves, from, budget)
            }
            None => {
                let field = Field::from_start(&self.grid, from, budget);
                field.nodes().filter_map(|node| Some((node, field.cost(node)?))).collect()
            }
        }
    }

    /// All that can be reached from `from`.
    pub fn flood(&self, from: Coord) -> Reach<'_> {
        match &self.moves {
            Some(moves) => Reach::Moves(moves.flood(&self.grid, &[from])),
            None => Reach::Steps(self.grid.flood(from)),
        }
    }
}

/// The smallest rectangle around some nodes.
pub(crate) fn bounding(nodes: impl IntoIterator<Item = Coord>) -> (Coord, Coord) {
    let nothing = (Coord::new(i32::MAX, i32::MAX), Coord::new(i32::MIN, i32::MIN));
    nodes.into_iter().fold(nothing, |(min, max), Coord { x, y }| {
        (Coord::new(min.x.min(x), min.y.min(y)), Coord::new(max.x.max(x), max.y.max(y)))
    })
}
