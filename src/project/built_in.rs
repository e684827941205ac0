//! The demo project that is compiled in, and the starter project made from it.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use serde::Deserialize;
use serde_json::value::RawValue;

use super::error::ProjectError;

/// Where the demo project lies in a checkout.
pub const DEMO_PATH: &str = "levels/demo.ldtk";

pub(super) const PROJECT: &str = include_str!("../../levels/demo.ldtk");
pub(super) const SETTINGS: &str = include_str!("../../levels/demo.tilepath.toml");
const IMAGES: [(&str, &[u8]); 4] = [
    ("assets/sky.png", include_bytes!("../../assets/sky.png")),
    ("assets/outdoors.png", include_bytes!("../../assets/outdoors.png")),
    ("assets/tiles.png", include_bytes!("../../assets/tiles.png")),
    ("assets/sprites.png", include_bytes!("../../assets/sprites.png")),
];

/// An image, by the path that the project gives.
#[cfg(feature = "demo")]
pub(super) fn image(relative: &str) -> Option<&'static [u8]> {
    IMAGES.iter().find(|(path, _)| relative.ends_with(path)).map(|&(_, bytes)| bytes)
}

/// Writes a project of one level into `folder`, with its settings and art, and returns its path.
/// If any of those files exists, it writes none.
pub fn write_starter(folder: &Path) -> Result<PathBuf, ProjectError> {
    let path = folder.join(DEMO_PATH);
    let project = first_level_only().map_err(|error| ProjectError::invalid(&path, error))?;
    // What the demo accepts is in its later levels.
    let settings = &SETTINGS[SETTINGS.find("# What it costs").unwrap_or(0)..];
    let mut files = vec![
        (path.clone(), project.as_bytes()),
        (path.with_extension("tilepath.toml"), settings.as_bytes()),
    ];
    files.extend(IMAGES.map(|(image, bytes)| (folder.join(image), bytes)));
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let problem = "it exists already, and nothing is overwritten; choose another folder";
        return Err(ProjectError::invalid(taken, problem));
    }
    for (path, bytes) in files {
        let create = || -> io::Result<()> {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            File::create_new(&path)?.write_all(bytes)
        };
        create().map_err(|source| ProjectError::Write { path: path.clone(), source })?;
    }
    Ok(path)
}

/// The demo without its later levels, some of which have faults on purpose.
fn first_level_only() -> serde_json::Result<String> {
    #[derive(Deserialize)]
    struct Root<'a> {
        #[serde(borrow)]
        levels: &'a RawValue,
    }
    let all = serde_json::from_str::<Root>(PROJECT)?.levels.get();
    let mut levels: Vec<&RawValue> = serde_json::from_str(all)?;
    levels.truncate(1);
    Ok(PROJECT.replacen(all, &serde_json::to_string(&levels)?, 1))
}
