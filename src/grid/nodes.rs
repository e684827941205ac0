//! What the searches ask about nodes, by their ids.

use super::{Coord, Cost, DIAGONAL, FRESH, Grid, Heading, NodeId, STRAIGHT, Size, Turns, Units};

impl Grid {
    pub(crate) fn cheapest_cost(&self) -> Cost {
        self.cheapest_cost
    }

    /// The greatest weight that divides every other, unless the dearest is over `most` times that.
    pub(crate) fn common_weight(&self, most: u64) -> Option<u64> {
        let dearest = self.cost_counts.keys().next_back()?.weight();
        self.cost_counts.keys().try_fold(dearest, |mut divisor, cost| {
            let mut rest = cost.weight();
            while rest % divisor != 0 {
                (rest, divisor) = (divisor, rest % divisor);
            }
            (dearest <= most * divisor).then_some(divisor)
        })
    }

    pub(crate) fn walkable_nodes(&self) -> usize {
        self.cost_counts.values().sum()
    }

    pub(crate) fn turns(&self) -> &'static Turns {
        self.turns
    }

    /// The legal steps from a usable node. Bits follow `STEPS`.
    #[inline]
    pub(crate) fn legal_steps(&self, node: NodeId) -> u8 {
        self.turns.after(FRESH)[self.around(node)]
    }

    /// What a step along `heading` adds to a node's id.
    #[inline]
    pub(crate) fn offset(&self, heading: Heading) -> i32 {
        self.offsets[heading % 8]
    }

    /// The node that a step along `heading` leads to, which must be on the grid.
    #[inline]
    pub(crate) fn beside(&self, node: NodeId, heading: Heading) -> NodeId {
        node.wrapping_add_signed(self.offset(heading))
    }

    /// The cost of entering a usable node.
    #[inline]
    pub(crate) fn floor_weight(&self, node: NodeId) -> u64 {
        self.cells[node as usize].weight()
    }

    /// The cost of entering `at`. A node that has to be dug counts as plain ground.
    #[inline]
    pub(crate) fn weight(&self, at: Coord) -> u64 {
        if self.is_usable(at) { self.floor_weight(self.id(at)) } else { Cost::ONE.weight() }
    }

    /// The cost of the step between two neighbours.
    pub(crate) fn step_units(&self, from: Coord, to: Coord) -> Units {
        let length = if from.x == to.x || from.y == to.y { STRAIGHT } else { DIAGONAL };
        length * self.weight(to)
    }

    /// The node on the grid that is closest to `at`.
    pub(crate) fn clamp(&self, at: Coord) -> Coord {
        at.clamp_to(Coord::default(), Coord::new(self.width() - 1, self.height() - 1))
    }

    /// The corners of bands of rows that cover the grid, each few enough nodes to stay in the cache.
    pub(super) fn bands(&self) -> impl Iterator<Item = (Coord, Coord)> + use<> {
        let Size { width, height, .. } = self.size;
        let rows = ((1 << 15) / width).max(16);
        let band = move |top: i32| {
            (Coord::new(0, top), Coord::new(width - 1, (top + rows).min(height) - 1))
        };
        (0..height).step_by(rows as usize).map(band)
    }

    pub(crate) fn usable_nodes(&self) -> impl DoubleEndedIterator<Item = NodeId> {
        (0..self.len() as NodeId).filter(|&node| self.usable[node as usize])
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    #[inline]
    pub(crate) fn id(&self, at: Coord) -> NodeId {
        self.size.id(at)
    }

    #[inline]
    pub(crate) fn coord(&self, id: NodeId) -> Coord {
        self.size.coord(id)
    }
}
