//! Whether a move that was planned earlier can still be made.

use super::{Move, MoveKind, area::Area, terrain::Terrain};
use crate::grid::{Coord, Grid};

/// Less than a tick, and more than any rounding.
const HAIR: f64 = 1e-6;

pub(super) fn is_legal(grid: &Grid, terrain: &Terrain, planned: &Move) -> bool {
    let (from, to) = (planned.from, planned.to);
    let nodes = || planned.nodes.iter().map(|&(node, _)| node);
    let can_leave = match planned.kind {
        MoveKind::Teleport => return terrain.teleports(grid, from).any(|exit| exit == to),
        MoveKind::Walk | MoveKind::Climb => {
            let mut steps = std::iter::once(from).chain(nodes()).zip(nodes());
            return terrain.rests.contains(from) && steps.all(|(a, b)| terrain.can_step(a, b));
        }
        MoveKind::Jump => terrain.stands.contains(from),
        MoveKind::Fall if planned.flight.is_some_and(|it| it.start > 0.0) => {
            terrain.rests.contains(from)
        }
        MoveKind::Fall | MoveKind::Drop => true,
    };
    can_leave && terrain.rests.contains(to) && is_clear(terrain, planned)
}

/// Whether the arc overlaps nothing, and comes down on nothing before its end.
fn is_clear(terrain: &Terrain, planned: &Move) -> bool {
    let half_width = f64::from(terrain.body.x) / 2.0;
    let overlapped = |[_, x, y]: [f64; 3]| {
        let (x, y) = (x - half_width, y - 1.0);
        Area {
            min: Coord::new((x + HAIR).floor() as i32, (y + HAIR).floor() as i32),
            max: Coord::new((x - HAIR).ceil() as i32, (y - HAIR).ceil() as i32),
        }
    };
    // A body that starts by falling from where it is passes the platform that it stood on.
    let mut has_left =
        planned.kind == MoveKind::Jump || planned.flight.is_some_and(|it| it.start > 0.0);
    planned.arc.windows(2).all(|line| {
        let (start, end) = (overlapped(line[0]), overlapped(line[1]));
        let is_caught = |x| terrain.rests.contains(Coord::new(x, end.max.y - 1));
        let enters_row = end.max.y > start.max.y && std::mem::replace(&mut has_left, true);
        start.with(end).coords().all(|at| terrain.fits.contains(at))
            && !(enters_row && (start.min.x..=start.max.x).any(is_caught))
    })
}
