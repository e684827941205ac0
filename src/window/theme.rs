//! The window's fonts, colours and depths. Colours that must be told apart differ in lightness, or
//! as blue does from orange, which holds under every common kind of colour blindness.

use bevy::{asset::uuid_handle, prelude::*};

use crate::picture::{Rgba, mix};

pub fn plugin(app: &mut App) {
    use epaint_default_fonts::{HACK_REGULAR, UBUNTU_LIGHT};
    let mut fonts = app.world_mut().resource_mut::<Assets<Font>>();
    for (handle, bytes) in [(PROSE, UBUNTU_LIGHT), (FIGURES, HACK_REGULAR)] {
        _ = fonts.insert(&handle, Font::from_bytes(bytes.to_vec()));
    }
    app.insert_resource(ClearColor(BACKDROP));
}

pub const PROSE: Handle<Font> = uuid_handle!("6f0c3a52-5d0e-4a55-9a53-0b6c1f6de001");
/// For keys, numbers and arrows.
pub const FIGURES: Handle<Font> = uuid_handle!("6f0c3a52-5d0e-4a55-9a53-0b6c1f6de002");

pub const BACKDROP: Color = Color::srgb_u8(20, 18, 28);
pub const PANEL: Color = Color::srgb_u8(30, 28, 42);
pub const RAISED: Color = Color::srgb_u8(54, 51, 74);
pub const HOVERED: Color = Color::srgb_u8(72, 68, 98);
pub const TEXT: Color = Color::srgb_u8(244, 242, 250);
pub const DIM: Color = Color::srgb_u8(184, 180, 204);
pub const ACCENT: Color = Color::srgb_u8(255, 208, 110);
pub const SUCCESS: Color = Color::srgb_u8(130, 230, 200);
pub const FAULT: Color = Color::srgb_u8(255, 130, 90);
pub const WARNING: Color = Color::srgb_u8(250, 235, 110);

pub const BOUNDS: Color = Color::srgb_u8(250, 235, 110);
pub const PLAYER_NODE: Color = Color::srgb_u8(0, 255, 255);
pub const NODE_EDGE: Color = Color::srgba_u8(10, 8, 16, 130);
pub const LEAP: Color = Color::srgba_u8(120, 200, 255, 110);
pub const PARENT: Color = Color::srgba_u8(255, 255, 255, 150);
pub const BEST_SO_FAR: Color = Color::srgb_u8(255, 150, 40);
pub const PREVIOUS: Color = Color::srgb_u8(190, 215, 255);
pub const ERASED: Color = Color::srgb_u8(70, 82, 98);

pub const WALKABLE: Rgba = [255, 255, 255, 56];
pub const NARROW: Rgba = [235, 160, 40, 110];
pub const BLOCKED: Rgba = [190, 20, 30, 80];
pub const FLOOD: Rgba = [90, 190, 255, 130];
pub const ON_FOOT: Rgba = [110, 255, 200, 110];
pub const IN_THE_AIR: Rgba = [110, 255, 200, 12];
pub const RANGE: Rgba = [60, 220, 170, 70];
pub const FINDING: Rgba = [255, 130, 60, 90];

/// Closed nodes go from deep blue to green as `share` goes from 0 to 1. Open ones are far paler.
pub fn heat(share: f64, closed: bool) -> Rgba {
    const STOPS: [Rgba; 4] =
        [[58, 40, 150, 236], [36, 92, 170, 236], [24, 130, 130, 236], [104, 140, 40, 236]];
    let place = share.clamp(0.0, 0.999) * 3.0;
    let [from, to] = [0, 1].map(|next| STOPS[place as usize + next]);
    let color = mix(from, to, place.fract());
    if closed { color } else { mix(color, [255; 4], 0.72) }
}

pub fn opaque([red, green, blue, _]: Rgba) -> Color {
    Color::srgb_u8(red, green, blue)
}

/// Depths in the world, back to front.
pub mod depth {
    pub const GROUND: f32 = 0.0;
    pub const BACKGROUND: f32 = 1.0;
    pub const PLAIN: f32 = 2.0;
    pub const TILES: f32 = 3.0;
    pub const EDITS: f32 = 4.0;
    pub const ENTITIES: f32 = 5.0;
    pub const OVERLAY: f32 = 10.0;
    pub const SEARCH: f32 = 11.0;
    /// Doors, keys and teleporters, which explain what an overlay shows.
    pub const LINKS: f32 = 15.0;
    pub const CROWD: f32 = 20.0;
    pub const ENDS: f32 = 21.0;
    pub const PLAYER: f32 = 22.0;
}
