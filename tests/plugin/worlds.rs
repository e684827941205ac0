use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_ecs_ldtk::{LdtkSettings, LevelSpawnBehavior};
use tilepath::prelude::*;

use crate::{
    builder::Level,
    game::{Game, at, data},
};

fn levels_visited(game: &Game, agent: Entity) -> String {
    game.events::<Stepped>(agent).iter().map(|step| &*step.spot.level).collect()
}

fn three_in_a_row() -> Game {
    let levels = [("A", 0), ("B", 2), ("C", 4)].map(|(name, x)| Level::new(name, "..").at(x, 0));
    Game::with(TilepathPlugin::default(), levels)
}

#[test]
fn a_route_crosses_levels_that_are_not_spawned() {
    let mut game = three_in_a_row();
    let agent = game.spawn(at(0, 0), (Agent::default(), Destination::new(("C", at(1, 0)))));
    game.settle();
    assert_eq!((levels_visited(&game, agent), game.cost(agent)), ("ABBCC".to_owned(), 5.0));
    assert_eq!(game.position(agent), game.centre(at(5, 0)));
}

#[test]
fn a_query_can_name_a_level_that_is_not_spawned() {
    let mut game = three_in_a_row();
    let ask = |mut nav: Nav| nav.route(at(0, 0), ("C", at(1, 0))).map(|route| route.cost);
    assert_eq!(game.app.world_mut().run_system_once(ask).unwrap(), Ok(5.0));
}

#[test]
fn a_route_leaves_its_level_only_where_levels_are_laid_out_as_a_world() {
    let levels = [Level::new("A", ".#."), Level::new("B", "...").at(0, 1)];
    let mut game = Game::with(TilepathPlugin::default(), levels);
    let agent = game.walker(at(0, 0), at(2, 0), ());
    game.settle();
    assert_eq!(game.events::<NoRoute>(agent).len(), 1);
    let level_spawn_behavior =
        LevelSpawnBehavior::UseWorldTranslation { load_level_neighbors: false };
    game.app.insert_resource(LdtkSettings { level_spawn_behavior, ..default() });
    game.settle();
    assert_eq!(levels_visited(&game, agent), "BBBA");
}

#[test]
fn a_teleporter_is_taken_one_way_and_in_no_time() {
    let level = Level::new("A", "..#..").link("Teleporter", 1, 0, "A:3,0").entity("Pad", 3, 0);
    let mut game = Game::with(TilepathPlugin::default(), [level]);
    let (there, back) = (game.walker(at(0, 0), at(4, 0), ()), game.walker(at(4, 0), at(0, 0), ()));
    game.run(13);
    let jumps = Vec::from_iter(game.events::<Stepped>(there).iter().map(|step| step.teleported));
    assert_eq!((jumps, game.arrivals(there)), (vec![false, true, false], vec![at(4, 0)]));
    assert_eq!(game.events::<NoRoute>(back).len(), 1);
}

#[test]
fn new_data_takes_effect_in_mid_walk_and_bad_data_keeps_the_old() {
    let mut game = Game::new("...../.....");
    let (agent, map) = (game.walker(at(0, 0), at(4, 0), ()), game.map);
    game.run(4);
    let edited = data([Level::new("A", "..#../.....")]);
    let mut broken = edited.clone();
    broken.levels[0].size.x = 0;
    game.entity(map).get_mut::<NavMap>().unwrap().set_data(edited);
    game.run(1);
    game.entity(map).get_mut::<NavMap>().unwrap().set_data(broken);
    game.settle();
    assert!(game.get::<NavMap>(map).error().is_some());
    assert!(game.steps(agent).contains(&at(2, 1)));
    assert_eq!(game.arrivals(agent), [at(4, 0)]);
}

#[test]
fn the_plugin_makes_the_jump_for_an_agent_that_the_game_moves() {
    let level = Level::new("A", "..#..").link("Teleporter", 1, 0, "A:3,0").entity("Pad", 3, 0);
    let mut game = Game::with(TilepathPlugin::default(), [level]);
    let agent = game
        .spawn(at(0, 0), (Agent { gait: Gait::Manual, ..default() }, Destination::new(at(4, 0))));
    game.run(1);
    game.put(agent, at(1, 0));
    game.run(1);
    assert_eq!(game.node(agent), at(3, 0));
    assert_eq!(game.get::<Journey>(agent).next_position(), Some(game.centre(at(4, 0))));
}

#[test]
fn a_chase_goes_to_the_quarrys_own_floor() {
    let ground = Level::new("A", "....").link("Teleporter", 3, 0, "B:3,0");
    let upstairs =
        Level::new("B", "....").entity("Pad", 3, 0).with(serde_json::json!({"worldDepth": 1}));
    let mut game = Game::with(TilepathPlugin::default(), [ground, upstairs]);
    let quarry = game.spawn(at(0, 0), (Agent::default(), Destination::new(("B", at(0, 0)))));
    game.settle();
    let chaser = game.spawn(at(1, 0), (Agent::default(), Destination::new(quarry)));
    game.settle();
    assert_eq!(levels_visited(&game, chaser), "AABBBB");
}

#[test]
fn one_agent_naming_another_level_does_not_disturb_the_rest() {
    let levels = [Level::new("A", "....").at(2, 0), Level::new("B", "..")];
    let mut game = Game::with(TilepathPlugin::default(), levels);
    let (walker, post) = (game.walker(at(0, 0), at(3, 0), ()), game.spawn(at(1, 0), ()));
    let guard = game.spawn(at(1, 0), (Agent::default(), Destination::new(post)));
    game.run(16);
    game.spawn(at(0, 0), (Agent::default(), Destination::new(("B", at(0, 0)))));
    game.settle();
    assert_eq!((game.steps(walker).len(), game.arrivals(guard).len()), (3, 1));
}
