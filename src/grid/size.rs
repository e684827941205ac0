//! A grid's width and height, and the numbering of its nodes.

use super::Coord;

/// A node's position in the dense arrays, row by row.
pub(crate) type NodeId = u32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Size {
    pub width: i32,
    pub height: i32,
    /// 2⁴⁰ over the width, rounded up: it turns a division into a product.
    inverse_width: u64,
}

impl Size {
    pub fn new(width: i32, height: i32) -> Self {
        Self { width, height, inverse_width: (1u64 << 40).div_ceil(width as u64) }
    }

    #[inline]
    pub fn contains(self, at: Coord) -> bool {
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    #[inline]
    pub fn id(self, at: Coord) -> NodeId {
        (at.y * self.width + at.x) as NodeId
    }

    #[inline]
    pub fn coord(self, id: NodeId) -> Coord {
        let y = ((u64::from(id) * self.inverse_width) >> 40) as i32;
        Coord::new(id as i32 - y * self.width, y)
    }

    /// The places in a dense array of row `y`, from column `left` to column `right`.
    #[inline]
    pub fn row(self, y: i32, left: i32, right: i32) -> std::ops::Range<usize> {
        (y * self.width + left) as usize..(y * self.width + right + 1) as usize
    }
}
