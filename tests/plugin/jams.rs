//! Crowds come to rest: all at their goals wherever that can be done.

use std::collections::{HashSet, VecDeque};

use bevy::prelude::*;
use tilepath::{grid::Grid, prelude::*};

use crate::{
    crowds::run_apart,
    game::{Game, at, four_way, open_ground},
};

type Trip = (Coord, Coord);

/// Whether all end at their goals, and after how many steps' time they came to rest.
#[track_caller]
fn outcome(rows: &str, trips: &[Trip]) -> (bool, usize) {
    let mut game = Game::on_grid(four_way(), rows);
    game.set_frame(0.3);
    let agents = Vec::from_iter(trips.iter().map(|&(from, to)| game.walker(from, to, KeepApart)));
    let is_busy = |game: &Game, &agent: &Entity| {
        game.get::<Journey>(agent).is_walking() || game.get::<Journey>(agent).is_planning()
    };
    let rest = (1..20_000).find(|_| {
        run_apart(&mut game, &agents);
        !agents.iter().any(|it| is_busy(&game, it))
    });
    let rest = rest.unwrap_or_else(|| panic!("{rows} {trips:?} never came to rest"));
    game.run(5);
    assert!(!agents.iter().any(|it| is_busy(&game, it)), "{rows} {trips:?} set off again");
    for (&agent, &(_, goal)) in agents.iter().zip(trips) {
        assert!(
            game.node(agent) == goal || game.failures(agent) == [NoRouteReason::Crowded],
            "{rows} {trips:?}: no word of {goal}"
        );
    }
    (agents.iter().zip(trips).all(|(&agent, trip)| game.node(agent) == trip.1), rest)
}

/// A plain search over the places of all agents.
fn is_solvable(grid: &Grid, trips: &[Trip]) -> bool {
    let (start, goal): (Vec<_>, Vec<_>) = trips.iter().copied().unzip();
    let (mut seen, mut pending) = (HashSet::from([start.clone()]), VecDeque::from([start]));
    while let Some(now) = pending.pop_front() {
        let mut nexts = vec![Vec::new()];
        for &node in &now {
            let sides = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)].map(|(x, y)| node + at(x, y));
            let extend = |chosen: Vec<Coord>| {
                let is_free = |&to: &Coord| {
                    grid.is_usable(to)
                        && chosen
                            .iter()
                            .zip(&now)
                            .all(|(&its, &was)| its != to && (its, was) != (node, to))
                };
                Vec::from_iter(
                    sides.into_iter().filter(is_free).map(|to| [&chosen[..], &[to]].concat()),
                )
            };
            nexts = nexts.into_iter().flat_map(extend).collect();
        }
        pending.extend(nexts.into_iter().filter(|next| seen.insert(next.clone())));
    }
    seen.contains(&goal)
}

/// Trips between distinct nodes of the largest stretch of ground.
fn random_trips(rng: &mut fastrand::Rng, grid: &Grid, count: usize) -> Vec<Trip> {
    let stretch = |from| Vec::from_iter(grid.coords().filter(|&to| grid.connects(from, to)));
    let mut nodes = grid.coords().map(stretch).max_by_key(Vec::len).unwrap();
    let mut pick = || {
        rng.shuffle(&mut nodes);
        Vec::from_iter(nodes.iter().copied().take(count))
    };
    pick().into_iter().zip(pick()).collect()
}

/// A maze with no loops, 15 nodes on a side.
fn maze(rng: &mut fastrand::Rng) -> String {
    let (mut rows, mut trail) = ([[b'#'; 15]; 15], vec![at(0, 0)]);
    while let Some(&here) = trail.last() {
        rows[here.y as usize][here.x as usize] = b'.';
        let is_new = |it: &Coord| {
            rows.get(it.y as usize).and_then(|row| row.get(it.x as usize)) == Some(&b'#')
        };
        let onward = Vec::from_iter(
            [(2, 0), (-2, 0), (0, 2), (0, -2)]
                .map(|(x, y)| here + at(x, y))
                .into_iter()
                .filter(is_new),
        );
        match rng.choice(onward) {
            Some(next) => {
                rows[here.y.midpoint(next.y) as usize][here.x.midpoint(next.x) as usize] = b'.';
                trail.push(next);
            }
            None => _ = trail.pop(),
        }
    }
    rows.map(|row| String::from_utf8_lossy(&row).into_owned()).join("/")
}

#[test]
fn narrow_places_that_can_be_solved_are() {
    assert!(outcome(".../.#./...", &[(at(0, 0), at(0, 0)), (at(1, 0), at(0, 2))]).0);
    let trips = [((3, 1), (0, 1)), ((0, 2), (3, 1)), ((1, 1), (1, 2)), ((1, 2), (2, 1))];
    assert!(outcome("##.##/....#/..###", &trips.map(|(a, b)| (at(a.0, a.1), at(b.0, b.1)))).0);
}

