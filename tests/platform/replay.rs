//! The engine against the simulation, both ways round.

use std::collections::HashSet;

use fastrand::Rng;
use tilepath::platform::{Flight, Move, MoveKind};

use crate::{
    levels::{Level, random_node},
    simulation::{Body, SKIN},
};

/// Flies `flight` under its own gravity, steering along the arc at no more than running speed.
fn replay_flight(level: &Level, body: Body, made: &Move, flight: Flight) -> Result<(), String> {
    let rise = flight.velocity[1].powi(2) / (2.0 * flight.gravity);
    let jump = level.graph.jump();
    if flight.gravity != level.graph.gravity()
        || rise > jump.height.max(jump.height.floor() + 0.25) + 1e-6
    {
        return Err(format!("rises {rise}"));
    }
    let mut body = body.moved_to(flight.takeoff);
    if (rise > 0.0) != (made.kind == MoveKind::Jump)
        || rise > 0.0 && !body.has_ground(made.from.y + 1, 0.2)
    {
        return Err("jumps from nothing".into());
    }
    let ticks = 100 + (50.0 * made.time) as u32;
    let tick = (flight.end - flight.start) / f64::from(ticks);
    for time in (1..=ticks).map(|count| f64::from(count) * tick) {
        let [x, drawn_y] = made.point_at(flight.start + time);
        let y = flight.takeoff[1] + (flight.velocity[1] + flight.gravity * time / 2.0) * time;
        let next = body.moved_to([body.x + (x - body.x).clamp(-tick, tick), y]);
        let line = (y - 1e-6).floor();
        let is_dropping = made.kind == MoveKind::Drop && line == flight.takeoff[1];
        let sinks =
            body.y - 1e-6 <= line && [body, next].iter().all(|it| it.has_ground(line as i32, 0.05));
        if !next.is_clear(SKIN) || (drawn_y - y).abs() > 0.05 || sinks && y > body.y && !is_dropping
        {
            return Err(format!("at {},{y}", next.x));
        }
        body = next;
    }
    let is_level = (body.y - f64::from(made.to.y + 1)).abs() < SKIN;
    (is_level && body.is_supported(-SKIN))
        .then_some(())
        .ok_or(format!("lands at {},{}", body.x, body.y))
}

fn replay(level: &Level, made: &Move) {
    let about = || {
        format!(
            "{made:?}\njump {}, body {:?}\n{}",
            level.graph.jump(),
            level.graph.body(),
            level.grid
        )
    };
    let [start, end] = [made.from, made.to].map(|at| Body::at(&level.grid, level.graph.body(), at));
    assert_eq!(made.arc[0], [0.0, start.x, start.y], "{}", about());
    assert_eq!(made.arc.last(), Some(&[made.time, end.x, end.y]), "{}", about());
    assert!(level.graph.allows(&level.grid, made), "{}", about());
    if made.kind == MoveKind::Teleport {
        return assert!(end.is_clear(SKIN));
    }
    assert!(end.is_supported(SKIN), "{}", about());
    for line in made.arc.windows(2) {
        let (time, run) = (line[1][0] - line[0][0], line[1][1] - line[0][1]);
        assert!(time > 0.0 && run.abs() <= time + 1e-9, "{}", about());
        let middle = line[0][0] + time / 2.0;
        let body = start.moved_to(made.point_at(middle));
        let is_flying = made.flight.is_some_and(|it| (it.start..it.end).contains(&middle));
        assert!(
            body.is_clear(1e-7) && (is_flying || body.is_supported(0.0)),
            "{middle} {}",
            about()
        );
    }
    let mut last = (made.from, 0.0);
    for &(node, time) in &made.nodes {
        let (body, [x, y]) = (Body::at(&level.grid, level.graph.body(), node), made.point_at(time));
        let is_near = (body.x - x).abs().max((body.y - y).abs()) < 0.5 + SKIN;
        assert!(
            is_near && (1.0..1.5).contains(&last.0.distance(node)) && time >= last.1,
            "{node} {}",
            about()
        );
        last = (node, time);
    }
    assert_eq!(last.0, made.to);
    if let Some(Err(fault)) = made.flight.map(|flight| replay_flight(level, start, made, flight)) {
        panic!("{fault}: {}", about());
    }
}

#[test]
fn every_move_can_be_flown() {
    let mut kinds = HashSet::new();
    for level in (0..100).map(Level::random) {
        for made in level.places().flat_map(|at| level.graph.moves_from(&level.grid, at)) {
            replay(&level, &made);
            kinds.insert(made.kind);
        }
    }
    assert_eq!(kinds.len(), 6);
}

#[test]
fn every_route_can_be_flown_and_meets_its_goal() {
    let mut rng = Rng::with_seed(1);
    for level in (100..300).map(Level::random) {
        let [width, height] = level.graph.body().map(|side| side as i32);
        for goal in (0..30).map(|_| random_node(&mut rng, &level.grid)) {
            let found = level.route_with(&[goal], &Default::default());
            let Some(end) = found.route.end() else {
                continue;
            };
            assert!(
                (0..width).contains(&(goal.x - end.x)) && (0..height).contains(&(end.y - goal.y)),
                "{goal} {found:?}"
            );
            let mut at = level.start;
            for made in &found.moves {
                assert_eq!(std::mem::replace(&mut at, made.to), made.from);
                replay(&level, made);
            }
            assert!(level.graph.rests_at(at));
            assert!(found.route.legs().all(|leg| leg.teleport || leg.from.distance(leg.to) < 1.5));
            assert!(found.route.path().iter().all(|&at| level.graph.fits_at(at)));
        }
    }
}

#[test]
fn the_engine_reaches_what_a_slightly_weaker_jumper_does() {
    let (mut rng, mut landings) = (Rng::with_seed(2), 0);
    for level in (0..100).map(Level::random) {
        let (jump, gravity) = (level.graph.jump(), level.graph.gravity());
        for from in level.places() {
            let standing = Body::at(&level.grid, level.graph.body(), from);
            if !standing.has_ground(from.y + 1, SKIN) {
                continue;
            }
            let flood = level.graph.flood(&level.grid, &[from]);
            for _ in 0..30 {
                let side = [-1.0, 1.0][rng.usize(..2)];
                let (mut run_up, mut rise) =
                    (rng.f64() * 0.7, jump.height * (rng.f64() * 1.5).min(0.97));
                if rng.u8(..4) == 0 {
                    (run_up, rise) = (1.0, 0.0);
                } else if jump.length < standing.size[0] {
                    run_up = 0.0;
                }
                let body = standing.moved_to([standing.x + side * run_up, standing.y]);
                let (turn, speeds) =
                    (rng.f64() * 3.0, [0.9 * side, 0.9 * f64::from(rng.i8(-1..=1))]);
                let steer = |time| speeds[usize::from(time > turn)];
                if body.is_clear(1e-9)
                    && let Some(landed) = body.fly((2.0 * gravity * rise).sqrt(), gravity, steer)
                {
                    landings += 1;
                    assert!(
                        landed.nodes().iter().any(|&at| flood.rests_at(at)),
                        "{from} to {:?} by {run_up}, {rise}; jump {jump}, body {:?}\n{}",
                        landed.nodes(),
                        standing.size,
                        level.grid
                    );
                }
            }
        }
    }
    assert!(landings > 50_000, "{landings}");
}
