//! The jumps from every node, so that a query need not scan around its start.
//!
//! The nodes along a sweep share one list: each has the part from its own place to the end.

use super::slices::each;
use crate::grid::{
    Coord, Grid, Heading, NodeId, STEPS,
    jumps::{Edge, State, renumber, scan_steps},
    reverse, step_length,
};

/// Ends a list.
const STOP: Edge = Edge { to: State::NONE, length: 0 };

pub(crate) struct Starts {
    /// For each node and sweep, where its jumps begin: those of the sweep, and of one ray beside it.
    firsts: Vec<[u32; 4]>,
    /// Lengths count from column 0, wrapping, so that they suit every node that shares them.
    edges: Vec<Edge>,
    /// What one column adds to a length, for each sweep.
    per_column: [i32; 4],
}

impl Starts {
    /// `None` if they need more than `bytes`. That happens among dense walls, where scans are short.
    pub async fn new(grid: &Grid, numbers: &[NodeId], nodes: usize, bytes: usize) -> Option<Self> {
        let most_edges = bytes.checked_sub(nodes * size_of::<[u32; 4]>())? / size_of::<Edge>();
        let mut starts =
            Self { firsts: vec![[0; 4]; nodes], edges: vec![STOP], per_column: [0; 4] };
        for (sweep, rays) in grid.turns().sweeps() {
            starts.per_column[sweep % 4] = STEPS[sweep].x * step_length(sweep) as i32;
            let add = |head| {
                if starts.edges.len() <= most_edges && !is_passed(grid, head, sweep) {
                    starts.add_list(grid, numbers, head, sweep, rays);
                }
            };
            each(grid.usable_nodes(), add).await;
            most_edges.checked_sub(starts.edges.len())?;
        }
        starts.edges.shrink_to_fit();
        Some(starts)
    }

    fn add_list(
        &mut self,
        grid: &Grid,
        numbers: &[NodeId],
        head: NodeId,
        sweep: Heading,
        rays: [Heading; 2],
    ) {
        let per_column = self.per_column[sweep % 4];
        let add_jumps = |edges: &mut Vec<Edge>, node: NodeId, heading: Heading| {
            let base = (grid.coord(node).x * per_column) as u32;
            let (steps, known) = (grid.legal_steps(node) & 1 << heading, edges.len());
            scan_steps(grid, grid.rays(), node, steps, usize::MAX, edges);
            for edge in &mut edges[known..] {
                edge.length = edge.length.wrapping_add(base);
            }
            renumber(&mut edges[known..], numbers);
        };
        let mut node = head;
        loop {
            self.firsts[numbers[node as usize] as usize][sweep % 4] = self.edges.len() as u32;
            add_jumps(&mut self.edges, node, rays[1]);
            let next = grid.beside(node, sweep);
            if grid.legal_steps(node) >> sweep & 1 == 0 || !is_passed(grid, next, sweep) {
                break;
            }
            node = next;
            add_jumps(&mut self.edges, node, rays[0]);
        }
        // A wall ends the sweep, or a jump point that lies on it.
        add_jumps(&mut self.edges, node, sweep);
        self.edges.push(STOP);
    }

    /// Adds the jumps from `node`, which lies `at`.
    #[inline]
    pub fn add_jumps(&self, node: NodeId, at: Coord, edges: &mut Vec<Edge>) {
        for (&first, per_column) in self.firsts[node as usize].iter().zip(self.per_column) {
            let base = (at.x * per_column) as u32;
            for &Edge { to, length } in &self.edges[first as usize..] {
                if to == State::NONE {
                    break;
                }
                let length = length.wrapping_sub(base);
                edges.push(Edge { to, length });
            }
        }
    }
}

/// Whether `sweep` can lead to `node` and finds no jump point there.
fn is_passed(grid: &Grid, node: NodeId, sweep: Heading) -> bool {
    let turns = grid.turns();
    grid.legal_steps(node) >> reverse(sweep) & 1 != 0
        && turns.after(sweep)[grid.around(node)] & !turns.natural(sweep) == 0
        && !grid.is_junction(node)
}
