use bevy::{
    ecs::schedule::{LogLevel, ScheduleBuildSettings},
    prelude::*,
};
use bevy_ecs_ldtk::GridCoords;
use tilepath::{plugin::NoRouteReason, prelude::*, search::Why};

use crate::{
    builder::Level,
    game::{Game, at},
};

#[test]
fn an_agent_walks_round_a_wall_and_tells_of_it() {
    let mut game = Game::new(".#./.#./...");
    let agent = game.walker(at(0, 0), at(2, 0), GridCoords::new(0, 2));
    game.settle();
    assert_eq!(game.steps(agent), [at(0, 1), at(0, 2), at(1, 2), at(2, 2), at(2, 1), at(2, 0)]);
    assert_eq!(game.arrivals(agent), [at(2, 0)]);
    assert_eq!(game.get::<Transform>(agent).translation, Vec3::new(40.0, 40.0, 7.0));
    assert_eq!(*game.get::<GridCoords>(agent), GridCoords::new(2, 2));
    assert!(!game.entity(agent).contains::<Destination>());
}

#[test]
fn the_walk_is_the_same_at_any_frame_rate() {
    for frames in [6, 15, 90, 360] {
        let mut game = Game::new("........");
        game.set_frame(1.5 / f64::from(frames));
        let agent = game.walker(at(0, 0), at(7, 0), ());
        game.run(frames as usize);
        assert!(game.position(agent).distance(game.centre(at(5, 0))) < 0.01, "{frames} frames");
    }
}

#[test]
fn a_snapping_agent_is_always_on_a_centre() {
    let mut game = Game::new("...");
    let agent =
        game.spawn(at(0, 0), (Agent { gait: Gait::Snap, ..default() }, Destination::new(at(2, 0))));
    for (frames, node) in [(5, at(0, 0)), (2, at(1, 0)), (6, at(2, 0))] {
        game.run(frames);
        assert_eq!(game.position(agent), game.centre(node));
    }
}

#[test]
fn a_game_can_do_the_moving_itself() {
    let mut game = Game::new(".#./.#./...");
    let agent = game
        .spawn(at(0, 0), (Agent { gait: Gait::Manual, ..default() }, Destination::new(at(2, 0))));
    game.run(10);
    assert_eq!(game.position(agent), game.centre(at(0, 0)));
    while let Some(next) = game.get::<Journey>(agent).next_position() {
        let position = game.position(agent).move_towards(next, 3.0);
        game.entity(agent).insert(Transform::from_translation(position.extend(0.0)));
        game.run(1);
    }
    assert_eq!((game.steps(agent).len(), game.arrivals(agent)), (6, vec![at(2, 0)]));
    assert_eq!(game.events::<Planned>(agent).len(), 1);
}

#[test]
fn no_route_is_told_once_with_its_reason() {
    let mut game = Game::new(".#.");
    let sealed = game.walker(at(0, 0), at(2, 0), ());
    let outside = game.walker(at(0, 0), at(9, 0), ());
    let lost = game.walker(at(-5, 0), at(0, 0), ());
    game.run(10);
    let reasons =
        |agent| Vec::from_iter(game.events::<NoRoute>(agent).into_iter().map(|it| it.reason));
    assert_eq!(reasons(sealed), [Why::SealedOff.into()]);
    assert!(matches!(reasons(outside)[..], [NoRouteReason::Level(_)]));
    assert_eq!(reasons(lost), [NoRouteReason::OffMap]);
}

#[test]
fn the_nearest_target_is_the_cheapest_to_reach() {
    let mut game = Game::new(".#.../.#.../.....");
    let agent =
        game.spawn(at(2, 0), (Agent::default(), Destination::nearest([at(0, 0), at(4, 2)])));
    game.settle();
    assert_eq!(game.arrivals(agent), [at(4, 2)]);
}

#[test]
fn a_chaser_follows_and_keeps_its_distance() {
    let mut game = Game::new("............");
    let quarry = game.spawn(at(5, 0), ());
    let agent = game.spawn(at(0, 0), (Agent::default(), Destination::new(quarry).within(2.0)));
    game.settle();
    game.put(quarry, at(11, 0));
    game.settle();
    assert_eq!(game.arrivals(agent), [at(3, 0), at(9, 0)]);
    game.entity(quarry).despawn();
    game.run(1);
    assert_eq!(game.events::<NoRoute>(agent)[0].reason, NoRouteReason::NoTarget);
}

#[test]
fn a_stopping_distance_reaches_a_blocked_target_but_not_through_a_wall() {
    let mut game = Game::new(".#.#/.#../....");
    let behind = game.spawn(at(0, 0), (Agent::default(), Destination::new(at(2, 0)).within(2.0)));
    let chest = game.spawn(at(0, 2), (Agent::default(), Destination::new(at(3, 0)).within(1.0)));
    game.settle();
    assert_eq!(game.arrivals(behind), [at(2, 2)]);
    assert_eq!(game.events::<Arrived>(chest)[0].status, Status::Reached);
    assert_eq!(game.node(chest), at(3, 1));
}

