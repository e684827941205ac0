//! One search over squares, until no square could even tie with the best route.

use std::cmp::Reverse;

use super::{
    Squares,
    layout::{Layout, PITCH},
    square::{Line, NO_WAY, SIDE, Square},
};
use crate::{
    grid::{Coord, Grid, Heading, Links, STEPS, Units},
    search::Observer,
};

/// After this many nodes, the grid is asked whether there is a route at all.
const PATIENCE: usize = 1 << 15;

pub(super) struct Fill<'a, E, O> {
    pub scratch: &'a mut Squares,
    pub grid: &'a Grid,
    pub layout: Layout,
    /// The weight that the squares count in.
    pub unit: u64,
    pub estimate: E,
    pub observer: &'a mut O,
    /// How often a node has got a lower cost.
    pub expanded: usize,
}

impl<E: Fn(Coord) -> Units, O: Observer> Fill<'_, E, O> {
    /// The least cost from `from` to `to`, if there is one below `NO_WAY`.
    pub fn run(&mut self, [from, to]: [Coord; 2]) -> Option<Units> {
        let (goal, (x, y)) = self.layout.home(to);
        let (mut best, mut patience) = (NO_WAY, PATIENCE);
        self.appear(from, from, 0);
        while let Some(Reverse((least, number))) = self.scratch.queue.pop() {
            if least > self.units(best) {
                break;
            }
            if self.expanded >= patience {
                patience = self.grid.connects(from, to).then_some(usize::MAX)?;
            }
            // A square that was queued twice has had its turn.
            if std::mem::replace(self.waiting(number), Units::MAX) == Units::MAX {
                continue;
            }
            self.fill(number);
            if number == goal {
                best = self.square(goal).costs[y][x];
            }
        }
        (best < NO_WAY).then(|| self.units(best))
    }

    fn units(&self, cost: u32) -> Units {
        Units::from(cost) * self.unit
    }

    #[inline(always)]
    fn square(&mut self, number: usize) -> &mut Square {
        let read = |it: &mut Square| it.read(self.grid, self.layout.corner(number), self.unit);
        self.scratch.squares.get_or(number, read)
    }

    #[inline(always)]
    fn side(&mut self, number: usize) -> &mut Line {
        self.scratch.sides.get_or(number, |side| *side = [NO_WAY; SIDE])
    }

    #[inline(always)]
    fn waiting(&mut self, number: usize) -> &mut Units {
        self.scratch.waiting.get_or(number, |least| *least = Units::MAX)
    }

    fn queue(&mut self, number: usize, least: Units) {
        if least < *self.waiting(number) {
            *self.waiting(number) = least;
            self.scratch.queue.push(Reverse((least, number)));
        }
    }

    /// Reaches a node without a step.
    fn appear(&mut self, at: Coord, parent: Coord, cost: u32) {
        let (number, (x, y)) = self.layout.home(at);
        let known = &mut self.square(number).costs[y][x];
        if cost < *known {
            *known = cost;
            self.expanded += 1;
            self.report(at, parent, cost);
            self.queue(number, self.units(cost).saturating_add((self.estimate)(at)));
        }
    }

    fn fill(&mut self, number: usize) {
        let (corner, sides) = (self.layout.corner(number), self.layout.sides(number));
        let mut before = [[0; SIDE]; 4];
        (0..4).for_each(|side| before[side] = *self.side(sides[side]));
        let (square, mut after) = (self.square(number), before);
        let watched = O::WATCHES.then(|| {
            square.admit(&before);
            square.costs
        });
        self.expanded += square.fill(&mut after);
        if let Some(old_costs) = watched {
            self.report_square(number, &old_costs);
        }
        for side in (0..4).filter(|&side| before[side] != after[side]) {
            *self.side(sides[side]) = after[side];
            self.cross(corner, side, &before[side], &after[side]);
        }
        if self.grid.has_teleporters() {
            self.teleport(number, corner);
        }
    }

    /// Queues the square beyond a side whose costs have fallen.
    #[inline(always)]
    fn cross(&mut self, corner: Coord, side: Heading, before: &Line, after: &Line) {
        let beyond = corner.moved(STEPS[side], PITCH);
        if !self.grid.contains(beyond) {
            return;
        }
        let (first, along) = (if side < 2 { beyond } else { corner }, STEPS[1 - side % 2]);
        let mut cheaper =
            (0..SIDE).fold(0, |all, at| all | u32::from(after[at] < before[at]) << at);
        let mut least = Units::MAX;
        while cheaper != 0 {
            let at = cheaper.trailing_zeros() as usize % SIDE;
            let rest = (self.estimate)(first.moved(along, at as i32));
            least = least.min(self.units(after[at]).saturating_add(rest));
            cheaper &= cheaper - 1;
        }
        self.queue(self.layout.home(beyond).0, least);
    }

    #[cold]
    fn teleport(&mut self, number: usize, corner: Coord) {
        let far_corner = corner + Coord::new(PITCH - 1, PITCH - 1);
        for (entrance, exit) in Links::forward(self.grid).within(corner, far_corner) {
            let (x, y) = self.layout.home(entrance).1;
            let cost = self.square(number).costs[y][x];
            if cost < NO_WAY && self.grid.is_usable(exit) {
                self.appear(exit, entrance, cost);
            }
        }
    }

    fn report(&mut self, at: Coord, parent: Coord, cost: u32) {
        if O::WATCHES {
            let (node, parent, cost) = (self.grid.id(at), self.grid.id(parent), self.units(cost));
            self.observer.open(node, parent, cost, (self.estimate)(at));
            self.observer.close(node, parent, cost);
        }
    }

    /// Reports the nodes that have got cheaper than `old_costs`, the cheapest first.
    fn report_square(&mut self, number: usize, old_costs: &[Line; SIDE]) {
        let (corner, square) = (self.layout.corner(number), &*self.square(number));
        let cost = |at: Coord| square.costs.get(at.y as usize)?.get(at.x as usize).copied();
        let way = |(x, y): (usize, usize)| {
            let (at, new) = (Coord::new(x as i32, y as i32), square.costs[y][x]);
            let by =
                |heading| Some(cost(at + STEPS[heading])? + square.step_from((x, y), heading)?);
            let heading = (0..STEPS.len()).find(|&heading| by(heading) == Some(new))?;
            (new < old_costs[y][x]).then_some((new, corner + at, heading))
        };
        let mut ways = Vec::from_iter((0..SIDE * SIDE).filter_map(|n| way((n % SIDE, n / SIDE))));
        ways.sort_unstable();
        for (cost, at, heading) in ways {
            self.report(at, at + STEPS[heading], cost);
        }
    }
}
