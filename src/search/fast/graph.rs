//! Every jump between jump points, stored.

use super::{
    edge::{Edge, State, renumber},
    index::Build,
    jumps::Source,
    landmarks::{Bound, Landmarks},
    scan::{can_sweep, scan},
    starts::Starts,
};
use crate::grid::{Coord, FRESH, Grid, Heading, Jump, NodeId, Units, reverse};

#[derive(Clone, Copy)]
struct Place {
    x: i16,
    y: i16,
    /// How many steps each sweep can take from here; the most that a byte holds means at least that.
    sweeps: [u8; 4],
}

/// Where a jump point's edges lie: from `first` on, those for each heading in turn.
struct Span {
    first: u32,
    ends: [u16; FRESH],
}

/// It numbers the usable nodes in its own way, jump points first, so that those lie close together.
pub(super) struct Graph {
    numbers: Vec<NodeId>,
    places: Vec<Place>,
    spans: Vec<Span>,
    edges: Vec<Edge>,
    starts: Option<Starts>,
    landmarks: Landmarks,
}

impl Graph {
    /// `None` if it does not fit in the build's bytes, or is no longer wanted.
    pub fn new(build: &Build) -> Option<Self> {
        let grid = build.grid;
        let (mut nodes, others): (Vec<NodeId>, Vec<_>) = (grid.usable_nodes())
            .partition(|&node| jump_point_headings(grid, node).next().is_some());
        // Neighbours on the grid should be neighbours in memory.
        nodes.sort_by_key(|&node| {
            let at = grid.coord(node);
            (at.y / 16, at.x / 16)
        });
        let jump_points = nodes.len();
        nodes.extend(others);
        let fixed = grid.len() * size_of::<NodeId>()
            + nodes.len() * size_of::<Place>()
            + jump_points * size_of::<Span>();
        let bytes = build.bytes.checked_sub(fixed)?;
        let mut numbers = vec![0; grid.len()];
        for (number, &node) in (0..).zip(&nodes) {
            numbers[node as usize] = number;
        }

        let (mut spans, mut edges) = (Vec::with_capacity(jump_points), Vec::new());
        for &node in &nodes[..jump_points] {
            let (first, mut ends) = (edges.len(), [0; FRESH]);
            for heading in jump_point_headings(grid, node) {
                scan(grid, grid.rays(), State::new(node, heading), &mut edges);
                ends[heading..].fill(u16::try_from(edges.len() - first).ok()?);
            }
            bytes.checked_sub(size_of_val(&edges[..]))?;
            let first = first as u32;
            spans.push(Span { first, ends });
        }
        edges.shrink_to_fit();
        renumber(&mut edges, &numbers);
        build.check()?;

        let bytes = bytes - size_of_val(&edges[..]);
        let landmarks = Landmarks::blank(nodes.len(), bytes)?;
        let (count, spare_bytes) = (nodes.len(), bytes - landmarks.bytes());
        let (starts, (places, landmarks)) = build.join(
            || Starts::new(grid, &numbers, count, spare_bytes),
            || {
                let places = places(grid, &numbers, nodes);
                let landmarks =
                    landmarks.place(build, places.iter().map(|place| grid.id(place.at())));
                (places, landmarks)
            },
        );
        Some(Self {
            landmarks: landmarks?,
            numbers,
            places,
            spans,
            edges,
            starts,
        })
    }

    #[inline(always)]
    pub fn towards<'a>(&'a self, grid: &'a Grid, goal: Coord) -> Query<'a> {
        Query {
            grid,
            graph: self,
            goal,
            bound: (self.landmarks).towards(self.numbers[grid.id(goal) as usize]),
        }
    }
}

/// The headings that can lead to `node` and make it a jump point.
fn jump_point_headings(grid: &Grid, node: NodeId) -> impl Iterator<Item = Heading> {
    let (turns, around) = (grid.turns(), grid.around(node));
    let headings = if around == 0xff { 0..0 } else { 0..FRESH };
    headings.filter(move |&heading| {
        let steps = turns.after(heading)[around];
        let can_arrive = grid.legal_steps(node) >> reverse(heading) & 1 != 0;
        can_arrive && steps & !turns.natural(heading) != 0
    })
}

fn places(grid: &Grid, numbers: &[NodeId], nodes: Vec<NodeId>) -> Vec<Place> {
    let place = |&node: &NodeId| {
        let Coord { x, y } = grid.coord(node);
        let (x, y, sweeps) = (x as i16, y as i16, [0; 4]);
        Place { x, y, sweeps }
    };
    let mut places = Vec::from_iter(nodes.iter().map(place));
    for (sweep, _) in grid.turns().sweeps() {
        let offset = grid.offset(sweep);
        let mut extend = |node: NodeId| {
            if grid.legal_steps(node) >> sweep & 1 != 0 {
                let next = places[numbers[node.wrapping_add_signed(offset) as usize] as usize];
                let steps = next.sweeps[sweep % 4].saturating_add(1);
                places[numbers[node as usize] as usize].sweeps[sweep % 4] = steps;
            }
        };
        // Against the sweep, so that the next node is always done.
        if offset < 0 {
            grid.usable_nodes().for_each(&mut extend);
        } else {
            grid.usable_nodes().rev().for_each(&mut extend);
        }
    }
    places
}

impl Place {
    #[inline(always)]
    fn at(self) -> Coord {
        Coord::new(self.x.into(), self.y.into())
    }
}

/// The graph, with bounds towards one goal.
pub(super) struct Query<'a> {
    grid: &'a Grid,
    graph: &'a Graph,
    goal: Coord,
    bound: Bound<'a>,
}

impl Source for Query<'_> {
    const SHARP: bool = true;

    #[inline(always)]
    fn node(&self, at: Coord) -> NodeId {
        self.graph.numbers[self.grid.id(at) as usize]
    }

    #[inline(always)]
    fn place(&self, node: NodeId) -> Coord {
        self.graph.places[node as usize].at()
    }

    #[inline(always)]
    fn estimate(&self, node: NodeId) -> Units {
        self.bound.at(node)
    }

    #[inline(always)]
    fn is_clear(&self, node: NodeId, jump: Jump) -> bool {
        let (grid, place) = (self.grid, &self.graph.places[node as usize]);
        let known = place.sweeps[jump.sweep % 4];
        let is_short = jump.sweep_steps <= known.into();
        (is_short | (known == u8::MAX))
            && jump.ray_steps <= grid.rays().longest_into(self.goal, jump.ray)
            && (is_short || can_sweep(grid, grid.id(place.at()), jump))
    }

    #[inline(always)]
    fn stored_jumps(&self, state: State) -> Option<&[Edge]> {
        let heading = Some(state.heading()).filter(|&heading| heading < FRESH)?;
        let Span { first, ends } = &self.graph.spans[state.node() as usize];
        let start = ends[heading.wrapping_sub(1) % FRESH] * u16::from(heading > 0);
        let [start, end] = [start, ends[heading]].map(|offset| *first as usize + offset as usize);
        Some(&self.graph.edges[start..end])
    }

    #[inline(never)]
    fn find_jumps(&self, state: State, edges: &mut Vec<Edge>) {
        let (grid, at) = (self.grid, self.place(state.node()));
        match &self.graph.starts {
            Some(starts) if state.heading() == FRESH => starts.add_jumps(state.node(), at, edges),
            _ => {
                scan(
                    grid,
                    grid.rays(),
                    State::new(grid.id(at), state.heading()),
                    edges,
                );
                renumber(edges, &self.graph.numbers);
            }
        }
    }
}
