//! The node array and the rules for moving on it. It needs no Bevy.

mod cell;
mod clearance;
mod coord;
mod edit;
mod error;
mod jump;
mod line;
pub mod movingai;
mod rays;
mod regions;
mod rules;
mod surroundings;
mod text;
mod tiles;
mod turns;

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use cell::PackedCell;
pub use cell::{Cell, Cost};
pub(crate) use cell::{DIAGONAL, STRAIGHT, UNITS_PER_STEP, Units, step_length};
pub use coord::Coord;
pub(crate) use coord::STEPS;
pub(crate) use edit::Memo;
pub use error::GridError;
pub(crate) use jump::Jump;
pub(crate) use rays::Rays;
pub use regions::Flood;
use regions::Regions;
pub use rules::{Corners, Rules};
pub(crate) use turns::{FRESH, HEADINGS, Heading, Turns, headings, paused, reverse};

/// The most nodes that a grid can have: 4096×4096.
pub const MAX_NODES: u64 = 1 << 24;
/// The most nodes along one side of a grid.
pub const MAX_SIDE: u64 = 32_000;

/// A node's position in the dense arrays, row by row.
pub(crate) type NodeId = u32;

/// A rectangle of nodes, with the rules of the agents that walk it.
///
/// A clone is cheap: it shares its arrays and its index until one of the two is edited.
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
    width: i32,
    height: i32,
    /// 2⁴⁰ over the width, rounded up: it turns a division into a product.
    inverse_width: u64,
    offsets: [i32; 8],
    rules: Rules,
    turns: &'static Turns,
    cells: Arc<[PackedCell]>,
    usable: Arc<[bool]>,
    /// For each node, the mask of its usable neighbours.
    around: Arc<[u8]>,
    junctions: Arc<[u8]>,
    /// How many nodes have each cost, so that an edit keeps the cheapest known.
    cost_counts: BTreeMap<Cost, usize>,
    cheapest_cost: Cost,
    /// Entrance and exit, sorted.
    teleporters: Vec<(Coord, Coord)>,
    bounds: Vec<(Coord, Coord)>,
    rays: OnceLock<Arc<Rays>>,
    regions: OnceLock<Arc<Regions>>,
    memo: Arc<Memo>,
}

impl Grid {
    /// Makes a grid from its cells, row by row from the top.
    pub fn new(width: i32, height: i32, cells: Vec<Cell>, rules: Rules) -> Result<Self, GridError> {
        Self::check_size(width.max(0) as u64, height.max(0) as u64)?;
        let expected = (width * height) as usize;
        if cells.len() != expected {
            return Err(GridError::CellCount {
                expected,
                got: cells.len(),
            });
        }
        let mut cost_counts = BTreeMap::new();
        for run in cells.chunk_by(|a, b| a == b) {
            if let Some(cost) = run[0].cost() {
                *cost_counts.entry(cost).or_default() += run.len();
            }
        }
        let mut grid = Self {
            width,
            height,
            inverse_width: (1u64 << 40).div_ceil(width as u64),
            offsets: STEPS.map(|step| step.y * width + step.x),
            rules,
            turns: Turns::under(rules),
            cells: cells.into_iter().map(PackedCell::new).collect(),
            usable: vec![false; expected].into(),
            around: vec![0; expected].into(),
            junctions: vec![0; expected].into(),
            cheapest_cost: cheapest(&cost_counts),
            cost_counts,
            teleporters: Vec::new(),
            bounds: Vec::new(),
            rays: OnceLock::new(),
            regions: OnceLock::new(),
            memo: Arc::default(),
        };
        grid.update_all_nodes();
        Ok(grid)
    }

