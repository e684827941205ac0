//! Every destination gets its own answer, whatever else the game does to the agent.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_ecs_ldtk::GridCoords;
use tilepath::{level::Setting, prelude::*};

use crate::game::{Game, at};

#[test]
fn an_order_given_in_the_frame_of_arrival_is_carried_out() {
    let mut game = Game::new("......");
    let agent = game.walker(at(0, 0), at(1, 0), ());
    let reorder = |mut destinations: Query<&mut Destination>, mut frame: Local<u32>| {
        *frame += 1;
        if *frame == 6 {
            *destinations.single_mut().unwrap() = Destination::new(at(5, 0));
        }
    };
    game.app
        .add_systems(Update, reorder.after(TilepathSystems::Plan).before(TilepathSystems::Move));
    game.run(100);
    assert_eq!(game.arrivals(agent), [at(1, 0), at(5, 0)]);
}

#[test]
fn a_repeated_order_is_answered_again() {
    let mut game = Game::new(".#.");
    let unknown = AgentSettings(Settings { walls: vec!["Nonsense".into()], ..default() });
    let (sealed, there, confused) = (
        game.spawn(at(0, 0), Agent::default()),
        game.spawn(at(2, 0), Agent::default()),
        game.spawn(at(2, 0), (Agent::default(), unknown)),
    );
    for _ in 0..2 {
        for agent in [sealed, there, confused] {
            game.entity(agent).insert(Destination::new(at(2, 0)));
        }
        game.run(3);
    }
    assert_eq!([sealed, confused].map(|agent| game.events::<NoRoute>(agent).len()), [2, 2]);
    assert_eq!(game.arrivals(there).len(), 2);
}

#[test]
fn rounding_the_transform_to_pixels_loses_no_step() {
    let mut game = Game::new("....../......");
    let round = |mut agents: Query<&mut Transform, With<Agent>>| {
        agents.iter_mut().for_each(|mut it| it.translation = it.translation.round())
    };
    game.app.add_systems(PostUpdate, round);
    let agents = [game.walker(at(0, 0), at(5, 0), ()), game.walker(at(0, 1), at(5, 1), KeepApart)];
    game.settle();
    for agent in agents {
        assert_eq!((game.steps(agent).len(), game.events::<Planned>(agent).len()), (5, 1));
    }
}

#[test]
fn grid_coords_follow_an_agent_that_the_game_moves() {
    let mut game = Game::new("...");
    let agent = game.spawn(at(0, 0), (Agent::default(), GridCoords::new(0, 0)));
    game.run(1);
    game.put(agent, at(2, 0));
    game.run(1);
    assert_eq!(*game.get::<GridCoords>(agent), GridCoords::new(2, 0));
}

#[test]
fn a_disabled_agent_takes_up_its_own_rules_again() {
    let mut game = Game::new("..#..");
    let bat = game.walker(
        at(0, 0),
        at(4, 0),
        AgentSettings(Settings { walls: vec!["none".into()], ..default() }),
    );
    game.run(3);
    game.entity(bat).insert(Disabled);
    game.run(3);
    game.entity(bat).remove::<Disabled>();
    game.settle();
    assert_eq!(game.arrivals(bat), [at(4, 0)]);
}

#[test]
fn a_level_scaled_to_nothing_for_a_while_does_no_harm() {
    let mut game = Game::new("......");
    let (agent, map) = (game.walker(at(2, 0), at(5, 0), ()), game.map);
    for scale in [0.0, 1.0, 0.0, 1.0] {
        game.entity(map).insert(Transform::from_scale(Vec3::splat(scale)));
        game.run(4);
    }
    game.settle();
    assert_eq!((game.steps(agent).len(), game.position(agent)), (3, game.centre(at(5, 0))));
}

#[test]
fn an_order_to_where_it_has_arrived_is_answered_though_its_settings_change() {
    let mut game = Game::new("..../....");
    let post = game.spawn(at(2, 1), ());
    let apart = game.walker(at(0, 0), at(2, 0), KeepApart);
    let chaser = game.spawn(at(0, 1), (Agent::default(), Destination::new(post)));
    game.settle();
    game.send(apart, at(2, 0));
    game.send(chaser, at(2, 1));
    game.settings().diagonal = false;
    game.settle();
    for agent in [apart, chaser] {
        assert_eq!(game.arrivals(agent).len(), 2);
        assert!(!game.entity(agent).contains::<Destination>());
    }
}

#[test]
fn an_agent_on_the_levels_edge_is_in_the_level() {
    let mut game = Game::new(".../...");
    for corner in [Vec2::ZERO, Vec2::new(48.0, 32.0)] {
        let agent = game.walker(at(0, 0), at(1, 0), ());
        game.entity(agent).insert(Transform::from_translation(corner.extend(0.0)));
        game.settle();
        assert_eq!(game.arrivals(agent), [at(1, 0)]);
    }
}

#[test]
fn grid_coords_count_the_entity_layers_cells_whatever_the_node_size() {
    let mut game = Game::new("..../..../....");
    game.settings().node_size = Some(8);
    let goal = GridCoords::new(3, 2);
    let agent =
        game.spawn(at(0, 2), (Agent::default(), GridCoords::new(0, 0), Destination::new(goal)));
    game.settle();
    assert_eq!((game.node(agent), *game.get::<GridCoords>(agent)), (at(3, 0), goal));
    assert_eq!(game.events::<Arrived>(agent)[0].spot.grid_coords, goal);
}

#[test]
fn what_an_agent_does_not_set_comes_from_the_shared_settings() {
    let mut game = Game::new(".../.../...");
    game.settings().diagonal = false;
    let slim =
        game.walker(at(0, 0), at(2, 2), AgentSettings(Settings { radius: 0.4, ..default() }));
    let nimble =
        game.walker(at(0, 0), at(2, 2), AgentSettings(Settings::default().pin(Setting::Diagonal)));
    game.settle();
    assert_eq!([slim, nimble].map(|agent| game.steps(agent).len()), [4, 2]);
}
