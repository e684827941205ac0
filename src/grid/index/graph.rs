//! Every jump between jump points, stored.

use super::{Build, landmarks::Landmarks, starts::Starts};
use crate::grid::{
    Coord, FRESH, Grid, Heading, NodeId,
    jumps::{Edge, State, renumber, scan},
    reverse,
};

#[derive(Clone, Copy)]
pub(crate) struct Place {
    x: i16,
    y: i16,
    /// How many steps each sweep can take from here; the most that a byte holds means at least that.
    pub sweeps: [u8; 4],
}

/// Where a jump point's edges lie: from `first` on, those for each heading in turn.
pub(crate) struct Span {
    pub first: u32,
    pub ends: [u16; FRESH],
}

/// It numbers the usable nodes in its own way, jump points first, so that those lie close together.
pub(crate) struct Graph {
    pub numbers: Vec<NodeId>,
    pub places: Vec<Place>,
    pub spans: Vec<Span>,
    pub edges: Vec<Edge>,
    pub starts: Option<Starts>,
    pub landmarks: Landmarks,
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
    pub fn at(self) -> Coord {
        Coord::new(self.x.into(), self.y.into())
    }
}
