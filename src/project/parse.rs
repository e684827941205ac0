//! Parsing a project and its level files, and saying what is wrong with one that does not parse.

use std::path::{Path, PathBuf};

use bevy_ecs_ldtk::ldtk::LdtkJson;
use serde::{Deserialize, de::DeserializeOwned};

use super::{MAX_BYTES, ProjectError, files, format, values::Fill};
use crate::{grid::movingai, level};

const OLDEST_VERSION: [u32; 2] = [0, 8];

/// The project with its levels inline, and the level files that it came from.
pub(super) fn project(path: &Path, text: &str) -> Result<(LdtkJson, Vec<PathBuf>), ProjectError> {
    let parsed = serde_json::from_str::<format::LdtkJson>(text);
    let explain = |error| ProjectError::invalid(path, explain(text, &error));
    let mut json = parsed.map_err(explain)?.fill();
    if let Some(problem) = too_old(&json.json_version) {
        return Err(ProjectError::invalid(path, problem));
    }

    let mut level_files = Vec::new();
    let mut bytes = text.len() as u64;
    for level in level::levels_mut(&mut json) {
        let mut source = path;
        if level.layer_instances.is_none()
            && let Some(relative) = level.external_rel_path.take()
        {
            level_files.push(files::beside(path, &relative));
            source = &level_files[level_files.len() - 1];
            let text = files::read_text(source)?;
            bytes += text.len() as u64;
            if bytes > MAX_BYTES {
                return Err(files::too_large(path));
            }
            let damaged =
                |error| ProjectError::invalid(source, damage::<format::Level>(&text, &error));
            let parsed = serde_json::from_str::<format::Level>(&text).map_err(damaged)?;
            level.layer_instances = parsed.fill().layer_instances;
        }
        level::validate(level).map_err(|error| ProjectError::invalid(source, error))?;
    }
    format::fill_gaps(&mut json);
    Ok((json, level_files))
}

pub(super) fn is_map(path: &Path, text: &str) -> bool {
    let has_header = text
        .trim_start()
        .get(..4)
        .is_some_and(|start| start.eq_ignore_ascii_case("type"));
    let has_extension = path
        .extension()
        .is_some_and(|end| end.eq_ignore_ascii_case("map"));
    has_header || has_extension && !text.trim_start().starts_with('{')
}

/// A MovingAI map as a project, so that nothing else needs to know that format.
pub(super) fn map(path: &Path, name: &str, text: &str) -> Result<LdtkJson, ProjectError> {
    let grid = movingai::parse_map(text).map_err(|error| ProjectError::invalid(path, error))?;
    let mut json = level::from_grid(&grid);
    json.levels[0].identifier = name.to_owned();
    Ok(json)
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
    let header = error
        .is_data()
        .then(|| serde_json::from_str::<Header>(text).ok())
        .flatten();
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
    problem.unwrap_or_else(|| damage::<format::LdtkJson>(text, error))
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
