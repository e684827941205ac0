//! The map and scenario files of the MovingAI benchmarks.

mod changing;

pub use changing::{ChangingScenario, Command, Patch, is_changing, parse_changing};

use super::{Cell, Coord, Grid, GridError};

/// One query of a `.scen` file.
#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    /// The map's path as the file gives it. Often only its last part is still right.
    pub map: String,
    /// The width and height that the file gives for the map.
    pub size: (i32, i32),
    /// The start.
    pub from: Coord,
    /// The goal.
    pub to: Coord,
    /// The published length of a shortest route, under the default rules. Infinite for no route.
    pub length: f64,
}

impl Scenario {
    /// Whether `cost` is the published length, which some files round to two decimals.
    pub fn is_met_by(&self, cost: f64) -> bool {
        cost == self.length || (cost - self.length).abs() <= 0.0051 + 1e-5 * cost.min(self.length)
    }
}

fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty())
}

/// Reads a `.map` file. `.`, `G` and `S` are passable; `@`, `O`, `T` and `W` are walls.
pub fn parse_map(text: &str) -> Result<Grid, GridError> {
    read_map(numbered_lines(text))
}

fn read_map<'a>(mut lines: impl Iterator<Item = (usize, &'a str)>) -> Result<Grid, GridError> {
    let (mut width, mut height, mut last) = (None, None, 1);
    for (line, header) in lines.by_ref() {
        last = line;
        match header.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["type", _] => {}
            ["width", number] => width = number.parse::<u64>().ok(),
            ["height", number] => height = number.parse::<u64>().ok(),
            _ => break,
        }
    }
    let fail = |problem| GridError::Text { line: last, problem };
    let (width, height) = width.zip(height).ok_or_else(|| {
        fail("a MovingAI map starts with `type octile`, `height N`, `width N` and `map`".into())
    })?;
    Grid::check_size(width, height)?;
    let rows = lines.collect::<Vec<_>>();
    if rows.len() as u64 != height {
        return Err(fail(format!("the height is {height}, but {} rows follow", rows.len())));
    }
    Grid::from_rows(width as usize, rows.into_iter(), |symbol| match symbol.to_ascii_uppercase() {
        '.' | 'G' | 'S' => Some(Cell::FLOOR),
        '@' | 'O' | 'T' | 'W' => Some(Cell::Wall),
        _ => None,
    })
}

/// Reads a `.scen` file.
pub fn parse_scenarios(text: &str) -> Result<Vec<Scenario>, GridError> {
    numbered_lines(text)
        .filter(|(_, line)| !line.to_lowercase().starts_with("version"))
        .map(|(line, text)| {
            parse_scenario(text).ok_or_else(|| GridError::Text {
                line,
                problem: "expected bucket, map, width, height, start X Y, goal X Y and length"
                    .into(),
            })
        })
        .collect()
}

fn parse_scenario(line: &str) -> Option<Scenario> {
    let fields: Vec<&str> = line.split_whitespace().collect();
    let [_bucket, map @ .., width, height, x0, y0, x1, y1, length] = &fields[..] else {
        return None;
    };
    Some(Scenario {
        map: Some(map.join(" ")).filter(|map| !map.is_empty())?,
        size: (width.parse().ok()?, height.parse().ok()?),
        from: Coord::new(x0.parse().ok()?, y0.parse().ok()?),
        to: Coord::new(x1.parse().ok()?, y1.parse().ok()?),
        length: length.parse().ok()?,
    })
}
