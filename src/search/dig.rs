//! Digging: the route through the fewest blocked nodes. It never goes through a hazard.
//!
//! Use it for agents that break walls, or to show what seals a goal off. A search from the goal, a
//! whole region at a time, counts the nodes to dig from each place. Then A* finds the cheapest
//! route among the moves that keep to that count.
//!
//! ```
//! use tilepath::{grid::{Coord, Grid}, search::{Options, Searcher, Status, Unreachable}};
//!
//! let grid: Grid = ".#.".parse()?;
//! let options = Options { unreachable: Unreachable::Dig, ..Options::default() };
//! let route = Searcher::new().route(&grid, Coord::new(0, 0), Coord::new(2, 0), &options);
//! assert_eq!((route.status, route.cost), (Status::Dug, 2.0));
//! # Ok::<(), tilepath::grid::GridError>(())
//! ```

use std::collections::BTreeMap;

use super::{
    astar::Frontier,
    options::Heuristic,
    route::{Route, Status},
    space::Space,
    trace::Observer,
    tree::Tree,
    walk::Walk,
};
use crate::grid::{Cell, Coord, Grid, NodeId, Units};

/// Whether an agent could stand on `at` once it has dug there.
fn can_dig(grid: &Grid, at: Coord) -> bool {
    let is_safe = |node| grid.cell(node) != Cell::Hazard;
    grid.in_bounds(at) && grid.body().nodes(at).all(is_safe)
}

/// The fewest blocked nodes on a way to the goal, both ends included, as far out as the start.
struct Depths<'a> {
    grid: &'a Grid,
    regions: BTreeMap<u32, u32>,
    /// The depth of a blocked node, or 0 if it is unknown. On a usable one, it marks a visit.
    nodes: Vec<u32>,
}

impl<'a> Depths<'a> {
    fn new(grid: &'a Grid, from: Coord, to: Coord) -> Option<Self> {
        let mut depths = Self { grid, regions: BTreeMap::new(), nodes: vec![0; grid.len()] };
        let mut depth = u32::from(!grid.is_usable(to));
        depths.nodes[grid.id(to) as usize] = 1;
        let mut layer = vec![to];
        while !layer.is_empty() {
            depths.add_regions(&mut layer, depth);
            if depths.at(from).is_some() {
                return Some(depths);
            }
            depth += 1;
            layer = depths.walls_around(layer, depth);
        }
        None
    }

    fn at(&self, at: Coord) -> Option<u32> {
        match self.grid.region(at) {
            Some(region) => self.regions.get(&region).copied(),
            None if self.grid.contains(at) => {
                Some(self.nodes[self.grid.id(at) as usize]).filter(|&depth| depth > 0)
            }
            None => None,
        }
    }

    /// Gives `depth` to the new regions that lead to `layer`, and adds a node of each to it.
    fn add_regions(&mut self, layer: &mut Vec<Coord>, depth: u32) {
        let grid = self.grid;
        let mut entries = Vec::new();
        for &at in layer.iter() {
            let is_open = grid.is_usable(at);
            entries.extend(at.sides().filter(|&side| !is_open && grid.is_usable(side)));
            entries.extend(is_open.then_some(at));
        }
        grid.visit_regions(entries, true, |region, at| {
            let is_new = !self.regions.contains_key(&region);
            if is_new {
                self.regions.insert(region, depth);
                layer.push(at);
            }
            is_new
        });
    }

    /// Gives `depth` to the new blocked nodes that touch `pending` or its regions, and lists them.
    fn walls_around(&mut self, mut pending: Vec<Coord>, depth: u32) -> Vec<Coord> {
        let grid = self.grid;
        let mut is_new = |at: Coord| {
            let known = &mut self.nodes[grid.id(at) as usize];
            *known == 0 && std::mem::replace(known, depth) == 0
        };
        let mut walls = Vec::new();
        while let Some(at) = pending.pop() {
            pending.extend(grid.steps(at).filter(|&next| is_new(next)));
            let blocked = at.sides().filter(|&side| !grid.is_usable(side) && can_dig(grid, side));
            walls.extend(blocked.filter(|&side| is_new(side)));
        }
        walls
    }
}

/// The moves that dig no more than they must: walking, and straight steps in and out of walls.
struct Tunnels<'a> {
    walk: Walk<'a>,
    depths: Depths<'a>,
}

impl Space for Tunnels<'_> {
    fn is_goal(&self, node: NodeId) -> bool {
        self.walk.is_goal(node)
    }

    fn estimate(&self, node: NodeId) -> Units {
        self.walk.estimate(node)
    }

    #[inline(always)]
    fn promising_steps(&self, node: NodeId, tree: &Tree) -> u8 {
        let grid = self.walk.grid;
        if grid.is_usable(grid.coord(node)) { self.walk.promising_steps(node, tree) } else { 0 }
    }

    #[inline(always)]
    fn successors(&self, node: NodeId, steps: u8, mut visit: impl FnMut(NodeId, Units)) {
        let (grid, depths) = (self.walk.grid, &self.depths);
        let at = grid.coord(node);
        let is_dug = !grid.is_usable(at);
        let keeps_count = |next: Coord| {
            depths.at(next).is_some_and(|depth| depths.at(at) == Some(depth + u32::from(is_dug)))
        };
        if !is_dug {
            self.walk.successors(node, steps, |next, cost| {
                let is_teleport = cost == 0;
                if !is_teleport || keeps_count(grid.coord(next)) {
                    visit(next, cost);
                }
            });
        }
        for next in
            at.sides().filter(|&next| (is_dug || !grid.is_usable(next)) && keeps_count(next))
        {
            visit(grid.id(next), grid.step_units(at, next));
        }
    }
}

pub(super) fn search(
    frontier: &mut Frontier,
    grid: &Grid,
    from: Coord,
    to: Coord,
    observer: &mut impl Observer,
) -> Option<Route> {
    if !(can_dig(grid, from) && can_dig(grid, to)) {
        return None;
    }
    let goals = [to];
    // Dug nodes cost 1 even where all the ground costs more.
    let weight = grid.cheapest_cost().get().recip().min(1.0);
    let space = Tunnels {
        walk: Walk::forward(grid, &goals).steered(Heuristic::Octile, weight),
        depths: Depths::new(grid, from, to)?,
    };
    frontier.begin(grid, &space, observer, grid.id(from));
    let end = frontier.finish(&space, observer)?;
    let nodes = frontier.tree.ancestry(grid, end);
    let digs = nodes.iter().any(|&at| !grid.is_usable(at));
    Some(Route {
        status: if digs { Status::Dug } else { Status::Reached },
        ..Route::through(grid, nodes.into_iter().rev())
    })
}
