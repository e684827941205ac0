//! Picks one flight out of a sweep, and writes it down as a move.

use super::{
    Flight, Move,
    launch::Launch,
    physics::{Physics, Stage},
    span::{HALF, ONE, Ticks, in_nodes, nearest_node},
    sweep::{Sweep, Waypoint},
    terrain::Terrain,
};
use crate::grid::Coord;

/// How far an arc's straight lines may sag below the parabola, in nodes.
const SAG: f64 = 0.02;

/// Flies one launch.
pub(super) struct Pilot<'a> {
    pub terrain: &'a Terrain,
    pub physics: &'a Physics,
    pub from: Coord,
    pub launch: Launch,
}

impl Pilot<'_> {
    fn stages(&self) -> impl Iterator<Item = Stage> {
        self.physics.stages(self.launch.rise, HALF)
    }

    /// Sweeps in stages of half a row, in each of which one row is the nearest.
    pub fn sweep(&self, sweep: &mut Sweep) {
        sweep.fly(self.terrain, self.from.y, [self.launch.x(self.from)], self.stages());
    }

    /// The move to `to`, which must be one of the landings of this launch's `sweep`.
    pub fn land_at(&self, sweep: &Sweep, to: Coord) -> Move {
        let landings = sweep.landings.iter().filter(|landing| landing.place == to);
        let landing = landings.min_by_key(|landing| landing.run_out());
        self.write(&sweep.steer(landing.expect("an edge is a landing").point), to)
    }

    /// The move through `point` of one of this launch's passages. It lands at `wish` if it can,
    /// and else as soon as it can.
    pub fn pass_through(&self, point: Waypoint, wish: Coord) -> Move {
        let mut sweep = Sweep::default();
        self.sweep(&mut sweep);
        let mut way = sweep.steer(point);
        let rest = self
            .stages()
            .skip(point.stage)
            .map(|stage| Stage { start: stage.start.max(point.time), ..stage });
        sweep.fly(self.terrain, self.from.y, [point.x], rest);
        let landing = (sweep.landings.iter())
            .min_by_key(|it| {
                (it.place != wish, it.point.time + it.run_out(), (it.point.x - point.x).abs())
            })
            .expect("a passage leads to a landing");
        way.extend(sweep.steer(landing.point));
        self.write(&way, landing.place)
    }

    /// The fall to `to`, straight below.
    pub fn plummet(&self, to: Coord) -> Move {
        let stages = self.stages().take(2 * (to.y - self.from.y) as usize);
        self.write(&Vec::from_iter(stages.map(|stage| (stage, [to.x * ONE; 2]))), to)
    }

    fn write(&self, way: &[(Stage, [Ticks; 2])], to: Coord) -> Move {
        let (from, gravity) = (self.from, self.physics.gravity);
        let (run_up, speed) =
            (self.launch.run_up.abs(), self.physics.takeoff_speed(self.launch.rise));
        let mut log = Log::new(from, self.terrain.body);
        log.run(run_up, self.launch.x(from), from.y);
        let [start, takeoff @ ..] = log.last_point();
        let mut whole_stages = self.stages().peekable();
        for &(stage, [_, x]) in way {
            let heights = [stage.from_height, stage.to_height].map(in_nodes);
            let (low, high) = (heights[0].min(heights[1]), heights[0].max(heights[1]));
            let lines = in_nodes(stage.end - stage.start) * (gravity / (8.0 * SAG)).sqrt();
            log.go(
                run_up + stage.end,
                x,
                from.y - stage.rows_nearest(),
                lines as u32 + 1,
                |time| {
                    let time = time - start;
                    let height = (speed * time - gravity * time * time / 2.0).clamp(low, high);
                    takeoff[1] - height
                },
            );
            // Ticks are whole, so the parabola misses the end of a stage by a hair.
            if whole_stages
                .next_if(|whole| (whole.end, whole.to_height) == (stage.end, stage.to_height))
                .is_some()
            {
                log.set_last_y(takeoff[1] - heights[1]);
            }
        }
        let end = in_nodes(log.time);
        log.run(log.time + (to.x * ONE - log.x).abs(), to.x * ONE, to.y);

        let first = way.iter().find(|(stage, _)| stage.end > stage.start);
        let drift = first
            .map_or(0.0, |(stage, [a, b])| f64::from(b - a) / f64::from(stage.end - stage.start));
        Move {
            kind: self.launch.kind(self.terrain, from),
            from,
            to,
            time: in_nodes(log.time),
            arc: log.arc,
            nodes: log.nodes,
            flight: Some(Flight { start, end, takeoff, velocity: [drift, 0.0 - speed], gravity }),
        }
    }
}

/// The arc and the nodes of a move so far.
struct Log {
    time: Ticks,
    x: Ticks,
    at: Coord,
    half_width: f64,
    arc: Vec<[f64; 3]>,
    nodes: Vec<(Coord, f64)>,
}

impl Log {
    fn new(at: Coord, body: Coord) -> Self {
        let half_width = f64::from(body.x) / 2.0;
        Self {
            time: 0,
            x: at.x * ONE,
            at,
            half_width,
            arc: vec![[0.0, f64::from(at.x) + half_width, f64::from(at.y + 1)]],
            nodes: Vec::new(),
        }
    }

    fn last_point(&self) -> [f64; 3] {
        self.arc[self.arc.len() - 1]
    }

    fn set_last_y(&mut self, y: f64) {
        let last = self.arc.len() - 1;
        self.arc[last][2] = y;
    }

    fn run(&mut self, until: Ticks, x: Ticks, row: i32) {
        self.go(until, x, row, 1, |_| f64::from(row + 1));
    }

    /// Goes to `x` at an even speed, in some `lines`, while the nearest row is `row`.
    fn go(&mut self, until: Ticks, x: Ticks, row: i32, lines: u32, y_at: impl Fn(f64) -> f64) {
        let between = |from, to, share: f64| in_nodes(from) + in_nodes(to - from) * share;
        if row != self.at.y {
            self.at.y = row;
            self.nodes.push((self.at, in_nodes(self.time)));
        }
        while self.at.x != nearest_node(x) {
            let side = (nearest_node(x) - self.at.x).signum();
            let share = f64::from(self.at.x * ONE + side * HALF - self.x) / f64::from(x - self.x);
            self.at.x += side;
            self.nodes.push((self.at, between(self.time, until, share).min(in_nodes(until))));
        }
        if until > self.time {
            for line in 1..lines {
                let share = f64::from(line) / f64::from(lines);
                let time = between(self.time, until, share);
                self.arc.push([time, between(self.x, x, share) + self.half_width, y_at(time)]);
            }
            let time = in_nodes(until);
            self.arc.push([time, in_nodes(x) + self.half_width, y_at(time)]);
        }
        (self.time, self.x) = (until, x);
    }
}
