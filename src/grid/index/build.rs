//! The index of one state of a grid, and how it is built.

use std::sync::Arc;

use super::{
    graph::Graph,
    landmarks::{Landmarks, Row},
    signposts::Signposts,
    slices::pause,
};
use crate::grid::{Cell, Grid, NodeId, PackedCell, Rays, Rules, Size, Teleporters};

const MOST_BYTES_PER_NODE: usize = 104;
/// What the copy of the grid takes, of that.
const GROUND_BYTES_PER_NODE: usize = 8;
/// With this, the largest grid stays near 1 GiB in all.
const MOST_BYTES: usize = 608 << 20;
/// The threads of a build share this for their costs, which take ten bytes a node each.
const SCRATCH_BYTES: usize = 192 << 20;
/// Smaller grids are done before other threads would wake.
const FEWEST_NODES_TO_SHARE: usize = 10_000;

pub(crate) struct Index {
    /// The ground that the landmarks' bounds hold on. It has no radius: unusable nodes are walls.
    pub(super) ground: Grid,
    /// Only ground of one cost has its jumps stored. The landmarks' rows then go by its numbers.
    pub graph: Option<Graph>,
    pub landmarks: Landmarks,
}

/// A copy of a grid to build on. It may be taken a part at a time, even across edits, for the
/// finished index is compared with the grid.
#[derive(Clone)]
pub(super) struct Snapshot {
    size: Size,
    rules: Rules,
    teleporters: Arc<Teleporters>,
    cells: Vec<PackedCell>,
}

/// Each node's cell, or a wall if the node is not usable.
fn ground_cells(grid: &Grid, first: usize) -> impl Iterator<Item = PackedCell> {
    let nodes = grid.cells[first..].iter().zip(&grid.usable[first..]);
    nodes.map(|(&cell, &usable)| if usable { cell } else { PackedCell::new(Cell::Wall) })
}

impl Snapshot {
    pub fn new(grid: &Grid) -> Self {
        Self {
            size: grid.size,
            rules: Rules { radius: 0.0, ..grid.rules },
            teleporters: grid.teleporters.clone(),
            cells: Vec::with_capacity(grid.len()),
        }
    }

    /// Copies up to `most` more nodes, and tells whether it has them all.
    pub fn copy(&mut self, grid: &Grid, most: usize) -> bool {
        self.cells.extend(ground_cells(grid, self.cells.len()).take(most));
        self.cells.len() == grid.len()
    }

    async fn into_grid(self) -> Grid {
        let mut grid = Grid::unsurveyed(self.size, self.cells.into(), self.rules);
        for (min, max) in grid.bands() {
            pause().await;
            grid.update_usable(min, max);
        }
        grid.teleporters = self.teleporters;
        for (entrance, exit) in grid.teleporters().to_vec() {
            grid.mark_teleporter(entrance, exit);
        }
        let mut rays = Rays::blank(&grid);
        for (min, max) in grid.bands() {
            pause().await;
            grid.update_surroundings(min, max);
            rays.update(&grid, min, max);
        }
        grid.rays = Arc::new(rays).into();
        grid
    }
}

impl Index {
    /// `None` if nothing useful fits in the memory allowed.
    pub(super) async fn build(snapshot: Snapshot, threads: usize) -> Option<Self> {
        let mut ground = snapshot.into_grid().await;
        let nodes = ground.len();
        let threads = match nodes {
            ..FEWEST_NODES_TO_SHARE => 1,
            _ => threads.min(SCRATCH_BYTES / (10 * nodes)).max(1),
        };
        let bytes = (MOST_BYTES_PER_NODE * nodes).min(MOST_BYTES) - GROUND_BYTES_PER_NODE * nodes;
        let (graph, landmarks) = if ground.uniform_cost().is_some() {
            let mut graph = Graph::new(&ground, bytes).await?;
            let mut landmarks = Landmarks::blank(graph.places.len(), bytes - graph.bytes())?;
            let node = |row: usize| ground.id(graph.places[row].at());
            landmarks.place(&ground, node, threads).await;
            let spare = bytes - graph.bytes() - landmarks.bytes();
            graph.signposts = Signposts::new(&ground, &graph, &landmarks, spare).await;
            graph.add_starts(&ground, bytes - graph.bytes() - landmarks.bytes()).await;
            (Some(graph), landmarks)
        } else {
            let mut landmarks = Landmarks::blank(nodes, bytes)?;
            landmarks.place(&ground, |row| row as NodeId, threads).await;
            (None, landmarks)
        };
        ground.rays.take();
        Some(Self { ground, graph, landmarks })
    }

    /// The nodes at which `grid` is not the ground that this was built on.
    pub(super) fn differences(&self, grid: &Grid) -> impl Iterator<Item = NodeId> {
        let pairs = ground_cells(grid, 0).zip(&*self.ground.cells);
        (0..).zip(pairs).filter_map(|(node, (now, &then))| (now != then).then_some(node))
    }

    /// The landmarks' row for a node that is usable on the index's ground.
    #[inline(always)]
    pub fn row(&self, node: NodeId) -> Row {
        let number = |graph: &Graph| graph.numbers[node as usize];
        self.landmarks.row(self.graph.as_ref().map_or(node, number))
    }
}
