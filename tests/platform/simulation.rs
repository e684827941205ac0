//! A box under gravity, which knows only the cells and shares nothing with the engine.

use tilepath::grid::{Cell, Coord, Grid};

/// Overlaps thinner than this are rounding.
pub const SKIN: f64 = 0.01;

#[derive(Clone, Copy)]
pub struct Body<'a> {
    pub grid: &'a Grid,
    pub size: [f64; 2],
    /// The middle of the feet.
    pub x: f64,
    pub y: f64,
}

impl<'a> Body<'a> {
    pub fn at(grid: &'a Grid, size: [u32; 2], node: Coord) -> Self {
        let size = size.map(f64::from);
        Self { grid, size, x: f64::from(node.x) + size[0] / 2.0, y: f64::from(node.y + 1) }
    }

    pub fn moved_to(self, [x, y]: [f64; 2]) -> Self {
        Self { x, y, ..self }
    }

    /// The columns that it overlaps by more than `skin`.
    fn columns(self, skin: f64) -> std::ops::RangeInclusive<i32> {
        let half = self.size[0] / 2.0 - skin;
        (self.x - half).floor() as i32..=(self.x + half).floor() as i32
    }

    pub fn overlaps(self, skin: f64, test: impl Fn(Cell) -> bool) -> bool {
        let rows = (self.y - self.size[1] + skin).floor() as i32..=(self.y - skin).floor() as i32;
        rows.into_iter().any(|y| self.columns(skin).any(|x| test(self.grid.cell(Coord::new(x, y)))))
    }

    pub fn is_clear(self, skin: f64) -> bool {
        !self.overlaps(skin, Self::stops) && !self.overlaps(skin, |cell| cell == Cell::Hazard)
    }

    pub fn stops(cell: Cell) -> bool {
        matches!(cell, Cell::Wall | Cell::Void)
    }

    pub fn is_on_ladder(self) -> bool {
        self.overlaps(SKIN, |cell| matches!(cell, Cell::Ladder(_)))
    }

    /// Whether something in `row`, under more than `skin` of the feet, would bear it.
    pub fn has_ground(self, row: i32, skin: f64) -> bool {
        let cell = |x, y| self.grid.cell(Coord::new(x, y));
        self.columns(skin).any(|x| match cell(x, row) {
            Cell::Wall | Cell::Platform(_) => true,
            Cell::Ladder(_) => !matches!(cell(x, row - 1), Cell::Ladder(_)),
            _ => false,
        })
    }

    pub fn is_supported(self, skin: f64) -> bool {
        let stands =
            (self.y - self.y.round()).abs() < SKIN && self.has_ground(self.y.round() as i32, skin);
        stands || self.is_on_ladder()
    }

    /// Flies with the upward `speed`, sliding along walls and bumping its head, until it stands
    /// again. `steer` gives the sideways speed at each time. It may die instead.
    pub fn fly(
        mut self,
        speed: f64,
        gravity: f64,
        mut steer: impl FnMut(f64) -> f64,
    ) -> Option<Self> {
        let (mut time, mut falling) = (0.0, -speed);
        let fits = |body: Self| !body.overlaps(1e-9, Self::stops);
        loop {
            let tick = 0.1 / (2.0 + falling.abs() + gravity.sqrt());
            let y = self.y + (falling + gravity * tick / 2.0) * tick;
            (time, falling) = (time + tick, falling + gravity * tick);
            if y > self.y.ceil() && self.has_ground(self.y.ceil() as i32, 1e-9) {
                return Some(self.moved_to([self.x, self.y.ceil()])).filter(|it| it.is_clear(1e-9));
            } else if fits(self.moved_to([self.x, y])) {
                self.y = y;
            } else if y < self.y {
                falling = 0.0;
            } else {
                return None;
            }
            let sideways = self.moved_to([self.x + steer(time) * tick, self.y]);
            self = if fits(sideways) { sideways } else { self };
            if !self.is_clear(1e-9) {
                return None;
            }
        }
    }

    /// The positions on either side of it.
    pub fn nodes(self) -> [Coord; 2] {
        let left = self.x - self.size[0] / 2.0;
        [left.floor(), left.ceil()].map(|x| Coord::new(x as i32, self.y as i32 - 1))
    }
}
