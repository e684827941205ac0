//! Labels for connected ground, so that an unreachable goal needs no search.

use super::{Coord, Grid, STEPS};

/// A label for each node; 0 where it is not usable.
#[derive(Clone, Debug)]
pub(super) struct Regions(Vec<u32>);

impl Regions {
    fn new(grid: &Grid) -> Self {
        let steps = &STEPS[..if grid.rules.joins_corners() { 8 } else { 4 }];
        let mut labels = vec![0; grid.len()];
        let mut label = 0;
        let mut pending = Vec::new();
        for seed in grid.coords() {
            if !grid.usable.get(seed) || labels[grid.id(seed) as usize] != 0 {
                continue;
            }
            label += 1;
            labels[grid.id(seed) as usize] = label;
            pending.push(seed);
            while let Some(at) = pending.pop() {
                for next in steps.iter().map(|&step| at + step) {
                    if grid.usable.get(next) && labels[grid.id(next) as usize] == 0 {
                        labels[grid.id(next) as usize] = label;
                        pending.push(next);
                    }
                }
            }
        }
        Self(labels)
    }
}

/// Everything that can be reached from one node. See [`Grid::flood`].
#[derive(Clone, Debug)]
pub struct Flood<'a> {
    grid: &'a Grid,
    regions: Vec<u32>,
}

impl Flood<'_> {
    /// Whether there is a route to `at`.
    pub fn contains(&self, at: Coord) -> bool {
        self.grid
            .region(at)
            .is_some_and(|region| self.regions.contains(&region))
    }
}

impl Grid {
    /// A label shared by the usable nodes that can walk to each other, teleporters aside.
    pub fn region(&self, at: Coord) -> Option<u32> {
        let labels = || &self.regions.get_or_init(|| Regions::new(self)).0;
        self.is_usable(at).then(|| labels()[self.id(at) as usize])
    }

    /// Everything that can be reached from `start`, on foot or by teleporter.
    pub fn flood(&self, start: Coord) -> Flood<'_> {
        let mut regions = Vec::from_iter(self.region(start));
        let mut done = 0;
        while let Some(&region) = regions.get(done) {
            done += 1;
            for &(entrance, exit) in &self.teleporters {
                if self.region(entrance) == Some(region) {
                    regions.extend(self.region(exit).filter(|exit| !regions.contains(exit)));
                }
            }
        }
        Flood {
            grid: self,
            regions,
        }
    }

    /// Whether there is a route from `from` to `to`. It takes no search.
    pub fn connects(&self, from: Coord, to: Coord) -> bool {
        match (self.region(from), self.region(to)) {
            (Some(a), Some(b)) => a == b || self.flood(from).contains(to),
            _ => false,
        }
    }
}
