//! Which index a grid has, and when it builds another.

use std::{
    fmt,
    pin::Pin,
    sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError},
    thread,
};

use super::{
    aged::Aged,
    build::{Index, Snapshot},
    slices::{advance, finish},
};
use crate::grid::{Coord, Grid, NodeId};

/// A query copies at most this many nodes for a build.
const COPIED_AT_ONCE: usize = 1 << 19;
/// With no thread, queries do a slice of a build for each so many nodes that they expand.
const WORK_PER_SLICE: usize = 200;
const MOST_SLICES_AT_ONCE: usize = 12;

/// Clones of a grid share this until they are edited.
#[derive(Default)]
pub(in crate::grid) struct Upkeep {
    /// The index of the grid just as it is, or `None` if none fits. Reading it takes no lock.
    exact: OnceLock<Option<Arc<Index>>>,
    state: Mutex<State>,
}

#[derive(Clone, Default)]
struct State {
    aged: Option<Arc<Aged>>,
    /// The nodes that queries have expanded since the last edit, and since the last build.
    quiet_work: usize,
    work: usize,
    snapshot: Option<Snapshot>,
    job: Option<Arc<Job>>,
}

/// A build under way. It stops when no grid holds it.
struct Job {
    slices: Mutex<Pin<Box<dyn Future<Output = Option<Index>> + Send>>>,
    result: OnceLock<Option<Arc<Index>>>,
    has_thread: OnceLock<()>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn threads(uses_threads: bool) -> usize {
    if uses_threads { rayon::current_num_threads() } else { 1 }
}

impl Job {
    fn start(snapshot: Snapshot, uses_threads: bool) -> Arc<Self> {
        // One core is left to the program.
        let threads = threads(uses_threads) - 1;
        let job = Arc::new(Self {
            slices: Mutex::new(Box::pin(Index::build(snapshot, threads))),
            result: OnceLock::new(),
            has_thread: OnceLock::new(),
        });
        let weak = Arc::downgrade(&job);
        let run = move || while weak.upgrade().is_some_and(|job| job.advance()) {};
        let builder = thread::Builder::new().name("tilepath index".into());
        if uses_threads && builder.spawn(run).is_ok() {
            job.has_thread.get_or_init(|| ());
        }
        job
    }

    /// Does one slice, and tells whether there are more.
    fn advance(&self) -> bool {
        let mut slices = lock(&self.slices);
        if self.result.get().is_none()
            && let Some(index) = advance(slices.as_mut())
        {
            self.result.get_or_init(|| index.map(Arc::new));
        }
        self.result.get().is_none()
    }
}

impl State {
    /// Whether queries have cost about as much as a build. Amid edits an index is worth less, so it
    /// takes more.
    fn has_earned_build(&self, grid: &Grid) -> bool {
        let per_node = if grid.uniform_cost().is_some() { 2 } else { 12 };
        // Starting a thread costs something too.
        let build_work = |per_node: usize| per_node * grid.len() + 4000;
        self.quiet_work >= build_work(per_node) || self.work >= build_work(32)
    }

    fn carry_on_building(&mut self, grid: &Grid) {
        if let Some(job) = &self.job {
            if job.has_thread.get().is_none() {
                let slices = (self.work / WORK_PER_SLICE).min(MOST_SLICES_AT_ONCE);
                _ = (0..slices).all(|_| job.advance());
                self.work %= WORK_PER_SLICE;
            }
        } else if self.snapshot.is_some() || self.has_earned_build(grid) {
            let mut snapshot = self.snapshot.take().unwrap_or_else(|| Snapshot::new(grid));
            if snapshot.copy(grid, COPIED_AT_ONCE) {
                (self.job, self.work) = (Some(Job::start(snapshot, grid.uses_threads)), 0);
            } else {
                self.snapshot = Some(snapshot);
            }
        }
    }
}

impl Upkeep {
    /// The state, once it has taken up the index of a build that has ended.
    fn state(&self, grid: &Grid) -> MutexGuard<'_, State> {
        let mut state = lock(&self.state);
        if let Some(index) = state.job.as_ref().and_then(|job| job.result.get()).cloned() {
            grid.discard(std::mem::take(&mut *state));
            let aged = index.as_ref().and_then(|index| Aged::caught_up(index, grid));
            match aged {
                Some(aged) => state.aged = Some(Arc::new(aged)),
                None => _ = self.exact.set(index),
            }
        }
        state
    }
}