#[test]
fn with_no_solution_they_rest_and_say_so_until_the_other_goes() {
    assert!(!outcome("....", &[(at(1, 0), at(1, 0)), (at(0, 0), at(2, 0))]).0);
    let mut game = Game::on_grid(four_way(), "....");
    let statue = game.spawn(at(2, 0), (Agent::with_speed(0.0), KeepApart));
    let agent = game.walker(at(0, 0), at(3, 0), KeepApart);
    game.settle();
    assert_eq!(game.failures(agent), [NoRouteReason::Crowded]);
    game.entity(statue).despawn();
    game.settle();
    assert_eq!(game.arrivals(agent), [at(3, 0)]);
}

#[test]
fn all_arrive_exactly_where_a_plain_search_finds_that_they_can() {
    let mut solvable = 0;
    for seed in 0..250 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let row = |rng: &mut fastrand::Rng| {
            String::from_iter((0..4).map(|_| if rng.u8(..10) < 3 { '#' } else { '.' }))
        };
        let rows = [(); 3].map(|()| row(&mut rng)).join("/");
        let (grid, count) = (rows.parse().unwrap(), rng.usize(2..=4));
        let trips = random_trips(&mut rng, &grid, count);
        let expected = is_solvable(&grid, &trips);
        assert_eq!(outcome(&rows, &trips).0, expected, "{rows} {trips:?}");
        solvable += usize::from(expected);
    }
    assert!((100..240).contains(&solvable), "{solvable}");
}

#[test]
fn crowds_settle_in_mazes_without_loops() {
    for seed in 10..18 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let rows = maze(&mut rng);
        let trips = random_trips(&mut rng, &rows.parse().unwrap(), 25);
        let (all_arrive, steps) = outcome(&rows, &trips);
        assert!(all_arrive, "seed {seed}, after {steps} steps");
    }
}

#[test]
fn a_step_follows_its_agents_speed() {
    let mut game = Game::on_grid(default(), ".........");
    let [leader, follower] = [1, 0].map(|x| game.walker(at(x, 0), at(x + 7, 0), KeepApart));
    for frame in 0..10 {
        game.set_speed(leader, 0.3 * frame as f32);
        run_apart(&mut game, &[leader, follower]);
    }
    game.set_speed(leader, 0.0);
    let stunned_at = game.position(leader);
    (0..10).for_each(|_| run_apart(&mut game, &[leader, follower]));
    assert_eq!(game.position(leader), stunned_at);
    game.set_speed(leader, 3.0);
    (0..44).for_each(|_| run_apart(&mut game, &[leader, follower]));
    assert_eq!(game.arrivals(leader), [at(8, 0)]);
    game.settle();
    assert_eq!(game.arrivals(follower), [at(7, 0)]);
}

#[test]
fn large_bodies_keep_apart_and_arrive() {
    for seed in 0..10 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut game =
            Game::on_grid(if seed % 2 == 0 { four_way() } else { default() }, &open_ground(8));
        game.set_frame(0.1);
        let mut slots = Vec::from_iter((0..16).map(|it| at(it % 4 * 2, it / 4 * 2 + 1)));
        let [starts, goals] = [(); 2].map(|()| {
            rng.shuffle(&mut slots);
            slots.clone()
        });
        let agents = Vec::from_iter((0..9).map(|it| {
            let side = 1 + it as i32 % 2;
            let body = AgentSettings(Settings {
                body: format!("{side},{side}").parse().unwrap(),
                ..default()
            });
            let agent = game.spawn(
                starts[it],
                (
                    Agent::with_speed(2.0 + rng.f32() * 3.0),
                    Destination::new(goals[it]),
                    KeepApart,
                    body,
                ),
            );
            let centre = 8.0 * (side - 1) as f32;
            game.entity(agent).get_mut::<Transform>().unwrap().translation +=
                Vec3::new(centre, centre, 0.0);
            (agent, side as f32, game.centre(goals[it]) + centre)
        }));
        let has_settled = (0..5000).any(|_| {
            game.run(1);
            for (number, &(a, its_side, _)) in agents.iter().enumerate() {
                for &(b, side, _) in &agents[..number] {
                    let gap = (game.position(a) - game.position(b)).abs().max_element() / 16.0;
                    assert!(gap > (side + its_side) / 2.0 - 0.7, "seed {seed}: {gap} apart");
                }
            }
            agents.iter().all(|&(agent, _, goal)| game.position(agent) == goal)
        });
        assert!(has_settled, "seed {seed}");
    }
}
