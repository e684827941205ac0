//! How levels lie to each other on the editor's world map.

use glam::{I64Vec2, IVec2};

use crate::level::{Project, PxRect, lattice::Lattice};

/// Levels this many nodes apart keep their true places, so that "nearest" means what it looks like.
const NEAR: i64 = 64;

/// How two levels at one depth of one world meet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Meeting {
    /// They touch or overlap a little, and their nodes line up: routes cross.
    Joined,
    /// They share an edge, but their nodes do not line up.
    Misaligned,
    /// One lies over most of the other.
    Stacked,
    /// There is a gap, and their nodes line up.
    Near,
}

#[derive(Debug)]
pub struct Atlas {
    /// Each level's node 0,0, in nodes of its world's map.
    pub corners: Vec<I64Vec2>,
    /// Each level's size in nodes.
    pub sizes: Vec<I64Vec2>,
    /// For each level, the others that it meets.
    pub meetings: Vec<Vec<(usize, Meeting)>>,
}

impl Atlas {
    /// A level with no lattice cannot be read, and still has its place.
    pub fn new(project: &Project, node_size: i32, lattices: &[Option<Lattice>]) -> Self {
        let (levels, size) = (&project.levels, I64Vec2::splat(node_size.into()));
        let rects =
            Vec::from_iter(levels.iter().map(|it| PxRect::new(it.corner.as_i64vec2(), it.size)));
        let shift = |at: usize| lattices[at].map_or(IVec2::ZERO, |it| it.shift).as_i64vec2();
        let origin = |at: usize| rects[at].min + shift(at);
        let meeting = |a: usize, b: usize| {
            let gap = rects[a].gap(rects[b]);
            let shared = (-gap).max(I64Vec2::ZERO).as_dvec2().element_product();
            let smaller = [a, b].map(|at| rects[at].size().as_dvec2().element_product());
            match (gap.max_element(), (origin(a) - origin(b)) % size == I64Vec2::ZERO) {
                _ if 2.0 * shared > smaller[0].min(smaller[1]) => Some(Meeting::Stacked),
                (..=0, true) => Some(Meeting::Joined),
                (..=0, false) if gap.min_element() < 0 => Some(Meeting::Misaligned),
                (apart, true) if apart <= NEAR * size.x => Some(Meeting::Near),
                _ => None,
            }
        };

        // A sweep along the world's longer side meets each level's neighbours and few others.
        let joins = |&at: &usize| !project.worlds[levels[at].world].is_linear;
        let mut order = Vec::from_iter((0..levels.len()).filter(joins));
        let spread = |axis: usize| {
            let starts = order.iter().map(|&at| rects[at].min[axis]);
            starts.clone().max().unwrap_or(0) - starts.min().unwrap_or(0)
        };
        let axis = usize::from(spread(1) > spread(0));
        let plane = |at: usize| (levels[at].world, levels[at].depth);
        order.sort_by_key(|&at| (plane(at), rects[at].min[axis]));
        let mut meetings = vec![Vec::new(); levels.len()];
        for (place, &a) in order.iter().enumerate() {
            let is_close = |&&b: &&usize| {
                plane(a) == plane(b) && rects[b].min[axis] <= rects[a].max[axis] + NEAR * size.x
            };
            for &b in order[place + 1..].iter().take_while(is_close) {
                if let Some(meeting) = meeting(a, b) {
                    meetings[a].push((b, meeting));
                    meetings[b].push((a, meeting));
                }
            }
        }
        Self {
            corners: (0..levels.len()).map(|at| origin(at).div_euclid(size)).collect(),
            sizes: lattices
                .iter()
                .map(|it| it.map_or(I64Vec2::ONE, |it| it.size.as_i64vec2()))
                .collect(),
            meetings,
        }
    }

    /// The levels that `level` meets in this way.
    pub fn meeting(&self, level: usize, how: Meeting) -> impl Iterator<Item = usize> + Clone {
        self.meetings[level].iter().filter(move |it| it.1 == how).map(|it| it.0)
    }
}
