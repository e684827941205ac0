//! A record of a search, which can be played forwards and backwards.

use super::Route;
use crate::grid::{Coord, Grid, Jump, NodeId, Size, UNITS_PER_STEP, Units};

/// Watches a search. `()` watches nothing, at no cost.
pub(crate) trait Observer {
    /// Whether it looks at the events, which must then name the nodes of the grid.
    const WATCHES: bool = true;

    fn open(&mut self, _node: NodeId, _parent: NodeId, _cost: Units, _estimate: Units) {}
    /// A way to `node` was queued, which may be no better than one before it.
    fn offer(&mut self, _node: NodeId, _parent: NodeId, _cost: Units, _estimate: Units) {}
    fn close(&mut self, _node: NodeId, _parent: NodeId, _cost: Units) {}
    /// Forgets all so far, for the search starts over: by whole squares of nodes, or not.
    fn start_over(&mut self, _by_squares: bool) {}
    /// Tells which half of a bidirectional search the next events belong to.
    fn set_backward(&mut self, _backward: bool) {}
}

impl Observer for () {
    const WATCHES: bool = false;
}

/// What a search knew about one node at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// The node.
    pub node: Coord,
    /// The node that it was reached from; a root is its own parent.
    pub parent: Coord,
    /// The cost so far.
    pub g: f32,
    /// The guess at the cost that remains.
    pub h: f32,
    /// Whether it has been expanded, or is still on the open list.
    pub closed: bool,
    /// Whether it belongs to the half of a bidirectional search that began at the goal.
    pub backward: bool,
}

/// A search to step through. One step expands one node. Made by [`Searcher::trace`](super::Searcher::trace).
#[derive(Clone, Debug)]
pub struct Trace {
    /// What the search found.
    pub route: Route,
    record: Record,
    step: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Record {
    size: Size,
    diagonal: bool,
    /// Each change, with the node's entry in `latest` before it, for stepping back.
    events: Vec<(Visit, u32)>,
    /// The event that begins each step.
    steps: Vec<u32>,
    /// For each node, one more than the number of its latest event, or 0.
    latest: Vec<u32>,
    backward: bool,
    by_squares: bool,
}

impl Record {
    pub fn new(grid: &Grid) -> Self {
        Self {
            size: grid.size(),
            diagonal: grid.rules().diagonal,
            events: Vec::new(),
            steps: Vec::new(),
            latest: vec![0; grid.len()],
            backward: false,
            by_squares: false,
        }
    }

    fn push(&mut self, node: NodeId, parent: NodeId, cost: Units, h: f32, closed: bool) {
        let g = (cost as f64 / UNITS_PER_STEP) as f32;
        let visit = Visit {
            node: self.size.coord(node),
            parent: self.size.coord(parent),
            g,
            h,
            closed,
            backward: self.backward,
        };
        self.events.push((visit, self.latest[node as usize]));
        self.latest[node as usize] = self.events.len() as u32;
    }

    /// The node's events, newest first.
    fn history(&self, node: usize) -> impl Iterator<Item = &Visit> {
        let event = |number: u32| self.events.get((number as usize).checked_sub(1)?);
        std::iter::successors(event(self.latest[node]), move |(_, before)| event(*before))
            .map(|(visit, _)| visit)
    }

    fn index(&self, at: Coord) -> usize {
        self.size.id(at) as usize
    }

    /// How many events have happened after `step` steps.
    fn events_after(&self, step: usize) -> usize {
        self.steps.get(step).map_or(self.events.len(), |&event| event as usize)
    }
}

impl Observer for Record {
    fn open(&mut self, node: NodeId, parent: NodeId, cost: Units, estimate: Units) {
        self.push(node, parent, cost, (estimate as f64 / UNITS_PER_STEP) as f32, false);
    }

    fn offer(&mut self, node: NodeId, parent: NodeId, cost: Units, estimate: Units) {
        let g = (cost as f64 / UNITS_PER_STEP) as f32;
        if self.history(node as usize).next().is_none_or(|known| g < known.g) {
            self.open(node, parent, cost, estimate);
        }
    }

    fn close(&mut self, node: NodeId, parent: NodeId, cost: Units) {
        let opened = self.history(node as usize).find(|visit| visit.backward == self.backward);
        let h = opened.map_or(0.0, |visit| visit.h);
        self.steps.push(self.events.len() as u32);
        self.push(node, parent, cost, h, true);
    }

    fn start_over(&mut self, by_squares: bool) {
        while let Some((visit, _)) = self.events.pop() {
            let index = self.index(visit.node);
            self.latest[index] = 0;
        }
        self.steps.clear();
        self.by_squares = by_squares;
    }

    fn set_backward(&mut self, backward: bool) {
        self.backward = backward;
    }
}

impl Trace {
    pub(crate) fn new(route: Route, record: Record) -> Self {
        Self { route, step: record.steps.len(), record }
    }

    /// How many steps the whole search took.
    pub fn steps(&self) -> usize {
        self.record.steps.len()
    }

    /// Whether the open list held squares of 16×16 nodes, as it does for `jps` and `auto` on mixed
    /// terrain. Each square's nodes then come together, the cheapest first.
    pub fn is_by_squares(&self) -> bool {
        self.record.by_squares
    }

    /// How many steps have been played. A new trace stands at its end.
    pub fn step(&self) -> usize {
        self.step
    }

    /// Plays forwards or backwards to `step`, and calls `changed` with each node that this touches.
    pub fn seek(&mut self, step: usize, mut changed: impl FnMut(Coord)) {
        let record = &mut self.record;
        let now = record.events_after(self.step);
        self.step = step.min(record.steps.len());
        let then = record.events_after(self.step);
        for number in (now..then).chain((then..now).rev()) {
            let (visit, before) = record.events[number];
            let index = record.index(visit.node);
            record.latest[index] = if now < then { number as u32 + 1 } else { before };
            changed(visit.node);
        }
    }

    /// What the search knows about `at` at the current step.
    pub fn visit(&self, at: Coord) -> Option<Visit> {
        let inside = self.record.size.contains(at);
        inside.then(|| self.record.history(self.record.index(at)).next().copied())?
    }

    /// The node that the current step expanded.
    pub fn current(&self) -> Option<Visit> {
        let event = self.record.steps[self.step.checked_sub(1)?];
        Some(self.record.events[event as usize].0)
    }

    /// Where the jump from a visit's parent turns. A jump of `jps` or `auto` is two straight lines
    /// that meet here, either of which may have no length.
    pub fn bend(&self, visit: &Visit) -> Coord {
        Jump::between(visit.parent, visit.node, self.record.diagonal).bend(visit.parent)
    }

    /// Every opening and closing up to the current step, oldest first.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = &Visit> {
        self.record.events[..self.record.events_after(self.step)].iter().map(|(visit, _)| visit)
    }
}
