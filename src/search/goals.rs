//! Which of several goals is the cheapest to reach.

use super::{
    Estimate,
    astar::{self, Frontier},
    jps::Engine,
    options::Heuristic,
    squares,
    walk::Walk,
};
use crate::grid::{Coord, Grid, UNITS_PER_STEP};

/// Up to this many goals, a fast search for each beats one plain search for all.
const FEW_GOALS: usize = 4;

/// `goals` are sorted, and all known to be reachable.
pub(super) fn cheapest(
    engine: &mut Engine,
    frontier: &mut Frontier,
    grid: &Grid,
    from: Coord,
    goals: &[Coord],
) -> Option<Coord> {
    if goals.len() <= 1 {
        return goals.first().copied();
    }
    let is_quick =
        |&goal: &Coord| grid.uniform_cost().is_some() || squares::suit(grid, [from, goal]);
    if goals.len() > FEW_GOALS || !goals.iter().all(is_quick) {
        let walk = Walk::forward(grid, goals).steered(Heuristic::Octile, 1.0);
        return astar::search(frontier, &walk, from, &mut ())?.end();
    }
    // Searches for each goal that could still be the cheapest, the likeliest first.
    let least = |goal| Estimate::towards(grid, goal).at(from);
    let mut goals = Vec::from_iter(goals.iter().map(|&goal| (least(goal), goal)));
    goals.sort_unstable();
    let (mut best, mut best_cost) = (None, f64::INFINITY);
    for (least, goal) in goals {
        if least as f64 / UNITS_PER_STEP < best_cost {
            let cost = engine.auto(&mut frontier.tree, grid, from, goal).cost;
            if cost < best_cost {
                (best, best_cost) = (Some(goal), cost);
            }
        }
    }
    best
}
