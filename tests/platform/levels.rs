//! Levels to test on: drawn ones and seeded random ones.

use fastrand::Rng;
use tilepath::{
    grid::{Cell, Coord, Cost, Grid, Rules},
    platform::{Jump, MoveGraph, SideRoute, SideSearcher},
    search::Options,
};

pub struct Level {
    pub grid: Grid,
    pub graph: MoveGraph,
    pub start: Coord,
    pub goals: Vec<Coord>,
}

impl Level {
    /// Rows are split by `/`. `S` is the start, `G` a goal, and `T` a teleporter to `X`.
    pub fn drawn(text: &str, jump: &str, body: [u32; 2]) -> Self {
        let find = |symbol| -> Vec<Coord> {
            let rows = (0..).zip(text.split('/'));
            rows.flat_map(|(y, row)| {
                row.match_indices(symbol).map(move |(x, _)| Coord::new(x as i32, y))
            })
            .collect()
        };
        let mut grid: Grid = text.replace(['S', 'G', 'T', 'X'], ".").parse().unwrap();
        for (entrance, exit) in find('T').into_iter().zip(find('X')) {
            grid.add_teleporter(entrance, exit);
        }
        Self {
            graph: MoveGraph::new(&grid, jump.parse().unwrap(), body),
            grid,
            start: find('S')[0],
            goals: find('G'),
        }
    }

    /// Ledges, walls, platforms, ladders and hazards, for a random jump and body. Some levels are
    /// wider than 64 nodes, and some have teleporters or costs.
    pub fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (width, height) = (if seed.is_multiple_of(5) { 140 } else { 26 }, 18);
        let mut grid = Grid::new(
            width,
            height,
            vec![Cell::FLOOR; (width * height) as usize],
            Rules::default(),
        )
        .unwrap();
        for _ in 0..width * rng.i32(6..16) / 10 {
            let (min, max, cell) = random_patch(rng, &grid);
            fill(&mut grid, min, max, cell);
        }
        for at in grid.coords().filter(|_| seed % 7 == 3) {
            if grid.cell(at) == Cell::FLOOR && (at.x / 4 + at.y / 3) % 4 == 0 {
                grid.set(at, Cell::Floor(Cost::new([0.5, 4.0][at.x as usize / 4 % 2]).unwrap()));
            }
        }
        for _ in (0..12).filter(|_| seed % 4 == 1) {
            grid.add_teleporter(random_node(rng, &grid), random_node(rng, &grid));
        }
        let jump =
            Jump::new(f64::from(rng.u8(0..18)) / 3.0, f64::from(rng.u8(0..24)) / 3.0).unwrap();
        let body = [[1, 1], [1, 1], [1, 2], [2, 2], [3, 1]][rng.usize(..5)];
        let graph = MoveGraph::new(&grid, jump, body);
        let mut nodes = std::iter::repeat_with(|| random_node(rng, &grid));
        Self {
            start: nodes.find(|&at| graph.landing(at).is_some()).unwrap(),
            goals: nodes.take(1 + seed as usize % 3).collect(),
            grid,
            graph,
        }
    }

    pub fn places(&self) -> impl Iterator<Item = Coord> {
        self.grid.coords().filter(|&at| self.graph.rests_at(at))
    }

    pub fn route(&self) -> SideRoute {
        self.route_with(&self.goals, &Options::default())
    }

    pub fn route_with(&self, goals: &[Coord], options: &Options) -> SideRoute {
        SideSearcher::new().route(&self.grid, &self.graph, self.start, goals, options)
    }
}

pub fn random_node(rng: &mut Rng, grid: &Grid) -> Coord {
    Coord::new(rng.i32(0..grid.width()), rng.i32(0..grid.height()))
}

pub fn random_patch(rng: &mut Rng, grid: &Grid) -> (Coord, Coord, Cell) {
    let (width, height, cell) = match rng.u8(..12) {
        0..=4 => (rng.i32(0..7), rng.i32(0..2), Cell::Wall),
        5 => (0, rng.i32(0..5), Cell::Wall),
        6 | 7 => (rng.i32(0..5), 0, Cell::Platform(Cost::ONE)),
        8 => (rng.i32(0..5) / 3, rng.i32(0..6), Cell::Ladder(Cost::ONE)),
        9 => (rng.i32(0..3), 0, Cell::Hazard),
        10 => (rng.i32(0..2), 0, Cell::Void),
        _ => (rng.i32(0..3), rng.i32(0..3), Cell::FLOOR),
    };
    let min = random_node(rng, grid);
    (min, min + Coord::new(width, height), cell)
}

pub fn fill(grid: &mut Grid, min: Coord, max: Coord, cell: Cell) {
    for y in min.y..=max.y {
        (min.x..=max.x).for_each(|x| grid.set(Coord::new(x, y), cell));
    }
}
