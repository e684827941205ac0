//! The nodes of some kind that lie closest to a place, in a straight line.

use crate::grid::{Coord, Grid};

/// The nodes that pass `wanted` and are closest to `target`, sorted. It looks no further than it must.
pub(crate) fn closest_nodes(
    grid: &Grid,
    target: Coord,
    wanted: impl Fn(Coord) -> bool,
) -> Vec<Coord> {
    let centre = grid.clamp(target);
    let mut best = u64::MAX;
    let mut found = Vec::new();
    // Square rings widen until the nearest point of one is further than the best.
    for ring in 0..grid.width().max(grid.height()) {
        if (ring as u64).pow(2).saturating_add(centre.distance_squared(target)) > best {
            break;
        }
        let columns = (centre.x - ring).max(0)..=(centre.x + ring).min(grid.width() - 1);
        let rows = (centre.y - ring + 1).max(0)..(centre.y + ring).min(grid.height());
        let mut consider = |at: Coord| {
            let distance = at.distance_squared(target);
            if distance <= best && wanted(at) {
                if distance < best {
                    best = distance;
                    found.clear();
                }
                found.push(at);
            }
        };
        for y in [centre.y - ring, centre.y + ring] {
            if (0..grid.height()).contains(&y) {
                columns.clone().for_each(|x| consider(Coord::new(x, y)));
            }
        }
        for x in [centre.x - ring, centre.x + ring] {
            if (0..grid.width()).contains(&x) {
                rows.clone().for_each(|y| consider(Coord::new(x, y)));
            }
        }
    }
    found.sort_unstable();
    found.dedup();
    found
}
