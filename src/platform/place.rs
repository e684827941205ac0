//! The moves from one resting place.

use std::sync::OnceLock;

use super::{
    Move,
    area::Area,
    launch::Launch,
    moves::weight,
    physics::Physics,
    pilot::Pilot,
    span::{ONE, in_nodes, nearest_node},
    sweep::{Sweep, Waypoint},
    terrain::Terrain,
};
use crate::grid::{Coord, DIAGONAL, Grid, NodeId, STRAIGHT, Units};

/// Marks an edge that is a step of walking or climbing.
const STEP: u16 = u16::MAX;

/// The quickest move to another resting place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub cost: Units,
    pub to: NodeId,
    pub fuss: u16,
    /// The number of its launch.
    launch: u16,
}

impl Edge {
    pub fn is_step(&self) -> bool {
        self.launch == STEP
    }

    fn rank(&self) -> Units {
        self.cost + Units::from(self.fuss)
    }
}

/// The quickest flight through a position.
#[derive(Clone, Copy, Debug)]
pub(super) struct Touch {
    pub at: Coord,
    /// In ticks. It includes the way that is left to the middle of the node, or else a hop into a
    /// goal would beat the walk there.
    time: i32,
    pub launch: Launch,
    point: Waypoint,
}

#[derive(Debug)]
pub(super) struct Place {
    /// The positions that its moves depend on.
    pub reach: Area,
    /// What all of those cost, if it is the same.
    even_weight: Option<Units>,
    /// The rest is wanted only near goals and along routes, and is made then.
    touches: OnceLock<Box<[Touch]>>,
    flights: OnceLock<Box<[OnceLock<Box<Move>>]>>,
}

/// A body at a resting place.
#[derive(Clone, Copy)]
pub(super) struct Stance<'a> {
    pub grid: &'a Grid,
    pub terrain: &'a Terrain,
    pub physics: &'a Physics,
    pub at: Coord,
}

impl<'a> Stance<'a> {
    fn launches(self) -> impl Iterator<Item = Launch> {
        Launch::all(self.terrain, self.physics, self.at)
    }

