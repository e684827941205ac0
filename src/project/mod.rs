//! Projects on disk. Nothing here writes to an LDtk file.

mod built_in;
mod error;
mod files;

use std::{
    io::ErrorKind,
    path::{Path, PathBuf},
};

pub use built_in::{DEMO_PATH, write_starter};
pub use error::ProjectError;
pub use files::{read_text, write};

use crate::{
    formats::{self, ldtk::ProjectText},
    level::{LevelError, Project, Reader, Settings},
};

/// An LDtk project or a MovingAI map, and where it lies.
#[derive(Debug, Clone)]
pub struct ProjectFile {
    /// The project, with its level files.
    pub reader: Reader,
    /// The file, unless the project is the built-in one.
    pub path: Option<PathBuf>,
    level_files: Vec<PathBuf>,
}

impl ProjectFile {
    /// Reads a `.ldtk` file with its level files, or a `.map` file.
    pub fn open(path: &Path) -> Result<Self, ProjectError> {
        let bytes = files::read(path)?;
        let (text, mut level_files) = (formats::text(&bytes), Vec::new());
        let project = match is_map(path, &text) {
            true => formats::parse_map(&text, &stem(path))
                .map_err(|it| ProjectError::invalid(path, it))?,
            false => read_ldtk(path, &text, &mut level_files)?,
        };
        Ok(Self { reader: project.into(), path: Some(path.to_owned()), level_files })
    }

    /// The demo project that is compiled into the program.
    pub fn built_in() -> Result<Self, ProjectError> {
        let project = read_ldtk(Path::new(DEMO_PATH), built_in::PROJECT, &mut Vec::new())?;
        Ok(Self { reader: project.into(), path: None, level_files: Vec::new() })
    }

    /// `NAME.tilepath.toml` beside the project, whether or not it exists.
    pub fn settings_path(&self) -> Option<PathBuf> {
        Some(files::respell(&self.path.as_ref()?.with_extension("tilepath.toml")))
    }

    /// The settings in the file beside the project, or the defaults if there is none.
    pub fn settings(&self) -> Result<Settings, ProjectError> {
        let (path, text) = match self.settings_path() {
            Some(path) => (path.clone(), read_or_empty(&path)?),
            None => ("demo.tilepath.toml".into(), built_in::SETTINGS.to_owned()),
        };
        let settings =
            formats::settings::parse(&text).map_err(|it| ProjectError::invalid(&path, it))?;
        match (!text.is_empty()).then(|| self.reader.validate_names(&settings)) {
            Some(Err(error @ LevelError::UnknownName { .. })) => {
                Err(ProjectError::invalid(&path, error))
            }
            _ => Ok(settings),
        }
    }

    /// Every file that the project uses, whether or not it exists.
    pub fn files(&self) -> Vec<PathBuf> {
        let Some(path) = &self.path else {
            return Vec::new();
        };
        let images = self.reader.images().map(|image| files::beside(path, image));
        let mut all = Vec::from_iter(images.chain([path.clone()]).chain(self.settings_path()));
        all.extend_from_slice(&self.level_files);
        all.sort();
        all.dedup();
        all
    }
}

#[cfg(feature = "demo")]
impl ProjectFile {
    /// The file's name without its extension.
    pub fn name(&self) -> String {
        stem(self.path.as_deref().unwrap_or(Path::new(DEMO_PATH)))
    }

    /// Sets `walls` in the settings file, atomically, and keeps its other lines.
    pub fn save_walls(&self, walls: &[String]) -> Result<(), ProjectError> {
        let path = self.settings_path().ok_or(ProjectError::BuiltIn)?;
        let text = formats::settings::with_walls(&read_or_empty(&path)?, walls);
        files::write(&path, text.map_err(|it| ProjectError::invalid(&path, it))?.as_bytes())
    }

    /// The bytes of an image, by the path that the project gives.
    pub fn read_image(&self, relative: &str) -> Option<Vec<u8>> {
        match &self.path {
            Some(path) => files::read(&files::beside(path, relative)).ok(),
            None => built_in::image(relative).map(<[u8]>::to_vec),
        }
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn read_or_empty(path: &Path) -> Result<String, ProjectError> {
    match read_text(path) {
        Err(ProjectError::Read { source, .. }) if source.kind() == ErrorKind::NotFound => {
            Ok(String::new())
        }
        other => other,
    }
}

fn is_map(path: &Path, text: &str) -> bool {
    let text = text.trim_start();
    let has_header = text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("type"));
    let has_extension = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("map"));
    has_header || has_extension && !text.starts_with('{')
}

fn read_ldtk(
    path: &Path,
    text: &str,
    level_files: &mut Vec<PathBuf>,
) -> Result<Project, ProjectError> {
    let mut project = ProjectText::parse(text).map_err(|it| ProjectError::invalid(path, it))?;
    let mut bytes = text.len() as u64;
    for level in project.level_files() {
        // As in the editor, the levels of a renamed project may lie in the folder of its new name.
        let name = level.path.rsplit(['/', '\\']).next().unwrap_or_default();
        let renamed =
            Some(files::beside(path, &format!("{}/{name}", stem(path)))).filter(|it| it.exists());
        let given = files::beside(path, &level.path);
        let file = if given.exists() { given } else { renamed.unwrap_or(given) };
        let text = read_text(&file)?;
        bytes += text.len() as u64;
        if bytes > files::MAX_BYTES {
            return Err(files::too_large(path));
        }
        level.read(&text).map_err(|it| ProjectError::invalid(&file, it))?;
        level_files.push(file);
    }
    project.finish().map_err(|it| ProjectError::invalid(path, it))
}
