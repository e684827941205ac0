//! How high and how far a body jumps.

use std::{fmt, str::FromStr};

/// The highest ledge that a body gets onto, and the widest level gap that it gets over, in nodes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Jump {
    /// The height of the ledge.
    pub height: f64,
    /// The width of the gap.
    pub length: f64,
}

/// Why a jump is refused.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum JumpError {
    /// The text is not two numbers.
    #[error("`{0}` is not a jump: give its height and length in nodes, like 3,4")]
    Text(String),
    /// The height is negative, too large or no number.
    #[error("a jump's height must be from 0 to {limit} nodes, not {0}", limit = Jump::LIMIT)]
    Height(f64),
    /// The length is negative, too large or no number.
    #[error("a jump's length must be from 0 to {limit} nodes, not {0}", limit = Jump::LIMIT)]
    Length(f64),
}

impl Jump {
    /// The greatest height, and the greatest length.
    pub const LIMIT: f64 = 32.0;
    /// Never jumps.
    pub const NONE: Self = Self { height: 0.0, length: 0.0 };

    /// Checks both against the [limit](Self::LIMIT).
    pub fn new(height: f64, length: f64) -> Result<Self, JumpError> {
        let allowed = 0.0..=Self::LIMIT;
        if !allowed.contains(&height) {
            Err(JumpError::Height(height))
        } else if !allowed.contains(&length) {
            Err(JumpError::Length(length))
        } else {
            Ok(Self { height, length }.within_limits())
        }
    }

    /// The closest jump that is allowed. The fields are public, so they may hold anything.
    pub(super) fn within_limits(self) -> Self {
        let limit = |size: f64| {
            if size > 0.0 { size.min(Self::LIMIT) } else { 0.0 }
        };
        Self { height: limit(self.height), length: limit(self.length) }
    }
}

impl Default for Jump {
    fn default() -> Self {
        Self { height: 3.0, length: 4.0 }
    }
}

impl fmt::Display for Jump {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{},{}", self.height, self.length))
    }
}

impl FromStr for Jump {
    type Err = JumpError;

    fn from_str(text: &str) -> Result<Self, JumpError> {
        let number = |text: &str| text.trim().parse().ok();
        let (height, length) = text
            .split_once(',')
            .and_then(|(height, length)| number(height).zip(number(length)))
            .ok_or_else(|| JumpError::Text(text.to_owned()))?;
        Self::new(height, length)
    }
}
