//! The way out for an agent that something has closed in on, or whose ground has gone.

use super::waypoints::add_moves;
use crate::{
    grid::{Coord, Rules},
    plugin::{
        agent::{Journey, Passage, Waypoint},
        map::{Excerpt, NavGrid, NavMap},
    },
    search::{Field, Unreachable},
};

/// How far an agent looks for a way out, at first and at most.
const REACHES: [i32; 2] = [4, 32];

/// The fewest steps from an unusable node to a usable one. Among equals, it takes the side from
/// which it can go on to its goal.
pub fn way_out(journey: &Journey, map: &NavMap, ground: &NavGrid) -> Vec<Waypoint> {
    let (grid, start) = (ground.grid(), journey.way.origin());
    let Some(location) = journey.location.as_ref().filter(|_| !ground.fits(start)) else {
        return Vec::new();
    };
    let reach = (grid.rules().radius as i32).min(REACHES[1]);
    let square =
        (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| start + Coord::new(x, y)));
    let mut near = square.flat_map(|node| grid.body().nodes(node));
    let is_closed_in = location.footing.has_stood_clear
        || near.any(|node| map.overlay.covers.at(node).next().is_some());
    if location.profile.options.unreachable == Unreachable::Dig || !is_closed_in {
        return Vec::new();
    }
    let is_ground =
        |node| node == start || ground.cell(&map.overlay, node, |_, _| false).is_walkable();
    let within = |reach| {
        let Excerpt { origin, grid: near } = Excerpt::new(
            grid,
            start,
            reach,
            Rules { diagonal: false, ..Rules::default() },
            is_ground,
        );
        let field = Field::from_start(&near, start - origin, f64::from(reach));
        let exits = field.nodes().filter(|&node| ground.fits(node + origin));
        let leads_on = |node| grid.connects_to_any(node + origin, &journey.order.goals);
        let exit = exits
            .min_by_key(|&node| (field.cost(node).map(|it| it as u32), !leads_on(node), node))?;
        let steps = field.route(&near, exit).path().into_iter().skip(1);
        Some(steps.map(|node| Waypoint::new(node + origin, Passage::Force)).collect())
    };
    REACHES.into_iter().find_map(within).unwrap_or_default()
}

/// Sets an agent that has no way ahead going, if it cannot stay where it is. Says whether it goes.
pub fn escape(journey: &mut Journey, map: &NavMap, ground: &NavGrid) -> bool {
    journey.way.ahead = way_out(journey, map, ground).into();
    let fall =
        ground.board().moves().and_then(|moves| moves.fall_from(ground.grid(), journey.way.end()));
    if let Some(fall) = fall {
        journey.way.moves = vec![fall];
        add_moves(&mut journey.way.ahead, &journey.way.moves);
    }
    !journey.way.ahead.is_empty()
}
