use bevy::prelude::*;
use bevy_ecs_ldtk::EntityInstance;
use tilepath::prelude::*;

use crate::game::{Game, at};

const OPEN: Obstacle = Obstacle { size: None, open: true };

#[test]
fn an_obstacle_blocks_what_it_overlaps_as_it_moves_opens_and_goes() {
    let mut game = Game::new("..../..../..#.");
    let (wide, small) = (
        game.spawn(at(1, 0), Obstacle::sized(Vec2::new(17.0, 16.0))),
        game.spawn(at(0, 0), Obstacle::default()),
    );
    game.run(1);
    assert_eq!(game.rows(), "###./..../..#.");
    game.put(wide, at(2, 2));
    game.run(1);
    assert_eq!(game.rows(), "#.../..../.###");
    game.entity(wide).despawn();
    game.entity(small).insert(OPEN);
    game.run(1);
    assert_eq!(game.rows(), "..../..../..#.");
}

#[test]
fn an_obstacle_takes_its_size_from_ldtk_and_may_be_turned() {
    let mut game = Game::new("...../...../.....");
    let instance = EntityInstance { width: 16, height: 48, ..default() };
    let (door, plank) = (
        game.spawn(at(4, 1), (Obstacle::default(), instance)),
        game.spawn(at(1, 1), Obstacle::sized(Vec2::new(50.0, 2.0))),
    );
    game.entity(door).get_mut::<Transform>().unwrap().scale.y = 3.0;
    game.entity(plank).get_mut::<Transform>().unwrap().rotate_z(45_f32.to_radians());
    game.run(1);
    assert_eq!(game.rows(), ".##.#/###.#/##..#");
}

#[test]
fn a_wall_that_appears_ahead_is_never_entered() {
    for frames in 1..12 {
        let mut game = Game::new("...../.....");
        let agent = game.walker(at(0, 0), at(4, 0), ());
        game.run(frames);
        game.spawn(at(2, 0), Obstacle::default());
        game.settle();
        assert!(!game.steps(agent).contains(&at(2, 0)), "after {frames} frames");
        assert_eq!(game.arrivals(agent), [at(4, 0)]);
    }
}

#[test]
fn only_agents_that_a_door_affects_plan_again() {
    let mut game = Game::new("........./.#######./........./#########/........./.#.......");
    let door = game.spawn(at(6, 0), OPEN);
    let (through, elsewhere) =
        (game.walker(at(0, 0), at(8, 0), ()), game.walker(at(0, 5), at(8, 5), ()));
    for open in [true, false, true] {
        game.entity(door).insert(Obstacle { open, ..default() });
        game.run(1);
        assert_eq!(game.cost(through) < 9.0, open);
    }
    assert_eq!([through, elsewhere].map(|agent| game.events::<Planned>(agent).len()), [3, 1]);
}

#[test]
fn an_agent_waits_for_a_door_to_open() {
    let mut game = Game::new(".....");
    let door = game.spawn(at(3, 0), Obstacle::default());
    let waits = game.walker(at(0, 0), at(4, 0), ());
    let knocks = game.walker(
        at(0, 0),
        at(4, 0),
        AgentSettings(Settings { unreachable: Unreachable::Nearest, ..default() }),
    );
    game.settle();
    assert_eq!((game.node(waits), game.events::<NoRoute>(waits).len()), (at(0, 0), 1));
    game.entity(door).despawn();
    game.settle();
    assert_eq!(
        (game.arrivals(waits), game.arrivals(knocks)),
        (vec![at(4, 0)], vec![at(2, 0), at(4, 0)])
    );
}

#[test]
fn one_that_a_door_closes_on_walks_out_towards_its_goal() {
    for goal in [at(0, 0), at(6, 0)] {
        let mut game = Game::new("......./###.###");
        let (walker, idler) =
            (game.walker(at(3, 0), goal, ()), game.spawn(at(3, 1), Agent::default()));
        game.spawn(at(3, 0), Obstacle::sized(Vec2::splat(40.0)));
        game.settle();
        assert_eq!(game.arrivals(walker), [goal]);
        assert_eq!(game.steps(idler), [at(3, 0), at(2, 0), at(1, 0)]);
    }
}

#[test]
fn edits_outlast_a_change_of_node_size() {
    let mut game = Game::new(".#");
    let map = game.map;
    let mut entity = game.entity(map);
    let mut edited = entity.get_mut::<NavMap>().unwrap();
    edited.set_wall(at(0, 0), true).unwrap();
    edited.set_wall(at(1, 0), false).unwrap();
    game.settings().node_size = Some(8);
    game.run(1);
    assert_eq!(game.rows(), "##../##..");
    game.entity(map).get_mut::<NavMap>().unwrap().clear_edits();
    assert_eq!(game.rows(), "..##/..##");
}

#[test]
fn an_obstacle_that_roams_beside_the_route_costs_no_planning() {
    let mut game = Game::new("........../....#...../....#...../....#...../........#./.......#..");
    let (walker, sealed) =
        (game.walker(at(0, 2), at(9, 2), ()), game.walker(at(0, 0), at(4, 2), ()));
    game.run(1);
    let roamer = game.spawn(at(2, 5), Obstacle::default());
    for x in 2..7 {
        game.put(roamer, at(x, 5));
        game.run(2);
    }
    assert_eq!([walker, sealed].map(|agent| game.events::<Planned>(agent).len()), [1, 1]);
}
