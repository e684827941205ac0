use glam::{I64Vec2, IVec2};

/// A rectangle in pixels. It is 64 bits wide so that no sum of a file's numbers can overflow.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct PxRect {
    /// Its top-left pixel.
    pub min: I64Vec2,
    /// The first pixel past its bottom-right corner.
    pub max: I64Vec2,
}

impl PxRect {
    /// The rectangle of `size` from `min`.
    pub fn new(min: I64Vec2, size: IVec2) -> Self {
        let max = min + size.max(IVec2::ZERO).as_i64vec2();
        Self { min, max }
    }

    /// Its width and height.
    pub fn size(self) -> I64Vec2 {
        self.max - self.min
    }

    /// The pixel that holds its centre.
    pub fn centre(self) -> I64Vec2 {
        self.min + self.size() / 2
    }

    /// The pixels between two rectangles along each axis, negative where they overlap.
    pub fn gap(self, other: Self) -> I64Vec2 {
        self.min.max(other.min) - self.max.min(other.max)
    }
}

/// The nearest point that fits in 32 bits, with room to add a level's size.
pub(crate) fn narrow(point: I64Vec2) -> IVec2 {
    let most = I64Vec2::splat(i64::from(i32::MAX - (1 << 20)));
    point.clamp(-most, most).as_ivec2()
}
