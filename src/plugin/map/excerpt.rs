//! A small part of a grid as a grid of its own, for searches that are to stay nearby.

use crate::grid::{Cell, Coord, Grid, Rules};

#[derive(Debug, Clone)]
pub struct Excerpt {
    /// Where its node 0,0 lies in the whole.
    pub origin: Coord,
    pub grid: Grid,
}

impl Excerpt {
    /// The nodes of `whole` within `reach` of `centre` along each axis, as plain floor or wall.
    pub fn new(
        whole: &Grid,
        centre: Coord,
        reach: i32,
        rules: Rules,
        is_floor: impl Fn(Coord) -> bool,
    ) -> Self {
        let corner = |by| whole.clamp(centre + Coord::new(by, by));
        let (origin, last) = (corner(-reach), corner(reach));
        let nodes =
            (origin.y..=last.y).flat_map(|y| (origin.x..=last.x).map(move |x| Coord::new(x, y)));
        let cells = nodes.map(|node| if is_floor(node) { Cell::FLOOR } else { Cell::Wall });
        let Coord { x, y } = last - origin;
        let grid = Grid::new(x + 1, y + 1, cells.collect(), Rules { radius: 0.0, ..rules });
        Self { origin, grid: grid.expect("a part of a grid is no larger than the grid") }
    }
}