    pub fn pilot(self, launch: Launch) -> Pilot<'a> {
        Pilot { terrain: self.terrain, physics: self.physics, from: self.at, launch }
    }

    /// Works out its moves, and fills `edges` with them. `sweep` is scratch space.
    pub fn survey(self, sweep: &mut Sweep, edges: &mut Vec<Edge>) -> Place {
        let (grid, at) = (self.grid, self.at);
        let reach = self.find_landings(sweep, edges);
        let own = weight(grid, at);
        let is_even = |at| !self.terrain.fits.contains(at) || weight(grid, at) == own;
        let even_weight =
            (grid.uniform_cost().is_some() || reach.coords().all(is_even)).then_some(own);
        match even_weight {
            Some(weight) => self.price_evenly(edges, weight, reach),
            None => self.price_each(sweep, edges),
        }
        edges.extend(self.terrain.steps(at).map(|to| {
            let length = if to.x == at.x || to.y == at.y { STRAIGHT } else { DIAGONAL };
            Edge {
                cost: length * (own + weight(grid, to)) / 2,
                to: grid.id(to),
                fuss: 0,
                launch: STEP,
            }
        }));
        edges.sort_unstable_by_key(|edge| edge.to);
        edges.dedup_by(|edge, kept| {
            let is_rival = edge.to == kept.to;
            if is_rival && (edge.rank(), edge.launch) < (kept.rank(), kept.launch) {
                *kept = *edge;
            }
            is_rival
        });
        if let Some(weight) = even_weight {
            self.drop_needless(edges, STRAIGHT * weight);
        }
        Place { reach, even_weight, touches: OnceLock::new(), flights: OnceLock::new() }
    }

    /// Fills `edges` with every landing of every launch, with its time for a cost.
    fn find_landings(self, sweep: &mut Sweep, edges: &mut Vec<Edge>) -> Area {
        let mut reach = Area::of(self.at).grown(1);
        let mut blocked_run_up = None;
        edges.clear();
        for (number, launch) in self.launches().enumerate() {
            if blocked_run_up == Some(launch.run_up) {
                continue;
            }
            let stages = self.physics.stages(launch.rise, ONE);
            sweep.fly(self.terrain, self.at.y, [launch.x(self.at)], stages);
            sweep.widen_area(&mut reach);
            blocked_run_up = sweep.hit_ceiling().then_some(launch.run_up);
            let elsewhere = sweep.landings.iter().filter(|landing| landing.place != self.at);
            edges.extend(elsewhere.map(|landing| Edge {
                cost: (launch.run_up.abs() + landing.point.time + landing.run_out()) as Units,
                to: self.grid.id(landing.place),
                fuss: launch.fuss(landing.run_out()),
                launch: number as u16,
            }));
        }
        reach
    }

    /// No hop along the body's own floor beats the walk, so those go.
    fn price_evenly(self, edges: &mut Vec<Edge>, weight: Units, reach: Area) {
        let floor_end = |side| {
            let row = (0..).map(|count| self.at.moved(Coord::new(side, 0), count));
            let floor = row.take_while(|&at| reach.contains(at) && self.terrain.rests.contains(at));
            self.grid.id(floor.last().unwrap_or(self.at))
        };
        let floor = floor_end(-1)..=floor_end(1);
        edges.retain(|edge| !floor.contains(&edge.to));
        edges.iter_mut().for_each(|edge| edge.cost *= weight);
    }

    fn price_each(self, sweep: &mut Sweep, edges: &mut [Edge]) {
        for edges in edges.chunk_by_mut(|a, b| a.launch == b.launch) {
            let pilot = self.pilot_of(&edges[0]);
            pilot.sweep(sweep);
            for edge in edges {
                let flown = pilot.land_at(sweep, self.grid.coord(edge.to));
                edge.cost = flown.cost_until(self.grid, flown.time);
            }
        }
    }

    /// Drops each flight that is no better than landing beside its end and taking one `step`.
    fn drop_needless(self, edges: &mut Vec<Edge>, step: Units) {
        let beats = |other: &Edge, edge: &Edge| {
            other.rank() + step <= edge.rank()
                && other.to.abs_diff(edge.to) == 1
                && self.grid.coord(other.to).y == self.grid.coord(edge.to).y
        };
        edges.dedup_by(|edge, before| beats(before, edge) && !edge.is_step());
        edges.reverse();
        edges.dedup_by(|edge, after| beats(after, edge) && !edge.is_step());
    }

    fn pilot_of(self, edge: &Edge) -> Pilot<'a> {
        let launch = self.launches().nth(edge.launch.into());
        self.pilot(launch.expect("an edge comes from a launch"))
    }

    /// The quickest flight through each position that one can pass, and still land.
    pub fn find_touches(self) -> Vec<Touch> {
        let mut touches = self.all_touches();
        touches.sort_by_key(|touch| (touch.at, touch.time, touch.launch.fuss(0)));
        touches.dedup_by_key(|touch| touch.at);
        touches
    }

    pub fn all_touches(self) -> Vec<Touch> {
        let (mut sweep, mut touches) = (Sweep::default(), Vec::new());
        for launch in self.launches() {
            self.pilot(launch).sweep(&mut sweep);
            sweep.passages(self.terrain, |passage| {
                for column in nearest_node(passage.span.left)..=nearest_node(passage.span.right) {
                    let point = passage.closest(column);
                    touches.push(Touch {
                        at: Coord::new(column, passage.row),
                        time: launch.run_up.abs() + point.time + (column * ONE - point.x).abs(),
                        launch,
                        point,
                    });
                }
            });
        }
        touches
    }

    pub fn fly_through(self, touch: &Touch) -> Move {
        self.pilot(touch.launch).pass_through(touch.point, touch.at)
    }
}

impl Place {
    pub fn touches(&self, stance: Stance) -> &[Touch] {
        self.touches.get_or_init(|| stance.find_touches().into())
    }

    pub fn touch_cost(&self, stance: Stance, touch: &Touch) -> Units {
        match self.even_weight {
            Some(weight) => touch.time as Units * weight,
            None => stance.fly_through(touch).cost_until(stance.grid, in_nodes(touch.time)),
        }
    }

    pub fn flight(&self, stance: Stance, edges: &[Edge], number: usize) -> &Move {
        let flights =
            (self.flights).get_or_init(|| edges.iter().map(|_| OnceLock::new()).collect());
        flights[number].get_or_init(|| {
            let (edge, mut sweep) = (&edges[number], Sweep::default());
            let pilot = stance.pilot_of(edge);
            pilot.sweep(&mut sweep);
            Box::new(pilot.land_at(&sweep, stance.grid.coord(edge.to)))
        })
    }
}
