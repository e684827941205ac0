//! The window's colours. Those that must be told apart differ in lightness, or as blue does from
//! orange, which holds under every common kind of colour blindness.

use bevy::prelude::*;

use crate::level::picture::{Rgba, mix};

pub const BACKDROP: Color = Color::srgb_u8(20, 18, 28);
pub const PANEL: Color = Color::srgb_u8(30, 28, 42);
pub const RAISED: Color = Color::srgb_u8(54, 51, 74);
pub const HOVERED: Color = Color::srgb_u8(72, 68, 98);
pub const TEXT: Color = Color::srgb_u8(238, 235, 245);
pub const DIM: Color = Color::srgb_u8(168, 164, 190);
pub const ACCENT: Color = Color::srgb_u8(255, 208, 110);
pub const FAULT: Color = Color::srgb_u8(255, 150, 70);
pub const WARNING: Color = Color::srgb_u8(250, 235, 110);

pub const BOUNDS: Color = Color::srgb_u8(250, 235, 110);
pub const PLAYER_NODE: Color = Color::srgb_u8(0, 255, 255);
pub const NODE_EDGE: Color = Color::srgba_u8(10, 8, 16, 130);
pub const JUMP: Color = Color::srgba_u8(120, 200, 255, 130);
pub const BEST_SO_FAR: Color = Color::srgb_u8(255, 170, 50);

pub const WALKABLE: Rgba = [255, 255, 255, 56];
pub const NARROW: Rgba = [235, 160, 40, 110];
pub const BLOCKED: Rgba = [190, 20, 30, 80];
pub const FLOOD: Rgba = [90, 190, 255, 130];
pub const RANGE: Rgba = [60, 220, 170, 70];
pub const DIMMED: Rgba = [20, 18, 28, 225];
pub const DUG: Rgba = [255, 190, 70, 170];
pub const PAINTED_WALL: Rgba = [176, 168, 214, 255];
pub const PAINTED_FLOOR: Rgba = [70, 74, 92, 255];

/// Closed nodes go from deep blue to yellow as `share` goes from 0 to 1. Open ones are far paler.
pub fn heat(share: f64, closed: bool) -> Rgba {
    const STOPS: [Rgba; 4] = [
        [58, 40, 150, 232],
        [36, 110, 170, 232],
        [40, 170, 140, 232],
        [215, 205, 50, 232],
    ];
    let place = share.clamp(0.0, 0.999) * 3.0;
    let color = mix(
        STOPS[place as usize],
        STOPS[place as usize + 1],
        place.fract(),
    );
    if closed {
        color
    } else {
        mix(color, [255; 4], 0.62)
    }
}
