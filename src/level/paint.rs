//! What the layers leave on one node, and which of two things wins there.

use super::{
    View,
    roles::{Part, Use},
};
use crate::grid::{Cell, Cost};

/// What fills a node. Where two meet, the later in this list stays.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fill {
    #[default]
    Open,
    Platform,
    Ladder,
    Hazard,
    /// A platform seen from the top.
    Bridge,
    Void,
    Wall,
}

/// What has been laid on a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Paint {
    pub fill: Fill,
    pub is_floor: bool,
    pub cost: Option<Cost>,
}

impl Paint {
    pub fn of(used: Use, view: View) -> Self {
        let fill = match (used.part, view) {
            (Some(Part::Wall), _) => Fill::Wall,
            (Some(Part::Hazard), _) => Fill::Hazard,
            (Some(Part::Platform), View::Top) => Fill::Bridge,
            (Some(Part::Platform), View::Side) => Fill::Platform,
            (Some(Part::Ladder), View::Side) => Fill::Ladder,
            _ => Fill::Open,
        };
        Self { fill, is_floor: used.is_floor, cost: used.cost }
    }

    /// A cell of a grid, unless the settings make something else of it.
    pub fn or_cell(self, cell: Cell) -> Self {
        let fill = match cell {
            _ if self.fill != Fill::Open => self.fill,
            Cell::Platform(_) => Fill::Platform,
            Cell::Ladder(_) => Fill::Ladder,
            _ if self.cost.is_some() => Fill::Open,
            Cell::Floor(_) => Fill::Open,
            Cell::Hazard => Fill::Hazard,
            Cell::Void => Fill::Void,
            Cell::Wall => Fill::Wall,
        };
        Self { fill, cost: self.cost.or(cell.cost()), ..self }
    }

    #[inline]
    pub fn add(&mut self, above: Self) {
        self.fill = self.fill.max(above.fill);
        self.is_floor |= above.is_floor;
        self.cost = above.cost.or(self.cost);
    }
}
