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
        Waypoint { stage: self.stage, time: time + start.distance(x), x }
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
                    if let Some(span) =
                        detour.within(end).and_then(|it| it.within(safe.widened(time)))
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
        let mut gates = self.gates(end);
        pull_taut(&mut gates);
        let legs = self.stages.iter().zip(gates.windows(2));
        legs.map(|(&(stage, _), gates)| {
            let (end, ends) = (gates[1].0, [gates[0].1.left, gates[1].1.left]);
            (Stage { end, ..stage }, ends)
        })
        .collect()
    }

    /// Decides on which side to pass each obstacle, and gives the room between each two stages.
    fn gates(&self, end: Waypoint) -> Vec<Gate> {
        let (origin, since) = (self.pieces[0].start.left, self.stages[0].0.start);
        let (mut x, mut gate) = (end.x, (end.time, Span::point(end.x)));
        let mut gates = Vec::with_capacity(end.stage + 2);
        for (stage, pieces) in self.stages[..=end.stage].iter().rev() {
            let (until, room) = gate;
            let share = f64::from(stage.start - since) / f64::from((until - since).max(1));
            let straight = origin + (f64::from(x - origin) * share) as Ticks;
            let in_time = Span::point(x).widened(until - stage.start);
            let (before, start, room) = (self.pieces[pieces.clone()].iter())
                .filter(|piece| piece.end.distance(x) == 0)
                .filter_map(|Piece { start, end }| {
                    Some((start.within(in_time)?.nearest(straight), *start, end.within(room)?))
                })
                .min_by_key(|(before, ..)| (before - straight).abs())
                .expect("each point of a sweep comes from the stage before it");
            gates.push((until, room));
            (x, gate) = (before, (stage.start, start));
        }
        gates.push(gate);
        gates.reverse();
        gates
    }
}

/// Where a flight may be at one time.
type Gate = (Ticks, Span);

/// Narrows each gate to the point where a taut string between the first and the last passes it.
/// No other way through them has a lower top speed.
fn pull_taut(gates: &mut [Gate]) {
    let [(since, from), inner @ .., (until, to)] = gates else {
        return;
    };
    // Scaled by the whole time, so that nothing is rounded.
    let whole = i64::from(*until - *since).max(1);
    let line = |time| {
        i64::from(from.left) * whole + i64::from(to.left - from.left) * i64::from(time - *since)
    };
    let misses = (1..).zip(&*inner).flat_map(|(number, &(time, room))| {
        [
            (i64::from(room.left) * whole - line(time), number, room.left),
            (line(time) - i64::from(room.right) * whole, number, room.right),
        ]
    });
    if let Some((1.., number, corner)) = misses.max() {
        gates[number].1 = Span::point(corner);
        pull_taut(&mut gates[..=number]);
        pull_taut(&mut gates[number..]);
    } else {
        for (time, room) in inner {
            *room = Span::point(line(*time).div_euclid(whole) as Ticks);
        }
    }
}
