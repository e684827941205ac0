//! What a search returns.

use std::fmt;

use crate::grid::{Cell, Coord, FRESH, Grid, Jump, UNITS_PER_STEP, Units};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The route ends at the goal.
    Reached,
    /// The route ends as close to the goal as it can.
    Nearest,
    /// The route ends at the goal, through nodes that have to be dug.
    Dug,
    /// There is no route.
    Unreachable(Why),
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Reached => "reached",
            Self::Nearest => "nearest",
            Self::Dug => "dug",
            Self::Unreachable(_) => "unreachable",
        })
    }
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Why {
    /// The start cannot be stood on.
    #[error("the start is {0}")]
    Start(Blocked),
    /// The goal cannot be stood on.
    #[error("the goal is {0}")]
    Goal(Blocked),
    /// Both can be stood on, but nothing joins them.
    #[error("the goal is sealed off from the start")]
    SealedOff,
}

/// Why a node cannot be stood on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Blocked {
    /// It is beyond the grid or its bounds.
    #[error("out of bounds")]
    Outside,
    /// It is a wall.
    #[error("in a wall")]
    Wall,
    /// It has no floor.
    #[error("off the floor")]
    Void,
    /// It is lava, spikes or the like.
    #[error("in a hazard")]
    Hazard,
    /// It is too close to a wall for the radius or the body.
    #[error("too narrow for the radius or the body")]
    Narrow,
}

impl Blocked {
    /// What keeps an agent off `at`, if anything does.
    pub fn at(grid: &Grid, at: Coord) -> Option<Self> {
        (!grid.is_usable(at)).then(|| match grid.cell(at) {
            _ if !grid.in_bounds(at) => Self::Outside,
            Cell::Wall => Self::Wall,
            Cell::Void => Self::Void,
            Cell::Hazard => Self::Hazard,
            Cell::Floor(_) | Cell::Platform(_) | Cell::Ladder(_) => Self::Narrow,
        })
    }
}

/// One straight piece of a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leg {
    /// Where it starts.
    pub from: Coord,
    /// Where it ends.
    pub to: Coord,
    /// Whether it is a teleporter's jump and not a walk.
    pub teleport: bool,
}

/// The answer to one request. Two are equal if they go the same way, whatever they `expanded`.
#[derive(Clone, Debug)]
pub struct Route {
    /// How the search ended.
    pub status: Status,
    /// The total cost; infinite when there is no route.
    pub cost: f64,
    /// How many nodes the search took from its open list, or 0 if there is no route.
    pub expanded: usize,
    pub(crate) corners: Vec<Coord>,
    /// The numbers of the legs that are teleports, ascending.
    pub(crate) teleports: Vec<usize>,
    pub(crate) any_angle: bool,
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        (self.status, self.cost, self.any_angle) == (other.status, other.cost, other.any_angle)
            && (&self.corners, &self.teleports) == (&other.corners, &other.teleports)
    }
}

impl Route {
    pub(crate) fn none(why: Why) -> Self {
        Self { status: Status::Unreachable(why), cost: f64::INFINITY, ..Self::empty() }
    }

    pub(crate) fn empty() -> Self {
        Self {
            status: Status::Reached,
            cost: 0.0,
            expanded: 0,
            corners: Vec::new(),
            teleports: Vec::new(),
            any_angle: false,
        }
    }

    /// The route through `nodes`, each a step or a teleport from the last.
    pub(crate) fn through(grid: &Grid, nodes: impl IntoIterator<Item = Coord>) -> Self {
        let mut route = Self::empty();
        let mut units: Units = 0;
        for to in nodes {
            let from = route.end().unwrap_or(to);
            let teleport = grid.can_teleport(from, to);
            if from != to && !teleport {
                units = units.saturating_add(grid.step_units(from, to));
            }
            route.push(to, teleport);
        }
        route.cost = units as f64 / UNITS_PER_STEP;
        route
    }

    /// The route that ends at `end` and comes by `points`, last first, each a jump or a teleport
    /// before the next. Its cost is left to the caller, and `spare` is scratch space.
    #[inline(always)]
    pub(crate) fn by_jumps(
        grid: &Grid,
        end: Coord,
        points: impl Iterator<Item = Coord>,
        spare: &mut Vec<Coord>,
    ) -> Self {
        let (diagonal, can_teleport) = (grid.rules().diagonal, grid.has_teleporters());
        let mut teleports = Vec::new();
        // `spare` gathers the corners, last first. The one at `last` moves while the heading holds.
        let (mut to, mut last, mut heading) = (end, 0, FRESH);
        for from in points {
            if spare.len() < last + 3 {
                spare.resize(2 * last + 64, end);
            }
            spare[last] = to;
            if can_teleport && grid.can_teleport(from, to) {
                (last, heading) = (last + 1, FRESH);
                teleports.push(last);
            } else {
                // No branches: on a long route, they would cost as much as the search.
                let jump = Jump::between(from, to, diagonal);
                let mut go = |way, steps| {
                    let way = std::hint::select_unpredictable(steps > 0, way, heading);
                    last += usize::from(std::mem::replace(&mut heading, way) != way);
                    last
                };
                spare[go(jump.ray, jump.ray_steps)] = jump.bend(from);
                go(jump.sweep, jump.sweep_steps);
            }
            to = from;
        }
        spare[last] = to;
        teleports.reverse();
        teleports.iter_mut().for_each(|leg| *leg = last - *leg);
        Self { corners: spare[..=last].iter().rev().copied().collect(), teleports, ..Self::empty() }
    }

    /// Adds a leg, or lengthens the last if this one goes straight on.
    pub(crate) fn push(&mut self, to: Coord, teleport: bool) {
        if teleport {
            self.teleports.push(self.corners.len() - 1);
        } else if let [.., before, last] = self.corners[..] {
            let (a, b) = (last - before, to - last);
            let in_line = a.x * b.y == a.y * b.x && before.heading(last) == last.heading(to);
            if in_line && self.teleports.last() != Some(&(self.corners.len() - 2)) {
                self.corners.pop();
            }
        }
        self.corners.push(to);
    }

    /// Whether there is a route at all.
    pub fn is_found(&self) -> bool {
        !matches!(self.status, Status::Unreachable(_))
    }

    /// Where the route ends.
    pub fn end(&self) -> Option<Coord> {
        self.corners.last().copied()
    }

    /// The start, each turning point, both ends of each teleport, and the end.
    pub fn corners(&self) -> &[Coord] {
        &self.corners
    }

    /// The pieces of [`path`](Self::path): single steps, or whole lines in an any-angle route.
    pub fn legs(&self) -> impl Iterator<Item = Leg> {
        self.corners.windows(2).enumerate().flat_map(|(number, pair)| {
            let (mut from, end) = (pair[0], pair[1]);
            let teleport = self.teleports.binary_search(&number).is_ok();
            let whole = teleport || self.any_angle;
            std::iter::from_fn(move || {
                let to = if whole { end } else { from + from.heading(end) };
                (from != end).then(|| Leg { from: std::mem::replace(&mut from, to), to, teleport })
            })
        })
    }

    /// Every node from start to end; in an any-angle route, the turning points.
    pub fn path(&self) -> Vec<Coord> {
        let start = self.corners.first().copied();
        start.into_iter().chain(self.legs().map(|leg| leg.to)).collect()
    }
}
