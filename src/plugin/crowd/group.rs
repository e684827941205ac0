//! Cuts the agents and the ground round one that is stuck out of a crowd, as a puzzle.

use super::{
    floor::Floor,
    members::Member,
    puzzle::{Piece, Puzzle},
};
use crate::{
    grid::{Coord, Grid},
    plugin::map::Excerpt,
};

pub struct Group {
    pub puzzle: Puzzle,
    /// The member that each piece is, the stuck one first.
    pub movers: Vec<usize>,
    /// Those nearby that cannot be pushed.
    pub held: Vec<usize>,
    /// Where the puzzle's node 0,0 lies in the map's grid.
    pub origin: Coord,
    /// Whether it has all the ground that the stuck one can get to.
    pub is_whole: bool,
}

impl Group {
    /// Takes in `reach` nodes to either side of `first`, or fewer if those hold over `most` agents.
    pub fn new(
        members: &[Member],
        floor: &Floor,
        first: usize,
        (mut reach, most): (i32, usize),
    ) -> Self {
        let centre = members[first].journey.way.origin();
        let gap = |&it: &usize| {
            let (columns, rows) = members[it].journey.way.origin().span(centre);
            columns.max(rows) as i32
        };
        let near = (0..members.len()).filter(|it| gap(it) <= reach);
        let (held, mut free): (Vec<_>, Vec<_>) =
            near.partition(|&it| it != first && members[it].is_held);
        free.sort_by_key(gap);
        reach = free.get(most).map_or(reach, |too_far| (gap(too_far) - 1).max(1));
        free.retain(|it| gap(it) <= reach);
        // Where two want one node, it goes to the one that has yet to arrive.
        free.sort_by_key(|&it| (it != first, members[it].journey.post().is_some()));

        let (mut wholes, mut excerpts) = (Vec::<&Grid>::new(), Vec::new());
        let (mut movers, mut pieces) = (Vec::new(), Vec::new());
        for index in free {
            let (member, whole) = (&members[index], members[index].ground.grid());
            let grid = wholes.iter().position(|&it| std::ptr::eq(it, whole)).unwrap_or_else(|| {
                wholes.push(whole);
                excerpts.push(excerpt(members, floor, whole, centre, reach));
                wholes.len() - 1
            });
            let (own, origin) = (&excerpts[grid].grid, excerpts[grid].origin);
            let (start, middle) = (member.journey.way.origin() - origin, centre - origin);
            let is_linked = || {
                !own.is_usable(middle) || own.connects(start, middle) || own.connects(middle, start)
            };
            if index == first || own.is_usable(start) && is_linked() {
                pieces.push(piece(member, grid, &excerpts[grid], &pieces));
                movers.push(index);
            }
        }
        let (origin, is_whole) = (excerpts[0].origin, is_closed(wholes[0], &excerpts[0], centre));
        let puzzle = Puzzle::new(excerpts.into_iter().map(|it| it.grid).collect(), pieces);
        Self { puzzle, movers, held, origin, is_whole }
    }
}

/// The ground near `centre`, with a wall wherever a body would touch an agent that is held.
fn excerpt(members: &[Member], floor: &Floor, whole: &Grid, centre: Coord, reach: i32) -> Excerpt {
    let is_held = |node| {
        [floor.occupant(node), floor.claimant(node)]
            .into_iter()
            .flatten()
            .any(|it| members[it].is_held)
    };
    let is_floor = |node| whole.is_usable(node) && !whole.body().nodes(node).any(is_held);
    let mut excerpt = Excerpt::new(whole, centre, reach, whole.rules(), is_floor);
    for &(entrance, exit) in whole.teleporters() {
        excerpt.grid.add_teleporter(entrance - excerpt.origin, exit - excerpt.origin);
    }
    excerpt
}

/// Whether no way from `start` leads out of the excerpt.
fn is_closed(whole: &Grid, Excerpt { origin, grid }: &Excerpt, start: Coord) -> bool {
    let flood = grid.flood(start - *origin);
    let edge =
        grid.coords().filter(|&it| it.x == 0 || it.y == 0 || !grid.contains(it + Coord::new(1, 1)));
    let steps =
        edge.map(|it| it + *origin).flat_map(|from| whole.steps(from).map(move |to| (from, to)));
    let mut links = steps.chain(whole.teleporters().iter().copied());
    !links.any(|(from, to)| !grid.contains(to - *origin) && flood.contains(from - *origin))
}

/// A member's part in a puzzle. One whose way leaves the excerpt heads for where it does.
fn piece(member: &Member, grid: usize, excerpt: &Excerpt, earlier: &[Piece]) -> Piece {
    let (way, body, is_first) =
        (&member.journey.way, member.ground.grid().body(), earlier.is_empty());
    let start = way.origin() - excerpt.origin;
    let end = member.goal().map(|goal| goal - excerpt.origin);
    let inside = way
        .ahead
        .iter()
        .map(|it| it.node - excerpt.origin)
        .take_while(|&node| excerpt.grid.contains(node));
    let stays_inside = inside.clone().count() == way.ahead.len();
    let goal =
        if stays_inside { end } else { inside.filter(|&node| excerpt.grid.is_usable(node)).last() };
    let overlaps = |other: &Piece, goal| {
        other.goal.is_some_and(|its| {
            other.body.nodes(its).any(|node| body.nodes(goal).any(|it| it == node))
        })
    };
    let is_free = |&goal: &Coord| {
        excerpt.grid.connects(start, goal)
            && !earlier.iter().any(|it| it.must_arrive && overlaps(it, goal))
    };
    let must_arrive = is_first || stays_inside && goal.as_ref().is_some_and(is_free);
    Piece {
        grid,
        body,
        start,
        goal: goal.filter(|_| must_arrive || member.journey.post().is_none()),
        must_arrive,
    }
}
