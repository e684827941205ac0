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
struct Piece {
    start: Span,
    end: Span,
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

/// Columns of one row that a flight can pass in one stage, and still land.
pub(super) struct Passage {
    pub stage: usize,
    pub row: i32,
    pub span: Span,
    start: (Ticks, Span),
}

impl Passage {
    /// The first moment at which the body is as close to `column` as it gets.
    pub fn closest(&self, column: i32) -> Waypoint {
        let (x, (time, start)) = (self.span.nearest(column * ONE), self.start);
        Waypoint {
            stage: self.stage,
            time: time + start.distance(x),
            x,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sweep {
    /// The row of the take-off.
    row: i32,
    /// Each has some pieces, but for the last, in which the flight ends.
    stages: Vec<(Stage, Range<usize>)>,
    pieces: Vec<Piece>,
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
            self.spans
                .extend(self.pieces[first..].iter().map(|piece| piece.end));
            join(&mut self.spans);
            met_ground = stage.may_land && self.land(terrain, &stage);
        }
    }

    #[inline]
    fn widen(&mut self, terrain: &Terrain, stage: &Stage, met_ground: bool) {
        let (lower, time) = (self.row - stage.rows_below(), stage.end - stage.start);
        let clear = |x| terrain.fits.window(x, lower) & terrain.fits.window(x, lower - 1);
        let unsupported = |x| !terrain.rests.window(x, lower - 1);
        for &span in &self.spans {
            runs(clear, span.widened(time).columns(), |first, last| {
                let room = Span::of_columns(first, last);
                let mut go_on = |start: Option<Span>| {
                    let end = start.and_then(|start| start.widened(time).within(room));
                    self.pieces
                        .extend(start.zip(end).map(|(start, end)| Piece { start, end }));
                };
                match span.within(room) {
                    Some(start) if met_ground => {
                        runs(unsupported, start.columns(), |first, last| {
                            go_on(start.within(Span::of_columns(first, last)));
                        })
                    }
                    start => go_on(start),
                }
            });
        }
    }

    /// Notes the landings at the end of `stage`, and tells whether any resting place is near.
    #[inline]
    fn land(&mut self, terrain: &Terrain, stage: &Stage) -> bool {
        let (row, number) = (self.row - stage.to_height / ONE, self.stages.len() - 1);
        let mut met_ground = false;
        for span in &self.spans {
            let resting = |x| terrain.rests.window(x, row);
            runs(resting, span.widened(1).columns(), |first, last| {
                met_ground = true;
                for place in (first..=last).map(|x| Coord::new(x, row)) {
                    let x = span.nearest(place.x * ONE);
                    if (x - place.x * ONE).abs() <= grasp(terrain, place) {
                        let point = Waypoint {
                            stage: number,
                            time: stage.end,
                            x,
                        };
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
        for (stage, pieces) in &self.stages {
            let lower = self.row - stage.rows_below();
            (area.min.y, area.max.y) = (area.min.y.min(lower - 1), area.max.y.max(lower));
            for piece in &self.pieces[pieces.clone()] {
                let (first, last) = piece.end.widened(1).columns();
                (area.min.x, area.max.x) = (area.min.x.min(first), area.max.x.max(last));
            }
        }
    }

    /// Works back from the landings to all that lies on the way to one. It needs stages of half a row.
    pub fn passages(&self, terrain: &Terrain, mut visit: impl FnMut(Passage)) {
        let (mut safe_ends, mut safe_starts) = (Vec::new(), Vec::new());
        let mut landings = self.landings.iter().rev().peekable();
        for (number, (stage, pieces)) in self.stages.iter().enumerate().rev() {
            while let Some(Landing { place, .. }) = landings.next_if(|it| it.point.stage == number)
            {
                safe_ends.push(Span::point(place.x * ONE).widened(grasp(terrain, *place)));
            }
            safe_ends.sort_unstable();
            join(&mut safe_ends);
            let time = stage.end - stage.start;
            for &Piece { start, end } in &self.pieces[pieces.clone()] {
                let first = safe_ends.partition_point(|safe| safe.right < end.left);
                for safe in safe_ends[first..].iter().map_while(|safe| safe.within(end)) {
                    safe_starts.extend(safe.widened(time).within(start));
                    // Out to one side and back again.
                    let detour = Span {
                        left: (start.left + safe.left - time + 1).div_euclid(2),
                        right: (start.right + safe.right + time).div_euclid(2),
                    };
                    if let Some(span) = detour
                        .within(end)
                        .and_then(|it| it.within(safe.widened(time)))
                    {
                        visit(Passage {
                            stage: number,
                            row: self.row - stage.rows_nearest(),
                            span,
                            start: (stage.start, start),
                        });
                    }
                }
            }
            safe_ends.clear();
            safe_ends.append(&mut safe_starts);
        }
    }

    /// A way from the one start to `end`, as straight as it can be: each stage, cut off at `end`,
    /// with the places where it starts and ends.
    pub fn steer(&self, end: Waypoint) -> Vec<(Stage, [Ticks; 2])> {
        let (origin, since) = (self.pieces[0].start.left, self.stages[0].0.start);
        let mut x = end.x;
        let back = self.stages[..=end.stage]
            .iter()
            .rev()
            .map(|(stage, pieces)| {
                let until = stage.end.min(end.time);
                let share = f64::from(stage.start - since) / f64::from((until - since).max(1));
                let straight = origin + (f64::from(x - origin) * share) as Ticks;
                let before = (self.pieces[pieces.clone()].iter())
                    .filter(|piece| piece.end.distance(x) == 0)
                    .filter_map(|piece| {
                        piece
                            .start
                            .within(Span::point(x).widened(until - stage.start))
                    })
                    .map(|span| span.nearest(straight))
                    .min_by_key(|before| (before - straight).abs())
                    .expect("each point of a sweep comes from the stage before it");
                (
                    Stage {
                        end: until,
                        ..*stage
                    },
                    [before, std::mem::replace(&mut x, before)],
                )
            });
        let mut way: Vec<_> = back.collect();
        way.reverse();
        way
    }
}

/// How far from a resting place a body can come down. A toe on a ledge is enough, or else no body
/// could enter a passage of its own height.
fn grasp(terrain: &Terrain, place: Coord) -> Ticks {
    if terrain.stands.contains(place) {
        ONE
    } else {
        HALF
    }
}
