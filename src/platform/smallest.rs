//! The smallest jumps that reach a goal.

use super::{Jump, MoveGraph};
use crate::grid::{Coord, Grid};

/// The largest jump that [`smallest_jumps`] tries.
pub const LARGEST_TRIED: Jump = Jump { height: 12.0, length: 16.0 };

/// The whole-number jumps up to [`LARGEST_TRIED`] that reach one of `goals`, and than which no other
/// that does is both as low and as short. The lowest comes first; there are none if no jump will do.
pub fn smallest_jumps(grid: &Grid, body: [u32; 2], from: Coord, goals: &[Coord]) -> Vec<Jump> {
    let graph = MoveGraph::new(grid, Jump::NONE, body);
    smallest_jumps_that(|jump| {
        let flood = graph.with_jump(jump).flood(grid, &[from]);
        goals.iter().any(|&goal| flood.touches(goal))
    })
}

/// The same for any test that stays true as a jump gets longer, such as finishing a level with
/// locks. It is called at most 30 times.
pub fn smallest_jumps_that(mut will_do: impl FnMut(Jump) -> bool) -> Vec<Jump> {
    let mut front = Vec::new();
    // A higher jump is of interest only if it is shorter than all that were found before it.
    let mut length = LARGEST_TRIED.length;
    for height in (0..=LARGEST_TRIED.height as u8).map(f64::from) {
        let mut shortest = None;
        while length >= 0.0 && will_do(Jump { height, length }) {
            shortest = Some(Jump { height, length });
            length -= 1.0;
        }
        front.extend(shortest);
    }
    front
}
