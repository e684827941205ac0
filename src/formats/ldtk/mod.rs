//! LDtk projects of any version from 0.8 on.

mod convert;
mod raw;

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::FormatError;
use crate::level::{LevelError, Project};

const OLDEST_VERSION: [u32; 2] = [0, 8];

/// Reads a project whose levels are all in the one file.
pub fn parse(text: &str) -> Result<Project, FormatError> {
    ProjectText::parse(text)?.finish()
}

/// Reads anything that serialises as an LDtk project, such as bevy_ecs_ldtk's `LdtkJson`.
pub fn from_serialized(project: &impl Serialize) -> Result<Project, FormatError> {
    let damaged =
        |error: serde_json::Error| FormatError(format!("the project is damaged: {error}"));
    let text = serde_json::to_string(project).map_err(damaged)?;
    ProjectText(serde_json::from_str(&text).map_err(damaged)?).finish()
}

/// A project's main file, which may still lack its separate level files.
pub struct ProjectText(raw::Project);

impl ProjectText {
    /// Reads the main file.
    pub fn parse(text: &str) -> Result<Self, FormatError> {
        let explained = |error| FormatError::new(text, explain(text, &error));
        let project: raw::Project = serde_json::from_str(text).map_err(explained)?;
        too_old(&project.json_version).map_or(Ok(Self(project)), |it| Err(FormatError(it)))
    }

    /// The levels that lie in files of their own.
    pub fn level_files(&mut self) -> impl Iterator<Item = LevelFile<'_>> {
        let levels = self.0.levels_mut().filter(|level| level.layer_instances.is_none());
        levels.filter_map(|level| {
            let path = level.external_rel_path.clone()?;
            Some(LevelFile { path, level })
        })
    }

    /// The project, once every level file has been read.
    pub fn finish(mut self) -> Result<Project, FormatError> {
        let refused = |error: LevelError| FormatError(error.to_string());
        if let Some(level) = self.0.levels_mut().find(|level| level.layer_instances.is_none()) {
            let (level, problem) = (level.identifier.clone(), "its layers are missing".to_owned());
            return Err(refused(LevelError::Damaged { level, problem }));
        }
        let project = convert::project(self.0);
        (project.levels.iter().try_for_each(|level| level.validate(&project))).map_err(refused)?;
        Ok(project)
    }
}

/// A level that lies in a `.ldtkl` file.
pub struct LevelFile<'a> {
    /// The file's path from the project.
    pub path: String,
    level: &'a mut raw::Level,
}

impl LevelFile<'_> {
    /// Reads the level from the file's text.
    pub fn read(self, text: &str) -> Result<(), FormatError> {
        let damaged = |error| FormatError::new(text, damage::<raw::Level>(text, &error));
        let level: raw::Level = serde_json::from_str(text).map_err(damaged)?;
        self.level.layer_instances = level.layer_instances;
        Ok(())
    }
}

fn too_old(version: &str) -> Option<String> {
    let mut numbers = version.split(['.', '-']).map(str::parse::<u32>);
    ([numbers.next()?.ok()?, numbers.next()?.ok()?] < OLDEST_VERSION).then(|| {
        format!("LDtk {version} saved it, and the oldest version read is 0.8; save it again in a newer LDtk")
    })
}

/// Why a project does not parse.
fn explain(text: &str, error: &serde_json::Error) -> String {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Header {
        json_version: Option<String>,
        px_wid: Option<serde::de::IgnoredAny>,
    }
    if !text.trim_start().starts_with('{') && !text.trim().is_empty() {
        return "it is not an LDtk project or a MovingAI map; give a .ldtk or a .map file"
            .to_owned();
    }
    let header = error.is_data().then(|| serde_json::from_str::<Header>(text).ok()).flatten();
    let problem = header.and_then(|header| match (header.json_version, header.px_wid) {
        (Some(version), _) => too_old(&version),
        (None, Some(_)) => {
            Some("it is one level of a project; give the project's .ldtk file".to_owned())
        }
        (None, None) => Some(
            "it is JSON, but not an LDtk project (it has no jsonVersion); give a .ldtk file"
                .to_owned(),
        ),
    });
    problem.unwrap_or_else(|| damage::<raw::Project>(text, error))
}

fn damage<T: DeserializeOwned>(text: &str, error: &serde_json::Error) -> String {
    let problem = if text.trim().is_empty() {
        "the file is empty".to_owned()
    } else if error.is_eof() {
        format!("the file is cut short at line {}", error.line())
    } else {
        // Tracking the path slows parsing down, so only a file that has failed pays for it.
        let mut json = serde_json::Deserializer::from_str(text);
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut json).err();
        format!(
            "the file is damaged: {}",
            tracked.map_or(error.to_string(), |error| error.to_string())
        )
    };
    format!("{problem}; save it again in LDtk, or restore a backup")
}
