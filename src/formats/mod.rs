//! Bytes to a [`Project`] or to [`Settings`](crate::level::Settings).
//! Nothing here opens a file.
//!
//! ```
//! use tilepath::{formats, level::{Reader, Scope, Settings}};
//!
//! let project = formats::ldtk::parse(include_str!("../../levels/demo.ldtk"))?;
//! let area = Reader::from(project).area(Scope::Level(0), &Settings::default())?;
//! assert!(area.levels[0].player.is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
#[cfg(feature = "loader")]
pub(crate) mod image;
pub mod ldtk;
pub mod settings;

use std::borrow::Cow;

pub use error::FormatError;

use crate::{grid::movingai, level::Project};

/// A file's bytes as text, with or without a byte-order mark.
pub fn text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// A MovingAI map as a project whose one level has this name.
pub fn parse_map(text: &str, name: &str) -> Result<Project, FormatError> {
    let grid = movingai::parse_map(text).map_err(|error| FormatError::new(text, error))?;
    let mut project = crate::level::from_grid(&grid);
    project.levels[0].name = name.to_owned();
    Ok(project)
}
