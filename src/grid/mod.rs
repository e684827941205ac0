//! The node array and the rules for moving on it. It needs no Bevy.

mod body;
mod bounds;
mod buckets;
mod cell;
mod clearance;
mod coord;
mod edit;
mod error;
pub(crate) mod index;
pub(crate) mod jumps;
mod line;
pub mod movingai;
mod nodes;
mod regions;
mod rules;
mod size;
pub(crate) mod spread;
mod surroundings;
mod teleporters;
mod text;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

pub use body::Body;
pub(crate) use buckets::Buckets;
use cell::PackedCell;
pub use cell::{Cell, Cost};
pub(crate) use cell::{DIAGONAL, STRAIGHT, UNITS_PER_STEP, Units, step_length};
pub use coord::Coord;
pub(crate) use coord::STEPS;
pub use error::GridError;
use index::Upkeep;
pub(crate) use jumps::{FRESH, HEADINGS, Heading, Jump, Rays, Turns, headings, paused, reverse};
pub use regions::Flood;
use regions::Regions;
pub use rules::{Corners, Rules};
pub(crate) use size::{NodeId, Size};
pub(crate) use teleporters::Links;
use teleporters::Teleporters;

/// The most nodes that a grid can have: 4096×4096.
pub const MAX_NODES: u64 = 1 << 24;
/// The most nodes along one side of a grid.
pub const MAX_SIDE: u64 = 32_000;

/// A rectangle of nodes, with the rules of the agents that walk it.
///
/// A clone is cheap: it shares its arrays until one of the two is edited, and its index even then.
///
/// ```
/// use tilepath::grid::{Cell, Coord, Grid};
///
/// let mut grid: Grid = "..#. ..#. ....".parse()?;
/// assert!(grid.connects(Coord::new(0, 0), Coord::new(3, 0)));
/// grid.set(Coord::new(2, 2), Cell::Wall);
/// assert!(!grid.connects(Coord::new(0, 0), Coord::new(3, 0)));
/// # Ok::<(), tilepath::grid::GridError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Grid {
    size: Size,
    offsets: [i32; 8],
    rules: Rules,
    body: Body,
    turns: &'static Turns,
    cells: Arc<[PackedCell]>,
    usable: Arc<[bool]>,
    /// For each node, the mask of its usable neighbours.
    around: Arc<[u8]>,
    junctions: Arc<[u8]>,
    /// How many usable nodes lie beside ground of another cost.
    terrain_edges: usize,
    /// How many nodes have each cost, so that an edit keeps the cheapest known.
    cost_counts: BTreeMap<Cost, usize>,
    cheapest_cost: Cost,
    teleporters: Arc<Teleporters>,
    /// Which nodes lie within the bounds, once there are any.
    bounds: Option<Arc<[bool]>>,
    rays: OnceLock<Arc<Rays>>,
    regions: Regions,
    upkeep: Arc<Upkeep>,
    uses_threads: bool,
    /// No two grids that differ have the same version.
    version: u64,
}

impl Grid {
    /// Makes a grid from its cells, row by row from the top.
    pub fn new(width: i32, height: i32, cells: Vec<Cell>, rules: Rules) -> Result<Self, GridError> {
        Self::check_size(width.max(0) as u64, height.max(0) as u64)?;
        let expected = (width * height) as usize;
        if cells.len() != expected {
            return Err(GridError::CellCount { expected, got: cells.len() });
        }
        let cells = cells.into_iter().map(PackedCell::new).collect();
        let mut grid = Self::unsurveyed(Size::new(width, height), cells, rules);
        grid.update_all_nodes();
        Ok(grid)
    }

    /// A grid whose nodes have yet to be worked out from its cells.
    fn unsurveyed(size: Size, cells: Arc<[PackedCell]>, rules: Rules) -> Self {
        let (nodes, mut cost_counts) = (cells.len(), BTreeMap::new());
        for run in cells.chunk_by(|a, b| a == b) {
            if let Some(cost) = run[0].get().cost() {
                *cost_counts.entry(cost).or_default() += run.len();
            }
        }
        Self {
            size,
            offsets: STEPS.map(|step| step.y * size.width + step.x),
            rules,
            body: Body::default(),
            turns: Turns::under(rules),
            cells,
            usable: vec![false; nodes].into(),
            around: vec![0; nodes].into(),
            junctions: vec![0; nodes].into(),
            terrain_edges: 0,
            cheapest_cost: cheapest(&cost_counts),
            cost_counts,
            teleporters: Arc::default(),
            bounds: None,
            rays: OnceLock::new(),
            regions: Regions::default(),
            upkeep: Arc::default(),
            uses_threads: true,
            version: edit::new_version(),
        }
    }

    /// Refuses a size past the limit, before anything is allocated for it.
    pub fn check_size(width: u64, height: u64) -> Result<(), GridError> {
        let sides = 1..=MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height) && width * height <= MAX_NODES;
        fits.then_some(()).ok_or(GridError::Size(width, height))
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.size.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.size.height
    }

    /// Whether `at` lies on the grid.
    pub fn contains(&self, at: Coord) -> bool {
        self.size.contains(at)
    }

    /// Every node, row by row.
    pub fn coords(&self) -> impl Iterator<Item = Coord> + use<> {
        let width = self.width();
        (0..self.height()).flat_map(move |y| (0..width).map(move |x| Coord::new(x, y)))
    }

    /// What `at` holds. Beyond the grid is void.
    pub fn cell(&self, at: Coord) -> Cell {
        if self.contains(at) { self.cells[self.id(at) as usize].get() } else { Cell::Void }
    }

    /// Whether `at` is walkable and has room for the body and the radius.
    #[inline]
    pub fn is_usable(&self, at: Coord) -> bool {
        self.contains(at) && self.usable[self.id(at) as usize]
    }

    /// The rules for moving.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The size of the agents that walk the grid.
    pub fn body(&self) -> Body {
        self.body
    }

    /// The neighbours that one legal step from `from` leads to, straight ones first.
    pub fn steps(&self, from: Coord) -> impl Iterator<Item = Coord> + use<> {
        let legal = self.is_usable(from).then(|| self.legal_steps(self.id(from)));
        headings(legal.unwrap_or(0)).map(move |heading| from + STEPS[heading])
    }

    /// Whether one legal step leads from `from` to `to`.
    pub fn can_step(&self, from: Coord, to: Coord) -> bool {
        self.steps(from).any(|next| next == to)
    }

    /// The cost that all walkable nodes share, if they do.
    pub fn uniform_cost(&self) -> Option<Cost> {
        (self.cost_counts.len() <= 1).then(|| self.cheapest_cost())
    }
}

fn cheapest(cost_counts: &BTreeMap<Cost, usize>) -> Cost {
    cost_counts.keys().next().copied().unwrap_or(Cost::ONE)
}
