use std::{io, path::PathBuf};

/// Why a project, or a file beside it, could not be read or written.
#[derive(Debug, thiserror::Error)]
pub enum ProjectError {
    /// A file could not be read.
    #[error("cannot read {}: {source}", path.display())]
    Read {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file could not be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A file does not hold what it should.
    #[error("{}: {problem}", path.display())]
    Invalid {
        /// The file.
        path: PathBuf,
        /// What is wrong, and the way out.
        problem: String,
    },
    /// The built-in project has no folder to save in.
    #[error("the built-in project cannot be changed; make a copy with `tilepath new DIR`")]
    #[cfg(feature = "demo")]
    BuiltIn,
}

impl ProjectError {
    pub(super) fn invalid(path: &std::path::Path, problem: impl ToString) -> Self {
        Self::Invalid { path: path.to_owned(), problem: problem.to_string() }
    }
}
