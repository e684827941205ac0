//! The moves of one body and one jump on a grid, made when they are first asked for and then kept.

use std::sync::{Arc, OnceLock};

use super::{
    Jump, Move, SideFlood,
    area::Area,
    bits::{WORD, bit},
    dead_ends::DeadEnds,
    launch::Launch,
    legal::is_legal,
    moves::weight,
    physics::Physics,
    place::Stance,
    span::ONE,
    strip::{Node, Strip},
    terrain::Terrain,
};
use crate::grid::{Coord, Grid, Units};

/// The greatest width of a body, and the greatest height, in nodes.
pub const MAX_BODY: u32 = 16;

/// The directed graph of a body's moves between the places where it can rest.
///
/// Every method takes the grid that the graph was made from or last [updated](Self::update) with.
/// Many threads may query one graph, and a clone shares the moves that have been made so far.
#[derive(Clone, Debug)]
pub struct MoveGraph {
    jump: Jump,
    pub(super) terrain: Arc<Terrain>,
    physics: Physics,
    strips: Vec<OnceLock<Strip>>,
    strips_per_row: usize,
    pub(super) dead_ends: Arc<DeadEnds>,
}

impl MoveGraph {
    /// Makes the graph for a `body` of that width and height. A jump or a body past its limit is
    /// taken as the closest that is allowed.
    pub fn new(grid: &Grid, jump: Jump, body: [u32; 2]) -> Self {
        let [width, height] = body.map(|side| side.clamp(1, MAX_BODY) as i32);
        Self::on(Arc::new(Terrain::new(grid, Coord::new(width, height))), jump)
    }

    /// The graph of the same body on the same grid, with another jump.
    pub fn with_jump(&self, jump: Jump) -> Self {
        Self::on(self.terrain.clone(), jump)
    }

    fn on(terrain: Arc<Terrain>, jump: Jump) -> Self {
        let jump = jump.within_limits();
        let strips_per_row = (terrain.size.x as usize).div_ceil(WORD as usize);
        Self {
            jump,
            physics: Physics::new(jump, terrain.body.x),
            strips: vec![OnceLock::new(); strips_per_row * terrain.size.y as usize],
            strips_per_row,
            terrain,
            dead_ends: Arc::default(),
        }
    }

    /// Mends the graph after cells changed in the rectangle from `min` to `max`, corners included.
    /// Only the moves that come near it are made again. A grid of another size starts afresh.
    pub fn update(&mut self, grid: &Grid, min: Coord, max: Coord) {
        if self.terrain.size != Coord::new(grid.width(), grid.height()) {
            *self = Self::new(grid, self.jump, self.body());
            return;
        }
        let cells = Area::of(grid.clamp(min)).with(Area::of(grid.clamp(max)));
        let changed = Arc::make_mut(&mut self.terrain).update(grid, cells);
        // A fall can come from any row above, but a jump from only so far below.
        let lowest = changed.max.y + self.jump.height as i32 + 2;
        let strips = self.strips.iter_mut().take((lowest as usize + 1) * self.strips_per_row);
        for strip in strips {
            if strip.get().is_some_and(|strip| strip.reach.meets(changed)) {
                strip.take();
            }
        }
        self.dead_ends = Arc::default();
    }

    /// The jump that it was made for.
    pub fn jump(&self) -> Jump {
        self.jump
    }

    /// The width and height of the body.
    pub fn body(&self) -> [u32; 2] {
        [self.terrain.body.x as u32, self.terrain.body.y as u32]
    }

    /// The gravity of all its flights, in nodes per step-time squared.
    pub fn gravity(&self) -> f64 {
        self.physics.gravity
    }

    /// Whether the whole body fits with its bottom-left node at `at`.
    pub fn fits_at(&self, at: Coord) -> bool {
        self.terrain.fits.contains(at)
    }

    /// Whether the body can stand or hold on at `at`.
    pub fn rests_at(&self, at: Coord) -> bool {
        self.terrain.rests.contains(at)
    }

    /// Where a body that is put at `at` comes to rest, falling straight down. There is no such place
    /// if it does not fit, or falls into a pit or a hazard.
    pub fn landing(&self, at: Coord) -> Option<Coord> {
        self.terrain.landing(at)
    }

    /// All that the body can get to from any of `starts`, in any number of moves.
    pub fn flood(&self, grid: &Grid, starts: &[Coord]) -> SideFlood {
        SideFlood::new(grid, &self.terrain, &self.physics, starts)
    }

    /// Whether a move that was planned for this body and jump can still be made.
    pub fn allows(&self, grid: &Grid, planned: &Move) -> bool {
        is_legal(grid, &self.terrain, planned)
    }

    /// The straight fall of a body that is put in the air at `at`, if it lands safely.
    pub fn fall_from(&self, grid: &Grid, at: Coord) -> Option<Move> {
        let landing = self.landing(at).filter(|&landing| landing != at)?;
        Some(self.stance(grid, at).pilot(Launch::LET_GO).plummet(landing))
    }

    /// Each position of a straight fall, with the cost of falling to it.
    pub(super) fn fall(&self, grid: &Grid, from: Coord) -> impl Iterator<Item = (Coord, Units)> {
        let mut cost = 0;
        self.terrain.plumb_line(from).map(move |at| {
            let time = |halves: i32| {
                self.physics.fall_time((2 * (at.y - from.y) + halves).max(0) * (ONE / 2))
            };
            let spent = |halves| (time(halves + 1) - time(halves)) as Units * weight(grid, at);
            let so_far = cost + spent(-1);
            cost = so_far + spent(0);
            (at, so_far)
        })
    }

    pub(super) fn stance<'a>(&'a self, grid: &'a Grid, at: Coord) -> Stance<'a> {
        Stance { grid, terrain: &self.terrain, physics: &self.physics, at }
    }

    #[inline(always)]
    pub(super) fn node(&self, grid: &Grid, at: Coord) -> Option<Node<'_>> {
        let resting = self.terrain.rests.word(at.x, at.y);
        if resting & bit(at.x) == 0 {
            return None;
        }
        let word = at.x / WORD;
        let strip = self.strips[at.y as usize * self.strips_per_row + word as usize]
            .get_or_init(|| Strip::new(self.stance(grid, Coord::new(word * WORD, at.y)), resting));
        Some(strip.node((resting & (bit(at.x) - 1)).count_ones() as usize))
    }
}
