//! Reading, finding and writing files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

use super::error::ProjectError;

/// The most bytes that a file may have, and that a project may have with its level files.
pub const MAX_BYTES: u64 = 512 << 20;

pub(super) fn too_large(path: &Path) -> ProjectError {
    let limit = MAX_BYTES >> 20;
    ProjectError::invalid(path, format!("it is past the limit of {limit} MiB; split the project"))
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, ProjectError> {
    let failed = |source| ProjectError::Read { path: path.to_owned(), source };
    let file = File::open(path).map_err(failed)?;
    let size = file.metadata().map_err(failed)?.len();
    if size > MAX_BYTES {
        return Err(too_large(path));
    }
    let mut bytes = Vec::with_capacity(size as usize);
    // A pipe does not tell its size.
    file.take(MAX_BYTES + 1).read_to_end(&mut bytes).map_err(failed)?;
    (bytes.len() as u64 <= MAX_BYTES).then_some(bytes).ok_or_else(|| too_large(path))
}

/// Reads a text file of at most [`MAX_BYTES`], with or without a byte-order mark.
pub fn read_text(path: &Path) -> Result<String, ProjectError> {
    Ok(crate::formats::text(&read(path)?).into_owned())
}

/// Replaces a file in one step, so that no reader ever sees half of it.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), ProjectError> {
    let replace = || -> io::Result<()> {
        // A link stays a link.
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or(path.to_owned()))?;
        file.write_all(bytes)?;
        file.commit()
    };
    replace().map_err(|source| ProjectError::Write { path: path.to_owned(), source })
}

/// The file that a project refers to by a relative path.
pub(super) fn beside(project: &Path, relative: &str) -> PathBuf {
    respell(&project.with_file_name("").join(relative.replace('\\', "/")))
}

/// The path as the disk spells it. A project made where case does not matter may spell it otherwise.
pub(super) fn respell(path: &Path) -> PathBuf {
    let (false, Some(folder), Some(name)) = (path.exists(), path.parent(), path.file_name()) else {
        return path.to_owned();
    };
    let folder = respell(folder);
    let names = fs::read_dir(folder.join(".")).into_iter().flatten().flatten();
    let found = names.map(|entry| entry.file_name()).find(|other| other.eq_ignore_ascii_case(name));
    folder.join(found.as_deref().unwrap_or(name))
}