    /// Refuses a size past the limit, before anything is allocated for it.
    pub fn check_size(width: u64, height: u64) -> Result<(), GridError> {
        let sides = 1..=MAX_SIDE;
        let fits = sides.contains(&width) && sides.contains(&height) && width * height <= MAX_NODES;
        fits.then_some(()).ok_or(GridError::Size(width, height))
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// Whether `at` lies on the grid.
    pub fn contains(&self, at: Coord) -> bool {
        (at.x as u32) < self.width as u32 && (at.y as u32) < self.height as u32
    }

    /// Every node, row by row.
    pub fn coords(&self) -> impl Iterator<Item = Coord> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Coord::new(x, y)))
    }

    /// What `at` holds. Beyond the grid is void.
    pub fn cell(&self, at: Coord) -> Cell {
        if self.contains(at) {
            self.cells[self.id(at) as usize].get()
        } else {
            Cell::Void
        }
    }

    /// Whether `at` is walkable and wide enough for the radius.
    #[inline]
    pub fn is_usable(&self, at: Coord) -> bool {
        self.contains(at) && self.usable[self.id(at) as usize]
    }

    /// The rules for moving.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Each teleporter's entrance and exit.
    pub fn teleporters(&self) -> &[(Coord, Coord)] {
        &self.teleporters
    }

    /// Whether a teleporter leads from `entrance` to `exit` now.
    pub fn can_teleport(&self, entrance: Coord, exit: Coord) -> bool {
        self.teleporters.binary_search(&(entrance, exit)).is_ok()
            && self.is_usable(entrance)
            && self.is_usable(exit)
    }

    /// Adds a rectangle, corners included, that digging may use. With none, it may use the whole grid.
    pub fn add_bounds(&mut self, min: Coord, max: Coord) {
        self.bounds.push((min, max));
    }

    /// Whether `at` lies within the [bounds](Self::add_bounds).
    pub fn in_bounds(&self, at: Coord) -> bool {
        let holds = |&(min, max): &(Coord, Coord)| at.clamp_to(min, max) == at;
        self.contains(at) && (self.bounds.is_empty() || self.bounds.iter().any(holds))
    }

    /// The neighbours that one legal step from `from` leads to, straight ones first.
    pub fn steps(&self, from: Coord) -> impl Iterator<Item = Coord> + use<> {
        let legal = self
            .is_usable(from)
            .then(|| self.legal_steps(self.id(from)));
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

    pub(crate) fn cheapest_cost(&self) -> Cost {
        self.cheapest_cost
    }

    pub(crate) fn turns(&self) -> &'static Turns {
        self.turns
    }

    /// The legal steps from a usable node. Bits follow `STEPS`.
    #[inline]
    pub(crate) fn legal_steps(&self, node: NodeId) -> u8 {
        self.turns.after(FRESH)[self.around(node)]
    }

    /// What a step along `heading` adds to a node's id.
    #[inline]
    pub(crate) fn offset(&self, heading: Heading) -> i32 {
        self.offsets[heading % 8]
    }

    /// The cost of entering a usable node.
    #[inline]
    pub(crate) fn floor_weight(&self, node: NodeId) -> u64 {
        self.cells[node as usize].weight()
    }

    /// The cost of entering `at`. A node that has to be dug counts as plain ground.
    #[inline]
    pub(crate) fn weight(&self, at: Coord) -> u64 {
        if self.is_usable(at) {
            self.floor_weight(self.id(at))
        } else {
            Cost::ONE.weight()
        }
    }

    /// The cost of the step between two neighbours.
    pub(crate) fn step_units(&self, from: Coord, to: Coord) -> Units {
        let length = if from.x == to.x || from.y == to.y {
            STRAIGHT
        } else {
            DIAGONAL
        };
        length * self.weight(to)
    }

    /// The node on the grid that is closest to `at`.
    pub(crate) fn clamp(&self, at: Coord) -> Coord {
        at.clamp_to(
            Coord::default(),
            Coord::new(self.width - 1, self.height - 1),
        )
    }

    pub(crate) fn usable_nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        (0..self.len() as NodeId).filter(|&node| self.usable[node as usize])
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn id(&self, at: Coord) -> NodeId {
        (at.y * self.width + at.x) as NodeId
    }

    pub(crate) fn coord(&self, id: NodeId) -> Coord {
        let y = ((u64::from(id) * self.inverse_width) >> 40) as i32;
        Coord::new(id as i32 - y * self.width, y)
    }
}

/// Gives the places in a dense array of one row's nodes, from a left to a right column.
fn row_spans(width: i32) -> impl Fn(i32, i32, i32) -> std::ops::Range<usize> + Copy {
    move |y, left, right| (y * width + left) as usize..(y * width + right + 1) as usize
}

fn cheapest(cost_counts: &BTreeMap<Cost, usize>) -> Cost {
    cost_counts.keys().next().copied().unwrap_or(Cost::ONE)
}
