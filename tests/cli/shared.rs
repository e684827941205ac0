use std::path::{Path, PathBuf};

/// A place in the shared data, which lies beside the clone unless `TILEPATH_SHARED` names it.
pub fn path(within: &str) -> PathBuf {
    let root = std::env::var_os("TILEPATH_SHARED").unwrap_or("../shared".into());
    Path::new(env!("CARGO_MANIFEST_DIR")).join(root).join(within)
}

/// Every LDtk project under a folder.
#[allow(dead_code, reason = "not every test program walks them")]
pub fn projects_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let found = paths.flat_map(|path| if path.is_dir() { projects_in(&path) } else { vec![path] });
    found.filter(|path| path.extension().is_some_and(|it| it == "ldtk")).collect()
}
