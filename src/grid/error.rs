//! Why a grid, or a value for one, was refused.

use super::{MAX_NODES, MAX_SIDE};

/// Why a grid, or a value for one, was refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid is empty or past the limit.
    #[error(
        "{0}×{1} nodes is outside the limit: 1 to {MAX_NODES} nodes (4096×4096), \
         and at most {MAX_SIDE} on a side"
    )]
    Size(u64, u64),
    /// The cells do not fill the grid exactly.
    #[error("expected {expected} cells but got {got}")]
    CellCount {
        /// Width times height.
        expected: usize,
        /// How many were given.
        got: usize,
    },
    /// A terrain cost is out of range.
    #[error("a cost must be a number from 0.0001 to 10000, not {0}")]
    Cost(f64),
    /// Text that should name a node does not.
    #[error("`{0}` is not a node: write X,Y in whole numbers, such as 3,12")]
    Coord(String),
    /// A body is malformed, empty or past the limit.
    #[error("`{0}` is not a body: write W,H in whole nodes from 1 to 16, such as 1,2")]
    Body(String),
    /// A map or scenario file is malformed.
    #[error("line {line}: {problem}")]
    Text {
        /// The line, counted from 1.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
}
