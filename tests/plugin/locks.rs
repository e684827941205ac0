//! The level's own doors, keys and wall entities.

use bevy::prelude::*;
use bevy_ecs_ldtk::EntityIid;
use serde_json::json;
use tilepath::{level::Doors, prelude::*};

use crate::{
    builder::Level,
    game::{Game, at},
};

fn with_field(level: Level, name: &str, value: &str) -> Level {
    level.with_entity(json!({"fieldInstances": [{"__identifier": name, "__type": "LocalEnum.Item", "__value": value}]}))
}

/// `a.S.A.G`, with `a` the key to `A`.
fn locked() -> Game {
    let level = with_field(Level::new("A", "..S...G").entity("Item", 0, 0), "type", "KeyA");
    Game::with(default(), [with_field(level.entity("Door", 4, 0), "lockedWith", "KeyA")])
}

#[test]
fn a_locked_door_stops_all_but_those_who_have_or_fetch_its_key() {
    let mut game = locked();
    let (from, to) = (at(2, 0), at(6, 0));
    let stopped = game.walker(from, to, ());
    let fetcher = game.spawn(from, (Agent::default(), Keys::default()));
    let let_in = [
        game.walker(from, to, Keys::new(["KeyA"])),
        game.walker(from, to, AgentSettings(Settings { have: vec!["KeyA".into()], ..default() })),
        game.walker(from, to, AgentSettings(Settings { doors: Doors::Open, ..default() })),
    ];
    game.run(1);
    assert_eq!(game.ask(move |nav| nav.route(fetcher, to)).unwrap().cost, 8.0);
    game.send(fetcher, to);
    game.settle();
    assert_eq!((game.steps(stopped).len(), game.failures(stopped).len()), (0, 1));
    assert_eq!(let_in.map(|agent| game.steps(agent).len()), [4; 3]);
    assert_eq!((game.steps(fetcher).len(), game.arrivals(fetcher)), (8, vec![to]));
    assert_eq!(
        game.events::<PickedUp>(fetcher),
        [PickedUp { entity: fetcher, item: "KeyA".into(), iid: "A:0,0".into() }]
    );
    assert_eq!(*game.get::<Keys>(fetcher), Keys::new(["KeyA"]));
}

#[test]
fn a_key_that_is_despawned_cannot_be_fetched() {
    let mut game = locked();
    let key = game.spawn(at(0, 0), EntityIid::new("A:0,0"));
    game.entity(key).despawn();
    let agent = game.walker(at(0, 0), at(6, 0), Keys::default());
    game.settle();
    assert_eq!((game.events::<PickedUp>(agent).len(), game.failures(agent).len()), (0, 1));
}

#[test]
fn each_button_opens_its_own_door() {
    let level = Level::new("A", "S......").link("Button", 1, 0, "A:2,0").entity("Door", 2, 0);
    let mut game =
        Game::with(default(), [level.entity("Door", 4, 0).link("Button", 6, 0, "A:4,0")]);
    let agent = game.walker(at(0, 0), at(3, 0), Keys::default());
    game.settle();
    game.send(agent, at(5, 0));
    game.settle();
    assert_eq!((game.arrivals(agent), game.failures(agent).len()), (vec![at(3, 0)], 1));
}

#[test]
fn a_wall_entity_or_a_door_blocks_until_it_is_despawned_or_opened() {
    let wall = || Game::with(default(), [Level::new("A", "#......").entity("SecretWall", 4, 0)]);
    for mut game in [wall(), locked()] {
        let is_shut = |game: &mut Game| {
            game.run(1);
            game.rows().ends_with("#..")
        };
        let spawn = |game: &mut Game| game.spawn(at(4, 0), EntityIid::new("A:4,0"));
        let entity = spawn(&mut game);
        assert!(is_shut(&mut game));
        game.entity(entity).despawn();
        assert!(!is_shut(&mut game));
        let entity = spawn(&mut game);
        assert!(is_shut(&mut game));
        for open in [true, false] {
            game.entity(entity).insert(Obstacle { open, ..default() });
            assert_eq!(is_shut(&mut game), !open);
        }
    }
}
