use super::names::list;
use crate::grid::{Coord, GridError};

/// Why a level could not be turned into a grid.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum LevelError {
    /// The project holds no level.
    #[error("the project has no levels; add one in LDtk")]
    NoLevels,
    /// A name that the project lacks.
    #[error("the project has no {kind} named \"{name}\"; it has {}", list(known))]
    UnknownName {
        /// What the name was taken for, such as "level".
        kind: &'static str,
        /// The name as it was given.
        name: String,
        /// The names that would do.
        known: Vec<String>,
    },
    /// Several worlds have a level of this name.
    #[error("several levels are named \"{name}\"; use one of {}", list(choices))]
    AmbiguousLevel {
        /// The name as it was given.
        name: String,
        /// A name for each of them alone.
        choices: Vec<String>,
    },
    /// The names in the project do not say what blocks movement.
    #[error(
        "the names in this project do not say what the walls are. Choose among {} with --walls, \
         as in --walls {}; repeat it for several, or give --walls none",
        list(candidates),
        candidates.first().map_or("NAME", String::as_str)
    )]
    UnclearWalls {
        /// What might be the walls, likeliest first. Each is valid in [`Settings::walls`].
        ///
        /// [`Settings::walls`]: super::Settings::walls
        candidates: Vec<String>,
    },
    /// A setting is out of range.
    #[error("{name} must be {expected}, not {value}")]
    BadSetting {
        /// The name of the flag or key.
        name: &'static str,
        /// The values that it may have.
        expected: String,
        /// The value that it has.
        value: String,
    },
    /// A setting cannot be used as it is, or together with another.
    #[error("{0}")]
    Conflict(String),
    /// A level's data contradicts itself.
    #[error("level {level} is damaged: {problem}; open it in LDtk and save it again")]
    Damaged {
        /// The level's name.
        level: String,
        /// What is wrong with it.
        problem: String,
    },
    /// A level, or the levels of a world together, have too many nodes.
    #[error("{what}: {source}; a larger --node-size gives fewer nodes")]
    TooLarge {
        /// The level or the world.
        what: String,
        /// The size and the limit.
        source: GridError,
    },
    /// A node that the level lacks.
    #[error("{node} is outside level {level}, whose nodes go from 0,0 to {last}")]
    Outside {
        /// The level's name.
        level: String,
        /// The node asked for.
        node: Coord,
        /// The level's bottom-right node.
        last: Coord,
    },
}

impl LevelError {
    pub(super) fn too_large(level: &str, source: GridError) -> Self {
        let what = format!("level {level}");
        Self::TooLarge { what, source }
    }
}
