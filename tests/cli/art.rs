//! What the window is given to draw.

use std::io::Cursor;

use bevy_ecs_ldtk::ldtk::LdtkJson;
use image::{ImageFormat, Rgba, RgbaImage, imageops};
use serde_json::json;
use tilepath::project::{Art, MAX_TILES, Project};

use crate::{
    builder::Level,
    sandbox::{GAME, Sandbox},
};

/// Each pixel of the tileset says where it is.
fn pixel(x: u32, y: u32) -> Rgba<u8> {
    Rgba([x as u8, y as u8, 0, 255])
}

/// Four tiles and a part of a fifth, as a PNG file.
pub fn tileset() -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    RgbaImage::from_fn(70, 16, pixel)
        .write_to(&mut bytes, ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

fn art_of(level: Level) -> Art {
    let game = Sandbox::of([level]).with("TILES.png", tileset());
    Project::open(&game.path(GAME))
        .unwrap()
        .art(&["A".to_owned()])
}

/// Draws the first level as bevy_ecs_ldtk does: each layer stands on the level's bottom edge.
fn draw(art: &Art) -> RgbaImage {
    let json: LdtkJson = serde_json::from_slice(&art.json).unwrap();
    let level = &json.levels[0];
    let mut canvas = RgbaImage::new(level.px_wid as u32, level.px_hei as u32);
    for layer in level.layer_instances.iter().flatten().rev() {
        let tileset = json
            .defs
            .tilesets
            .iter()
            .find(|set| Some(set.uid) == layer.tileset_def_uid)
            .unwrap();
        let (_, png) = art
            .images
            .iter()
            .find(|(name, _)| Some(name) == tileset.rel_path.as_ref())
            .unwrap();
        let atlas = image::load_from_memory(png).unwrap().into_rgba8();
        let size = layer.grid_size as u32;
        let top = level.px_hei - layer.c_hei * layer.grid_size + layer.px_total_offset_y;
        for tile in &layer.grid_tiles {
            let (number, columns) = (tile.t as u32, atlas.width() / size);
            let image = imageops::crop_imm(
                &atlas,
                number % columns * size,
                number / columns * size,
                size,
                size,
            );
            let corner = tile.px / layer.grid_size * layer.grid_size;
            let (x, y) = (corner.x + layer.px_total_offset_x, corner.y + top);
            imageops::overlay(&mut canvas, &*image, x.into(), y.into());
        }
    }
    canvas
}

#[test]
fn tiles_lie_where_the_editor_shows_them() {
    let tiles = json!([
        {"px": [0, 0], "src": [16, 0], "t": 1},
        {"px": [21, 3], "src": [32, 0], "t": 2, "f": 1},
        {"px": [0, 16], "src": [0, 0], "t": 0},
        {"px": [0, 16], "src": [48, 0], "t": 3, "f": 2},
        {"px": [900, -900], "src": [9000, 0], "t": 99},
    ]);
    let level =
        Level::blank("A", 3, 2)
            .with(json!({"pxHei": 27}))
            .tiles("Art", "AutoLayer", ".../...");
    let art = art_of(level.with_layer(
        json!({"autoLayerTiles": tiles, "__pxTotalOffsetX": 2, "__pxTotalOffsetY": 1}),
    ));
    let expected = RgbaImage::from_fn(48, 27, |x, y| match (x, y) {
        (2..18, 1..17) => pixel(16 + x - 2, y - 1),
        (23..39, 4..20) => pixel(47 - (x - 23), y - 4),
        (2..18, 17..) => pixel(48 + x - 2, 15 - (y - 17)),
        _ => Rgba([0; 4]),
    });
    assert!(draw(&art) == expected);
    assert!(art.missing.is_empty() && art.plain_levels.is_empty());
}

#[test]
fn a_layer_of_many_tiles_is_drawn_whole() {
    let art = art_of(Level::blank("A", 70, 40).tiles(
        "Art",
        "Tiles",
        &vec!["1".repeat(70); 40].join("/"),
    ));
    assert!(draw(&art) == RgbaImage::from_fn(70 * 16, 40 * 16, |x, y| pixel(16 + x % 16, y % 16)));
}

#[test]
fn a_level_that_its_tiles_do_not_show_is_plain() {
    let tiled = |rows| Level::new("A", "#..").tiles("Art", "Tiles", rows);
    let is_plain = |level| art_of(level).plain_levels == ["A"];
    assert!(!is_plain(tiled("0..")));
    assert!(is_plain(tiled("..0")), "no tile shows the wall");
    assert!(is_plain(Level::new("A", "#..")));
    assert!(is_plain(tiled("0..").with_layer(json!({"visible": false}))));
    assert!(is_plain(Level::blank("A", MAX_TILES as i64 + 1, 1).tiles(
        "Art",
        "Tiles",
        &"0".repeat(MAX_TILES + 1)
    )));

    for game in [
        Sandbox::of([tiled("0..")]),
        Sandbox::of([tiled("0..")]).with("tiles.png", "no image"),
    ] {
        let art = Project::open(&game.path(GAME))
            .unwrap()
            .art(&["A".to_owned()]);
        assert!(art.missing == ["tiles.png"] && art.plain_levels == ["A"] && art.images.is_empty());
    }
}

#[test]
fn an_entity_brings_its_tile() {
    let tile = json!({"__tile": {"tilesetUid": 1, "x": 32, "y": 0, "w": 16, "h": 8}});
    let art = art_of(
        Level::blank("A", 3, 1)
            .entity("Chest", 2, 0)
            .with_entity(tile),
    );
    let (name, rect) = art.sprites[0].tile.clone().unwrap();
    let (_, png) = art.images.iter().find(|(other, _)| *other == name).unwrap();
    let image = image::load_from_memory(png).unwrap().into_rgba8();
    assert_eq!(
        (image[(rect.min.x, rect.min.y)], rect.height()),
        (pixel(32, 0), 8)
    );
    assert_eq!(art.sprites[0].top_left.to_array(), [32, 0]);
}
