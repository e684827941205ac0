//! The positions that end a search, and the guess at the time to the nearest.

use super::{area::Area, terrain::Terrain};
use crate::grid::{Coord, Grid};

/// With more goals or teleporters than this, the box around them stands in for them.
const MOST_BEACONS: usize = 8;

#[derive(Default)]
pub(super) struct Goals {
    /// Sorted.
    pub positions: Vec<Coord>,
    /// Whether passing through one in the air is not enough.
    pub must_rest: bool,
    /// Places worth heading for, each with the fewest columns that remain from there.
    beacons: Vec<(Area, u32)>,
}

impl Goals {
    /// The positions at which the body fits and covers one of `nodes`.
    pub fn covering(grid: &Grid, terrain: &Terrain, nodes: &[Coord]) -> Self {
        let on_grid = nodes.iter().filter(|&&node| grid.contains(node));
        let positions = on_grid.flat_map(|&node| terrain.covering(node).coords());
        Self::at(grid, terrain, positions.filter(|&at| terrain.fits.contains(at)).collect())
    }

    pub fn at(grid: &Grid, terrain: &Terrain, mut positions: Vec<Coord>) -> Self {
        positions.sort_unstable();
        positions.dedup();
        let beacons = few(positions.iter().map(|&at| Area::of(at))).map(|area| (area, 0));
        let mut goals = Self { beacons: beacons.collect(), positions, must_rest: false };
        let links = grid.teleporters();
        let exits = links.iter().map(|&(_, exit)| goals.columns_from(terrain.covering(exit)));
        let rest = exits.min().unwrap_or(0);
        let entrances = few(links.iter().map(|&(entrance, _)| terrain.covering(entrance)));
        goals.beacons.extend(entrances.map(|area| (area, rest)));
        goals
    }

    #[inline]
    pub fn contains(&self, at: Coord) -> bool {
        self.positions.binary_search(&at).is_ok()
    }

    #[inline]
    pub fn any_in(&self, area: Area) -> bool {
        let first = self.positions.partition_point(|at| at.x < area.min.x);
        let mut columns = self.positions[first..].iter().take_while(|at| at.x <= area.max.x);
        columns.any(|&at| area.contains(at))
    }

    /// No move crosses a column quicker than running does, while a fall has no top speed.
    #[inline]
    pub fn columns_from(&self, from: Area) -> u32 {
        let by = |&(to, rest): &(Area, u32)| {
            (to.min.x - from.max.x).max(from.min.x - to.max.x).max(0) as u32 + rest
        };
        self.beacons.iter().map(by).min().unwrap_or(0)
    }

    /// Columns plus rows, for a search that does not mind guessing too high.
    pub fn distance_from(&self, at: Coord) -> u32 {
        let by = |&(to, rest): &(Area, u32)| {
            let (columns, rows) = at.span(at.clamp_to(to.min, to.max));
            (columns + rows) as u32 + rest
        };
        self.beacons.iter().map(by).min().unwrap_or(0)
    }
}

fn few(areas: impl ExactSizeIterator<Item = Area>) -> impl Iterator<Item = Area> {
    if areas.len() > MOST_BEACONS {
        Vec::from_iter(areas.reduce(Area::with)).into_iter()
    } else {
        Vec::from_iter(areas).into_iter()
    }
}
