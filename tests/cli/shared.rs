use std::path::{Path, PathBuf};

/// A place in the shared data, which lies beside the clone unless `TILEPATH_SHARED` names it.
pub fn path(within: &str) -> PathBuf {
    let root = std::env::var_os("TILEPATH_SHARED").unwrap_or("../shared".into());
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join(root)
        .join(within)
}
