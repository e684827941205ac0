//! The window, camera and plain board that the examples with no LDtk file share.

use bevy::prelude::*;
use tilepath::{
    grid::{Cell, Grid},
    prelude::*,
};

/// The side of a node, on the screen as in the world.
pub const TILE: f32 = 40.0;

/// An app that shows `grid` in the middle of its window, with a line of help.
pub fn app(grid: &Grid, settings: Settings, help: &str) -> App {
    let mut app = App::new();
    let plugin = TilepathPlugin::default().with_settings(settings);
    app.add_plugins((DefaultPlugins, plugin, TilepathGizmosPlugin));
    let world = app.world_mut();
    let middle = Vec2::new(grid.width() as f32, grid.height() as f32) * TILE / 2.0;
    world.spawn((Camera2d, Transform::from_translation(middle.extend(0.0))));
    world.spawn((Text::new(help), Node { margin: px(12).all(), ..default() }));
    world.spawn(NavMap::from_grid(grid, TILE));
    let backdrop = Sprite::from_color(Color::srgb(0.09, 0.1, 0.13), middle * 2.0);
    world.spawn((backdrop, Transform::from_translation(middle.extend(-2.0))));
    app.add_systems(Update, draw_board.run_if(on_ready).before(TilepathSystems::Map));
    app
}

/// True once, as soon as the map has been read.
pub fn on_ready(maps: Query<&NavMap>, mut was_ready: Local<bool>) -> bool {
    maps.iter().any(|map| map.grid().is_some()) && !std::mem::replace(&mut *was_ready, true)
}

fn draw_board(mut commands: Commands, map: Single<&NavMap>) {
    let Some(grid) = map.grid() else { return };
    for (node, spot) in grid.coords().filter_map(|node| Some((node, map.spot(node)?))) {
        let (color, height) = match grid.cell(node) {
            Cell::Wall => (Color::srgb(0.42, 0.44, 0.52), 1.0),
            Cell::Hazard => (Color::srgb(0.9, 0.4, 0.1), 1.0),
            Cell::Platform(_) => (Color::srgb(0.6, 0.45, 0.3), 0.2),
            Cell::Ladder(_) => (Color::srgb(0.35, 0.27, 0.15), 1.0),
            Cell::Floor(cost) if cost > Cost::ONE => (Color::srgb(0.1, 0.3, 0.16), 1.0),
            _ => (Color::srgb(0.11, 0.12, 0.16), 1.0),
        };
        let top = spot.position + Vec2::Y * (1.0 - height) * TILE / 2.0;
        let sprite = Sprite::from_color(color, Vec2::new(1.0, height) * (TILE - 1.0));
        commands.spawn((sprite, Transform::from_translation(top.extend(-1.0))));
    }
}

/// A square on `spot`, this many nodes wide.
pub fn piece(spot: &Spot, color: impl Into<Color>, size: f32) -> (Sprite, Transform) {
    (
        Sprite::from_color(color, Vec2::splat(TILE * size)),
        Transform::from_translation(spot.position.extend(1.0)),
    )
}
