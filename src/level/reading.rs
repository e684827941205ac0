//! A project under one set of roles, and the areas that are made from it.

use std::{
    collections::{BTreeSet, HashMap},
    sync::{Arc, OnceLock},
};

use super::{
    Area, Board, LevelError, Placed, Project, Settings, View,
    area::approaches,
    lattice::Lattice,
    locks::{Wiring, find_locks},
    node_array::NodeArray,
    roles::Roles,
    world::{self, Atlas, Link, Meeting, Slot},
};
use crate::grid::{Coord, Grid, Rules};

#[derive(Debug)]
pub struct Reading {
    pub roles: Arc<Roles>,
    /// Each level is rasterised once, when it is first needed.
    nodes: Vec<OnceLock<Result<NodeArray, LevelError>>>,
    atlas: OnceLock<Atlas>,
    links: OnceLock<Vec<Vec<Link>>>,
    wiring: OnceLock<Wiring>,
}

impl Reading {
    pub fn new(project: &Project, roles: Roles) -> Self {
        Self {
            roles: Arc::new(roles),
            nodes: project.levels.iter().map(|_| OnceLock::new()).collect(),
            atlas: OnceLock::new(),
            links: OnceLock::new(),
            wiring: OnceLock::new(),
        }
    }

    pub fn nodes(&self, project: &Project, level: usize) -> Result<&NodeArray, LevelError> {
        let read = || NodeArray::new(project, &project.levels[level], &self.roles);
        self.nodes[level].get_or_init(read).as_ref().map_err(Clone::clone)
    }

    pub fn atlas(&self, project: &Project) -> &Atlas {
        self.atlas.get_or_init(|| {
            let lattice = |level| Lattice::new(project, level, &self.roles).ok();
            let lattices = project
                .levels
                .iter()
                .map(|it| it.validate(project).ok().and_then(|()| lattice(it)));
            Atlas::new(project, self.roles.node_size, &Vec::from_iter(lattices))
        })
    }

    /// The links that start in each level.
    fn links(&self, project: &Project) -> &[Vec<Link>] {
        self.links.get_or_init(|| {
            let mut by_level = vec![Vec::new(); project.levels.len()];
            world::links(project, &self.roles)
                .into_iter()
                .for_each(|it| by_level[it.from.0].push(it));
            by_level
        })
    }

    /// The sets of levels that seams and links tie together, each in the editor's order.
    pub fn linked_sets(&self, project: &Project) -> Vec<Vec<usize>> {
        let atlas = self.atlas(project);
        let joined = |level| Vec::from_iter(atlas.meeting(level, Meeting::Joined));
        let mut ties = Vec::from_iter((0..project.levels.len()).map(joined));
        for link in self.links(project).iter().flatten() {
            ties[link.from.0].push(link.level);
            ties[link.level].push(link.from.0);
        }
        let (mut sets, mut is_taken) = (Vec::new(), vec![false; ties.len()]);
        for first in 0..ties.len() {
            let (mut set, mut pending) = (BTreeSet::new(), vec![first]);
            while let Some(level) = pending.pop() {
                if !std::mem::replace(&mut is_taken[level], true) {
                    set.insert(level);
                    pending.append(&mut ties[level]);
                }
            }
            sets.extend((!set.is_empty()).then(|| Vec::from_iter(set)));
        }
        sets
    }

    /// `levels` is sorted. With `is_alone`, the keys that lie in other levels are held from the start.
    pub fn area(
        &self,
        project: &Project,
        levels: &[usize],
        is_alone: bool,
        settings: &Settings,
    ) -> Result<Area, LevelError> {
        self.roles.ensure_clear()?;
        let first = &project.levels[*levels.first().ok_or(LevelError::NoLevels)?].name;
        let atlas = self.atlas(project);
        let (slots, size) = world::pack(atlas, levels);
        let too_large =
            |source| LevelError::TooLarge { what: format!("the world of {first}"), source };
        // Past the limit, a world is refused before any of it is read.
        Grid::check_size(size.x as u64, size.y as u64).map_err(too_large)?;
        let nodes = slots.iter().map(|slot| self.nodes(project, slot.level));
        let nodes = nodes.collect::<Result<Vec<_>, _>>()?;
        let mut grid = world::stitch(atlas, &slots, &nodes, size).map_err(too_large)?;

        let has_gravity = self.roles.view == View::Side && !settings.fly;
        grid.set_rules(if has_gravity { Rules::default() } else { settings.rules() });
        grid.set_body(settings.body);
        let place = |(slot, nodes): (&Slot, &&NodeArray)| {
            Placed::new(slot.level, &project.levels[slot.level], nodes, slot.origin)
        };
        let mut placed = Vec::from_iter(slots.iter().zip(&nodes).map(place));
        for level in &placed {
            grid.add_bounds(level.to_grid(level.bounds.0), level.to_grid(level.bounds.1));
        }
        let copies = placed.split_off(levels.len());
        let mut beneath = HashMap::new();
        for (level, nodes) in placed.iter_mut().zip(&nodes) {
            level.add_entities(&project.levels[level.number], nodes, &self.roles, &grid);
            beneath.extend(nodes.beneath.iter().map(|(&node, &cell)| (level.to_grid(node), cell)));
        }

        let jump = has_gravity.then(|| settings.jump.unwrap_or_default());
        let mut area =
            Area::new(Board::new(grid.clone(), None), placed, copies, self.roles.clone());
        self.teleporters(project, &area).for_each(|(from, to)| grid.add_teleporter(from, to));
        (area.board, area.beneath) = (Board::new(grid, jump), Arc::new(beneath));
        let wiring = self.wiring.get_or_init(|| Wiring::new(project, &self.roles));
        find_locks(&mut area, project, wiring, is_alone, settings)?;
        Ok(area)
    }

    fn teleporters(&self, project: &Project, area: &Area) -> impl Iterator<Item = (Coord, Coord)> {
        let (grid, mut pairs) = (area.grid(), Vec::new());
        for from in &area.levels {
            for link in &self.links(project)[from.number] {
                let Some(to) = area.place_of(link.level).map(|at| &area.levels[at]) else {
                    continue;
                };
                let (rect, stands) = link.to;
                let node = to.node_of(rect, stands, grid);
                // Out of a door in a wall, one comes on the side that faces the level.
                let middle = to.to_grid(Coord::new(to.width / 2, to.height / 2));
                let exits = approaches(&area.board, to, rect, node, true).into_iter();
                let exit = exits.min_by_key(|it| {
                    (it.distance_squared(to.to_grid(node)), it.distance_squared(middle))
                });
                let entity = &from.entities[link.from.1];
                let entrances = approaches(&area.board, from, entity.rect, entity.node, true);
                pairs.extend(entrances.into_iter().filter_map(|entrance| Some((entrance, exit?))));
            }
        }
        for copy in &area.copies {
            let Some(original) = area.place_of(copy.number).map(|at| &area.levels[at]) else {
                continue;
            };
            let nodes =
                (0..copy.height).flat_map(|y| (0..copy.width).map(move |x| Coord::new(x, y)));
            // A step comes in at the edge, but a jump may land anywhere.
            let is_way_in = |&Coord { x, y }: &Coord| {
                self.roles.view == View::Side
                    || x.min(y) == 0
                    || x == copy.width - 1
                    || y == copy.height - 1
            };
            let ways_in =
                nodes.filter(is_way_in).filter(|&node| grid.is_usable(copy.to_grid(node)));
            pairs.extend(ways_in.map(|node| (copy.to_grid(node), original.to_grid(node))));
        }
        pairs.sort_unstable();
        pairs.into_iter()
    }
}
