//! The index of one state of a grid, and when it gets built.

mod graph;
mod landmarks;
mod placement;
mod starts;

use std::{
    sync::{
        Arc, OnceLock, Weak,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
    thread,
};

pub(crate) use graph::{Graph, Span};
pub(crate) use landmarks::{Bound, Landmarks};

use crate::grid::{Grid, NodeId};

const MOST_BYTES_PER_NODE: usize = 96;
/// With this, the largest grid stays under 1 GiB in all.
const MOST_BYTES: usize = 480 << 20;
/// The threads of a build share this for their costs, which take ten bytes a node each.
const SCRATCH_BYTES: usize = 192 << 20;
/// Smaller grids are done before other threads would wake.
const FEWEST_NODES_TO_SHARE: usize = 10_000;

/// How many expansions take about as long as a build.
fn build_work(grid: &Grid) -> usize {
    let per_node = if grid.uniform_cost().is_some() { 2 } else { 12 };
    // Starting a thread costs something too.
    per_node * grid.len() + 4000
}

pub(crate) enum Index {
    Jumps(Graph),
    Steps(Landmarks),
    /// Nothing useful fits in the memory allowed.
    TooLarge,
}

/// What is known about one state of a grid. Clones share it, and an edit leaves it behind.
#[derive(Default)]
pub(super) struct Memo {
    index: OnceLock<Index>,
    /// The nodes that queries have expanded without it.
    work: AtomicUsize,
    is_building: AtomicBool,
}

impl std::fmt::Debug for Memo {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Memo").finish_non_exhaustive()
    }
}

/// One attempt at an index.
pub(crate) struct Build<'a> {
    pub grid: &'a Grid,
    pub threads: usize,
    /// The most that the index may take.
    pub bytes: usize,
    /// Where it goes. This is gone once every grid that wanted it has been edited or dropped.
    memo: Weak<Memo>,
}

impl<'a> Build<'a> {
    fn new(grid: &'a Grid, memo: Weak<Memo>, threads: usize) -> Self {
        let most_threads = match grid.len() {
            ..FEWEST_NODES_TO_SHARE => 1,
            nodes => SCRATCH_BYTES / (10 * nodes),
        };
        Self {
            grid,
            threads: threads.min(most_threads).max(1),
            bytes: (MOST_BYTES_PER_NODE * grid.len()).min(MOST_BYTES),
            memo,
        }
    }

    /// `None` if the index is no longer wanted.
    pub fn check(&self) -> Option<()> {
        (self.memo.strong_count() > 0).then_some(())
    }

    /// Does two jobs, side by side if there are threads to spare.
    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        if self.threads > 1 {
            rayon::join(a, b)
        } else {
            (a(), b())
        }
    }

    fn run(&self) {
        let nodes = self.grid.len();
        let index = if self.grid.uniform_cost().is_some() {
            Graph::new(self).map(Index::Jumps)
        } else {
            Landmarks::blank(nodes, self.bytes)
                .and_then(|blank| blank.place(self, 0..nodes as NodeId))
                .map(Index::Steps)
        };
        if let Some(memo) = self.memo.upgrade() {
            memo.index.get_or_init(|| index.unwrap_or(Index::TooLarge));
        }
    }
}

impl Index {
    #[inline]
    pub fn of(grid: &Grid) -> Option<&Self> {
        grid.memo.index.get()
    }

    /// Counts a query's expansions towards an index.
    pub fn earn(grid: &Grid, work: usize) {
        if !grid.memo.is_building.load(Relaxed) {
            grid.memo.work.fetch_add(work, Relaxed);
        }
    }

    /// Starts a build in the background once earlier queries on the unchanged grid have cost as
    /// much. So builds that an edit cuts short never cost more than the queries did.
    pub fn start_if_earned(grid: &Grid) {
        let memo = &grid.memo;
        if memo.work.load(Relaxed) < build_work(grid) || memo.is_building.swap(true, Relaxed) {
            return;
        }
        let (mut copy, memo) = (grid.clone(), Arc::downgrade(memo));
        copy.forget_index();
        // One core is left to the program. Where no thread can start, queries go on with no index.
        let build = move || Build::new(&copy, memo, rayon::current_num_threads() - 1).run();
        _ = thread::Builder::new()
            .name("tilepath index".into())
            .spawn(build);
    }
}

impl Grid {
    /// Builds the index for `auto` now, on all cores. It lasts until the next edit.
    ///
    /// This is never needed: a grid that is asked often builds its own in the background. Routes
    /// are the same with it and without.
    pub fn prepare(&self) {
        self.coords().find_map(|at| self.region(at));
        if !self.is_prepared() {
            self.memo.is_building.store(true, Relaxed);
            Build::new(
                self,
                Arc::downgrade(&self.memo),
                rayon::current_num_threads(),
            )
            .run();
        }
    }

    /// Whether the index for `auto` has been built since the last edit.
    pub fn is_prepared(&self) -> bool {
        self.memo.index.get().is_some()
    }
}
