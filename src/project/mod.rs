//! Files in, valid LDtk data out: level files inlined, gaps filled, images found.
//!
//! Nothing here writes to an LDtk file.

mod art;
mod background;
mod bake;
mod built_in;
mod error;
mod files;
mod format;
mod images;
mod parse;
pub mod report;
mod settings_file;
mod sprites;
mod values;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

pub use art::{Art, MAX_TILES};
use bevy_ecs_ldtk::ldtk::LdtkJson;
pub use built_in::write_starter;
pub use error::ProjectError;
pub use files::{MAX_BYTES, read_text};
pub use sprites::EntitySprite;

pub(crate) use {files::write, images::png};

use crate::level::{self, Settings};

/// An LDtk project of any version from 0.8 on, or a MovingAI map dressed as one.
#[derive(Debug, Clone)]
pub struct Project {
    /// The project with every level inline. What only the editor uses, such as auto-layer rules,
    /// is left blank, and of the fields only text and entity references are kept.
    pub data: Arc<LdtkJson>,
    /// The file's name without its extension.
    pub name: String,
    /// The file, unless the project is the built-in one.
    pub path: Option<PathBuf>,
    level_files: Vec<PathBuf>,
}

impl Project {
    /// Reads a `.ldtk` file with its level files, or a `.map` file.
    pub fn open(path: &Path) -> Result<Self, ProjectError> {
        let bytes = files::read(path)?;
        let text = files::text(&bytes);
        let name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        let (data, level_files) = if parse::is_map(path, &text) {
            (parse::map(path, &name, &text)?, Vec::new())
        } else {
            parse::project(path, &text)?
        };
        Ok(Self {
            data: Arc::new(data),
            name,
            path: Some(path.to_owned()),
            level_files,
        })
    }

    /// The demo project that is compiled into the program.
    pub fn built_in() -> Result<Self, ProjectError> {
        let (data, level_files) = parse::project(Path::new(Self::DEMO_PATH), built_in::PROJECT)?;
        Ok(Self {
            data: Arc::new(data),
            name: "demo".to_owned(),
            path: None,
            level_files,
        })
    }

    /// Where the demo project lies in a checkout.
    pub const DEMO_PATH: &str = "levels/demo.ldtk";

    /// `NAME.tilepath.toml` beside the project, whether or not it exists.
    pub fn settings_path(&self) -> Option<PathBuf> {
        let path = self.path.as_ref()?.with_extension("tilepath.toml");
        Some(files::respell(&path))
    }

    /// The settings in the file beside the project, or the defaults if there is none.
    pub fn settings(&self) -> Result<Settings, ProjectError> {
        let Some(path) = self.settings_path() else {
            return settings_file::parse(Path::new("demo.tilepath.toml"), built_in::SETTINGS);
        };
        let settings = settings_file::read(&path)?;
        settings
            .validate_names(&self.data)
            .map_err(|error| ProjectError::invalid(&path, error))?;
        Ok(settings)
    }

    /// Sets `walls` in the settings file, atomically, and keeps its other lines.
    pub fn save_walls(&self, walls: &[String]) -> Result<(), ProjectError> {
        settings_file::save_walls(&self.settings_path().ok_or(ProjectError::BuiltIn)?, walls)
    }

    /// Every file whose change calls for a reload, whether or not it exists.
    pub fn files(&self) -> Vec<PathBuf> {
        let Some(path) = &self.path else {
            return Vec::new();
        };
        let tilesets = self
            .data
            .defs
            .tilesets
            .iter()
            .map(|tileset| &tileset.rel_path);
        let backgrounds = level::levels(&self.data).map(|level| &level.bg_rel_path);
        let mut all = vec![path.clone()];
        all.extend(self.settings_path());
        all.extend_from_slice(&self.level_files);
        all.extend(
            tilesets
                .chain(backgrounds)
                .flatten()
                .map(|image| files::beside(path, image)),
        );
        all.sort();
        all.dedup();
        all
    }
}
