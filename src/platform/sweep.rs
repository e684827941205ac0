//! Everywhere that a flight can be steered. Its height at each moment is fixed by the take-off, so
//! all that is left to know is a few spans of a row, which widen at running speed until walls stop them.

use std::ops::Range;

use super::{
    area::Area,
    bits::runs,
    physics::Stage,
    span::{HALF, ONE, Span, Ticks, join},
    terrain::Terrain,
};
use crate::grid::Coord;

/// A span at the start of a stage, and what it has widened to at the end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub start: Span,
    pub end: Span,
}

impl Piece {
    #[inline(always)]
    fn new(start: Span, time: Ticks, room: Span) -> Self {
        let end = Span {
            left: room.left.max(start.left - time),
            right: room.right.min(start.right + time),
        };
        Self { start, end }
    }
}

/// A way for a flight to end.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub place: Coord,
    /// Where and when the feet touch down, from which the body runs on to `place`.
    pub point: Waypoint,
}

impl Landing {
    pub fn run_out(&self) -> Ticks {
        (self.place.x * ONE - self.point.x).abs()
    }
}

/// A moment of a flight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Waypoint {
    /// The number of its stage.
    pub stage: usize,
    pub time: Ticks,
    pub x: Ticks,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// The row of the take-off.
    pub row: i32,
    /// Each has some pieces, but for the last, in which the flight ends.
    pub stages: Vec<(Stage, Range<usize>)>,
    pub pieces: Vec<Piece>,
    spans: Vec<Span>,
    /// Where each stage may land. One place can come several times.
    pub landings: Vec<Landing>,
}

impl Sweep {
    /// Flies from the sorted `starts` in `row`, until every flight has landed or hit something.
    pub fn fly(
        &mut self,
        terrain: &Terrain,
        row: i32,
        starts: impl IntoIterator<Item = Ticks>,
        stages: impl Iterator<Item = Stage>,
    ) {
        self.row = row;
        self.stages.clear();
        self.pieces.clear();
        self.landings.clear();
        self.spans.clear();
        self.spans.extend(starts.into_iter().map(Span::point));
        let mut met_ground = false;
        for stage in stages {
            let first = self.pieces.len();
            self.widen(terrain, &stage, met_ground);
            self.stages.push((stage, first..self.pieces.len()));
            if first == self.pieces.len() {
                break;
            }
            self.spans.clear();
            self.spans.extend(self.pieces[first..].iter().map(|piece| piece.end));
            join(&mut self.spans);
            met_ground = stage.may_land && self.land(terrain, &stage);
        }
    }

    #[inline(always)]
    fn widen(&mut self, terrain: &Terrain, stage: &Stage, met_ground: bool) {
        let (lower, time) = (self.row - stage.rows_below(), stage.end - stage.start);
        let clear = |x| terrain.fits.window(x, lower) & terrain.fits.window(x, lower - 1);
        let unsupported = |x| !terrain.rests.window(x, lower - 1);
        for &span in &self.spans {
            runs(
                clear,
                span.widened(time).columns(),
                #[inline(always)]
                |first, last| {
                    let room = Span::of_columns(first, last);
                    match span.within(room) {
                        Some(start) if met_ground => runs(
                            unsupported,
                            start.columns(),
                            #[inline(always)]
                            |first, last| {
                                if let Some(start) = start.within(Span::of_columns(first, last)) {
                                    self.pieces.push(Piece::new(start, time, room));
                                }
                            },
                        ),
                        Some(start) => self.pieces.push(Piece::new(start, time, room)),
                        None => {}
                    }
                },
            );
        }
    }

    /// Notes the landings at the end of `stage`, and tells whether any resting place is near.
    #[inline(always)]
    fn land(&mut self, terrain: &Terrain, stage: &Stage) -> bool {
        let (row, number) = (self.row - stage.to_height / ONE, self.stages.len() - 1);
        let mut met_ground = false;
        for span in &self.spans {
            let resting = |x| terrain.rests.window(x, row);
            runs(resting, span.widened(1).columns(), |first, last| {
                met_ground = true;
                for place in (first..=last).map(|x| Coord::new(x, row)) {
                    let x = span.nearest(place.x * ONE);
                    let run_out = (x - place.x * ONE).abs();
                    if run_out <= HALF || run_out <= grasp(terrain, place) {
                        let point = Waypoint { stage: number, time: stage.end, x };
                        self.landings.push(Landing { place, point });
                    }
                }
            });
        }
        met_ground
    }

    /// Whether something stopped every flight on its way up, as it would any higher one.
    pub fn hit_ceiling(&self) -> bool {
        (self.stages.last()).is_some_and(|(stage, _)| stage.to_height > stage.from_height)
    }

    /// Adds the positions that it depends on to `area`.
    pub fn widen_area(&self, area: &mut Area) {
        for (stage, _) in &self.stages {
            let lower = self.row - stage.rows_below();
            (area.min.y, area.max.y) = (area.min.y.min(lower - 1), area.max.y.max(lower));
        }
        if let Some(all) = self.pieces.iter().map(|piece| piece.end).reduce(Span::with) {
            let (first, last) = all.widened(1).columns();
            (area.min.x, area.max.x) = (area.min.x.min(first), area.max.x.max(last));
        }
    }
}

/// How far from a resting place a body can come down. A toe on a ledge is enough, or else no body
/// could enter a passage of its own height.
pub(super) fn grasp(terrain: &Terrain, place: Coord) -> Ticks {
    if terrain.stands.contains(place) { ONE } else { HALF }
}
