//! Every jump between jump points, stored.

use std::ops::Range;

use super::{districts::along, signposts::Signposts, slices::each, starts::Starts};
use crate::grid::{
    Coord, FRESH, Grid, NodeId, headings,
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
struct Span {
    first: u32,
    ends: [u16; FRESH],
}

/// It numbers the usable nodes in its own way, jump points first, so that those lie close together.
pub(crate) struct Graph {
    pub numbers: Vec<NodeId>,
    pub places: Vec<Place>,
    spans: Vec<Span>,
    pub edges: Vec<Edge>,
    pub starts: Option<Starts>,
    pub signposts: Option<Signposts>,
}

impl Graph {
    /// `None` if it does not fit in `bytes`.
    pub async fn new(grid: &Grid, bytes: usize) -> Option<Self> {
        let (mut nodes, mut others) = (Vec::new(), Vec::new());
        let sort = |node| match jump_point_headings(grid, node) {
            0 => others.push(node),
            _ => nodes.push(node),
        };
        each(usable_nodes_by_squares(grid), sort).await;
        let jump_points = nodes.len();
        nodes.extend(others);
        let mut graph = Self {
            numbers: vec![0; grid.len()],
            places: Vec::with_capacity(nodes.len()),
            spans: Vec::with_capacity(jump_points),
            edges: Vec::new(),
            starts: None,
            signposts: None,
        };
        each(&nodes, |&node| graph.add_place(grid, node)).await;
        let mut fits = true;
        let add =
            |&node| fits = fits && graph.bytes() <= bytes && graph.add_jumps(grid, node).is_some();
        each(&nodes[..jump_points], add).await;
        graph.edges.shrink_to_fit();
        graph.measure_sweeps(grid).await;
        (fits && graph.bytes() <= bytes).then_some(graph)
    }

    /// Their numbers come first.
    pub fn jump_points(&self) -> usize {
        self.spans.len()
    }

    /// Where the edges lie that follow a jump point, reached by a step.
    #[inline(always)]
    pub fn span(&self, state: State) -> Range<usize> {
        let (Span { first, ends }, heading) = (&self.spans[state.node() as usize], state.heading());
        let start = ends[heading.wrapping_sub(1) % FRESH] * u16::from(heading > 0);
        *first as usize + usize::from(start)..*first as usize + usize::from(ends[heading % FRESH])
    }

    /// The same for all the steps that reach a jump point.
    pub fn all_spans(&self, point: NodeId) -> Range<usize> {
        self.span(State::new(point, 0)).start..self.span(State::new(point, FRESH - 1)).end
    }

    /// Leaves out the start lists, which are added last.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.numbers[..])
            + size_of_val(&self.places[..])
            + size_of_val(&self.spans[..])
            + size_of_val(&self.edges[..])
            + self.signposts.as_ref().map_or(0, Signposts::bytes)
    }

    /// Adds the start lists, if they fit in `bytes`.
    pub async fn add_starts(&mut self, grid: &Grid, bytes: usize) {
        self.starts = Starts::new(grid, &self.numbers, self.places.len(), bytes).await;
    }

    fn add_place(&mut self, grid: &Grid, node: NodeId) {
        let Coord { x, y } = grid.coord(node);
        let (x, y, sweeps) = (x as i16, y as i16, [0; 4]);
        self.numbers[node as usize] = self.places.len() as NodeId;
        self.places.push(Place { x, y, sweeps });
    }

    /// `None` if there are more than a span can hold.
    fn add_jumps(&mut self, grid: &Grid, node: NodeId) -> Option<()> {
        let (first, mut ends) = (self.edges.len(), [0; FRESH]);
        for heading in headings(jump_point_headings(grid, node)) {
            scan(grid, grid.rays(), State::new(node, heading), &mut self.edges);
            ends[heading..].fill(u16::try_from(self.edges.len() - first).ok()?);
        }
        renumber(&mut self.edges[first..], &self.numbers);
        let first = first as u32;
        self.spans.push(Span { first, ends });
        Some(())
    }

    async fn measure_sweeps(&mut self, grid: &Grid) {
        let Self { numbers, places, .. } = self;
        for (sweep, _) in grid.turns().sweeps() {
            along(grid, reverse(sweep), |node, next| {
                let steps = |next: usize| places[numbers[next] as usize].sweeps[sweep % 4];
                let steps = next.map_or(0, |next| steps(next).saturating_add(1));
                places[numbers[node] as usize].sweeps[sweep % 4] = steps;
            })
            .await;
        }
    }
}

/// Neighbours on the grid should be neighbours in memory.
fn usable_nodes_by_squares(grid: &Grid) -> impl Iterator<Item = NodeId> {
    const SIDE: i32 = 16;
    let starts = |length: i32| (0..length).step_by(SIDE as usize);
    let squares = starts(grid.height())
        .flat_map(move |y| starts(grid.width()).map(move |x| Coord::new(x, y)));
    squares
        .flat_map(|corner| (0..SIDE * SIDE).map(move |n| corner + Coord::new(n % SIDE, n / SIDE)))
        .filter(|&at| grid.is_usable(at))
        .map(|at| grid.id(at))
}

/// The mask of the headings that can lead to `node` and make it a jump point.
fn jump_point_headings(grid: &Grid, node: NodeId) -> u8 {
    let legal = grid.legal_steps(node);
    let arrivals = legal >> 2 & 0x33 | legal << 2 & 0xcc;
    grid.turns().turning()[grid.around(node)] & arrivals
}

impl Place {
    #[inline(always)]
    pub fn at(self) -> Coord {
        Coord::new(self.x.into(), self.y.into())
    }
}
