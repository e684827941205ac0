//! Patrols, flight, and changes of mind.

use bevy::prelude::*;
use tilepath::prelude::*;

use crate::game::{Game, at, four_way, open_ground};

#[test]
fn a_patrol_goes_round_at_full_speed() {
    for keeps_apart in [false, true] {
        let mut game = Game::on_grid(four_way(), "..../.##./....");
        let points = [at(3, 0), at(3, 2), at(0, 2), at(0, 0)];
        let guard = game.spawn(at(0, 0), (Agent::default(), Destination::patrol(points)));
        if keeps_apart {
            game.entity(guard).insert(KeepApart);
        }
        for frame in 0..120 {
            let before = game.position(guard);
            game.run(1);
            assert!(
                (before.distance(game.position(guard)) - 16.0 / 6.0).abs() < 0.01,
                "frame {frame}"
            );
        }
        assert_eq!(game.arrivals(guard), [points, points].concat());
    }
}

#[test]
fn a_fast_patrol_loses_no_time_at_its_points() {
    let mut game = Game::on_grid(default(), "......");
    let guard =
        game.spawn(at(0, 0), (Agent::with_speed(17.0), Destination::patrol([at(5, 0), at(0, 0)])));
    game.run(101);
    assert_eq!(game.steps(guard).len(), 85);
}

#[test]
fn one_that_flees_keeps_its_distance_until_it_is_cornered() {
    let mut game = Game::on_grid(four_way(), "..........");
    let wolf = game.spawn(at(2, 0), ());
    let sheep = game.spawn(at(3, 0), (Agent::default(), Destination::away_from(wolf, 4.0)));
    for x in [2, 1, 4, 7] {
        game.put(wolf, at(x, 0));
        game.settle();
    }
    let arrivals =
        Vec::from_iter(game.events::<Arrived>(sheep).iter().map(|it| (it.spot.node.x, it.status)));
    assert_eq!(arrivals, [(6, Status::Reached), (8, Status::Reached), (9, Status::Nearest)]);
}

#[test]
fn a_new_order_turns_it_round_in_mid_step() {
    for (goal, keeps_apart) in
        [(at(0, 2), false), (at(2, 2), false), (at(0, 0), false), (at(0, 2), true)]
    {
        let mut game = Game::on_grid(default(), &open_ground(5));
        let agent = game.walker(at(2, 2), at(4, 2), ());
        if keeps_apart {
            game.entity(agent).insert(KeepApart);
        }
        game.run(3);
        let before = game.position(agent);
        game.send(agent, goal);
        game.run(1);
        assert!(game.position(agent).x < before.x);
        game.settle();
        assert_eq!(game.arrivals(agent), [goal]);
        assert!(!game.steps(agent).contains(&at(3, 2)));
    }
}
