//! Agents that block others, and obstacles that block only some.

use bevy::prelude::*;
use tilepath::prelude::*;

use crate::game::{Game, at, four_way, open_ground};

#[test]
fn a_unit_blocks_others_but_not_itself() {
    for as_child in [false, true] {
        let mut game = Game::on_grid(four_way(), ".....");
        let unit = game.spawn(at(2, 0), Agent::default());
        match as_child {
            true => game.entity(unit).with_child(Obstacle::default()),
            false => game.entity(unit).insert(Obstacle::default()),
        };
        let other = game.walker(at(0, 0), at(3, 0), ());
        game.run(30);
        assert_eq!((game.steps(unit).len(), game.failures(other).len()), (0, 1));
        assert_eq!(game.ask(move |nav| [unit, other].map(|it| nav.range(it, 9.0).len())), [5, 2]);
        game.send(unit, at(4, 0));
        game.settle();
        assert_eq!([unit, other].map(|it| game.arrivals(it)), [[at(4, 0)], [at(3, 0)]]);
        assert_eq!(game.rows(), "....#");
    }
}

#[test]
fn a_preview_equals_the_walk() {
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game =
            Game::on_grid(if seed % 2 == 0 { four_way() } else { default() }, &open_ground(6));
        game.set_frame(0.3);
        let nodes = rng.choose_multiple((0..36).map(|it| at(it % 6, it / 6)), 12);
        let units = Vec::from_iter(
            nodes.into_iter().map(|node| game.spawn(node, (Agent::default(), Obstacle::default()))),
        );
        game.run(2);
        for _ in 0..12 {
            let [unit, enemy] = [0, 1].map(|_| units[rng.usize(..units.len())]);
            let range = game.ask(move |nav| nav.range(unit, 5.0));
            let (spot, cost) = rng.choice(range).unwrap();
            let attacks = rng.bool() && unit != enemy;
            let order =
                if attacks { Destination::new(enemy).within(1.0) } else { Destination::new(&spot) };
            let asked = order.clone();
            let Ok(preview) = game.ask(move |nav| nav.route(unit, asked.clone())) else {
                continue;
            };
            assert!(attacks || (preview.cost - cost).abs() < 1e-6);
            let (before, others) =
                (game.steps(unit).len(), Vec::from_iter(units.iter().map(|&it| game.node(it))));
            game.send(unit, order);
            game.settle();
            game.entity(unit).remove::<Destination>();
            game.run(1);
            let walked = &game.steps(unit)[before..];
            assert_eq!(
                walked,
                Vec::from_iter(preview.path[1..].iter().map(|it| it.node)),
                "seed {seed}"
            );
            assert!(walked.iter().all(|node| !others.contains(node)));
        }
    }
}

#[test]
fn two_units_that_block_each_others_way_rest_and_stop_planning() {
    let mut game = Game::on_grid(four_way(), "......");
    let units =
        [(2, 5), (3, 0)].map(|(from, to)| game.walker(at(from, 0), at(to, 0), Obstacle::default()));
    game.run(400);
    let plans = units.map(|unit| game.plans(unit));
    game.run(50);
    assert_eq!(units.map(|unit| game.plans(unit)), plans);
    assert!(
        units
            .iter()
            .all(|&unit| !game.failures(unit).is_empty() || !game.arrivals(unit).is_empty())
    );
}

#[test]
fn an_obstacle_is_open_to_those_that_hold_its_key() {
    let mut game = Game::on_grid(default(), ".....");
    game.spawn(at(2, 0), (Obstacle::default(), OpenTo::new("Wings")));
    let (walker, flyer) = (
        game.walker(at(0, 0), at(4, 0), ()),
        game.walker(at(0, 0), at(4, 0), Keys::new(["Wings"])),
    );
    game.settle();
    assert_eq!((game.failures(walker).len(), game.arrivals(flyer).len()), (1, 1));
    game.entity(walker).insert(Keys::new(["Wings", "Hat"]));
    game.settle();
    assert_eq!(game.arrivals(walker), [at(4, 0)]);
}
