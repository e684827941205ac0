//! Scenarios of `version 2`, in which the map changes between queries. They come from the dynamic
//! track of the Grid-based Path Planning Competition.

use super::{Scenario, numbered_lines, read_map};
use crate::grid::{Cell, Coord, Grid, GridError, Rules};

/// A scenario file of `version 2`.
///
/// ```
/// use tilepath::grid::movingai::{Command, parse_changing};
///
/// let scenario = parse_changing(
///     "version 2\nheight 1\nwidth 3\npatch a.patch\ncommands\nP 0 0 1 0\nQ 0 0 0 2 0 -1",
/// )?;
/// let patches = scenario.parse_patches("patch 0\nheight 1\nwidth 1\nmap\n@")?;
/// let mut grid = scenario.grid.clone();
/// for command in &scenario.commands {
///     match command {
///         Command::Patch { number, at } => grid.set_many(patches[*number].cells(*at)),
///         Command::Query(query) => assert!(!grid.connects(query.from, query.to)),
///     }
/// }
/// # Ok::<(), tilepath::grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct ChangingScenario {
    /// The grid before the first command, which is all open.
    pub grid: Grid,
    /// The patch file's path as the scenario gives it.
    pub patch_file: String,
    /// What to do, in order.
    pub commands: Vec<Command>,
}

/// One line of a [`ChangingScenario`].
#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Stamp a patch on the grid.
    Patch {
        /// The patch's place in its file, from 0.
        number: usize,
        /// Where its top-left node goes.
        at: Coord,
    },
    /// Find a route. The query's `map` is the patch file.
    Query(Scenario),
}

/// A block of cells to stamp on a grid.
#[derive(Clone, Debug)]
pub struct Patch(Vec<(Coord, Cell)>);

impl Patch {
    /// Its cells with the top-left one `at`, for [`Grid::set_many`].
    pub fn cells(&self, at: Coord) -> impl Iterator<Item = (Coord, Cell)> {
        self.0.iter().map(move |&(place, cell)| (at + place, cell))
    }
}

/// Whether a `.scen` file is of `version 2`, and so one for [`parse_changing`].
pub fn is_changing(text: &str) -> bool {
    let first = numbered_lines(text).next();
    first.is_some_and(|(_, line)| line.split_whitespace().eq(["version", "2"]))
}

/// Reads a `.scen` file of `version 2`.
pub fn parse_changing(text: &str) -> Result<ChangingScenario, GridError> {
    let mut lines = numbered_lines(text);
    let (mut width, mut height, mut patch_file, mut last) = (None, None, None, 1);
    for (line, header) in lines.by_ref() {
        last = line;
        match header.split_once(char::is_whitespace) {
            Some(("version" | "cost", _)) => {}
            Some(("width", number)) => width = number.trim().parse::<u64>().ok(),
            Some(("height", number)) => height = number.trim().parse::<u64>().ok(),
            Some(("patch", file)) => patch_file = Some(file.trim().to_owned()),
            None if header == "commands" => break,
            _ => return Err(fail(line, HEADER)),
        }
    }
    let ((width, height), patch_file) =
        (width.zip(height).zip(patch_file)).ok_or_else(|| fail(last, HEADER))?;
    Grid::check_size(width, height)?;
    let cells = vec![Cell::FLOOR; (width * height) as usize];
    let grid = Grid::new(width as i32, height as i32, cells, Rules::default())?;
    let command =
        |(line, text)| parse_command(text, &grid, &patch_file).ok_or_else(|| fail(line, COMMAND));
    Ok(ChangingScenario {
        commands: lines.map(command).collect::<Result<_, _>>()?,
        grid,
        patch_file,
    })
}

const HEADER: &str = "expected `version 2`, `height N`, `width N`, `patch FILE` and `commands`";
const COMMAND: &str = "expected P, bucket, patch and a node X Y of the map, \
                       or Q, bucket, start X Y, goal X Y and length";

fn fail(line: usize, problem: &str) -> GridError {
    let problem = problem.to_owned();
    GridError::Text { line, problem }
}

fn parse_command(line: &str, grid: &Grid, patch_file: &str) -> Option<Command> {
    let coord = |x: &str, y: &str| Some(Coord::new(x.parse().ok()?, y.parse().ok()?));
    match line.split_whitespace().collect::<Vec<_>>()[..] {
        ["P", _bucket, number, x, y] => Some(Command::Patch {
            number: number.parse().ok()?,
            at: coord(x, y).filter(|&at| grid.contains(at))?,
        }),
        ["Q", _bucket, x0, y0, x1, y1, length] => Some(Command::Query(Scenario {
            map: patch_file.to_owned(),
            size: (grid.width(), grid.height()),
            from: coord(x0, y0)?,
            to: coord(x1, y1)?,
            length: match length.parse().ok()? {
                ..0.0 => f64::INFINITY,
                length => length,
            },
        })),
        _ => None,
    }
}

impl ChangingScenario {
    /// Reads the patch file, which must have every patch that the commands name.
    pub fn parse_patches(&self, text: &str) -> Result<Vec<Patch>, GridError> {
        let lines = Vec::from_iter(numbered_lines(text));
        let is_title = |line: &(usize, &str)| line.1.split_whitespace().next() == Some("patch");
        let mut patches = Vec::new();
        for block in lines.split(is_title).skip(1) {
            let grid = read_map(block.iter().copied())?;
            patches.push(Patch(grid.coords().map(|at| (at, grid.cell(at))).collect()));
        }
        for command in &self.commands {
            if let Command::Patch { number, .. } = command
                && *number >= patches.len()
            {
                let problem = format!("the file ends before patch {number}");
                return Err(fail(lines.last().map_or(1, |line| line.0), &problem));
            }
        }
        Ok(patches)
    }
}
