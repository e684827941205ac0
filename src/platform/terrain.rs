//! Where a body fits, stands and holds on. A position is the body's bottom-left node.

use super::{
    MoveKind,
    area::Area,
    bits::{Bits, WORD, bit},
};
use crate::grid::{Cell, Coord, Grid, STEPS};

pub(super) const DOWN: Coord = Coord::new(0, 1);

#[derive(Clone, Debug)]
pub(super) struct Terrain {
    pub size: Coord,
    pub body: Coord,
    /// Nodes that a body may overlap.
    open: Bits,
    /// Nodes that bear a body on their top.
    ground: Bits,
    ladders: Bits,
    /// Positions where the whole body is in the open.
    pub fits: Bits,
    /// Of those, the ones with ground under the feet.
    pub stands: Bits,
    /// The ones with a ladder behind the body.
    pub holds: Bits,
    /// The ones where it stands or holds on.
    pub rests: Bits,
}

impl Terrain {
    pub fn new(grid: &Grid, body: Coord) -> Self {
        let size = Coord::new(grid.width(), grid.height());
        let [open, ground, ladders, fits, stands, holds, rests] =
            std::array::from_fn(|_| Bits::new(size));
        let mut terrain = Self { size, body, open, ground, ladders, fits, stands, holds, rests };
        terrain.update(grid, Area::of(Coord::default()).with(Area::of(size)));
        terrain
    }

    /// Reads `cells` again, and gives the positions that they bear on.
    pub fn update(&mut self, grid: &Grid, cells: Area) -> Area {
        let words = |area: Area| {
            let columns = (area.min.x.max(0) / WORD..=area.max.x / WORD).map(|word| word * WORD);
            (area.min.y..=area.max.y).flat_map(move |y| columns.clone().map(move |x| (x, y)))
        };
        // The node below may have become a ladder's top, or ceased to be one.
        let cells = cells.with(Area::of(cells.max + DOWN));
        words(cells).for_each(|(x, y)| self.read_cells(grid, x, y));
        let positions =
            Area { min: self.covering(cells.min).min - DOWN, max: self.covering(cells.max).max };
        words(positions).for_each(|(x, y)| self.place_body(x, y));
        positions
    }

    fn read_cells(&mut self, grid: &Grid, left: i32, y: i32) {
        let (mut open, mut ground, mut ladders) = (0, 0, 0);
        for x in left..self.size.x.min(left + WORD) {
            let cell = grid.cell(Coord::new(x, y));
            open |= bit(x) * u64::from(cell.is_walkable());
            ground |= bit(x) * u64::from(matches!(cell, Cell::Wall | Cell::Platform(_)));
            ladders |= bit(x) * u64::from(matches!(cell, Cell::Ladder(_)));
        }
        let ladder_tops = ladders & !self.ladders.word(left, y - 1);
        self.open.set_word(left, y, open);
        self.ground.set_word(left, y, ground | ladder_tops);
        self.ladders.set_word(left, y, ladders);
    }

    fn place_body(&mut self, left: i32, y: i32) {
        let (mut fits, mut stands, mut holds) = (u64::MAX, 0, 0);
        for x in left..left + self.body.x {
            stands |= self.ground.window(x, y + 1);
            for row in y + 1 - self.body.y..=y {
                fits &= self.open.window(x, row);
                holds |= self.ladders.window(x, row);
            }
        }
        self.fits.set_word(left, y, fits);
        self.stands.set_word(left, y, fits & stands);
        self.holds.set_word(left, y, fits & holds);
        self.rests.set_word(left, y, fits & (stands | holds));
    }

    /// The nodes of a body at `position`.
    pub fn covered(&self, position: Coord) -> Area {
        Area {
            min: position - Coord::new(0, self.body.y - 1),
            max: position + Coord::new(self.body.x - 1, 0),
        }
    }

    /// The positions at which the body covers `node`.
    pub fn covering(&self, node: Coord) -> Area {
        Area {
            min: node - Coord::new(self.body.x - 1, 0),
            max: node + Coord::new(0, self.body.y - 1),
        }
    }

    /// The positions of a straight fall from `from`, as far as the body fits.
    pub fn plumb_line(&self, from: Coord) -> impl Iterator<Item = Coord> {
        let below =
            |&at: &Coord| (self.fits.contains(at) && !self.rests.contains(at)).then(|| at + DOWN);
        std::iter::successors(Some(from), below).take_while(|&at| self.fits.contains(at))
    }

    pub fn landing(&self, from: Coord) -> Option<Coord> {
        self.plumb_line(from).find(|&at| self.rests.contains(at))
    }

    /// The places that one step of walking or climbing leads to from the resting place `from`.
    pub fn steps(&self, from: Coord) -> impl Iterator<Item = Coord> {
        let steps = STEPS.into_iter().map(move |step| from + step);
        steps.filter(move |&to| self.can_step(from, to))
    }

    #[inline]
    pub fn can_step(&self, from: Coord, to: Coord) -> bool {
        let holds = |at| self.holds.contains(at);
        let fits = |x, y| self.fits.contains(Coord::new(x, y));
        self.rests.contains(to)
            && match (from.x != to.x, from.y != to.y) {
                (_, false) => true,
                (false, true) => holds(from) || holds(to),
                (true, true) => {
                    holds(from) && holds(to) && fits(from.x, to.y) && fits(to.x, from.y)
                }
            }
    }

    pub fn step_kind(&self, from: Coord, to: Coord) -> MoveKind {
        let walks = from.y == to.y && self.stands.contains(from) && self.stands.contains(to);
        if walks { MoveKind::Walk } else { MoveKind::Climb }
    }

    /// Where the teleporters that a body at `from` covers put it, if it lands safely from there.
    pub fn teleports(&self, grid: &Grid, from: Coord) -> impl Iterator<Item = Coord> {
        let (links, body) = (grid.teleporters(), self.covered(from));
        let first = links.partition_point(|(entrance, _)| entrance.x < body.min.x);
        links[first..]
            .iter()
            .take_while(move |(entrance, _)| entrance.x <= body.max.x)
            .filter(move |&&(entrance, _)| body.contains(entrance))
            .filter_map(|&(_, exit)| self.arrival(exit))
            .filter(move |&to| to != from)
    }

    /// A large body comes out with its bottom-left node as close to the exit as it fits.
    fn arrival(&self, exit: Coord) -> Option<Coord> {
        let mut positions = self.covering(exit).coords();
        positions.find(|&at| self.landing(at).is_some())
    }
}
