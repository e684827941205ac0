//! A map from a plain bevy_ecs_tilemap tilemap.

use bevy::{ecs::entity::EntityHashMap, math::Affine2, prelude::*};
use bevy_ecs_tilemap::prelude::*;

use super::{grid::pixels, obstacles::OpenTo};
use crate::{
    grid::{Cell, Grid, Rules},
    level::{Project, Terrain},
    plugin::{
        map::{Cover, Effect, InPlay, NavMap, changing},
        schedule::Phase,
    },
};

/// Put this on a tilemap of square cells, and it gets a [`NavMap`] with a node for each cell.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct NavTilemap;

/// What a tile of a [`NavTilemap`] is to agents. A cell with no such tile is plain floor.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
pub struct NavTile(pub Terrain);

impl NavTile {
    /// A wall.
    pub const WALL: Self = Self(Terrain::Wall);
}

/// The tiles that have lost their [`NavTile`], each with its tilemap.
#[derive(Resource, Default)]
struct Removed(Vec<(Entity, Entity)>);

pub fn plugin(app: &mut App) {
    app.register_type::<NavTilemap>().register_type::<NavTile>().init_resource::<Removed>();
    app.add_observer(
        |tile: On<Remove, NavTile>, tiles: Query<&TilemapId>, mut removed: ResMut<Removed>| {
            removed.0.extend(tiles.get(tile.entity).map(|tilemap| (tile.entity, tilemap.0)));
        },
    );
    Phase::Tilemaps.add(app, make_maps);
    Phase::Tiles.add(app, follow_tiles);
}

fn make_maps(
    mut commands: Commands,
    tilemaps: Query<
        (Entity, &TilemapSize, &TilemapGridSize, &TilemapTileSize, &TilemapType, &TilemapAnchor),
        (
            With<NavTilemap>,
            Or<(
                Added<NavTilemap>,
                Changed<TilemapSize>,
                Changed<TilemapGridSize>,
                Changed<TilemapAnchor>,
            )>,
        ),
    >,
) {
    for (entity, size, cell, tile, kind, anchor) in &tilemaps {
        let grid = Grid::check_size(size.x.into(), size.y.into()).and_then(|()| {
            Grid::new(
                size.x as i32,
                size.y as i32,
                vec![Cell::FLOOR; size.count()],
                Rules::default(),
            )
        });
        match (grid, kind) {
            (Ok(grid), TilemapType::Square) => {
                let (px, scale) = pixels(cell.into());
                let corner = TilePos::new(0, 0).center_in_world(size, cell, tile, kind, anchor)
                    - Vec2::from(cell) / 2.0;
                let placement = Affine2::from_scale_angle_translation(scale, 0.0, corner);
                commands.entity(entity).insert((
                    NavMap::new(Project::from_grid(&grid, px)),
                    InPlay::placed(placement),
                ));
            }
            (Ok(_), _) => error!("the NavTilemap {entity} gets no map: its cells are not square"),
            (Err(error), _) => error!("the NavTilemap {entity} gets no map: {error}"),
        }
    }
}

fn follow_tiles(
    mut maps: Query<(Entity, &mut NavMap), With<NavTilemap>>,
    changed: Query<
        Entity,
        (With<NavTile>, Or<(Changed<NavTile>, Changed<TilePos>, Changed<OpenTo>)>),
    >,
    tiles: Query<(Entity, &NavTile, &TilePos, &TilemapId, Option<&OpenTo>)>,
    mut removed: ResMut<Removed>,
    mut layouts: Local<EntityHashMap<u64>>,
) {
    let removed = std::mem::take(&mut removed.0);
    layouts.retain(|&entity, _| maps.contains(entity));
    for (entity, mut map) in &mut maps {
        let Some(frame) = map.frames.iter().next().cloned() else {
            continue;
        };
        let map_px = map.data().grid_size;
        // A new layout has dropped all covers.
        let due = match layouts.insert(entity, map.frames.layout) == Some(map.frames.layout) {
            true => Vec::from_iter(tiles.iter_many(&changed)),
            false => Vec::from_iter(&tiles),
        };
        let laid = due.into_iter().filter(|it| it.3.0 == entity).map(
            |(tile, terrain, &place, _, open_to)| {
                let effect = match terrain.0 {
                    Terrain::Wall => Effect::Blocks,
                    Terrain::Cost(cost) => Effect::Multiplies(cost),
                };
                let node = frame.node_of_cell(place.into(), Some(map_px));
                (
                    (tile, true),
                    Some(Cover { effect, nodes: vec![node], open_to: OpenTo::items(open_to) }),
                )
            },
        );
        let lifted =
            removed.iter().filter(|it| it.1 == entity).map(|&(tile, _)| ((tile, true), None));
        changing(&mut map, |map| map.set_covers(lifted.chain(laid)));
    }
}
