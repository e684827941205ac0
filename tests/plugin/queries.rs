use bevy::prelude::*;
use tilepath::prelude::*;

use crate::game::{Game, at, four_way};

#[test]
fn a_range_holds_what_the_budget_buys_under_the_agents_own_costs() {
    let mut game = Game::new("m..#.");
    let mut settings = Settings::default();
    settings.set_cost("Mud", Terrain::Cost(Cost::new(3.0).unwrap()));
    let agent = game.spawn(at(2, 0), (Agent::default(), AgentSettings(settings)));
    game.run(1);
    let costs = |range: Vec<(Spot, f64)>| {
        Vec::from_iter(range.into_iter().map(|(spot, cost)| (spot.node.x, cost)))
    };
    assert_eq!(costs(game.ask(move |nav| nav.range(agent, 3.0))), [(2, 0.0), (1, 1.0)]);
    assert_eq!(costs(game.ask(|nav| nav.range(at(2, 0), 3.0))), [(2, 0.0), (1, 1.0), (0, 2.0)]);
}

#[test]
fn walls_and_obstacles_block_sight() {
    let mut game = Game::new("...../..#../.....");
    game.spawn(at(2, 2), Obstacle::default());
    game.run(1);
    let sees = [0, 1, 2].map(|y| game.ask(move |nav| nav.line_of_sight(at(0, y), at(4, y))));
    assert_eq!(sees, [true, false, false]);
}

#[test]
fn a_route_comes_at_once_with_world_positions() {
    let mut game = Game::new(".#/..");
    let route = game.ask(|nav| nav.route(Vec2::new(3.0, 30.0), at(1, 1))).unwrap();
    let positions = Vec::from_iter(route.path.iter().map(|spot| spot.position));
    assert_eq!(
        (route.cost, positions),
        (2.0, [at(0, 0), at(0, 1), at(1, 1)].map(|node| game.centre(node)).to_vec())
    );
    let refusal = game.ask(|nav| nav.route(at(0, 0), at(1, 0))).unwrap_err();
    assert_eq!(refusal.to_string(), "the goal is in a wall");
}

#[test]
fn sight_is_the_same_for_all_but_walking_straight_is_not() {
    let mut game = Game::new("......./......./....#../......./.......");
    let own = |settings| (Agent::default(), AgentSettings(settings));
    let ogre = game.spawn(at(1, 2), own(Settings { radius: 1.0, ..default() }));
    let bat = game.spawn(at(1, 2), own(Settings { walls: vec!["none".into()], ..default() }));
    let crate_ = game.spawn(at(5, 4), Obstacle::sized(Vec2::new(48.0, 16.0)));
    game.run(1);
    let mut both = |from: Entity, to: Target| {
        game.ask(move |nav| {
            (nav.line_of_sight(from, to.clone()), nav.can_walk_straight(from, to.clone()))
        })
    };
    assert_eq!(both(ogre, at(3, 2).into()), (true, false));
    assert_eq!(both(bat, at(6, 2).into()), (false, true));
    assert_eq!(both(bat, crate_.into()), (true, false));
}

#[test]
fn sealing_counts_what_was_placed_earlier_in_the_frame() {
    let mut game = Game::on_grid(four_way(), "...../...../.....");
    let seals = |nav: &Nav, y| nav.would_seal([at(2, y)], at(0, 1), at(4, 1));
    game.spawn(at(2, 0), Obstacle::default());
    let answers = game.ask(move |nav| {
        let before = seals(nav, 2);
        nav.reserve(at(2, 1));
        [before, seals(nav, 2), seals(nav, 1)]
    });
    assert_eq!(answers, [false, true, false]);
    game.map().set_wall(at(2, 2), true).unwrap();
    assert!(game.ask(move |nav| seals(nav, 1)));
}

#[test]
fn a_spot_tells_its_terrain() {
    let mut game = Game::new("m.#");
    let mud = Terrain::Cost(Cost::new(3.0).unwrap());
    game.settings().set_cost("Mud", mud);
    game.run(1);
    let terrain = game.ask(|nav| [0, 1, 2].map(|x| nav.spot(at(x, 0)).unwrap().terrain));
    assert_eq!(terrain, [mud, Terrain::Cost(Cost::ONE), Terrain::Wall]);
    assert_eq!(game.ask(|nav| nav.terrain_names(at(0, 0)).join(",")), "Mud");
}
