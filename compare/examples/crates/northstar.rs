//! `bevy_northstar`'s hierarchical search, with its default chunks and its default refined routes.

use bevy_northstar::{pathfind::PathfindArgs, prelude::*};
use tilepath::grid::{self, Coord};

use crate::{
    contests::next_edit,
    measure::{Entrant, length},
    northstar_grid::{build, place},
};

/// Before each query it changes the next of `doors`, and rebuilds what that made stale.
pub fn after_edits<'a>(grid: &grid::Grid, doors: &'a [Coord]) -> Entrant<'a> {
    let mut peer = build(grid);
    let mut edits = 0;
    Entrant::new("bevy_northstar", move |(from, to)| {
        let (door, shut) = next_edit(doors, &mut edits);
        peer.set_nav(place(door), if shut { Nav::Impassable } else { Nav::Passable(1) });
        peer.build();
        peer.pathfind(&mut PathfindArgs::new(place(from), place(to))).map_or(
            f64::INFINITY,
            |path| {
                let points = path.path().iter().map(|at| (at.x as i32, at.y as i32));
                length([(from.x, from.y)].into_iter().chain(points), true)
            },
        )
    })
}