impl Clone for Upkeep {
    fn clone(&self) -> Self {
        Self { exact: self.exact.clone(), state: Mutex::new(lock(&self.state).clone()) }
    }
}

impl fmt::Debug for Upkeep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Upkeep").finish_non_exhaustive()
    }
}

impl Grid {
    /// Builds the index for `auto` now, on all cores, unless it has one from after the last edit.
    ///
    /// This is never needed: a grid that is asked often builds its own in the background. Routes
    /// are the same with it and without.
    pub fn prepare(&self) {
        self.coords().find_map(|at| self.region(at));
        self.rays();
        if self.upkeep.exact.get().is_none() {
            let mut snapshot = Snapshot::new(self);
            snapshot.copy(self, usize::MAX);
            let index = finish(Index::build(snapshot, threads(self.uses_threads)));
            _ = self.upkeep.exact.set(index.map(Arc::new));
            *lock(&self.upkeep.state) = State::default();
        }
    }

    /// Whether `auto` has an index. That outlives changes to cells, but not those to the rules,
    /// the body or the teleporters.
    pub fn is_prepared(&self) -> bool {
        self.upkeep.state(self).aged.is_some() || self.upkeep.exact.get().is_some()
    }

    /// Chooses whether the index may be built on other threads, as it is by default. If not, or
    /// where there are no threads, as on the web, queries build it a slice at a time.
    pub fn set_threads(&mut self, allowed: bool) {
        self.uses_threads = allowed;
    }

    /// The index, if nothing has changed since it was built.
    #[inline]
    pub(crate) fn exact_index(&self) -> Option<&Index> {
        self.upkeep.exact.get()?.as_deref()
    }

    /// For a query with no exact index: does its share of the upkeep, and gives it what there is.
    pub(crate) fn aged_index(&self) -> Option<Arc<Aged>> {
        let mut state = self.upkeep.state(self);
        if self.upkeep.exact.get().is_none() {
            state.carry_on_building(self);
        }
        state.aged.clone()
    }

    /// Counts the nodes that such a query expanded towards a new index.
    pub(crate) fn earn_index(&self, work: usize) {
        let mut state = lock(&self.upkeep.state);
        state.quiet_work = state.quiet_work.saturating_add(work);
        state.work = state.work.saturating_add(work);
    }

    /// Keeps the index true after a change to the nodes within some rectangles.
    pub(in crate::grid) fn mend_index(&mut self, changed: &[(Coord, Coord)]) {
        let exact = Arc::make_mut(&mut self.upkeep).exact.take();
        let mut state = lock(&self.upkeep.state);
        state.quiet_work = 0;
        if let Some(index) = exact.flatten() {
            state.aged = Some(Arc::new(Aged::new(index)));
        }
        if let Some(aged) = &mut state.aged {
            let rows =
                |&(min, max): &(Coord, Coord)| (min.y..=max.y).map(move |y| (y, min.x, max.x));
            let nodes = changed
                .iter()
                .flat_map(rows)
                .flat_map(|(y, left, right)| self.size.row(y, left, right));
            Arc::make_mut(aged).mend(self, nodes.map(|node| node as NodeId));
        }
    }

    /// Freeing a large index takes milliseconds, which a query should not wait for.
    fn discard(&self, state: State) {
        if self.uses_threads && state.aged.is_some() {
            _ = thread::Builder::new().spawn(move || drop(state));
        }
    }
}
