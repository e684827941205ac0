//! Images with one pixel for each node.

use crate::grid::{Cell, Coord, Cost, Grid};

/// A colour as sRGB red, green, blue and alpha.
pub type Rgba = [u8; 4];

// The kinds of node differ in lightness, and terrain goes from blue to orange, which every common
// kind of colour blindness tells apart.
/// Floor that costs 1.
pub const FLOOR: Rgba = [226, 222, 210, 255];
/// A wall.
pub const WALL: Rgba = [66, 74, 98, 255];
/// Neither floor nor wall.
pub const VOID: Rgba = [22, 24, 32, 255];
/// Floor that is too narrow for the radius.
pub const NARROW: Rgba = [150, 148, 162, 255];
/// Lava, spikes and the like.
pub const HAZARD: Rgba = [140, 36, 60, 255];
/// A platform.
pub const PLATFORM: Rgba = [128, 136, 164, 255];
/// A ladder, or water to swim in.
pub const LADDER: Rgba = [150, 196, 190, 255];
/// The cheapest terrain.
pub const CHEAP: Rgba = [86, 180, 233, 255];
/// The dearest terrain.
pub const DEAR: Rgba = [196, 128, 24, 255];

/// An image with one pixel for each node.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Picture {
    /// Its width in nodes.
    pub width: i32,
    /// Its height in nodes.
    pub height: i32,
    /// Four bytes a node, row by row from the top.
    pub rgba: Vec<u8>,
}

impl Picture {
    /// A transparent picture.
    pub fn new(width: i32, height: i32) -> Self {
        let (width, height) = (width.max(0), height.max(0));
        Self { width, height, rgba: vec![0; width as usize * height as usize * 4] }
    }

    /// Colours a node. One outside the picture is ignored.
    pub fn set(&mut self, node: Coord, color: Rgba) {
        if (0..self.width).contains(&node.x) && (0..self.height).contains(&node.y) {
            let index = node.y as usize * self.width as usize + node.x as usize;
            self.rgba.as_chunks_mut().0[index] = color;
        }
    }

    /// Colours every node.
    pub fn fill_with(&mut self, mut color: impl FnMut(Coord) -> Rgba) {
        let rows = self.rgba.as_chunks_mut().0.chunks_mut(self.width.max(1) as usize);
        for (row, y) in rows.zip(0..) {
            for (pixel, x) in row.iter_mut().zip(0..) {
                *pixel = color(Coord::new(x, y));
            }
        }
    }
}

/// The plain colour of one node.
pub fn color_of(grid: &Grid, node: Coord) -> Rgba {
    match grid.cell(node) {
        Cell::Wall => WALL,
        Cell::Void => VOID,
        Cell::Hazard => HAZARD,
        Cell::Platform(_) => PLATFORM,
        Cell::Ladder(_) => LADDER,
        Cell::Floor(_) if !grid.is_usable(node) => NARROW,
        Cell::Floor(cost) if cost == Cost::ONE => FLOOR,
        Cell::Floor(cost) => {
            // Any cost but 1 is plain to see, and the tint is full at eight times or an eighth.
            let doublings = cost.get().log2();
            let tint = if doublings < 0.0 { CHEAP } else { DEAR };
            mix(FLOOR, tint, (0.4 + 0.2 * doublings.abs()).min(1.0))
        }
    }
}

/// The colour that is `share` of the way from one to the other.
pub fn mix(from: Rgba, to: Rgba, share: f64) -> Rgba {
    std::array::from_fn(|i| {
        (f64::from(from[i]) * (1.0 - share) + f64::from(to[i]) * share).round() as u8
    })
}
