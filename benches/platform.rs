//! Side views in processor time: first routes, repeated ones beside `pathfinding`, edits and memory.

use std::hint::black_box;

use cpu_time::ThreadTime;
use fastrand::Rng;
use pathfinding::prelude::astar;
use tilepath::{
    grid::{Cell, Coord, Cost, Grid, Rules},
    platform::{Jump, LARGEST_TRIED, MoveGraph, SideSearcher, smallest_jumps},
    search::Options,
};

/// The rows from one floor to the next.
const STOREY: i32 = 20;
/// `pathfinding` needs whole costs.
const SCALE: f64 = 1e6;

/// Storeys of hilly ground with spikes, ledges and platforms, joined by ladders and holes.
fn cells(width: i32, height: i32) -> Vec<Cell> {
    let mut rng = Rng::with_seed(7);
    let mut cells = vec![Cell::FLOOR; (width * height) as usize];
    let mut fill = |x: i32, y: i32, columns: i32, rows: i32, cell| {
        for row in y.max(0)..(y + rows).min(height) {
            cells[(row * width + x) as usize..(row * width + (x + columns).min(width)) as usize]
                .fill(cell);
        }
    };
    for floor in (1..=height / STOREY).map(|storey| storey * STOREY) {
        let (mut x, mut hill) = (0, 2);
        while x < width {
            let columns = rng.i32(5..12);
            fill(x, floor - hill, columns, hill, Cell::Wall);
            let ledge = [Cell::Wall, Cell::Platform(Cost::ONE)][rng.usize(..2)];
            for level in 1..rng.i32(1..4) {
                fill(x, floor - hill - 3 * level, rng.i32(2..5), 1, ledge);
            }
            match rng.u8(..12) {
                _ if x == 0 || x + columns >= width => {}
                0..=2 => fill(x + 3, floor - hill, 2, 1, Cell::Hazard),
                3 => fill(x + 3, floor - hill, 2, hill, Cell::FLOOR),
                4 => fill(x + 4, floor - STOREY - 7, 1, STOREY + 7 - hill, Cell::Ladder(Cost::ONE)),
                _ => {}
            }
            (x, hill) = (x + columns, (hill + rng.i32(-2..=2)).clamp(1, 7));
        }
    }
    cells
}

/// Prints and returns the median time of `work`, in microseconds.
fn time<T>(name: &str, rounds: usize, mut work: impl FnMut() -> T) -> f64 {
    let mut times = Vec::from_iter((0..rounds).map(|_| {
        let start = ThreadTime::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1e6
    }));
    times.sort_by(f64::total_cmp);
    println!("  {name:<46}{:>12.1} µs", times[rounds / 2]);
    times[rounds / 2]
}

/// A* with the same guess, over the same moves made on the fly.
fn peer(grid: &Grid, graph: &MoveGraph, from: Coord, to: Coord) -> Option<f64> {
    let successors = |&at: &Coord| {
        let mut next = Vec::new();
        graph.fresh_successors(grid, at, |to, cost| next.push((to, (cost * SCALE) as u64)));
        next
    };
    let guess = |at: &Coord| u64::from(at.x.abs_diff(to.x)) * SCALE as u64;
    astar(&from, successors, guess, |&at| at == to).map(|(_, cost)| cost as f64 / SCALE)
}

fn measure(width: i32, height: i32, rounds: usize) {
    let cells = cells(width, height);
    let make = || {
        let grid = Grid::new(width, height, cells.clone(), Rules::default()).unwrap();
        (MoveGraph::new(&grid, Jump::default(), [1, 1]), grid)
    };
    let (mut graph, mut grid) = make();
    let (from, options) = (Coord::new(0, height / STOREY * STOREY - 3), Options::default());
    let mut searcher = SideSearcher::new();
    let memory = allocation_counter::measure(|| {
        SideSearcher::new().range(&grid, &graph, from, f64::INFINITY);
    });
    let range = searcher.range(&grid, &graph, from, f64::INFINITY);
    let (places, (to, farthest)) = (range.len(), range[range.len() - 1]);
    let bytes = memory.bytes_current / places as i64;
    println!(
        "{width}×{height}: {places} places in reach, {bytes} bytes of moves each; the farthest costs {farthest:.0}"
    );

    time("from cells to a route to the farthest", rounds, || {
        let (graph, grid) = make();
        assert!(SideSearcher::new().route(&grid, &graph, from, &[to], &options).route.is_found());
    });
    let mut muddy = grid.clone();
    for at in grid.coords().filter(|&at| at.x / 8 % 4 == 0 && grid.cell(at) == Cell::FLOOR) {
        muddy.set(at, Cell::Floor(Cost::new(3.0).unwrap()));
    }
    for (name, grid, jump) in [
        ("with a jump of 12,16", &grid, LARGEST_TRIED),
        ("with a quarter of the air dear", &muddy, Jump::default()),
    ] {
        time(&format!("a first route {name}"), rounds.div_ceil(5), || {
            searcher.route(grid, &MoveGraph::new(grid, jump, [1, 1]), from, &[to], &options)
        });
    }
    let mut rng = Rng::with_seed(1);
    let mut place = || range[rng.usize(..places)].0;
    let random = Vec::from_iter((0..8).map(|_| (from, place())));
    for (name, trips) in [("that route", &[(from, to)][..]), ("8 random routes", &random)] {
        let ours = time(&format!("{name} again"), rounds, || {
            let route =
                |&(from, to)| searcher.route(&grid, &graph, from, &[to], &options).route.cost;
            trips.iter().map(route).sum::<f64>()
        });
        let theirs = time(&format!("{name} by pathfinding"), rounds.div_ceil(4), || {
            trips.iter().map(|&(from, to)| peer(&grid, &graph, from, to).unwrap()).sum::<f64>()
        });
        println!("  {:<46}{:>12.1}", "times faster", theirs / ours);
    }
    time("a flood", rounds, || graph.flood(&grid, &[from]));
    time("the smallest jumps", 1, || smallest_jumps(&grid, [1, 1], from, &[to]));
    let too_high = grid.coords().find(|&at| graph.fits_at(at)).unwrap();
    time("no route, asked again", rounds, || {
        assert!(!searcher.route(&grid, &graph, from, &[too_high], &options).route.is_found());
    });
    time("an edit, and remaking the moves near it", 101, || {
        let at = place();
        grid.set(at, Cell::Wall);
        graph.update(&grid, at, at);
        for y in at.y - 2 * STOREY..at.y + STOREY {
            (-2..=2)
                .flat_map(|strip| (0..64).map(move |x| at.x + 64 * strip + x - 32))
                .for_each(|x| graph.successors(&grid, Coord::new(x, y), |_, _| ()));
        }
    });
}

fn main() {
    measure(400, 20, 101);
    measure(1024, 1024, 5);
}
