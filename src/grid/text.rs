//! Grids as rows of characters.

use std::{fmt, str::FromStr};

use super::{Cell, Coord, Cost, Grid, GridError, Rules};

impl Grid {
    /// `.` for a usable node, `#` for a wall, `_` for void and `-` for one too narrow for the agent.
    /// `^` is a hazard, `=` a platform and `H` a ladder.
    pub fn symbol(&self, at: Coord) -> char {
        match self.cell(at) {
            Cell::Floor(_) if self.is_usable(at) => '.',
            Cell::Floor(_) => '-',
            Cell::Wall => '#',
            Cell::Void => '_',
            Cell::Hazard => '^',
            Cell::Platform(_) => '=',
            Cell::Ladder(_) => 'H',
        }
    }

    /// Reads numbered rows of `width` characters each.
    pub(super) fn from_rows<'a>(
        width: usize,
        rows: impl Iterator<Item = (usize, &'a str)>,
        legend: impl Fn(char) -> Option<Cell>,
    ) -> Result<Self, GridError> {
        let mut cells = Vec::new();
        let mut height = 0;
        for (line, row) in rows {
            height += 1;
            Self::check_size(width as u64, height)?;
            let fail = |problem| GridError::Text { line, problem };
            let found = row.chars().count();
            if found != width {
                return Err(fail(format!(
                    "the row has {found} nodes, but the map is {width} wide"
                )));
            }
            for symbol in row.chars() {
                cells.push(
                    legend(symbol).ok_or_else(|| fail(format!("unknown symbol {symbol:?}")))?,
                );
            }
        }
        Self::new(width as i32, height as i32, cells, Rules::default())
    }
}

/// Reads rows of [symbols](Grid::symbol), split by `/` or white space.
impl FromStr for Grid {
    type Err = GridError;

    fn from_str(text: &str) -> Result<Self, GridError> {
        let rows = || text.split('/').flat_map(str::split_whitespace);
        let width = rows().next().map_or(0, |row| row.chars().count());
        Self::from_rows(width, (1..).zip(rows()), |symbol| match symbol {
            '.' => Some(Cell::FLOOR),
            '#' => Some(Cell::Wall),
            '_' => Some(Cell::Void),
            '^' => Some(Cell::Hazard),
            '=' => Some(Cell::Platform(Cost::ONE)),
            'H' => Some(Cell::Ladder(Cost::ONE)),
            _ => None,
        })
    }
}

/// Writes a line of [symbols](Grid::symbol) for each row.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..self.height()).try_for_each(|y| {
            let row: String = (0..self.width()).map(|x| self.symbol(Coord::new(x, y))).collect();
            writeln!(f, "{row}")
        })
    }
}
