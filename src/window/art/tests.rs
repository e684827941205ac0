use bevy::math::IVec2;
use image::{Rgba, RgbaImage, imageops};

use super::{Art, SHARP};
use crate::level::{Entity, EntityTile, Layer, Level, Project, Tile, Tileset};

/// Each pixel of the tileset says where it is.
fn pixel(x: u32, y: u32) -> Rgba<u8> {
    Rgba([x as u8, y as u8, 0, 255])
}

fn tile(px: [i32; 2], number: i32, flips: i32) -> Tile {
    Tile { px: px.into(), source: IVec2::new(number * 16, 0), id: number, flips, alpha: 1.0 }
}

fn layer(tiles: Vec<Tile>) -> Layer {
    Layer {
        grid_size: 16,
        tile_size: 16,
        cells: IVec2::new(3, 1),
        tileset: Some(0),
        tiles,
        visible: true,
        opacity: 1.0,
        ..Layer::default()
    }
}

fn project(size: [i32; 2], layers: Vec<Layer>) -> Project {
    Project {
        levels: vec![Level { size: size.into(), layers, ..Level::default() }],
        tilesets: vec![Tileset { path: Some("tiles.png".to_owned()), ..Tileset::default() }],
        ..Project::default()
    }
}

fn paint(project: &Project) -> Art {
    Art::paint(project, &[0], |_| Some(RgbaImage::from_fn(70, 16, pixel)))
}

/// The level as the window shows it, at one pixel to a pixel.
fn shown(project: &Project) -> RgbaImage {
    let size = project.levels[0].size.as_uvec2();
    let mut whole = RgbaImage::new(size.x, size.y);
    for patch in paint(project).patches {
        let image = patch.image.try_into_dynamic().unwrap().into_rgba8();
        let (corner, size) = (patch.rect.min.as_i64vec2(), patch.rect.size().as_uvec2());
        let scale = image.width() / size.x;
        let part = RgbaImage::from_fn(size.x, size.y, |x, y| image[(x * scale, y * scale)]);
        imageops::replace(&mut whole, &part, corner.x, corner.y);
    }
    whole
}

#[test]
fn tiles_lie_where_the_editor_shows_them() {
    let tiles = vec![
        tile([0, 0], 1, 0),
        tile([21, 3], 2, 1),
        tile([0, 16], 0, 0),
        tile([0, 16], 3, 2),
        tile([900, -900], 1, 0),
        tile([30, 18], 99, 0),
    ];
    let shifted = Layer { offset: IVec2::new(2, 1), ..layer(tiles) };
    let expected = RgbaImage::from_fn(48, 27, |x, y| match (x, y) {
        (2..18, 1..17) => pixel(16 + x - 2, y - 1),
        (23..39, 4..20) => pixel(47 - (x - 23), y - 4),
        (2..18, 17..) => pixel(48 + x - 2, 15 - (y - 17)),
        _ => Rgba([0, 0, 0, 255]),
    });
    assert!(shown(&project([48, 27], vec![shifted])) == expected);
}

#[test]
fn a_wide_level_is_whole_and_the_first_layer_is_on_top() {
    let row = |number| layer((0..140).map(|x| tile([x * 16 - 5, 0], number, 0)).collect());
    let expected = RgbaImage::from_fn(2200, 16, |x, y| pixel(16 + (x + 5) % 16, y));
    assert!(shown(&project([2200, 16], vec![row(1), row(2)])) == expected);
}

#[test]
fn a_level_that_its_tiles_do_not_show_is_plain() {
    let walled = |art: Layer| {
        let walls = Layer { values: vec![1, 0, 0], ..layer(Vec::new()) };
        project([48, 16], vec![art, walls])
    };
    let at = |x| layer(vec![tile([x, 0], 0, 0)]);
    let is_plain = |project| paint(&project).plain_levels == [0];
    assert!(!is_plain(walled(at(0))));
    assert!(is_plain(walled(at(32))), "no tile shows the wall");
    assert!(is_plain(walled(layer(Vec::new()))));
    assert!(is_plain(walled(Layer { visible: false, ..at(0) })));
    let scattered = (0..64).map(|x| tile([x * 1024, 0], 0, 0)).collect();
    assert!(is_plain(project([1 << 16, 1024], vec![layer(scattered)])));

    let art = Art::paint(&walled(at(0)), &[0], |_| None);
    assert!(art.missing == ["tiles.png"] && art.plain_levels == [0] && art.patches.is_empty());
}

#[test]
fn an_entity_brings_its_tile() {
    let tile = EntityTile { tileset: 0, corner: IVec2::new(32, 0), size: IVec2::new(16, 8) };
    let mut layer = layer(Vec::new());
    layer.entities.push(Entity { tile: Some(tile), ..Entity::default() });
    let image = paint(&project([48, 16], vec![layer])).entities[&tile].clone();
    let image = image.try_into_dynamic().unwrap().into_rgba8();
    assert_eq!((image[(0, 0)], image.height()), (pixel(32, 0), 8 * SHARP));
}
