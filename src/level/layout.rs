//! Where levels lie: on the editor's world map, and in one grid.

use std::collections::HashMap;

use bevy::math::{I64Vec2, IVec2};
use bevy_ecs_ldtk::ldtk::{LdtkJson, Level, WorldLayout};

use super::{Placed, find, placed::narrow, words};
use crate::grid::Coord;

/// The editor's gap between the levels of a linear layout, in pixels.
const LINEAR_GAP: i64 = 48;
/// Levels this many nodes apart keep their true places, so that "nearest" means what it looks like.
const NEAR: i64 = 64;

/// A level on the world map.
#[derive(Clone, Copy)]
pub(super) struct Site<'a> {
    pub level: &'a Level,
    /// Which world's map it is on. In a linear layout, where levels never join, it has none.
    pub map: Option<usize>,
    min: I64Vec2,
}

/// Every level of the project.
pub(super) fn sites(json: &LdtkJson) -> Vec<Site<'_>> {
    let mut sites = Vec::new();
    for (index, world) in find::worlds(json).enumerate() {
        let along = match world.layout {
            WorldLayout::LinearHorizontal => Some(I64Vec2::X),
            WorldLayout::LinearVertical => Some(I64Vec2::Y),
            WorldLayout::Free | WorldLayout::GridVania => None,
        };
        let mut next = I64Vec2::ZERO;
        for level in world.levels {
            let mut site = Site {
                map: Some(index),
                ..Site::alone(level)
            };
            if let Some(along) = along {
                (site.map, site.min) = (None, next);
                next += along * (site.size() + LINEAR_GAP);
            }
            sites.push(site);
        }
    }
    sites
}

impl<'a> Site<'a> {
    pub fn alone(level: &'a Level) -> Self {
        Self {
            level,
            map: None,
            min: IVec2::new(level.world_x, level.world_y).as_i64vec2(),
        }
    }

    pub fn world_px(&self) -> IVec2 {
        narrow(self.min)
    }

    fn size(&self) -> I64Vec2 {
        IVec2::new(self.level.px_wid, self.level.px_hei).as_i64vec2()
    }

    /// The pixels between two levels along each axis, negative where they overlap. Levels on
    /// different maps or at different depths have none.
    fn gap(&self, other: &Self) -> Option<I64Vec2> {
        let same_plane = self.map.is_some()
            && self.map == other.map
            && self.level.world_depth == other.level.world_depth;
        same_plane
            .then(|| (self.min - other.min - other.size()).max(other.min - self.min - self.size()))
    }

    fn lines_up(&self, other: &Self, node_size: i32) -> bool {
        (self.min - other.min) % i64::from(node_size) == I64Vec2::ZERO
    }

    /// Whether routes may cross from one level to the other.
    pub fn joins(&self, other: &Self, node_size: i32) -> bool {
        self.gap(other).is_some_and(|gap| gap.max_element() == 0) && self.lines_up(other, node_size)
    }

    /// If two levels share an edge but their nodes do not line up, this level's first node on it.
    pub fn broken_seam(&self, other: &Self, node_size: i32) -> Option<Coord> {
        let gap = self.gap(other)?;
        let shares_edge = gap.max_element() == 0 && gap.min_element() < 0;
        (shares_edge && !self.lines_up(other, node_size)).then(|| {
            let px = (other.min - self.min)
                .min(self.size() - 1)
                .max(I64Vec2::ZERO);
            let node = narrow(px / i64::from(node_size));
            Coord::new(node.x, node.y)
        })
    }

    /// Whether the two may keep their places in one grid. Less than a node apart, they would
    /// seem to touch.
    fn is_near(&self, other: &Self, node_size: i32) -> bool {
        let size = i64::from(node_size);
        let is_near = |gap: i64| gap == 0 || (size..=NEAR * size).contains(&gap);
        self.gap(other)
            .is_some_and(|gap| is_near(gap.max_element()))
            && self.lines_up(other, node_size)
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.gap(other).is_some_and(|gap| gap.max_element() < 0)
    }
}

