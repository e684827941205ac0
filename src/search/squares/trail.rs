//! From the costs back to a route.
//!
//! It looks only at nodes on shortest routes. Those have their final costs whatever the estimates
//! were, so the index never changes the route.

use super::{
    layout::Layout,
    sparse::Sparse,
    square::{NO_WAY, Square},
};
use crate::grid::{Coord, Grid, Heading, Links, STEPS};

pub(super) struct Trail<'a> {
    pub grid: &'a Grid,
    pub layout: Layout,
    pub squares: &'a Sparse<Square>,
}

impl Trail<'_> {
    #[inline(always)]
    pub fn cost(&self, at: Coord) -> u32 {
        let (number, (x, y)) = self.layout.home(at);
        self.squares.get(number).map_or(NO_WAY, |square| square.costs[y][x])
    }

    /// Whether a shortest route comes to `at` from its neighbour towards `heading`.
    #[inline(always)]
    fn comes_from(&self, at: Coord, heading: Heading) -> bool {
        let (number, (x, y)) = self.layout.home(at);
        let Some(square) = self.squares.get(number) else {
            return false;
        };
        let step = square.step_from((x, y), heading);
        step.is_some_and(|step| self.cost(at + STEPS[heading]) + step == square.costs[y][x])
    }

    /// Straight steps come first, so a route has its diagonal ones early, as a jump does.
    fn way_back(&self, at: Coord) -> Option<Heading> {
        (0..STEPS.len()).find(|&heading| self.comes_from(at, heading))
    }

    /// Lists the places where the route turns or teleports, from the one before `to` back to `from`.
    pub fn follow(&self, [from, to]: [Coord; 2], points: &mut Vec<Coord>) {
        points.clear();
        let mut at = to;
        while at != from {
            if let Some(heading) = self.way_back(at) {
                at = at + STEPS[heading];
                while self.comes_from(at, heading) {
                    at = at + STEPS[heading];
                }
                points.push(at);
            } else {
                points.extend(self.teleports_into(at, from));
                at = points[points.len() - 1];
            }
        }
    }

    /// The entrances of the fewest teleports that lead to `exit`, last first, from `start` or from a
    /// node that is walked to. They are free, and so may form rings.
    #[cold]
    fn teleports_into(&self, exit: Coord, start: Coord) -> Vec<Coord> {
        let (grid, cost) = (self.grid, self.cost(exit));
        let (mut found, mut next) = (vec![(exit, 0)], 0);
        let mut seen = std::collections::BTreeSet::from([exit]);
        while found[next].0 != start && self.way_back(found[next].0).is_none() {
            let entrances = Links::backward(grid).far_ends(grid, grid.id(found[next].0));
            let entrances = entrances.filter(|&it| self.cost(it) == cost && seen.insert(it));
            found.extend(entrances.map(|entrance| (entrance, next)));
            next += 1;
        }
        let onward = std::iter::successors(Some(next), |&at| Some(found[at].1));
        let mut entrances = Vec::from_iter(onward.take_while(|&at| at > 0).map(|at| found[at].0));
        entrances.reverse();
        entrances
    }
}
