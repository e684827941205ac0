//! Maps from grids and tilemaps, and edits to them.

use bevy::prelude::*;
use bevy_ecs_ldtk::LevelIid;
use bevy_ecs_tilemap::prelude::*;
use tilepath::{
    grid::{Cell, Grid, Rules},
    level,
    plugin::{Edit, EditError, Ground},
    prelude::*,
};

use crate::{
    builder::Level,
    game::{Game, at, data, four_way},
};

/// `B` lies left of `A`, so the grid's nodes are not `A`'s.
fn two_levels() -> Game {
    let mut game = Game::with(default(), [Level::new("A", "...").at(3, 0), Level::new("B", "...")]);
    let beside = (LevelIid::new("B"), Transform::from_xyz(-48.0, 0.0, 0.0), ChildOf(game.map));
    game.app.world_mut().spawn(beside);
    game.run(1);
    game
}

#[test]
fn every_place_counts_in_its_own_level() {
    let mut game = two_levels();
    let agent = game.walker(at(0, 0), at(1, 0), ());
    game.run(1);
    let journey = game.get::<Journey>(agent);
    assert_eq!((journey.node(), journey.grid_node()), (Some(at(0, 0)), Some(at(3, 0))));
    assert_eq!(Vec::from_iter(journey.remaining()), [at(1, 0)]);
    assert_eq!(&*game.ask(move |nav| nav.remaining(agent))[0].level, "A");

    let spot = game.ask(|nav| nav.spot(("A", at(2, 0)))).unwrap();
    assert_eq!(game.map().set_wall(spot.node, true), Err(EditError::WhichLevel(at(2, 0))));
    assert!(game.map().set_wall(("A", at(3, 0)), true).is_err());
    game.map().set_wall(&spot, true).unwrap();
    assert_eq!(game.rows(), ".....#");
}

