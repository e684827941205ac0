//! Follows the project's files as the editor saves them, and takes dropped ones.

use std::{
    collections::BTreeSet,
    ffi::OsString,
    path::{Path, PathBuf},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use bevy::{
    prelude::*,
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};
use notify_debouncer_full::{
    DebounceEventResult, DebouncedEvent, Debouncer, RecommendedCache, new_debouncer,
    notify::{self, RecommendedWatcher, RecursiveMode},
};

use crate::{
    level::Settings,
    project::ProjectFile,
    window::{
        phase::FramePhase,
        state::selection::{Selection, Trouble},
        worker::Worker,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (open_dropped, reopen).chain().in_set(FramePhase::Input));
}

/// A save is several writes, and those within this time are taken as one.
const QUIET: Duration = Duration::from_millis(40);

type Watcher = Debouncer<RecommendedWatcher, RecommendedCache>;
type Opened = Result<Selection, String>;

fn open(path: &Path, flags: Settings) -> Opened {
    let file = ProjectFile::open(path).map_err(|error| error.to_string())?;
    Selection::new(file, flags).map_err(|error| error.to_string())
}

fn open_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    mut dropped: Local<(u64, PathBuf)>,
    mut worker: Worker<u64, Opened>,
    (mut selection, mut trouble): (ResMut<Selection>, ResMut<Trouble>),
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            *dropped = (dropped.0 + 1, path_buf.clone());
        }
    }
    // The flags named things in the old project, so they no longer apply.
    let opening = || {
        let path = dropped.1.clone();
        move || open(&path, default())
    };
    if dropped.0 > 0
        && let Some(opened) = worker.poll("Opening the file", dropped.0, opening)
    {
        let (opening, save) = (selection.opening + 1, selection.save);
        *trouble = default();
        trouble.action = opened.map(|new| *selection = Selection { opening, save, ..new }).err();
    }
}

#[derive(Default)]
struct FileWatch {
    watcher: Option<Watcher>,
    /// The project, and every file that it used when it was last read.
    path: PathBuf,
    files: Vec<PathBuf>,
    has_changed: Arc<AtomicBool>,
    changes: u64,
}

fn reopen(
    mut watch: Local<FileWatch>,
    mut worker: Worker<u64, Opened>,
    (mut selection, mut trouble): (ResMut<Selection>, ResMut<Trouble>),
    event_loop: Res<EventLoopProxyWrapper>,
) {
    let Some(path) = selection.file.path.clone() else {
        return;
    };
    let mut is_outdated = watch.has_changed.swap(false, Ordering::Relaxed);
    watch.changes += u64::from(is_outdated);
    if watch.path != path {
        (watch.path, watch.changes, is_outdated) = (path.clone(), 0, true);
        watch.files = selection.file.files();
        worker.cancel();
    }
    let rewatch = |watch: &mut FileWatch, trouble: &mut Trouble| {
        let (flag, event_loop) = (watch.has_changed.clone(), (**event_loop).clone());
        let on_change = move || {
            flag.store(true, Ordering::Relaxed);
            event_loop.send_event(WinitUserEvent::WakeUp).ok();
        };
        if let Err(error) = watch.renew(on_change) {
            let problem = "saves will not show, as the files cannot be watched";
            trouble.action = Some(format!("{problem}: {error}"));
        }
    };
    // A change may have made a folder. It is watched before it is read, so no write falls between.
    if is_outdated {
        rewatch(&mut watch, &mut trouble);
    }
    let opening = || {
        let flags = selection.flags.clone();
        move || open(&path, flags)
    };
    if watch.changes > 0
        && let Some(opened) = worker.poll("Reading the save", watch.changes, opening)
    {
        *trouble = default();
        trouble.file = opened.map(|saved| selection.take_save(saved)).err();
        debug!("reloaded: {}", trouble.file.as_deref().unwrap_or("ok"));
        let files = selection.file.files();
        if std::mem::replace(&mut watch.files, files) != watch.files {
            rewatch(&mut watch, &mut trouble);
            watch.changes += 1;
        }
    }
}

impl FileWatch {
    /// Watches folders and not files, since editors save by deleting or renaming.
    fn renew(&mut self, on_change: impl Fn() + Send + 'static) -> notify::Result<()> {
        // The editor puts level files in a folder named after the project, a moment after the
        // project first asks for them. So that folder counts, whether or not it is in use.
        let level_file = self.path.with_extension("").join("level.ldtkl");
        let given = self.files.iter().chain([&level_file]);
        let given = given.filter_map(|path| std::path::absolute(path).ok());
        let paths =
            Vec::from_iter(given.flat_map(|path| path.canonicalize().into_iter().chain([path])));
        let names = paths.iter().flat_map(|path| path.ancestors());
        let names = BTreeSet::from_iter(names.filter_map(lowercase_name));
        let folders =
            paths.iter().filter_map(|path| path.ancestors().skip(1).find(|it| it.is_dir()));
        let folders = BTreeSet::from_iter(folders);

        let matters = move |event: &DebouncedEvent| {
            let is_used = |path: &PathBuf| {
                path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ldtkl"))
                    || lowercase_name(path).is_some_and(|name| names.contains(&name))
            };
            event.need_rescan() || !event.kind.is_access() && event.paths.iter().any(is_used)
        };
        let mut watcher = new_debouncer(QUIET, None, move |events: DebounceEventResult| {
            if events.is_ok_and(|events| events.iter().any(&matters)) {
                on_change();
            }
        })?;
        // A folder that is swapped for another shows only in the one above it.
        for above in folders.iter().flat_map(|it| it.ancestors().skip(1).take(2)) {
            watcher.watch(above, RecursiveMode::NonRecursive).ok();
        }
        let outcomes = folders.iter().map(|it| watcher.watch(it, RecursiveMode::NonRecursive));
        let outcome = Vec::from_iter(outcomes).into_iter().collect();
        self.watcher = Some(watcher);
        outcome
    }
}

fn lowercase_name(path: &Path) -> Option<OsString> {
    path.file_name().map(|name| name.to_ascii_lowercase())
}