#[test]
fn a_boat_a_bat_and_an_ogre_share_a_level() {
    let rows = "wwwwwwwww/....#..../........./....#..../....#..../........./........./.........";
    let mut shared = Settings::default();
    shared.set_cost("Water", Terrain::Wall);
    let mut game =
        Game::with(TilepathPlugin::default().with_settings(shared), [Level::new("A", rows)]);
    let mut boat = Settings::default();
    boat.set_cost("Water", Terrain::Cost(Cost::ONE));
    boat.set_cost("*", Terrain::Wall);
    let bat = Settings { walls: vec!["none".into()], ..default() };
    let afloat = game.walker(at(0, 0), at(8, 0), AgentSettings(boat.clone()));
    let aground = game.walker(at(0, 0), at(8, 2), AgentSettings(boat));
    let bat = game.walker(at(2, 3), at(6, 3), AgentSettings(bat));
    let ogre =
        game.walker(at(2, 2), at(6, 2), AgentSettings(Settings { radius: 1.0, ..default() }));
    let person = game.walker(at(2, 2), at(6, 2), ());
    game.settle();
    assert_eq!([afloat, bat, person].map(|agent| game.cost(agent)), [8.0, 4.0, 4.0]);
    assert_eq!(game.events::<NoRoute>(aground).len(), 1);
    assert!(game.steps(ogre).contains(&at(4, 6)));
}

#[test]
fn new_rules_apply_in_mid_walk() {
    let mut game = Game::new(&["......"; 6].join("/"));
    let agent = game.walker(at(0, 0), at(5, 5), ());
    game.run(12);
    game.settings().diagonal = false;
    game.settle();
    // It finishes its second diagonal, and has six straight steps left.
    assert_eq!((game.steps(agent).len(), game.arrivals(agent)), (8, vec![at(5, 5)]));
}

#[test]
fn removing_the_destination_stops_it_and_moving_it_plans_again() {
    let mut game = Game::new("........");
    let (stopped, moved) =
        (game.walker(at(0, 0), at(7, 0), ()), game.walker(at(0, 0), at(7, 0), ()));
    game.run(8);
    game.entity(stopped).remove::<Destination>();
    game.put(moved, at(5, 0));
    game.settle();
    assert_eq!((game.position(stopped), game.arrivals(stopped)), (game.centre(at(2, 0)), vec![]));
    assert_eq!(game.steps(moved), [at(1, 0), at(6, 0), at(7, 0)]);
}

#[test]
fn an_any_angle_walk_is_straight_and_clips_no_wall() {
    for settings in [
        Settings { smooth: true, ..default() },
        Settings { algorithm: Some(Algorithm::Theta), ..default() },
    ] {
        let mut game = Game::new("........./...#...../...#...../.........");
        let agent = game.walker(at(0, 2), at(8, 1), AgentSettings(settings));
        let mut walked = 0.0;
        while game.arrivals(agent).is_empty() {
            let before = game.position(agent);
            game.run(1);
            walked += f64::from(before.distance(game.position(agent))) / 16.0;
            assert!(![at(3, 1), at(3, 2)].contains(&game.node(agent)));
        }
        assert!((walked - game.cost(agent)).abs() < 0.05 && walked < 9.2, "{walked}");
    }
}

#[test]
fn a_position_left_of_and_below_the_origin_is_the_node_under_it() {
    let mut game = Game::new(".../.../...");
    let level = game.level;
    game.entity(level).insert(Transform::from_xyz(-32.0, -32.0, 0.0));
    let agent = game.spawn(at(2, 0), (Agent::default(), Destination::new(Vec2::new(-1.0, -17.0))));
    game.settle();
    assert_eq!(game.arrivals(agent), [at(1, 2)]);
}

#[test]
fn a_level_that_is_moved_and_scaled_carries_its_walkers() {
    let mut game = Game::new(".#./.#./...");
    let child = game.walker(at(0, 0), at(2, 0), ());
    let free = game.walker(at(0, 0), at(2, 0), ());
    game.entity(free).remove::<ChildOf>();
    game.run(9);
    let map = game.map;
    game.entity(map).insert(Transform::from_xyz(-500.0, 70.0, 0.0).with_scale(Vec3::splat(3.0)));
    game.settle();
    assert!(game.position(child).distance(Vec2::splat(40.0)) < 0.01);
    assert!(game.position(free).distance(Vec2::new(-380.0, 190.0)) < 0.01);
    assert_eq!((game.steps(child).len(), game.steps(free).len()), (6, 6));
}

#[test]
fn it_runs_in_the_schedule_that_the_game_picks_with_no_ambiguous_order() {
    let mut game =
        Game::with(TilepathPlugin::default().in_schedule(FixedUpdate), [Level::new("A", "....")]);
    game.app.edit_schedule(FixedUpdate, |schedule| {
        schedule.set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..default()
        });
    });
    game.app.insert_resource(Time::<Fixed>::from_seconds(0.3));
    let agent = game.walker(at(0, 0), at(3, 0), ());
    game.run(5);
    assert_eq!(game.position(agent), game.centre(at(0, 0)));
    game.run(14);
    assert_eq!(game.arrivals(agent), [at(3, 0)]);
}
