//! Reads a sweep backwards: what lies on the way to a landing, and how to steer to a point.

use super::{
    physics::Stage,
    span::{ONE, Span, Ticks, join},
    sweep::{Landing, Piece, Sweep, Waypoint, grasp},
    terrain::Terrain,
};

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

impl Sweep {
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
