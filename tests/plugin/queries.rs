use bevy::{ecs::system::RunSystemOnce, prelude::*};
use tilepath::prelude::*;

use crate::game::{Game, at};

fn ask<T: 'static>(game: &mut Game, question: impl Fn(&mut Nav) -> T + Send + Sync + 'static) -> T {
    game.app
        .world_mut()
        .run_system_once(move |mut nav: Nav| question(&mut nav))
        .unwrap()
}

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
    assert_eq!(
        costs(ask(&mut game, move |nav| nav.range(agent, 3.0))),
        [(2, 0.0), (1, 1.0)]
    );
    assert_eq!(
        costs(ask(&mut game, |nav| nav.range(at(2, 0), 3.0))),
        [(2, 0.0), (1, 1.0), (0, 2.0)]
    );
}

#[test]
fn walls_and_obstacles_block_sight() {
    let mut game = Game::new("...../..#../.....");
    game.spawn(at(2, 2), Obstacle::default());
    game.run(1);
    let sees = [0, 1, 2].map(|y| ask(&mut game, move |nav| nav.line_of_sight(at(0, y), at(4, y))));
    assert_eq!(sees, [true, false, false]);
}

#[test]
fn a_route_comes_at_once_with_world_positions() {
    let mut game = Game::new(".#/..");
    let route = ask(&mut game, |nav| nav.route(Vec2::new(3.0, 30.0), at(1, 1))).unwrap();
    let positions = Vec::from_iter(route.path.iter().map(|spot| spot.position));
    assert_eq!(
        (route.cost, positions),
        (
            2.0,
            [at(0, 0), at(0, 1), at(1, 1)]
                .map(|node| game.centre(node))
                .to_vec()
        )
    );
    let refusal = ask(&mut game, |nav| nav.route(at(0, 0), at(1, 0))).unwrap_err();
    assert_eq!(refusal.to_string(), "the goal is in a wall");
}
