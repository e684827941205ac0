//! Follows the project's files as the editor saves them, and opens dropped ones.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Phase, document::Document, pace::Pace};
use crate::project::Project;

pub fn plugin(app: &mut App) {
    app.init_resource::<Files>().add_systems(
        Update,
        (open_dropped, reload, watch_files)
            .chain()
            .in_set(Phase::Input),
    );
}

/// A save is several writes; it is over once the files have been quiet for this long.
const QUIET: Duration = Duration::from_millis(40);
/// Files that are never quiet are read this often.
const LONGEST_WAIT: Duration = Duration::from_millis(300);

#[derive(Resource, Default)]
struct Files {
    watcher: Option<RecommendedWatcher>,
    /// When the first and the latest unread change came.
    changed: Arc<Mutex<Option<(Instant, Instant)>>>,
    watched_reading: Option<u64>,
}

fn open_dropped(mut drops: MessageReader<FileDragAndDrop>, mut document: ResMut<Document>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            let project = Project::open(path_buf).map_err(|error| error.to_string());
            document.error = project.and_then(|project| document.open(project)).err();
        }
    }
}

fn reload(mut files: ResMut<Files>, mut document: ResMut<Document>, mut pace: ResMut<Pace>) {
    let Ok(mut changed) = files.changed.lock() else {
        return;
    };
    let due =
        changed.take_if(|(first, last)| last.elapsed() >= QUIET || first.elapsed() >= LONGEST_WAIT);
    if changed.is_some() {
        pace.stay_awake();
    }
    drop(changed);
    if due.is_some()
        && let Some(path) = &document.project.path
    {
        let project = Project::open(path).map_err(|error| error.to_string());
        document.file_error = project.and_then(|project| document.reload(project)).err();
        document.error = None;
        debug!(
            "reloaded: {}",
            document.file_error.as_deref().unwrap_or("ok")
        );
        // A folder may have been deleted and made anew.
        files.watched_reading = None;
        pace.stay_awake();
    }
}

/// Watches folders and not files, since editors save by deleting or renaming.
fn watch_files(
    mut files: ResMut<Files>,
    mut document: ResMut<Document>,
    event_loop: Res<EventLoopProxyWrapper>,
) {
    if files.watched_reading.replace(document.reading) == Some(document.reading) {
        return;
    }
    let given = document
        .project
        .files()
        .into_iter()
        .filter_map(|path| std::path::absolute(path).ok());
    let paths: Vec<PathBuf> = given
        .flat_map(|path| path.canonicalize().into_iter().chain([path]))
        .collect();
    let names: BTreeSet<_> = paths
        .iter()
        .flat_map(|path| path.ancestors())
        .filter_map(lowercase_name)
        .collect();
    let folders: BTreeSet<_> = paths
        .iter()
        .filter_map(|path| path.ancestors().skip(1).find(|it| it.is_dir()))
        .collect();

    let (changed, event_loop) = (files.changed.clone(), (**event_loop).clone());
    let matters = move |path: &PathBuf| {
        // A level file may be one that the last good project did not have.
        path.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("ldtkl"))
            || lowercase_name(path).is_some_and(|name| names.contains(&name))
    };
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if event.is_ok_and(|event| {
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(&matters)
        }) && let Ok(mut changed) = changed.lock()
        {
            let now = Instant::now();
            *changed = Some((changed.map_or(now, |(first, _)| first), now));
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        }
    });
    let watching = watcher.and_then(|mut watcher| {
        // A folder that is swapped for another shows only in the one above it.
        for above in folders
            .iter()
            .flat_map(|folder| folder.ancestors().skip(1).take(2))
        {
            watcher.watch(above, RecursiveMode::NonRecursive).ok();
        }
        let failures = folders
            .into_iter()
            .map(|folder| watcher.watch(folder, RecursiveMode::NonRecursive));
        let outcome = failures
            .collect::<Vec<_>>()
            .into_iter()
            .collect::<Result<(), _>>();
        // The old watcher goes only now, so that no change falls between the two.
        files.watcher = Some(watcher);
        outcome
    });
    if let Err(error) = watching {
        document.error.get_or_insert(format!(
            "saves will not show, as the files cannot be watched: {error}"
        ));
    }
}

fn lowercase_name(path: &Path) -> Option<OsString> {
    path.file_name().map(|name| name.to_ascii_lowercase())
}