#[test]
fn edits_are_saved_restored_and_undone_one_by_one() {
    let mut game = two_levels();
    game.map().set_wall(("A", at(1, 0)), true).unwrap();
    game.map().set_wall(("B", at(0, 0)), true).unwrap();
    game.map().set_cost(("A", at(2, 0)), Cost::new(2.5).unwrap()).unwrap();
    let saved = serde_json::to_string(&Vec::from_iter(game.map().edits())).unwrap();
    assert_eq!(saved, r#"["A:1,0=wall","A:2,0=2.5","B:0,0=wall"]"#);

    let mut alone =
        Game::with(default(), [Level::new("A", "...").at(3, 0), Level::new("B", "...")]);
    alone.map().apply(serde_json::from_str::<Vec<Edit>>(&saved).unwrap()).unwrap();
    assert_eq!(alone.rows(), ".#.");
    alone.map().undo(at(1, 0)).unwrap();
    assert_eq!(alone.ask(|nav| nav.route(at(0, 0), at(2, 0))).unwrap().cost, 3.5);
    assert_eq!(alone.map().edits().count(), 2);

    let wall = |level: &str| Edit { level: level.into(), node: at(0, 0), ground: Ground::Wall };
    assert!(alone.map().apply([wall("A"), wall("Nowhere")]).is_err());
    assert_eq!(alone.rows(), "...");
    assert!("A:1=wall".parse::<Edit>().is_err());
}

#[test]
fn a_new_floor_drops_the_edits_and_a_reload_keeps_them() {
    let mut game = Game::on_grid(default(), "...");
    let floor = |rows: &str| level::from_grid(&rows.parse().unwrap());
    game.map().set_wall(at(0, 0), true).unwrap();
    game.map().reload(floor("..#"));
    game.run(1);
    assert_eq!(game.rows(), "#.#");
    game.map().set_data(floor(".#."));
    game.run(1);
    assert_eq!(game.rows(), ".#.");
}

#[test]
fn a_grid_keeps_its_costs_rules_and_teleporters_at_any_tile_size() {
    let mut grid: Grid = "..#../..#..".parse().unwrap();
    grid.set_rules(Rules { diagonal: false, ..default() });
    grid.set(at(4, 1), Cell::Floor(Cost::new(7.0).unwrap()));
    grid.add_teleporter(at(1, 1), at(3, 0));
    for tile in [0.5, 1.0, 24.0] {
        let mut game = Game::of(default(), 2, NavMap::from_grid(&grid, tile));
        let start = Transform::from_xyz(0.5 * tile, 1.5 * tile, 0.0);
        let agent =
            game.app.world_mut().spawn((Agent::default(), start, Destination::new(at(4, 1)))).id();
        game.settle();
        assert_eq!((game.cost(agent), game.position(agent)), (10.0, Vec2::new(4.5, 0.5) * tile));
    }
}

#[test]
fn a_map_that_replaces_another_takes_over_its_agents_and_obstacles() {
    let mut game = Game::on_grid(four_way(), "..../....");
    let agent = game.walker(at(0, 0), at(3, 0), ());
    game.spawn(at(2, 1), Obstacle::default());
    game.run(1);
    let map = game.map;
    game.entity(map).insert(NavMap::from_grid(&"..#./....".parse().unwrap(), 16.0));
    game.settle();
    assert_eq!((game.rows(), game.failures(agent).len()), ("..#./..#.".into(), 1));
}

#[test]
fn a_map_with_no_level_in_play_says_so() {
    let mut game =
        Game::of(default(), 1, NavMap::new(data([Level::new("A", ".."), Level::new("B", "..")])));
    let agent = game.walker(at(0, 0), at(1, 0), ());
    game.run(20);
    assert_eq!(game.failures(agent), [NoRouteReason::NoLevel]);
    let map = game.map;
    game.entity(map).with_child((LevelIid::new("B"), Transform::default()));
    game.settle();
    assert_eq!(game.arrivals(agent), [at(1, 0)]);
}

#[test]
fn a_tilemap_is_followed_as_its_tiles_change() {
    let shape = (
        TilemapSize::new(3, 2),
        TilemapGridSize::new(20.0, 10.0),
        TilemapTileSize::new(20.0, 10.0),
    );
    let mut game =
        Game::of(four_way(), 2, (NavTilemap, shape, TilemapType::Square, TilemapAnchor::Center));
    let tile = (NavTile::WALL, TilePos::new(1, 1), TilemapId(game.map));
    let tile = game.app.world_mut().spawn(tile).id();
    game.run(1);
    assert_eq!(game.rows(), ".#./...");
    assert_eq!(game.ask(|nav| nav.spot(at(2, 0))).unwrap().position, Vec2::new(20.0, 5.0));
    game.entity(tile).insert((NavTile(Terrain::Cost(Cost::new(1.5).unwrap())), TilePos::new(1, 0)));
    game.run(1);
    let cost = |game: &mut Game| game.ask(|nav| nav.route(at(0, 1), at(2, 1))).unwrap().cost;
    assert_eq!((game.rows(), cost(&mut game)), (".../...".into(), 2.5));
    game.entity(tile).despawn();
    game.run(1);
    assert_eq!(cost(&mut game), 2.0);
}

#[test]
fn a_map_counts_as_changed_exactly_when_it_is() {
    #[derive(Resource, Default)]
    struct Changes(usize);
    let mut game = Game::new(&crate::game::open_ground(20));
    let count =
        |maps: Query<(), Changed<NavMap>>, mut changes: ResMut<Changes>| changes.0 += maps.count();
    game.app.init_resource::<Changes>().add_systems(Last, count);
    let changes = |game: &mut Game| {
        game.run(10);
        std::mem::take(&mut game.app.world_mut().resource_mut::<Changes>().0)
    };
    changes(&mut game);
    (0..20).for_each(|x| _ = game.walker(at(x, 0), at(0, 19), KeepApart));
    game.walker(at(5, 5), at(9, 9), AgentSettings(Settings { radius: 1.0, ..default() }));
    let door = game.spawn(at(9, 19), Obstacle { open: true, ..default() });
    game.settings().diagonal = true;
    assert_eq!(changes(&mut game), 0);
    game.entity(door).insert(Obstacle::default());
    assert_eq!(changes(&mut game), 1);
    game.settings().diagonal = false;
    assert_eq!(changes(&mut game), 1);
    let level = game.level;
    game.entity(level).insert(Transform::from_xyz(5.0, 0.0, 0.0));
    assert_eq!(changes(&mut game), 1);
}

#[test]
fn public_components_are_reflected() {
    let game = Game::new(".");
    let registry = game.app.world().resource::<AppTypeRegistry>().read();
    let names = "Agent AgentSettings CostZone Destination Journey KeepApart Keys NavMap NavTile \
        NavTilemap Obstacle OpenTo Scenery SlowedByTerrain";
    for name in names.split_whitespace() {
        let registration = registry.get_with_short_type_path(name);
        assert!(registration.is_some_and(|it| it.contains::<ReflectComponent>()), "{name}");
    }
}
