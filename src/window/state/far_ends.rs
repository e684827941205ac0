//! Two ends that are worth watching, for a level that lacks a player or a goal.

use crate::{
    grid::Coord,
    level::{Area, Board, Placed, Reach},
};

/// How many separate pieces of ground are weighed against each other.
const MOST_FLOODS: usize = 48;
/// About this many nodes stand in for all, when pieces are weighed.
const SAMPLES: usize = 2000;

/// The nodes of `level` where an agent can stay.
fn footholds<'a>(board: &'a Board, level: &'a Placed) -> impl Iterator<Item = Coord> + 'a {
    let row = move |y| (0..level.width).map(move |x| level.to_grid(Coord::new(x, y)));
    (0..level.height).flat_map(row).filter(|&node| match board.moves() {
        Some(moves) => moves.rests_at(node),
        None => board.grid().is_usable(node),
    })
}

/// A start on the ground that matters most: where a goal is, else where most entities are, else
/// the largest.
pub fn start(area: &Area, level: &Placed, goals: &[Coord]) -> Option<Coord> {
    let board = &area.board;
    let stride = footholds(board, level).count().div_ceil(SAMPLES).max(1);
    let samples = Vec::from_iter(footholds(board, level).step_by(stride));
    let entities = Vec::from_iter(level.entities.iter().map(|it| level.to_grid(it.node)));
    let mut pieces = Vec::<(Coord, Reach)>::new();
    for &node in &samples {
        if pieces.len() < MOST_FLOODS && !pieces.iter().any(|it| it.1.rests_at(node)) {
            pieces.push((node, board.flood(node)));
        }
    }
    let count =
        |reach: &Reach, nodes: &[Coord]| nodes.iter().filter(|&&it| reach.contains(it)).count();
    let largest = pieces.iter().map(|it| count(&it.1, &samples)).max()?;
    let &(first, ref reach) = pieces.iter().max_by_key(|(_, reach)| {
        let size = count(reach, &samples);
        // An entity in a closet does not make the closet the level.
        (count(reach, goals) > 0, size * 5 >= largest, count(reach, &entities), size)
    })?;
    // Only from the top does the way to a goal also lead back.
    match goals.iter().find(|&&goal| reach.contains(goal)) {
        Some(&goal) if board.moves().is_none() => furthest(area, level, goal),
        _ => Some(first),
    }
}

/// The place in `level` that can be reached from `from` and lies furthest from it.
pub fn furthest(area: &Area, level: &Placed, from: Coord) -> Option<Coord> {
    let reach = area.board.flood(from);
    let reached = footholds(&area.board, level).filter(|&node| reach.rests_at(node));
    reached.max_by(|a, b| a.distance(from).total_cmp(&b.distance(from)))
}
