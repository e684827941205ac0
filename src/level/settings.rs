use std::{collections::BTreeMap, fmt, str::FromStr};

use bevy_ecs_ldtk::ldtk::LdtkJson;

use super::{LevelError, Roles, words};
use crate::{
    grid::{Corners, Cost, Rules},
    search::{Algorithm, Heuristic, Options, Unreachable},
};

/// How levels are read and searched: the flags, the settings file and the plugin's configuration.
#[derive(Debug, Clone, PartialEq)]
pub struct Settings {
    /// Whether diagonal steps are allowed.
    pub diagonal: bool,
    /// Which corners a diagonal step may pass.
    pub corners: Corners,
    /// The clearance that an agent needs, in nodes.
    pub radius: f64,
    /// The side of a node in pixels. `None` is the finest grid among the wall and floor layers.
    pub node_size: Option<i32>,
    /// What it costs to enter an IntGrid value or a tagged tile, by name. The name `*` stands for
    /// all ground that no other name covers, and `LAYER:VALUE` outranks `VALUE`.
    pub cost: BTreeMap<String, Terrain>,
    /// What blocks movement: layers, `LAYER:VALUE`, tile tags, entities or `none`. When this is
    /// empty, walls are found by their names.
    pub walls: Vec<String>,
    /// What can be stood on, named as in [`walls`](Self::walls). When this is empty, a floor is
    /// found by its name.
    pub floor: Vec<String>,
    /// What to do when the goal cannot be reached.
    pub unreachable: Unreachable,
    /// The search. `None` is `auto`, but `astar` in the window.
    pub algorithm: Option<Algorithm>,
    /// How the distance left is estimated.
    pub heuristic: Heuristic,
    /// What the estimate is multiplied by. Above 1, a search is quicker but may miss the shortest.
    pub weight: f64,
    /// Whether routes are straightened to any angle.
    pub smooth: bool,
}

impl Default for Settings {
    fn default() -> Self {
        let (rules, options) = (Rules::default(), Options::default());
        Self {
            diagonal: rules.diagonal,
            corners: rules.corners,
            radius: rules.radius,
            node_size: None,
            cost: BTreeMap::new(),
            walls: Vec::new(),
            floor: Vec::new(),
            unreachable: options.unreachable,
            algorithm: None,
            heuristic: options.heuristic,
            weight: options.weight,
            smooth: options.smooth,
        }
    }
}

impl Settings {
    /// The rules of movement.
    pub fn rules(&self) -> Rules {
        Rules {
            diagonal: self.diagonal,
            corners: self.corners,
            radius: self.radius,
        }
    }

    /// The options for a search.
    pub fn options(&self) -> Options {
        Options {
            algorithm: self.algorithm.unwrap_or_default(),
            heuristic: self.heuristic,
            weight: self.weight,
            smooth: self.smooth,
            unreachable: self.unreachable,
        }
    }

    /// These settings with the search options at their defaults. What is left shapes the grid.
    pub fn without_search_options(&self) -> Self {
        let plain = Self::default();
        Self {
            unreachable: plain.unreachable,
            algorithm: plain.algorithm,
            heuristic: plain.heuristic,
            weight: plain.weight,
            smooth: plain.smooth,
            ..self.clone()
        }
    }

    /// Gives `name` a cost, in place of any that it has under another spelling.
    pub fn set_cost(&mut self, name: &str, terrain: Terrain) {
        let key = words::key(name);
        let is_same = |old: &str| words::key(old) == key;
        self.cost.retain(|old, _| {
            !is_same(old)
                && !old
                    .rsplit_once(':')
                    .is_some_and(|(_, value)| is_same(value))
        });
        self.cost.insert(name.to_owned(), terrain);
    }

    /// Checks that the project has every layer, value, tag and entity that is named here.
    pub fn validate_names(&self, json: &LdtkJson) -> Result<(), LevelError> {
        match Roles::new(json, self) {
            Err(error @ LevelError::UnknownName { .. }) => Err(error),
            _ => Ok(()),
        }
    }

    /// Checks that the numbers are in range.
    pub fn validate(&self) -> Result<(), LevelError> {
        in_range("radius", self.radius, 0.0, 4096.0)?;
        in_range("weight", self.weight, 0.0, 1000.0)?;
        self.node_size
            .map_or(Ok(()), |size| in_range("node-size", size, 1, i32::MAX))
    }
}

fn in_range<T: PartialOrd + fmt::Display>(
    name: &'static str,
    value: T,
    min: T,
    max: T,
) -> Result<(), LevelError> {
    if min <= value && value <= max {
        return Ok(());
    }
    let expected = format!("a number from {min} to {max}");
    Err(LevelError::BadSetting {
        name,
        expected,
        value: value.to_string(),
    })
}

/// What a kind of ground means to an agent. It parses from a number or `wall`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Terrain {
    /// Entering it costs this much for each node of length.
    Cost(Cost),
    /// It cannot be entered.
    Wall,
}

impl FromStr for Terrain {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("wall") {
            return Ok(Self::Wall);
        }
        let cost = text.parse().ok().and_then(|number| Cost::new(number).ok());
        cost.map(Self::Cost).ok_or_else(|| LevelError::BadSetting {
            name: "a cost",
            expected: "\"wall\" or a number from 0.0001 to 10000".to_owned(),
            value: format!("\"{text}\""),
        })
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cost(cost) => cost.fmt(f),
            Self::Wall => f.write_str("wall"),
        }
    }
}
