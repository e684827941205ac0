//! The search with no Bevy: `cargo run --no-default-features --example engine`.

use tilepath::{
    grid::{Cell, Coord, Cost, Grid, GridError},
    search::{Options, Searcher},
};

fn main() -> Result<(), GridError> {
    let mut grid: Grid = "
        ..........
        ....#.....
        ....#.....
        .........."
        .parse()?;
    let (from, to) = (Coord::new(0, 1), Coord::new(9, 1));
    let mut searcher = Searcher::new();

    let route = searcher.route(&grid, from, to, &Options::default());
    println!("cost {:.2}, turning at {:?}", route.cost, route.corners());

    // Mud on the northern way sends the next route south.
    grid.set(Coord::new(4, 0), Cell::Floor(Cost::new(5.0)?));
    let route = searcher.route(&grid, from, to, &Options::default());
    println!("cost {:.2}, turning at {:?}", route.cost, route.corners());
    Ok(())
}
