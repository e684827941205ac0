//! The gravity that gives a jump its height and length, and the rise and fall of a flight under it.

use super::{
    Jump,
    span::{ONE, Ticks, in_nodes, nearest_node},
};

/// How far past its last node a body runs before it jumps from an edge.
pub(super) const LEAN: Ticks = ONE * 3 / 4;
/// How far a jump rises above the ledge that it is meant for.
const HEADROOM: Ticks = ONE / 4;
/// How much of a node the feet get onto, across the widest gap.
const FOOTHOLD: f64 = 0.7;
/// Keeps rounding from turning 3.99999 into 4.
const LARGEST_FRACTION: f64 = 0.99;

#[derive(Clone, Debug)]
pub(super) struct Physics {
    /// In nodes per step-time squared.
    pub gravity: f64,
    /// The heights that jumps rise to, lowest first.
    pub rises: Vec<Ticks>,
    /// Whether it jumps from the very edge. From there any jump clears a gap as wide as the body.
    pub leans: bool,
    /// The time of a fall, over the root of its depth.
    pace: f64,
}

/// A part of a flight in which the body overlaps the same rows. Heights count up from the take-off.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub start: Ticks,
    pub end: Ticks,
    pub from_height: Ticks,
    pub to_height: Ticks,
    /// Whether it ends with the feet on a line between rows, and not rising.
    pub may_land: bool,
}

impl Stage {
    /// How many rows above the take-off the lower of the two positions that it lies between is.
    pub fn rows_below(&self) -> i32 {
        self.from_height.min(self.to_height).div_euclid(ONE)
    }

    /// The same for the nearer of the two. It needs stages of half a row.
    pub fn rows_nearest(&self) -> i32 {
        nearest_node(self.from_height.min(self.to_height))
    }
}

impl Physics {
    pub fn new(jump: Jump, body_width: i32) -> Self {
        let (width, length) = (f64::from(body_width), jump.length.max(body_width.into()));
        let above_ledge = jump.height.fract().clamp(in_nodes(HEADROOM), LARGEST_FRACTION);
        let apex = jump.height.floor() + above_ledge;
        let gap = length.floor() + FOOTHOLD + length.fract() * (LARGEST_FRACTION - FOOTHOLD);
        let air_time = gap - width + in_nodes(ONE - LEAN);
        let gravity = 8.0 * apex / (air_time * air_time);
        let leans = jump.length >= width;

        // One jump grazes a ceiling at each height, and one clears a ledge there.
        let lower = (1..=jump.height as i32).flat_map(|rows| [rows * ONE, rows * ONE + HEADROOM]);
        let full = (leans || jump.height > 0.0).then_some((apex * f64::from(ONE)) as Ticks);
        let mut rises: Vec<_> = lower.chain(full).collect();
        rises.dedup();
        Self { gravity, rises, leans, pace: (2.0 * f64::from(ONE) / gravity).sqrt() }
    }

    fn exact_fall_time(&self, depth: Ticks) -> f64 {
        f64::from(depth).sqrt() * self.pace
    }

    pub fn fall_time(&self, depth: Ticks) -> Ticks {
        self.exact_fall_time(depth) as Ticks
    }

    /// The upward speed at the start of a jump, in nodes per step-time.
    pub fn takeoff_speed(&self, rise: Ticks) -> f64 {
        (2.0 * self.gravity * in_nodes(rise)).sqrt()
    }

    /// The endless stages of a flight that rises by `rise`, each at most `step` high.
    #[inline]
    pub fn stages(&self, rise: Ticks, step: Ticks) -> impl Iterator<Item = Stage> {
        let apex_time = self.exact_fall_time(rise);
        let below_apex = (rise - 1).div_euclid(step) * step;
        let (mut height, mut time, mut is_rising) = (0, 0, rise > 0);
        std::iter::repeat_with(move || {
            let (from_height, start) = (height, time);
            if is_rising {
                height = rise.min(height + step);
                time = (apex_time - self.exact_fall_time(rise - height)) as Ticks;
            } else {
                height = if height == rise { below_apex } else { height - step };
                time = (apex_time + self.exact_fall_time(rise - height)) as Ticks;
            }
            is_rising &= height < rise;
            Stage {
                start,
                end: time,
                from_height,
                to_height: height,
                may_land: !is_rising && height % ONE == 0,
            }
        })
    }
}
