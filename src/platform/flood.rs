//! Everything that a body can get to. It needs no costs, so all take-offs of a row fly together.

use std::collections::BTreeMap;

use super::{
    bits::Bits,
    launch::Launch,
    physics::Physics,
    span::{HALF, Ticks, nearest_node},
    sweep::Sweep,
    terrain::Terrain,
};
use crate::grid::{Coord, Grid};

/// The nodes that a body can get to from a start, and live.
#[derive(Clone, Debug)]
pub struct SideFlood {
    places: Bits,
    touched: Bits,
}

impl SideFlood {
    pub(super) fn new(grid: &Grid, terrain: &Terrain, physics: &Physics, starts: &[Coord]) -> Self {
        let mut flood = Flooding {
            grid,
            terrain,
            places: Bits::new(terrain.size),
            passed: Bits::new(terrain.size),
            unwalked: Vec::new(),
            unflown: BTreeMap::new(),
        };
        starts.iter().for_each(|&start| flood.fall_from(start));
        let mut sweep = Sweep::default();
        loop {
            flood.walk();
            let Some((row, columns)) = flood.unflown.pop_first() else {
                break;
            };
            flood.fly(physics, &mut sweep, row, &columns);
        }
        let mut touched = Bits::new(terrain.size);
        for node in flood.passed.coords().flat_map(|at| terrain.covered(at).coords()) {
            touched.insert(node);
        }
        Self { places: flood.places, touched }
    }

    /// Whether any part of the body can pass through `node`, in the air too.
    pub fn touches(&self, node: Coord) -> bool {
        self.touched.contains(node)
    }

    /// Whether the body can come to rest with its bottom-left node at `at`.
    pub fn rests_at(&self, at: Coord) -> bool {
        self.places.contains(at)
    }

    /// The nodes that it [touches](Self::touches), row by row.
    pub fn touched(&self) -> impl Iterator<Item = Coord> {
        self.touched.coords()
    }

    /// The places that it [rests at](Self::rests_at), row by row.
    pub fn places(&self) -> impl Iterator<Item = Coord> {
        self.places.coords()
    }
}

struct Flooding<'a> {
    grid: &'a Grid,
    terrain: &'a Terrain,
    places: Bits,
    /// Positions, in the air too.
    passed: Bits,
    unwalked: Vec<Coord>,
    /// The columns of each row that have yet to be flown from.
    unflown: BTreeMap<i32, Vec<i32>>,
}

impl Flooding<'_> {
    fn reach(&mut self, place: Coord) {
        if self.places.insert(place) {
            self.passed.insert(place);
            self.unwalked.push(place);
        }
    }

    fn fall_from(&mut self, start: Coord) {
        if let Some(landing) = self.terrain.landing(start) {
            for at in self.terrain.plumb_line(start) {
                self.passed.insert(at);
            }
            self.reach(landing);
        }
    }

    fn walk(&mut self) {
        let (grid, terrain) = (self.grid, self.terrain);
        while let Some(at) = self.unwalked.pop() {
            self.unflown.entry(at.y).or_default().push(at.x);
            terrain.steps(at).for_each(|to| self.reach(to));
            terrain.teleports(grid, at).for_each(|to| self.fall_from(to));
        }
    }

    fn fly(&mut self, physics: &Physics, sweep: &mut Sweep, row: i32, columns: &[i32]) {
        let terrain = self.terrain;
        let mut takeoffs: Vec<(Ticks, Ticks)> = Vec::new();
        for from in columns.iter().map(|&x| Coord::new(x, row)) {
            takeoffs.extend(Launch::all(terrain, physics, from).map(|it| (it.rise, it.x(from))));
        }
        takeoffs.sort_unstable();
        for alike in takeoffs.chunk_by(|a, b| a.0 == b.0) {
            let starts = alike.iter().map(|&(_, x)| x);
            sweep.fly(terrain, row, starts, physics.stages(alike[0].0, HALF));
            sweep.landings.iter().for_each(|landing| self.reach(landing.place));
            sweep.passages(terrain, |passage| {
                for x in nearest_node(passage.span.left)..=nearest_node(passage.span.right) {
                    self.passed.insert(Coord::new(x, passage.row));
                }
            });
        }
    }
}