/// Splits `0..count` into groups. An item joins a group when `fits(group, member, item)`.
fn groups(count: usize, fits: impl Fn(&[usize], usize, usize) -> bool) -> Vec<Vec<usize>> {
    let mut left: Vec<usize> = (0..count).rev().collect();
    let mut groups = Vec::new();
    while let Some(first) = left.pop() {
        let mut group = vec![first];
        let mut next = 0;
        while let Some(&member) = group.get(next) {
            left.retain(|&item| {
                let joins = fits(&group, member, item);
                group.extend(joins.then_some(item));
                !joins
            });
            next += 1;
        }
        group.sort_unstable();
        groups.push(group);
    }
    groups
}

/// An entity, as the index of its level and its index among that level's entities.
pub(super) type EntityIndex = (usize, usize);

/// Each teleporter of these levels that leads to an entity in one of them, and that entity.
pub(super) fn teleporters(sites: &[Site]) -> Vec<(EntityIndex, EntityIndex)> {
    let all = || {
        sites.iter().enumerate().flat_map(|(level, site)| {
            find::entities(site.level)
                .enumerate()
                .map(move |(at, (_, entity))| ((level, at), entity))
        })
    };
    let links =
        all().flat_map(|(at, entity)| find::references(entity).map(move |to| (at, entity, to)));
    let links: Vec<_> = links
        .filter(|(_, entity, _)| words::is_teleporter(&entity.identifier))
        .collect();
    let by_iid: HashMap<_, _> = all()
        .take_while(|_| !links.is_empty())
        .map(|found| (found.1.iid.as_str(), found))
        .collect();
    let resolve = |(from, _, iid)| {
        let &(to, target) = by_iid.get(iid)?;
        // A teleporter may also point at the switch that works it.
        (from != to && !words::is_item(&target.identifier)).then_some((from, to))
    };
    links.into_iter().filter_map(resolve).collect()
}

/// The sets of levels that seams and teleporters tie together.
pub(super) fn linked<'a>(sites: &[Site<'a>], node_size: i32) -> Vec<Vec<Site<'a>>> {
    let mut leads_to = vec![Vec::new(); sites.len()];
    for ((from, _), (to, _)) in teleporters(sites) {
        leads_to[from].push(to);
        leads_to[to].push(from);
    }
    let tied =
        |_: &[usize], a: usize, b| sites[a].joins(&sites[b], node_size) || leads_to[a].contains(&b);
    let sets = groups(sites.len(), tied).into_iter();
    sets.map(|set| set.into_iter().map(|index| sites[index]).collect())
        .collect()
}

/// Gives each level its origin in one grid, and returns that grid's size.
///
/// Levels near each other keep their places as a block. The blocks go on shelves, a void node apart.
pub(super) fn pack(sites: &[Site], levels: &mut [Placed], node_size: i32) -> I64Vec2 {
    let fits = |group: &[usize], member: usize, item: usize| {
        sites[member].is_near(&sites[item], node_size)
            && !group
                .iter()
                .any(|&other| sites[other].overlaps(&sites[item]))
    };
    let corner = |index: usize| {
        sites[index]
            .min
            .div_euclid(I64Vec2::splat(node_size.into()))
    };
    let measure = |group: Vec<usize>| {
        let size =
            |index: usize| IVec2::new(levels[index].width, levels[index].height).as_i64vec2();
        let min = group
            .iter()
            .map(|&index| corner(index))
            .fold(I64Vec2::MAX, I64Vec2::min);
        let max = group
            .iter()
            .map(|&index| corner(index) + size(index))
            .fold(min, I64Vec2::max);
        (group, min, max - min)
    };
    let mut blocks: Vec<_> = groups(sites.len(), fits).into_iter().map(measure).collect();
    blocks.sort_by_key(|(_, _, size)| -size.y);

    let area: f64 = blocks
        .iter()
        .map(|(_, _, size)| (*size + 1).as_dvec2().element_product())
        .sum();
    let shelf_width = blocks
        .iter()
        .map(|(_, _, size)| size.x)
        .fold(area.sqrt() as i64, i64::max);
    let (mut next, mut extent) = (I64Vec2::ZERO, I64Vec2::ZERO);
    for (group, min, size) in blocks {
        if next.x + size.x > shelf_width {
            next = I64Vec2::new(0, extent.y + 1);
        }
        for index in group {
            let origin = narrow(next + corner(index) - min);
            levels[index].origin = Coord::new(origin.x, origin.y);
        }
        extent = extent.max(next + size);
        next.x += size.x + 1;
    }
    extent
}
