//! The node array and the rules for moving on it. It needs no Bevy.

mod bits;
mod cell;
mod clearance;
mod coord;
mod error;
mod line;
pub mod movingai;
mod regions;
mod rules;
mod text;

use std::{collections::BTreeMap, sync::OnceLock};

use bits::BitGrid;
pub use cell::{Cell, Cost};
pub(crate) use cell::{DIAGONAL, STRAIGHT, UNITS_PER_STEP, Units};
pub use coord::Coord;
pub(crate) use coord::STEPS;
pub use error::GridError;
pub use regions::Flood;
use regions::Regions;
pub use rules::{Corners, Rules};

/// The most nodes that a grid can have: 4096×4096.
pub const MAX_NODES: u64 = 1 << 24;
/// The most nodes along one side of a grid.
pub const MAX_SIDE: u64 = 32_000;

/// A node's position in the dense arrays, row by row.
pub(crate) type NodeId = u32;

/// A rectangle of nodes, with the rules of the agents that walk it.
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
    cells: Vec<Cell>,
    rules: Rules,
    usable: BitGrid,
    /// How many nodes have each cost, so that an edit keeps the cheapest known.
    cost_counts: BTreeMap<Cost, usize>,
    /// Entrance and exit, sorted.
    teleporters: Vec<(Coord, Coord)>,
    bounds: Vec<(Coord, Coord)>,
    regions: OnceLock<Regions>,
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
            cells,
            rules,
            usable: BitGrid::new(width, height),
            cost_counts,
            teleporters: Vec::new(),
            bounds: Vec::new(),
            regions: OnceLock::new(),
        };
        grid.update_usable(Coord::default(), Coord::new(width, height));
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
        (0..self.width).contains(&at.x) && (0..self.height).contains(&at.y)
    }

    /// Every node, row by row.
    pub fn coords(&self) -> impl Iterator<Item = Coord> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Coord::new(x, y)))
    }

    /// What `at` holds. Beyond the grid is void.
    pub fn cell(&self, at: Coord) -> Cell {
        if self.contains(at) {
            self.cells[self.id(at) as usize]
        } else {
            Cell::Void
        }
    }

    /// Whether `at` is walkable and wide enough for the radius.
    pub fn is_usable(&self, at: Coord) -> bool {
        self.contains(at) && self.usable.get(at)
    }

    /// Changes one node. A place beyond the grid is ignored.
    pub fn set(&mut self, at: Coord, cell: Cell) {
        let old = self.cell(at);
        if old == cell || !self.contains(at) {
            return;
        }
        let id = self.id(at) as usize;
        self.cells[id] = cell;
        if let Some(cost) = cell.cost() {
            *self.cost_counts.entry(cost).or_default() += 1;
        }
        if let Some(cost) = old.cost() {
            self.cost_counts.entry(cost).and_modify(|count| *count -= 1);
            if self.cost_counts[&cost] == 0 {
                self.cost_counts.remove(&cost);
            }
        }
        if old.is_walkable() != cell.is_walkable() {
            let reach = Coord::new(self.reach(), self.reach());
            self.update_usable(at - reach, at + reach);
            self.regions.take();
        }
    }

    /// The rules for moving.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Changes the rules for moving.
    pub fn set_rules(&mut self, rules: Rules) {
        let old = std::mem::replace(&mut self.rules, rules);
        if old.radius != rules.radius {
            self.update_usable(Coord::default(), Coord::new(self.width, self.height));
        }
        if old.radius != rules.radius || old.joins_corners() != rules.joins_corners() {
            self.regions.take();
        }
    }

    /// Lets routes jump from `entrance` to `exit`, one way and at no cost, while both are usable.
    pub fn add_teleporter(&mut self, entrance: Coord, exit: Coord) {
        if entrance != exit
            && self.contains(entrance)
            && self.contains(exit)
            && let Err(place) = self.teleporters.binary_search(&(entrance, exit))
        {
            self.teleporters.insert(place, (entrance, exit));
        }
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
        let mut legal = if self.is_usable(from) {
            self.legal_steps(from)
        } else {
            0
        };
        std::iter::from_fn(move || {
            let step = STEPS.get(legal.trailing_zeros() as usize)?;
            legal &= legal - 1;
            Some(from + *step)
        })
    }

    /// Whether one legal step leads from `from` to `to`.
    pub fn can_step(&self, from: Coord, to: Coord) -> bool {
        self.steps(from).any(|next| next == to)
    }

    /// Does now all the work that later queries could profit from.
    pub fn prepare(&self) {
        self.coords().find_map(|at| self.region(at));
    }

    /// The cost that all walkable nodes share, if they do.
    pub fn uniform_cost(&self) -> Option<Cost> {
        (self.cost_counts.len() <= 1).then(|| self.cheapest_cost())
    }

    pub(crate) fn cheapest_cost(&self) -> Cost {
        self.cost_counts.keys().next().copied().unwrap_or(Cost::ONE)
    }

    /// The legal steps from a node on the grid. Bits follow `STEPS`.
    pub(crate) fn legal_steps(&self, from: Coord) -> u8 {
        self.rules.legal_steps(self.usable.neighbours(from))
    }

    /// The cost of entering `at`. A node that has to be dug counts as plain ground.
    pub(crate) fn weight(&self, at: Coord) -> u64 {
        self.cell(at)
            .cost()
            .filter(|_| self.usable.get(at))
            .unwrap_or(Cost::ONE)
            .weight()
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

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn id(&self, at: Coord) -> NodeId {
        (at.y * self.width + at.x) as NodeId
    }

    pub(crate) fn coord(&self, id: NodeId) -> Coord {
        Coord::new(id as i32 % self.width, id as i32 / self.width)
    }
}
