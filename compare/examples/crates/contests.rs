//! Who meets whom, and under which rules.

use std::hint::black_box;

use tilepath::{
    grid::{Cell, Coord, Corners, Cost, Grid, Rules},
    search::{Algorithm, Options, Searcher},
};

use crate::{
    edits::Script,
    measure::{Entrant, Map, Score, race},
    peers,
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Contest {
    Plain,
    Terrain,
    SparseTerrain,
    Squeeze,
    NoDiagonal,
    Doors,
    Edits,
    TerrainDoors,
    TerrainEdits,
    #[cfg(feature = "northstar")]
    Northstar,
}

impl Contest {
    pub fn title(self) -> &'static str {
        match self {
            Self::Plain => "Ground of one cost",
            Self::Terrain => "Patches of terrain that cost 1 to 5",
            Self::SparseTerrain => "The same patches on a tenth of the ground",
            Self::Squeeze => "Corners: squeeze",
            Self::NoDiagonal => "No diagonals",
            Self::Doors => "One edit before each query, to the same nodes in each round",
            Self::Edits => "One edit before each query, to ever new nodes",
            Self::TerrainDoors => "Terrain, and edits to the same nodes",
            Self::TerrainEdits => "Terrain, and edits to ever new nodes",
            #[cfg(feature = "northstar")]
            Self::Northstar => "One wall changed, then one query",
        }
    }

    pub fn run(self, map: &Map, patch: i32) -> Vec<Score> {
        let mut grid = map.grid.clone();
        let plain = Rules::default();
        match self {
            Self::Plain => {}
            Self::Terrain => grid = with_terrain(&grid, patch, 1.0),
            Self::SparseTerrain => grid = with_terrain(&grid, patch, 0.1),
            Self::Squeeze => grid.set_rules(Rules { corners: Corners::Squeeze, ..plain }),
            Self::NoDiagonal => grid.set_rules(Rules { diagonal: false, ..plain }),
            Self::Doors | Self::Edits => {
                return Script::toggles(grid, &map.requests, self == Self::Doors).race();
            }
            Self::TerrainDoors | Self::TerrainEdits => {
                let grid = with_terrain(&grid, patch, 1.0);
                return Script::toggles(grid, &map.requests, self == Self::TerrainDoors).race();
            }
            #[cfg(feature = "northstar")]
            Self::Northstar => return race_with_edits(map),
        }
        grid.prepare();
        let mut entrants = match self {
            Self::Plain | Self::Terrain | Self::SparseTerrain => {
                let peer = peers::Pathfinding::new(&grid);
                vec![
                    Entrant::new("pathfinding", move |request| peer.cost(request)),
                    ours("astar", &grid, Algorithm::AStar),
                ]
            }
            _ => vec![peers::grid_pathfinding(&grid)],
        };
        entrants.push(ours("jps", &grid, Algorithm::JumpPoint));
        entrants.push(ours("auto", &grid, Algorithm::Auto));
        race(&map.requests, entrants)
    }
}

fn ours<'a>(name: &'static str, grid: &'a Grid, algorithm: Algorithm) -> Entrant<'a> {
    let (mut searcher, options) = (Searcher::new(), Options { algorithm, ..Options::default() });
    Entrant::new(name, move |(from, to)| black_box(searcher.route(grid, from, to, &options)).cost)
}

/// Gives a `share` of the squares with this `side` a seeded cost.
fn with_terrain(grid: &Grid, side: i32, share: f64) -> Grid {
    let cell = |at: Coord| {
        let patch = (at.y / side * grid.width() + at.x / side) as u64;
        let mut rng = fastrand::Rng::with_seed(patch);
        let cost = rng.u8(1..=5);
        let cost = Cost::new(if rng.f64() < share { cost.into() } else { 1.0 });
        cost.ok().filter(|_| grid.is_usable(at)).map_or(Cell::Wall, Cell::Floor)
    };
    let cells = grid.coords().map(cell).collect();
    Grid::new(grid.width(), grid.height(), cells, grid.rules()).expect("the size is that of a grid")
}

/// Each door is shut by one edit and opened by the next, so every pass sees the same maps.
#[cfg(feature = "northstar")]
pub fn next_edit(doors: &[Coord], edits: &mut usize) -> (Coord, bool) {
    *edits += 1;
    (doors[(*edits - 1) / 2 % doors.len()], *edits % 2 == 1)
}

#[cfg(feature = "northstar")]
fn race_with_edits(map: &Map) -> Vec<Score> {
    let requests = Vec::from_iter(map.requests.iter().flat_map(|&request| [request; 2]));
    let (mut grid, mut searcher) = (map.grid.clone(), Searcher::new());
    // A door stands halfway along each route.
    let halfway = |&(from, to): &(Coord, Coord)| {
        let path = searcher.route(&grid, from, to, &Options::default()).path();
        path[path.len() / 2]
    };
    let doors = Vec::from_iter(map.requests.iter().map(halfway));
    let peer = crate::northstar::after_edits(&grid, &doors);
    let mut edits = 0;
    let auto = Entrant::new("auto", |(from, to)| {
        let (door, shut) = next_edit(&doors, &mut edits);
        grid.set(door, if shut { Cell::Wall } else { Cell::FLOOR });
        black_box(searcher.route(&grid, from, to, &Options::default())).cost
    });
    race(&requests, vec![peer, auto])
}
