//! The model, written as plainly as possible and sharing no logic with the engine.

use std::collections::BTreeMap;

use proptest::{
    prelude::*,
    test_runner::{Config, RngSeed},
};
use tilepath::grid::{Body, Cell, Coord, Corners, Cost, Grid, Rules};

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() }
}

pub fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-6 * a.max(1.0)
}

/// The nodes that the body covers at `at`.
pub fn covered(grid: &Grid, at: Coord) -> impl Iterator<Item = Coord> {
    let Body { width, height } = grid.body();
    (0..width * height).map(move |n| Coord::new(at.x + n % width, at.y - n / width))
}

pub fn fits(grid: &Grid, at: Coord) -> bool {
    covered(grid, at).all(|node| grid.cell(node).is_walkable())
}

pub fn usable(grid: &Grid, at: Coord) -> bool {
    let radius = grid.rules().radius;
    let around = -(radius as i32)..=radius as i32;
    around.clone().all(|dy| {
        around.clone().all(|dx| {
            f64::from(dx * dx + dy * dy) > radius * radius || fits(grid, at + Coord::new(dx, dy))
        })
    })
}

fn diggable(grid: &Grid, at: Coord) -> bool {
    grid.contains(at) && covered(grid, at).all(|node| grid.cell(node) != Cell::Hazard)
}

pub fn passes_corner(grid: &Grid, a: Coord, b: Coord) -> bool {
    let sides = [Coord::new(a.x, b.y), Coord::new(b.x, a.y)];
    let needed = match grid.rules().corners {
        Corners::Avoid => 2,
        Corners::Cut => 1,
        Corners::Squeeze => 0,
    };
    sides.iter().filter(|&&side| usable(grid, side)).count() >= needed
}

/// The nodes dug and the cost of one move, if it is legal.
pub fn step(grid: &Grid, a: Coord, b: Coord, dig: bool) -> Option<(u32, f64)> {
    let both_usable = usable(grid, a) && usable(grid, b);
    let cost = || grid.cell(b).cost().unwrap().get();
    match ((a.x - b.x).abs(), (a.y - b.y).abs()) {
        _ if both_usable && grid.teleporters().contains(&(a, b)) => Some((0, 0.0)),
        (0, 1) | (1, 0) if both_usable || dig && usable(grid, b) => Some((0, cost())),
        (0, 1) | (1, 0) if dig && diggable(grid, b) => Some((1, 1.0)),
        (1, 1) if both_usable && grid.rules().diagonal && passes_corner(grid, a, b) => {
            Some((0, cost() * 2f64.sqrt()))
        }
        _ => None,
    }
}

/// Dijkstra's algorithm: the nodes dug and the cost of the best route to each node.
pub fn distances(grid: &Grid, start: Coord, dig: bool) -> BTreeMap<Coord, (u32, f64)> {
    let mut done = BTreeMap::new();
    // Positive floats sort as their bits do.
    let mut open = std::collections::BTreeSet::new();
    if dig && diggable(grid, start) || usable(grid, start) {
        open.insert((0, 0f64.to_bits(), start));
    }
    while let Some((dug, cost, at)) = open.pop_first() {
        if done.contains_key(&at) {
            continue;
        }
        let cost = f64::from_bits(cost);
        done.insert(at, (dug, cost));
        let neighbours = (0..9).map(|n| at + Coord::new(n % 3 - 1, n / 3 - 1));
        for next in neighbours.chain(grid.teleporters().iter().map(|&(_, exit)| exit)) {
            if let Some((more_dug, more_cost)) = step(grid, at, next, dig) {
                open.insert((dug + more_dug, (cost + more_cost).to_bits(), next));
            }
        }
    }
    done
}

/// The nodes dug and the cost of `path`. Panics on an illegal move.
pub fn walk(grid: &Grid, path: &[Coord], dig: bool) -> (u32, f64) {
    path.windows(2).fold((0, 0.0), |(dug, cost), pair| {
        let step =
            step(grid, pair[0], pair[1], dig).unwrap_or_else(|| panic!("illegal move {pair:?}"));
        (dug + step.0, cost + step.1)
    })
}

pub fn any_rules() -> impl Strategy<Value = Rules> {
    let radius = prop::sample::select(&[0.0, 0.0, 0.0, 0.0, 0.5, 0.8, 1.0, 1.5, 2.3][..]);
    (prop::bool::weighted(0.75), prop::sample::select(Corners::ALL), radius)
        .prop_map(|(diagonal, corners, radius)| Rules { diagonal, corners, radius })
}

pub fn any_body(rng: &mut fastrand::Rng) -> Body {
    match rng.u8(..5) {
        0 => Body::new(rng.i32(1..4), rng.i32(1..4)).unwrap(),
        _ => Body::default(),
    }
}

/// A small grid under any rules, with a start and a goal that are mostly usable.
pub fn any_request() -> impl Strategy<Value = (Grid, Coord, Coord)> {
    (1..18, 1..18, any_rules(), any::<u64>()).prop_map(|(width, height, rules, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let body = any_body(&mut rng);
        let is_small = rules.radius < 1.0 && body == Body::default();
        let walls = rng.f64() * if is_small { 0.45 } else { 0.06 };
        let costs: &[f64] = [&[1.0][..], &[1.0], &[2.5], &[1.0, 1.0, 0.25, 3.0]][rng.usize(..4)];
        let cells = (0..width * height).map(|_| match rng.f64() {
            roll if roll < walls * 0.2 => Cell::Void,
            roll if roll < walls * 0.3 => Cell::Hazard,
            roll if roll < walls => Cell::Wall,
            0.98.. => Cell::Ladder(Cost::new(costs[0]).unwrap()),
            0.96.. => Cell::Platform(Cost::new(costs[0]).unwrap()),
            _ => Cell::Floor(Cost::new(costs[rng.usize(..costs.len())]).unwrap()),
        });
        let mut grid = Grid::new(width, height, cells.collect(), rules).unwrap();
        grid.set_body(body);
        let teleporters = [0, 0, 0, 1, 3, 40][rng.usize(..6)];
        let mut pick = |grid: &Grid| {
            let tries = [(); 3].map(|()| Coord::new(rng.i32(0..width), rng.i32(0..height)));
            tries.into_iter().find(|&at| grid.is_usable(at)).unwrap_or(tries[0])
        };
        for _ in 0..teleporters {
            let (entrance, exit) = (pick(&grid), pick(&grid));
            grid.add_teleporter(entrance, exit);
        }
        let (from, to) = (pick(&grid), pick(&grid));
        (grid, from, to)
    })
}
