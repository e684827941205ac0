//! What can be reached, found by following the teleporters from region to region.

use std::{collections::BTreeSet, sync::Arc};

use crate::grid::{Coord, Grid, Links, teleporters::starting_with};

/// For the teleporters crossed forwards, and backwards: the near end's region and the far end, sorted.
pub(super) type RegionLinks = [Vec<(u32, Coord)>; 2];

/// Everything that can be reached from one node. See [`Grid::flood`].
#[derive(Clone, Debug)]
pub struct Flood<'a> {
    grid: &'a Grid,
    regions: BTreeSet<u32>,
}

impl Flood<'_> {
    /// Whether there is a route to `at`.
    pub fn contains(&self, at: Coord) -> bool {
        self.grid.region(at).is_some_and(|region| self.regions.contains(&region))
    }
}

impl Grid {
    /// Everything that can be reached from `start`, on foot or by teleporter.
    pub fn flood(&self, start: Coord) -> Flood<'_> {
        let mut regions = BTreeSet::new();
        self.visit_regions(vec![start], false, |region, _| regions.insert(region));
        Flood { grid: self, regions }
    }

    /// Whether there is a route from `from` to any of `goals`.
    pub fn connects_to_any(&self, from: Coord, goals: &[Coord]) -> bool {
        let (region, mut flood) = (self.region(from), None);
        region.is_some()
            && goals.iter().any(|&goal| {
                self.region(goal) == region
                    || self.has_teleporters()
                        && flood.get_or_insert_with(|| self.flood(from)).contains(goal)
            })
    }

    /// Whether there is a route from `from` to `to`. It takes no search.
    #[inline]
    pub fn connects(&self, from: Coord, to: Coord) -> bool {
        match (self.region(from), self.region(to)) {
            (Some(a), Some(b)) => a == b || self.has_teleporters() && self.flood(from).contains(to),
            _ => false,
        }
    }

    /// Calls `is_new` with the region of each `pending` node, and that node. From each new region it
    /// follows the teleporters, `backward` if asked, and does the same with their far ends.
    pub(crate) fn visit_regions(
        &self,
        mut pending: Vec<Coord>,
        backward: bool,
        mut is_new: impl FnMut(u32, Coord) -> bool,
    ) {
        let links = &self.region_links()[usize::from(backward)];
        while let Some(at) = pending.pop() {
            if let Some(region) = self.region(at).filter(|&region| is_new(region, at)) {
                pending.extend(starting_with(links, region).iter().map(|&(_, far)| far));
            }
        }
    }

    fn region_links(&self) -> &RegionLinks {
        let by_region = |links: Links| {
            let link = |&(near, far)| Some((self.region(near)?, far));
            let mut links = Vec::from_iter(links.pairs().iter().filter_map(link));
            links.sort_unstable();
            links
        };
        let both = || [Links::forward(self), Links::backward(self)].map(by_region);
        self.labels().links.get_or_init(|| Arc::new(both()))
    }
}
