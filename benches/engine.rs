//! What the window's actions cost on 1024×1024 maps, beside one plain A* search across the map.

use divan::{Bencher, black_box};
use fastrand::Rng;
use tilepath::{
    grid::{Cell, Coord, Corners, Cost, Grid, Rules},
    search::{Algorithm, Field, Options, Searcher, Unreachable},
};

const SIDE: i32 = 1024;
const START: Coord = Coord::new(8, 8);
const GOAL: Coord = Coord::new(SIDE - 24, SIDE / 2 + 8);
/// The middle of a room with no door.
const SEALED: Coord = Coord::new(SIDE - 48, SIDE - 48);

#[derive(Clone, Copy, Debug)]
enum Map {
    /// Rooms of 32×32 nodes, with a door in each wall.
    Rooms,
    /// One node in five is a wall.
    Scatter,
    /// The rooms, with patches that cost 1 to 5.
    Terrain,
}

const MAPS: [Map; 3] = [Map::Rooms, Map::Scatter, Map::Terrain];

impl Map {
    fn cell(self, at: Coord) -> Cell {
        let roll = |x: i32, y: i32| Rng::with_seed(Rng::with_seed((y * SIDE + x) as u64).u64(..));
        let door = roll(at.x / 32, at.y / 32).i32(1..26);
        let is_wall =
            |across: i32, along: i32| across % 32 == 0 && !(door..door + 6).contains(&(along % 32));
        let ring = (at.x - SEALED.x).abs().max((at.y - SEALED.y).abs());
        let is_end = [START, GOAL, SEALED].iter().any(|end| end.distance(at) < 3.0);
        match self {
            _ if (14..=16).contains(&ring) => Cell::Wall,
            _ if is_end => Cell::FLOOR,
            Self::Scatter if roll(at.x, at.y).u8(..5) == 0 => Cell::Wall,
            Self::Rooms | Self::Terrain if is_wall(at.x, at.y) || is_wall(at.y, at.x) => Cell::Wall,
            Self::Terrain => {
                Cell::Floor(Cost::new(roll(at.x / 24, at.y / 24).u8(1..=5).into()).unwrap())
            }
            _ => Cell::FLOOR,
        }
    }

    fn cells(self) -> Vec<Cell> {
        (0..SIDE * SIDE).map(|node| self.cell(Coord::new(node % SIDE, node / SIDE))).collect()
    }

    /// The grid, after a first query.
    fn grid(self) -> Grid {
        let grid = Grid::new(SIDE, SIDE, self.cells(), Rules::default()).unwrap();
        assert!(Searcher::new().route(&grid, START, GOAL, &Options::default()).is_found());
        grid
    }
}

fn bench_route(
    bencher: Bencher,
    grid: &Grid,
    goal: Coord,
    algorithm: Algorithm,
    unreachable: Unreachable,
) {
    let (mut searcher, options) =
        (Searcher::new(), Options { algorithm, unreachable, ..Options::default() });
    bencher.bench_local(|| searcher.route(grid, START, goal, &options));
}

/// A change of rules, and the region labels that the next query needs.
fn bench_rules(bencher: Bencher, map: Map, rules: Rules) {
    let grid = map.grid();
    bencher.with_inputs(|| grid.clone()).bench_local_refs(|grid| {
        grid.set_rules(rules);
        grid.coords().find_map(|at| grid.region(at))
    });
}

#[divan::bench(args = MAPS)]
fn astar(bencher: Bencher, map: Map) {
    bench_route(bencher, &map.grid(), GOAL, Algorithm::AStar, Unreachable::Fail);
}

#[divan::bench(args = MAPS)]
fn jps(bencher: Bencher, map: Map) {
    bench_route(bencher, &map.grid(), GOAL, Algorithm::JumpPoint, Unreachable::Fail);
}

#[divan::bench(args = MAPS)]
fn nearest(bencher: Bencher, map: Map) {
    bench_route(bencher, &map.grid(), SEALED, Algorithm::AStar, Unreachable::Nearest);
}

#[divan::bench(args = MAPS)]
fn dig(bencher: Bencher, map: Map) {
    bench_route(bencher, &map.grid(), SEALED, Algorithm::AStar, Unreachable::Dig);
}

#[divan::bench(args = MAPS)]
fn theta(bencher: Bencher, map: Map) {
    bench_route(bencher, &map.grid(), GOAL, Algorithm::Theta, Unreachable::Fail);
}

#[divan::bench(args = MAPS)]
fn corner_rule(bencher: Bencher, map: Map) {
    bench_rules(bencher, map, Rules { corners: Corners::Squeeze, ..Rules::default() });
}

#[divan::bench(args = MAPS)]
fn large_radius(bencher: Bencher, map: Map) {
    bench_rules(bencher, map, Rules { radius: 12.0, ..Rules::default() });
}

#[divan::bench(args = MAPS)]
fn flood(bencher: Bencher, map: Map) {
    let grid = map.grid();
    bencher.bench_local(|| {
        let flood = grid.flood(START);
        grid.coords().filter(|&at| flood.contains(at)).count()
    });
}

#[divan::bench(args = MAPS)]
fn flow_field(bencher: Bencher, map: Map) {
    let grid = map.grid();
    bencher.bench_local(|| Field::to_goals(&grid, &[GOAL]));
}

/// A wall on a route comes and goes, and each time something asks whether the goal can be reached.
#[divan::bench(args = MAPS)]
fn door(bencher: Bencher, map: Map) {
    let mut grid = map.grid();
    let path = Searcher::new().route(&grid, START, GOAL, &Options::default()).path();
    let mut doors = path.into_iter().cycle();
    bencher.bench_local(|| {
        let door = doors.next().unwrap();
        for cell in [Cell::Wall, grid.cell(door)] {
            grid.set(door, cell);
            black_box(grid.connects(START, GOAL));
        }
    });
}

/// A wall on a route comes and goes, and each time a flow field is mended.
#[divan::bench(args = MAPS)]
fn mend_flow_field(bencher: Bencher, map: Map) {
    let mut grid = map.grid();
    let mut flow = Field::to_goals(&grid, &[GOAL]);
    let path = flow.route(&grid, START).path();
    let mut doors = path.into_iter().step_by(37).cycle();
    bencher.bench_local(|| {
        let door = doors.next().unwrap();
        for cell in [Cell::Wall, grid.cell(door)] {
            grid.set(door, cell);
            flow.mend(&grid, &[door]);
        }
    });
}

/// From cells to the first route, with a new searcher.
#[divan::bench(args = MAPS)]
fn first_route(bencher: Bencher, map: Map) {
    let cells = map.cells();
    bencher.with_inputs(|| cells.clone()).bench_local_values(|cells| {
        let grid = Grid::new(SIDE, SIDE, cells, Rules::default()).unwrap();
        Searcher::new().route(&grid, START, GOAL, &Options::default())
    });
}

#[divan::bench(args = MAPS)]
fn prepare(bencher: Bencher, map: Map) {
    bencher.with_inputs(|| map.grid()).bench_local_refs(|grid| grid.prepare());
}

fn main() {
    divan::Divan::default()
        .sample_count(10)
        .max_time(std::time::Duration::from_secs(2))
        .config_with_args()
        .main();
}
