//! Agents under gravity.

use bevy::prelude::*;
use tilepath::{level::View, platform::MoveKind, prelude::*};

use crate::game::{Game, at};

const GAP: &str = "\
    ................../................../................../................../................../###^^^############";

fn side_view(rows: &str) -> Game {
    let mut game = Game::on_grid(
        TilepathPlugin::default().with_settings(Settings { view: Some(View::Side), ..default() }),
        rows,
    );
    game.set_frame(1.0 / 60.0);
    game
}

fn jump(text: &str) -> AgentSettings {
    AgentSettings(Settings { jump: text.parse().ok(), ..default() })
}

fn run_until_in_the_air(game: &mut Game, agent: Entity) {
    let has_left = (0..200).any(|_| {
        game.run(1);
        game.position(agent).y > game.centre(at(0, 4)).y + 1.0
    });
    assert!(has_left, "{:?}", game.get::<Journey>(agent).trip());
}

#[test]
fn a_walker_a_jumper_a_giant_and_a_flyer_share_a_level() {
    let mut game =
        side_view("........./........./........./........./....#..../....#..../#########");
    let (from, to) = (at(1, 5), at(7, 5));
    let [walker, hopper, jumper] = ["0,0", "1,3", "2,3"].map(|it| game.walker(from, to, jump(it)));
    let flyer = game.walker(from, at(7, 0), AgentSettings(Settings { fly: true, ..default() }));
    let giant = game.walker(
        from,
        to,
        AgentSettings(Settings { body: "2,2".parse().unwrap(), ..default() }),
    );
    game.entity(giant).get_mut::<Transform>().unwrap().translation += Vec3::new(8.0, 8.0, 0.0);
    game.settle();
    assert_eq!(
        [walker, hopper, jumper, giant, flyer].map(|it| game.arrivals(it).len()),
        [0, 0, 1, 1, 1]
    );
    assert_eq!(game.position(giant), game.centre(to) + Vec2::new(-8.0, 8.0));
}

#[test]
fn a_glide_follows_the_arc_and_never_touches_a_wall() {
    let mut game = side_view("........../........../.......###/.......###/..##...###/###^^^####");
    let agent = game.walker(at(0, 4), at(9, 1), ());
    let (grid, mut highest) = (game.map().grid().unwrap().clone(), 0.0_f32);
    while game.arrivals(agent).is_empty() {
        let before = game.position(agent);
        game.run(1);
        let now = game.position(agent);
        highest = highest.max(now.y);
        assert!(before.distance(now) < 6.0 && game.failures(agent).is_empty());
        for corner in [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)] {
            assert!(
                game.map().frames().node_at(now + corner * 7.9).is_none_or(|it| grid.is_usable(it)),
                "{now}"
            );
        }
    }
    assert!(highest > game.centre(at(9, 1)).y);
    assert_eq!(game.steps(agent), game.get::<Journey>(agent).route().unwrap().path()[1..]);
}

#[test]
fn it_lands_before_it_changes_its_mind() {
    let mut game = side_view(GAP);
    let agent = game.walker(at(0, 4), at(9, 4), ());
    run_until_in_the_air(&mut game, agent);
    game.send(agent, at(0, 4));
    game.settle();
    assert!(game.steps(agent).iter().any(|it| it.x >= 6 && it.y == 4));
    assert_eq!(game.arrivals(agent), [at(0, 4)]);
}

#[test]
fn an_obstacle_is_stood_on_until_it_goes() {
    let mut game = side_view("...../...../....#/....#/#####");
    let agent = game.walker(at(0, 3), at(4, 1), jump("1,2"));
    game.settle();
    assert_eq!(game.failures(agent).len(), 1);
    let step = game.spawn(at(3, 3), Obstacle::default());
    game.settle();
    game.send(agent, at(3, 2));
    game.settle();
    assert_eq!(game.arrivals(agent), [at(4, 1), at(3, 2)]);
    game.entity(step).despawn();
    game.settle();
    assert_eq!(game.position(agent), game.centre(at(3, 3)));
}

#[test]
fn a_flight_that_is_cut_off_becomes_a_fall() {
    let mut game =
        side_view("........../........../........../........../........../###...####/##########");
    let agent = game.walker(at(0, 4), at(9, 4), ());
    run_until_in_the_air(&mut game, agent);
    game.spawn(at(5, 3), Obstacle::sized(Vec2::new(16.0, 200.0)));
    game.settle();
    assert!(game.steps(agent).iter().all(|it| it.x < 5) && game.failures(agent).len() == 1);
    let node = game.node(agent);
    assert!(!game.map().grid().unwrap().is_usable(node + at(0, 1)));
}

/// Flies each move as a game's physics would, with only the take-off point, velocity and gravity.
/// `strength` scales the first jump. Returns how many jumps it made.
fn fly_by_hand(game: &mut Game, agent: Entity, mut strength: f32) -> usize {
    let (speed, grid) = (game.get::<Agent>(agent).speed, game.map().grid().unwrap().clone());
    let (mut flight, mut jumps, seconds) = (None::<(Vec2, Vec2)>, 0, 1.0 / 60.0);
    for _ in 0..3000 {
        game.run(1);
        let (journey, mut position) = (game.get::<Journey>(agent), game.position(agent));
        if let Some((velocity, gravity)) = &mut flight {
            let (node, before) = (game.node(agent), position);
            position += (*velocity + *gravity * seconds / 2.0) * seconds;
            *velocity += *gravity * seconds;
            let ground = game.centre(node).y;
            if before.y >= ground && position.y <= ground && !grid.is_usable(node + at(0, 1)) {
                (position.y, flight) = (ground, None);
            }
        } else if let Some(next) = journey.current_move(speed) {
            let aim = next.takeoff.filter(|it| {
                (it.y - position.y).abs() < 0.01 && (next.to.x - position.x).abs() > 20.0
            });
            position.x = position
                .move_towards(aim.or(journey.next_position()).unwrap(), speed * 16.0 * seconds)
                .x;
            if aim.is_some_and(|it| it.distance(position) < 0.01) {
                jumps += usize::from(next.kind == MoveKind::Jump);
                flight = Some((
                    next.velocity * Vec2::new(std::mem::replace(&mut strength, 1.0), 1.0),
                    next.gravity,
                ));
            }
        }
        game.entity(agent).insert(Transform::from_translation(position.extend(0.0)));
        if !game.arrivals(agent).is_empty() {
            return jumps;
        }
    }
    panic!("it never arrived, and is at {}", game.node(agent));
}

#[test]
fn a_games_own_physics_can_fly_a_move_and_a_missed_landing_plans_again() {
    for (strength, plans) in [(1.0, 1), (3.0, 2)] {
        let mut game = side_view(GAP);
        let agent = game.spawn(
            at(0, 4),
            (Agent { gait: Gait::Manual, ..default() }, Destination::new(at(17, 4))),
        );
        assert_eq!((fly_by_hand(&mut game, agent, strength), game.plans(agent)), (1, plans));
    }
}
