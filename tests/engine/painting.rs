//! Seeded grids with blocks and lines on them.

use fastrand::Rng;
use tilepath::grid::{Cell, Coord, Cost, Grid, Rules};

pub fn floor(cost: f64) -> Cell {
    Cell::Floor(Cost::new(cost).unwrap())
}

pub fn filled(width: i32, height: i32, cell: Cell, rules: Rules) -> Grid {
    Grid::new(width, height, vec![cell; (width * height) as usize], rules).unwrap()
}

pub fn anywhere(rng: &mut Rng, grid: &Grid) -> Coord {
    Coord::new(rng.i32(0..grid.width()), rng.i32(0..grid.height()))
}

/// Paints a dot, a line or a block with one of `cells`, and tells where.
pub fn paint(rng: &mut Rng, grid: &mut Grid, cells: &[Cell]) -> Vec<Coord> {
    let (origin, cell) = (anywhere(rng, grid), cells[rng.usize(..cells.len())]);
    let sizes = [(1, 1), (1, 1), (1, 1), (1, 40), (40, 1), (5, 4)];
    let (width, height) = sizes[rng.usize(..sizes.len())];
    let nodes = (0..width * height).map(|node| origin + Coord::new(node % width, node / width));
    if rng.bool() {
        nodes.clone().for_each(|at| grid.set(at, cell));
    } else {
        grid.set_many(nodes.clone().map(|at| (at, cell)));
    }
    nodes.collect()
}

/// A painted grid, and the cells to go on painting it with.
pub fn landscape(rng: &mut Rng, width: i32, height: i32, rules: Rules) -> (Grid, Vec<Cell>) {
    let mut cells = vec![Cell::FLOOR, Cell::Wall, Cell::Wall];
    if rng.u8(..3) == 0 {
        cells.extend([floor(0.5), floor(3.0)]);
    }
    let mut grid = filled(width, height, Cell::FLOOR, rules);
    for _ in 0..rng.i32(0..=width * height / 60) {
        paint(rng, &mut grid, &cells);
    }
    for _ in 0..[0, 0, 0, 4, 70][rng.usize(..5)] {
        grid.add_teleporter(anywhere(rng, &grid), anywhere(rng, &grid));
    }
    (grid, cells)
}
