use std::collections::{BTreeSet, HashMap};

use bevy::prelude::*;
use tilepath::prelude::*;

use crate::game::{Game, at, open_ground};

/// Runs one frame, and checks that no two agents share a node or come near to passing through.
#[track_caller]
pub fn run_apart(game: &mut Game, agents: &[Entity]) {
    game.run(1);
    let last_nodes =
        BTreeSet::from_iter(agents.iter().map(|&agent| game.get::<Journey>(agent).node()));
    assert_eq!(last_nodes.len(), agents.len(), "two agents are on one node");
    for (number, &a) in agents.iter().enumerate() {
        for &b in &agents[..number] {
            let gap = game.position(a).distance(game.position(b)) / 16.0;
            assert!(gap > 0.4, "{gap} nodes apart at {}", game.node(a));
        }
    }
}

#[track_caller]
fn all_get_there(game: &mut Game, agents: &[Entity], goals: &[Coord], frames: usize) {
    let is_there =
        |game: &Game, (&agent, &goal): (&Entity, &Coord)| game.position(agent) == game.centre(goal);
    for _ in 0..frames {
        run_apart(game, agents);
        if agents.iter().zip(goals).all(|pair| is_there(game, pair)) {
            assert!(agents.iter().zip(goals).all(|(&agent, &goal)| game.arrivals(agent) == [goal]));
            return;
        }
    }
    let late = agents.iter().zip(goals).filter(|&pair| !is_there(game, pair));
    panic!(
        "not there: {:?}",
        Vec::from_iter(late.map(|(&agent, goal)| format!("{} for {goal}", game.node(agent))))
    );
}

#[track_caller]
fn cross(rows: &str, trips: &[(Coord, Coord)]) {
    for speeds in [[3.0, 3.0, 3.0], [2.0, 5.0, 3.3], [5.0, 2.0, 3.3]] {
        let mut game = Game::new(rows);
        let spawn = |(&(from, to), speed)| {
            game.spawn(from, (Agent::with_speed(speed), KeepApart, Destination::new(to)))
        };
        let agents = Vec::from_iter(trips.iter().zip(speeds.into_iter().cycle()).map(spawn));
        all_get_there(&mut game, &agents, &Vec::from_iter(trips.iter().map(|trip| trip.1)), 4000);
    }
}

#[test]
fn two_pass_in_a_corridor_wherever_its_passing_place_is() {
    for place in 1..10 {
        let rows = format!("{}/{}.{}", ".".repeat(11), "#".repeat(place), "#".repeat(10 - place));
        cross(&rows, &[(at(0, 0), at(10, 0)), (at(10, 0), at(0, 0))]);
    }
}

#[test]
fn two_swap_their_order_in_a_dead_end() {
    cross("......../..######", &[(at(6, 0), at(5, 0)), (at(3, 0), at(7, 0))]);
}

#[test]
fn two_groups_get_through_one_corridor() {
    let trips = [0, 1, 2].map(|y| [(at(0, y), at(12, y)), (at(12, y), at(0, y))]).concat();
    cross("...#######.../............./...#######...", &trips);
}

#[test]
fn diagonals_do_not_cross() {
    cross("../..", &[(at(0, 0), at(1, 1)), (at(1, 0), at(0, 1))]);
}

#[test]
fn a_crowd_with_one_goal_all_arrive_even_if_spawned_on_one_node() {
    let mut game = Game::new(&open_ground(9));
    let agents = [(); 12].map(|()| game.walker(at(0, 0), at(6, 6), KeepApart));
    game.settle();
    run_apart(&mut game, &agents);
    assert!(agents.iter().all(|&agent| game.arrivals(agent) == [at(6, 6)]));
}

#[test]
fn agents_with_one_goal_share_one_field_and_still_take_shortest_routes() {
    let mut game = Game::new(&open_ground(20));
    let agents = Vec::from_iter((0..20).map(|x| game.walker(at(x, 0), at(0, 19), ())));
    game.run(1);
    assert_eq!(game.get::<NavMap>(game.map).flow_fields(), 1);
    for (x, &agent) in (0..).zip(&agents) {
        assert!((game.cost(agent) - (19.0 + f64::from(x) * (2f64.sqrt() - 1.0))).abs() < 1e-6);
    }
}

#[test]
fn a_shared_field_outlives_edits_and_stays_exact() {
    let (mut game, mut rng) = (Game::new(&open_ground(20)), fastrand::Rng::with_seed(1));
    (0..20).for_each(|x| _ = game.walker(at(x, 0), at(0, 19), ()));
    for _ in 0..40 {
        game.run(1);
        game.map().set_wall(at(rng.i32(0..20), rng.i32(9..12)), rng.u8(..4) > 0).unwrap();
        assert_eq!(game.map().flow_fields(), 1);
        let from = at(rng.i32(0..20), 0);
        let agent = game.walker(from, at(0, 19), ());
        game.run(1);
        let shortest = game.ask(move |nav| nav.route(from, at(0, 19))).unwrap().cost;
        assert!((game.cost(agent) - shortest).abs() < 1e-6);
    }
}

