//! Every algorithm, policy and field against the reference, under all the rules.

use proptest::prelude::*;
use tilepath::{
    grid::{Cell, Coord, Grid},
    search::{Algorithm, Field, Heuristic, Options, Searcher, Status, Unreachable, Why},
};

use crate::reference::{self, any_request, any_rules, close, distances, seeded, usable, walk};

fn any_options() -> impl Strategy<Value = Options> {
    let weight = prop::sample::select(&[1.0, 1.0, 1.0, 0.5, 2.0][..]);
    (prop::sample::select(Algorithm::ALL), prop::sample::select(Heuristic::ALL), weight).prop_map(
        |(algorithm, heuristic, weight)| Options {
            algorithm,
            heuristic,
            weight,
            ..Options::default()
        },
    )
}

/// Samples the line densely, so that it shares no logic with the engine's.
fn assert_clear(grid: &Grid, from: Coord, to: Coord) {
    let samples = 4001;
    let mut last = from;
    for sample in 0..=samples {
        let along = |a: i32, b: i32| {
            (f64::from(a) + f64::from(b - a) * f64::from(sample) / f64::from(samples)).round()
                as i32
        };
        let at = Coord::new(along(from.x, to.x), along(from.y, to.y));
        if at != last {
            assert!(usable(grid, at), "{from} to {to} crosses {at}");
            let straight = at.x == last.x || at.y == last.y;
            assert!(
                straight || reference::passes_corner(grid, last, at),
                "{from} to {to} cuts {at}"
            );
            last = at;
        }
    }
    let (line, radius) = (to - from, grid.rules().radius);
    if line.x.abs() != line.y.abs() {
        let around = (0..26 * 26).map(|n| Coord::new(n % 26 - 4, n / 26 - 4));
        for wall in around.filter(|&at| !reference::fits(grid, at)) {
            let [x, y, wall_x, wall_y] =
                [line.x, line.y, wall.x - from.x, wall.y - from.y].map(f64::from);
            let share = ((x * wall_x + y * wall_y) / (x * x + y * y)).clamp(0.0, 1.0);
            let gap = (x * share - wall_x).hypot(y * share - wall_y);
            assert!(gap > radius - 1e-9, "{from} to {to} grazes {wall}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn routes_are_legal_and_shortest_when_promised((grid, from, to) in any_request(), options in any_options()) {
        prop_assume!(options.algorithm != Algorithm::Theta);
        let route = Searcher::new().route(&grid, from, to, &options);
        let path = route.path();
        match distances(&grid, from, false).get(&to) {
            None => prop_assert!(!route.is_found() && path.is_empty() && route.expanded == 0),
            Some(&(_, shortest)) => {
                prop_assert_eq!((route.status, path[0], path[path.len() - 1]), (Status::Reached, from, to));
                prop_assert!(close(walk(&grid, &path, false).1, route.cost));
                prop_assert!(grid.least_cost(from, to, false) <= shortest + 1e-6);
                prop_assert!(!options.gives_shortest(&grid) || close(route.cost, shortest));
            }
        }
    }

    #[test]
    fn nearest_ends_closest_then_cheapest((grid, from, to) in any_request()) {
        let options = Options { unreachable: Unreachable::Nearest, ..Options::default() };
        let route = Searcher::new().route(&grid, from, to, &options);
        let ends = distances(&grid, from, false).into_iter().map(|(at, (_, cost))| (at.distance(to), cost));
        match ends.min_by(|a, b| a.partial_cmp(b).unwrap()) {
            None => prop_assert!(!route.is_found()),
            Some((gap, cost)) => {
                prop_assert_eq!(route.end().unwrap().distance(to), gap);
                prop_assert_eq!(route.status, if gap == 0.0 { Status::Reached } else { Status::Nearest });
                prop_assert!(close(route.cost, cost) && close(walk(&grid, &route.path(), false).1, cost));
            }
        }
    }

    #[test]
    fn dig_enters_fewest_then_cheapest((grid, from, to) in any_request()) {
        let options = Options { unreachable: Unreachable::Dig, ..Options::default() };
        let route = Searcher::new().route(&grid, from, to, &options);
        let Some(&(fewest, cheapest)) = distances(&grid, from, true).get(&to) else {
            prop_assert!(!route.is_found());
            return Ok(());
        };
        let (dug, cost) = walk(&grid, &route.path(), true);
        prop_assert_eq!((dug, route.end()), (fewest, Some(to)));
        prop_assert!(close(cost, cheapest) && close(route.cost, cheapest));
        prop_assert_eq!(route.status, if dug == 0 && usable(&grid, from) { Status::Reached } else { Status::Dug });
    }

    #[test]
    fn any_angle_routes_are_clear_and_never_dearer((grid, from, to) in any_request(), theta: bool) {
        let algorithm = if theta { Algorithm::Theta } else { Algorithm::Auto };
        let options = Options { algorithm, smooth: !theta, ..Options::default() };
        let route = Searcher::new().route(&grid, from, to, &options);
        let shortest = distances(&grid, from, false).get(&to).map(|best| best.1);
        prop_assert_eq!(route.end(), shortest.map(|_| to));
        prop_assert!(shortest.is_none_or(|shortest| route.cost <= shortest + 1e-6));
        prop_assert!(grid.least_cost(from, to, true) <= route.cost + 1e-6);
        for leg in route.legs() {
            if leg.teleport {
                prop_assert!(grid.teleporters().contains(&(leg.from, leg.to)));
            } else {
                prop_assert!(grid.can_walk_straight(leg.from, leg.to));
                assert_clear(&grid, leg.from, leg.to);
            }
        }
    }

    #[test]
    fn floods_ranges_and_flows_match((grid, from, to) in any_request(), budget in 0.0..12.0) {
        let best = distances(&grid, from, false);
        let (flood, range) = (grid.flood(from), Field::from_start(&grid, from, budget));
        for at in grid.coords() {
            prop_assert_eq!(flood.contains(at), best.contains_key(&at));
            let within = best.get(&at).map(|best| best.1).filter(|&cost| cost <= budget);
            prop_assert!(close(range.cost(at).unwrap_or(1e9), within.unwrap_or(1e9)));
        }
        let route = Field::to_goals(&grid, &[to]).route(&grid, from);
        prop_assert_eq!(route.end(), best.get(&to).map(|_| to));
        prop_assert!(best.get(&to).is_none_or(|best| close(walk(&grid, &route.path(), false).1, best.1)));
    }

    #[test]
    fn a_growing_field_tells_only_final_costs((grid, _, to) in any_request()) {
        let (whole, mut growing) = (Field::to_goals(&grid, &[to]), Field::toward(&grid, &[to]));
        while growing.grow(&grid, 3) > 0 {
            prop_assert!(growing.nodes().all(|at| growing.cost(at) == whole.cost(at)));
        }
        prop_assert!(grid.coords().all(|at| growing.cost(at) == whole.cost(at)));
    }

    #[test]
    fn the_cheapest_of_several_goals_is_taken((grid, from, _) in any_request(), stride in 3usize..40) {
        let goals: Vec<Coord> = grid.coords().skip(2).step_by(stride).collect();
        let best = distances(&grid, from, false);
        let cheapest = goals.iter().filter_map(|goal| Some(best.get(goal)?.1)).reduce(f64::min);
        let route = Searcher::new().route_to_any(&grid, from, &goals, &Options::default());
        prop_assert_eq!(route.is_found(), cheapest.is_some());
        prop_assert!(cheapest.is_none_or(|cheapest| close(route.cost, cheapest)));
    }

    #[test]
    fn edits_and_new_rules_keep_clearance_right((mut grid, a, b) in any_request(), rules in any_rules()) {
        grid.set(a, Cell::Wall);
        grid.set_rules(rules);
        grid.set_many([(b, Cell::Wall), (a, Cell::FLOOR)]);
        prop_assert!(grid.coords().all(|at| grid.is_usable(at) == usable(&grid, at)));
    }

    #[test]
    fn sight_is_mutual_and_only_walls_block_it((grid, from, to) in any_request()) {
        let line = Vec::from_iter(Grid::line(from, to));
        let is_wall = |x, y| grid.cell(Coord::new(x, y)) == Cell::Wall;
        let hidden = line.iter().any(|&at| at != from && at != to && is_wall(at.x, at.y))
            || line.windows(2).any(|pair| is_wall(pair[0].x, pair[1].y) && is_wall(pair[1].x, pair[0].y) && pair[0].distance(pair[1]) > 1.0);
        prop_assert_eq!((grid.can_see(from, to), grid.can_see(to, from)), (!hidden, !hidden));
    }

    #[test]
    fn stepping_to_the_end_gives_the_plain_search((grid, from, to) in any_request(), options in any_options()) {
        let mut searcher = Searcher::new();
        let route = searcher.route(&grid, from, to, &options);
        let mut trace = searcher.trace(&grid, from, to, &options);
        let picture = |trace: &tilepath::search::Trace| Vec::from_iter(grid.coords().map(|at| trace.visit(at)));
        let at_end = picture(&trace);
        trace.seek(0, |_| ());
        prop_assert!(picture(&trace).iter().flatten().all(|visit| !visit.closed));
        let is_sealed = route.status == Status::Unreachable(Why::SealedOff);
        prop_assert!(trace.steps() == route.expanded && !is_sealed || trace.steps() > 0 && is_sealed);
        for step in 1..=trace.steps() {
            trace.seek(step, |_| ());
            prop_assert!(trace.current().unwrap().closed);
        }
        prop_assert_eq!((trace.steps(), picture(&trace)), (trace.route.expanded, at_end));
        prop_assert_eq!(trace.route, route);
    }
}
