//! One turn of priority inheritance with backtracking (PIBT; Okumura, Machida, Défago and Tamura).
//!
//! A walker chooses its next node. If another stands there, that one must choose next, and so on;
//! if it cannot move, the first chooses again. Where a corridor leaves no room to push past, the
//! first backs out and draws the other after it.

use super::floor::{Floor, Walkers};
use crate::grid::Coord;

/// The most walkers that one choice may ask to move.
const MOST_PUSHED: usize = 256;
/// How far along its route a walker looks to rejoin it, and others look to keep out of its way.
pub const LOOKAHEAD: usize = 3;

pub struct Turn<'a, W> {
    pub floor: &'a mut Floor,
    walkers: &'a W,
    /// Varies the tie-breaks from one turn to the next, which gets a crowd out of cycles.
    seed: u64,
    /// Those that have chosen to move, in order.
    movers: Vec<usize>,
    pushes_left: usize,
}

/// A number that looks random, the same on every machine.
pub fn scramble(seed: u64, key: u64) -> u64 {
    let mixed = (seed ^ key.rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 16
}

impl<'a, W: Walkers> Turn<'a, W> {
    pub fn new(floor: &'a mut Floor, walkers: &'a W, seed: u64) -> Self {
        Self { floor, walkers, seed, movers: Vec::new(), pushes_left: 0 }
    }

    /// Lets a walker choose, unless it already has.
    pub fn lead(&mut self, walker: usize) {
        if self.floor.seats[walker].to.is_none() {
            self.pushes_left = MOST_PUSHED;
            self.choose(walker, None);
        }
    }

    /// Makes all of these steps, pushing others aside, or else none of them.
    pub fn impose(&mut self, steps: &[(usize, Coord)]) -> bool {
        let mark = self.movers.len();
        self.pushes_left = MOST_PUSHED;
        let is_made = steps.iter().all(|&(walker, to)| self.try_claim(walker, to))
            && steps.iter().all(|&(walker, to)| self.push_aside(walker, to));
        if !is_made {
            self.undo(mark);
        }
        is_made
    }

    fn try_claim(&mut self, walker: usize, to: Coord) -> bool {
        let is_free = self.floor.is_free(walker, to);
        if is_free {
            self.floor.claim(walker, to);
            self.movers.push(walker);
        }
        is_free
    }

    fn undo(&mut self, mark: usize) {
        self.movers.drain(mark..).for_each(|walker| self.floor.release(walker));
    }

    /// Says whether all that stand on `to` have made way.
    fn push_aside(&mut self, walker: usize, to: Coord) -> bool {
        loop {
            let standing =
                self.floor.in_the_way(walker, to).find(|&it| self.floor.seats[it].to.is_none());
            let Some(other) = standing else {
                return self.floor.keeps_claim(walker);
            };
            let Some(left) = self.pushes_left.checked_sub(1) else {
                return false;
            };
            self.pushes_left = left;
            self.choose(other, Some(walker));
            if !self.floor.keeps_claim(walker) {
                return false;
            }
        }
    }

    /// One that cannot move stays, and so takes its nodes back from whoever had claimed them.
    fn choose(&mut self, walker: usize, pusher: Option<usize>) {
        let here = self.floor.seats[walker].at;
        let drawn =
            pusher.is_none().then(|| self.floor.must_draw_out(self.walkers, walker)).flatten();
        let (candidates, count) = self.candidates(walker, pusher, drawn.is_some());
        for &(_, to) in &candidates[..count] {
            let mark = self.movers.len();
            // Two that were spawned on one node must part.
            let is_shared = to == here
                && self.floor.in_the_way(walker, to).any(|it| self.floor.seats[it].to.is_none());
            if !is_shared && self.try_claim(walker, to) && self.push_aside(walker, to) {
                if let Some(other) =
                    drawn.filter(|&it| to != here && self.floor.seats[it].to.is_none())
                {
                    self.try_claim(other, here);
                }
                return;
            }
            self.undo(mark);
        }
        self.floor.claim(walker, here);
    }

    /// Where a walker could go, best first, and how many such places there are.
    fn candidates(
        &self,
        walker: usize,
        pusher: Option<usize>,
        backs_out: bool,
    ) -> ([(u64, Coord); 10], usize) {
        let (floor, walkers) = (&*self.floor, self.walkers);
        let (here, grid) = (floor.seats[walker].at, walkers.grid(walker));
        let (next, after_next) = (walkers.next(walker, here), walkers.ahead(walker, here).nth(1));
        let others = grid.steps(here).chain([here]).filter(|&node| Some(node) != next);
        let (mut candidates, mut count) = ([(0, here); 10], 0);
        for to in next.into_iter().chain(others) {
            let is_next = Some(to) == next;
            let gains = is_next || to != here && after_next.is_some_and(|it| grid.can_step(to, it));
            // Going on ahead of the pusher is no help if it ends in having to swap with it.
            let gains = gains
                && !pusher.is_some_and(|it| floor.needs_swap(walkers, [it, walker], here, to));
            let hinders =
                |it| walkers.ahead(it, floor.seats[it].at).take(LOOKAHEAD).any(|node| node == to);
            let rank = match (gains, to == here) {
                (true, _) if backs_out => 4,
                (true, _) => 0,
                (_, true) if backs_out => 3,
                (_, true) => 1,
                _ => 2 + u64::from(pusher.is_some_and(hinders)),
            };
            let is_occupied = floor.occupant(to).is_some();
            let luck = scramble(self.seed, (walker * 16 + count) as u64);
            candidates[count] =
                (rank << 50 | u64::from(is_occupied) << 49 | u64::from(!is_next) << 48 | luck, to);
            count += 1;
        }
        candidates[..count].sort_unstable();
        (candidates, count)
    }
}
