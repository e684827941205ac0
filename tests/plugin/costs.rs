//! Costs that change while the game runs.

use bevy::prelude::*;
use tilepath::prelude::*;

use crate::game::{Game, at, four_way, open_ground};

fn zone(factor: f64) -> CostZone {
    CostZone { factor: Cost::new(factor).unwrap(), size: None }
}

#[test]
fn only_agents_that_a_zone_concerns_plan_again() {
    let mut game = Game::on_grid(four_way(), &open_ground(40));
    let (through, elsewhere) =
        (game.walker(at(0, 1), at(39, 1), ()), game.walker(at(0, 30), at(39, 30), ()));
    game.run(1);
    let fire = game.spawn(at(20, 1), zone(9.0));
    game.run(1);
    assert_eq!(game.cost(through), 38.0 + 2.0);
    game.entity(fire).despawn();
    game.settle();
    assert!(game.steps(through).contains(&at(20, 1)));
    assert_eq!([through, elsewhere].map(|agent| game.plans(agent)), [3, 1]);
}

#[test]
fn zones_multiply_the_terrain_and_each_other_for_those_that_heed_them() {
    let mut game = Game::on_grid(default(), "...");
    game.map().set_cost(at(1, 0), Cost::new(2.0).unwrap()).unwrap();
    game.spawn(at(1, 0), zone(3.0));
    game.spawn(at(1, 0), (zone(5.0), OpenTo::new("Boots")));
    let agents = [
        game.walker(at(0, 0), at(2, 0), ()),
        game.walker(at(0, 0), at(2, 0), Keys::new(["Boots"])),
    ];
    game.run(1);
    assert_eq!(agents.map(|agent| game.cost(agent)), [31.0, 7.0]);
}

#[test]
fn terrain_slows_those_that_choose_it() {
    let mut game = Game::on_grid(default(), ".../###/.../###/...");
    (0..5).step_by(2).for_each(|y| _ = game.spawn(at(1, y), zone(4.0)));
    let plain = game.walker(at(0, 0), at(2, 0), ());
    let slowed = [
        game.walker(at(0, 2), at(2, 2), SlowedByTerrain),
        game.walker(at(0, 4), at(2, 4), (SlowedByTerrain, KeepApart)),
    ];
    game.run(29);
    assert_eq!((game.arrivals(plain).len(), slowed.map(|it| game.arrivals(it).len())), (1, [0, 0]));
    game.run(2);
    assert_eq!(slowed.map(|it| game.arrivals(it).len()), [1, 1]);
}