#[test]
fn a_thousand_requests_are_spread_over_frames() {
    let mut game = Game::new(&open_ground(40));
    game.app.insert_resource(PlanningBudget(8000));
    let agents =
        Vec::from_iter((0..1000).map(|n| game.walker(at(0, 0), at(n % 40, 10 + n / 40), ())));
    let waiting = |game: &Game| {
        agents.iter().filter(|&&agent| game.get::<Journey>(agent).is_planning()).count()
    };
    game.run(1);
    assert!((700..1000).contains(&waiting(&game)), "{}", waiting(&game));
    game.run(20);
    assert_eq!(waiting(&game), 0);
}

/// Returns every move made, for comparing runs.
fn soak(seed: u64) -> Vec<Vec<Coord>> {
    let rows = "\
        .....#.....#...../.....#.....#...../................./.....#.....#...../\
        ##.#####.#####.##/.....#.....#...../................./.....#.....#...../.....#.....#.....";
    let doorways = [at(5, 2), at(11, 2), at(5, 6), at(11, 6), at(2, 4), at(8, 4), at(14, 4)];
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(rows);
    game.settings().diagonal = !seed.is_multiple_of(3);
    let doors = doorways.map(|node| game.spawn(node, Obstacle { open: true, ..default() }));
    let grid = game.get::<NavMap>(game.map).grid().unwrap().clone();
    let mut pick = || {
        let mut nodes = Vec::from_iter(
            grid.coords().filter(|node| grid.is_usable(*node) && !doorways.contains(node)),
        );
        rng.shuffle(&mut nodes);
        nodes[..24].to_vec()
    };
    let (starts, goals) = (pick(), pick());
    let spawn = |(&from, &to)| {
        game.spawn(
            from,
            (Agent::with_speed(2.0 + rng.f32() * 3.0), KeepApart, Destination::new(to)),
        )
    };
    let agents = Vec::from_iter(starts.iter().zip(&goals).map(spawn));

    let mut last = HashMap::<_, _>::from_iter(agents.iter().copied().zip(starts));
    for _ in 0..400 {
        if rng.u8(..5) == 0 {
            game.entity(doors[rng.usize(..doors.len())])
                .insert(Obstacle { open: rng.bool(), ..default() });
        }
        run_apart(&mut game, &agents);
        let grid = game.get::<NavMap>(game.map).grid().unwrap();
        for &agent in &agents {
            let node = game.node(agent);
            assert!(
                last.insert(agent, node) == Some(node) || grid.is_usable(node),
                "seed {seed}: into a wall at {node}"
            );
        }
    }
    doors.into_iter().for_each(|door| game.entity(door).despawn());
    all_get_there(&mut game, &agents, &goals, 6000);
    agents.iter().map(|&agent| game.steps(agent)).collect()
}

#[test]
fn doors_toggling_at_random_trap_no_one() {
    (0..30).for_each(|seed| _ = soak(seed));
}

#[test]
fn the_same_inputs_give_the_same_moves() {
    assert_eq!(soak(100), soak(100));
}

#[test]
fn a_side_branch_that_is_full_is_no_passing_place() {
    let resting = [at(0, 0), at(1, 0), at(3, 0)].map(|node| (node, node));
    cross("...../##.##/##.##/...../.....", &[&resting[..], &[(at(2, 3), at(4, 0))]].concat());
}

#[test]
fn an_agent_goes_round_one_that_is_held_still() {
    let mut game = Game::new("..#../...../..#../.....");
    game.spawn(at(2, 1), (Agent::with_speed(0.0), KeepApart));
    let agent = game.walker(at(0, 1), at(4, 1), KeepApart);
    game.settle();
    assert!(game.steps(agent).contains(&at(2, 3)) && game.arrivals(agent) == [at(4, 1)]);
}

#[test]
fn a_chaser_stops_beside_a_quarry_that_keeps_apart() {
    let mut game = Game::new("......");
    let quarry = game.spawn(at(4, 0), (Agent::default(), KeepApart));
    let chaser = game.spawn(at(0, 0), (Agent::default(), KeepApart, Destination::new(quarry)));
    game.settle();
    assert_eq!((game.arrivals(chaser), game.steps(quarry)), (vec![at(3, 0)], vec![]));
}

#[test]
fn one_gets_past_several_that_rest_at_a_narrow_junction() {
    let resting = [at(2, 0), at(3, 0), at(2, 2)].map(|node| (node, node));
    let rows = "...../##.#./##.#./##.##/...../.....";
    cross(rows, &[&[(at(0, 5), at(4, 0))], &resting[..]].concat());
}
