//! The shortest way between two nodes on open ground that turns at most once.

use crate::grid::{Coord, Heading, STEPS, STRAIGHT, step_length};

/// Steps along a sweep, which is diagonal or else horizontal, and then along a straight ray.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jump {
    pub sweep: Heading,
    pub sweep_steps: u32,
    pub ray: Heading,
    pub ray_steps: u32,
}

impl Jump {
    #[inline(always)]
    pub fn between(from: Coord, to: Coord, diagonal: bool) -> Self {
        let Coord { x, y } = to - from;
        let (columns, rows) = (x.unsigned_abs(), y.unsigned_abs());
        let (left, up) = (Heading::from(x < 0), Heading::from(y < 0));
        let (horizontal, vertical) = (2 * left, 1 + 2 * up);
        if diagonal {
            Self {
                sweep: 4 + 2 * up + (left ^ up),
                sweep_steps: columns.min(rows),
                ray: std::hint::select_unpredictable(columns > rows, horizontal, vertical),
                ray_steps: columns.abs_diff(rows),
            }
        } else {
            Self { sweep: horizontal, sweep_steps: columns, ray: vertical, ray_steps: rows }
        }
    }

    #[inline]
    pub fn length(self) -> u64 {
        u64::from(self.sweep_steps) * step_length(self.sweep) + u64::from(self.ray_steps) * STRAIGHT
    }

    /// Where the sweep from `from` ends and the ray begins.
    #[inline]
    pub fn bend(self, from: Coord) -> Coord {
        from.moved(STEPS[self.sweep], self.sweep_steps as i32)
    }
}
