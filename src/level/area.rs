//! One level or several, as one grid with its entities, links and locks.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use super::{
    Board, Placed, PlacedEntity, PxRect, Setting, Settings,
    roles::{Part, Roles},
};
use crate::grid::{Cell, Coord, Grid};

/// The side of the squares by which levels are looked up.
const SQUARE: i32 = 64;

/// One level or several, as one grid. Get one from a [`Reader`](super::Reader).
///
/// Levels that join are stitched together. Those that do not lie apart with void between them, so
/// only a teleporter leads from one to the other.
#[derive(Debug, Clone)]
pub struct Area {
    /// The nodes, with the rules, the teleporters and the bounds. Its doors stand open.
    pub board: Board,
    /// The levels, in the editor's order.
    pub levels: Vec<Placed>,
    /// In a world too sparse for one rectangle, the levels that stand a second time beside a cut.
    /// Each node of such a copy is a teleporter to its original.
    pub copies: Vec<Placed>,
    /// What was taken for wall, floor and so on.
    pub roles: Arc<Roles>,
    /// The doors that are locked, and what opens them.
    pub locks: Locks,
    /// What lies under each node that an entity walls off.
    pub beneath: Arc<HashMap<Coord, Cell>>,
    /// For each square, the levels and copies that reach into it.
    squares: Arc<HashMap<Coord, Vec<usize>>>,
}

/// An entity of an [`Area`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId {
    /// Its level's place in [`Area::levels`].
    pub level: usize,
    /// Its place in [`Placed::entities`].
    pub entity: usize,
}

/// The doors of an area that are locked at the start.
#[derive(Debug, Clone, Default)]
pub struct Locks {
    /// The doors, and the wall entities that can be opened.
    pub doors: Vec<Lock>,
    /// What they wait for.
    pub keys: Vec<Key>,
    /// The doors that say that they are locked, in a project with no key. They are left open.
    pub keyless: Vec<EntityId>,
}

/// A locked door.
#[derive(Debug, Clone)]
pub struct Lock {
    /// The door.
    pub entity: EntityId,
    /// The nodes that it blocks, each as it is once the door is open.
    pub cells: Vec<(Coord, Cell)>,
    /// All that it needs, as places in [`Locks::keys`].
    pub needs: Vec<usize>,
}

/// An item, or the pressing of a button.
#[derive(Debug, Clone)]
pub struct Key {
    /// The item's name, or else the button's.
    pub name: String,
    /// Reaching any of these gives it. With none, it cannot be had.
    pub holders: Vec<EntityId>,
}

impl Area {
    pub(super) fn new(
        board: Board,
        levels: Vec<Placed>,
        copies: Vec<Placed>,
        roles: Arc<Roles>,
    ) -> Self {
        let mut squares = HashMap::<_, Vec<_>>::new();
        for (number, level) in levels.iter().chain(&copies).enumerate() {
            let (first, last) = (level.origin, level.to_grid(level.last()));
            for y in first.y / SQUARE..=last.y / SQUARE {
                for x in first.x / SQUARE..=last.x / SQUARE {
                    squares.entry(Coord::new(x, y)).or_default().push(number);
                }
            }
        }
        let squares = Arc::new(squares);
        Self {
            board,
            levels,
            copies,
            roles,
            locks: Locks::default(),
            beneath: Arc::default(),
            squares,
        }
    }

    /// The nodes.
    pub fn grid(&self) -> &Grid {
        self.board.grid()
    }

    /// The level with this iid.
    pub fn find(&self, iid: &str) -> Option<&Placed> {
        self.levels.iter().find(|level| level.iid == iid)
    }

    /// Where the level with this number in its project is in [`levels`](Self::levels).
    pub fn place_of(&self, number: usize) -> Option<usize> {
        self.levels.binary_search_by_key(&number, |level| level.number).ok()
    }

    /// The level that holds a node of the grid, and which of its nodes that is.
    pub fn locate(&self, in_grid: Coord) -> Option<(&Placed, Coord)> {
        let near = self.squares.get(&Coord::new(in_grid.x / SQUARE, in_grid.y / SQUARE))?;
        near.iter().find_map(|&at| {
            let level = self.levels.get(at).unwrap_or_else(|| &self.copies[at - self.levels.len()]);
            Some((&self.levels[self.place_of(level.number)?], level.to_local(in_grid)?))
        })
    }

    /// The names of those given settings that mean nothing in this view.
    pub fn ignores(&self, settings: &Settings) -> Vec<String> {
        let is_idle = |setting: &Setting| match setting {
            Setting::Diagonal | Setting::Corners | Setting::Radius => self.board.moves().is_some(),
            Setting::Jump => self.board.moves().is_none(),
            _ => false,
        };
        BTreeSet::from_iter(settings.given().filter(is_idle))
            .into_iter()
            .map(Setting::key)
            .collect()
    }

    /// An entity, with its level.
    pub fn entity(&self, id: EntityId) -> (&Placed, &PlacedEntity) {
        let level = &self.levels[id.level];
        (level, &level.entities[id.entity])
    }

    /// An entity's node in the grid.
    pub fn node_of(&self, id: EntityId) -> Coord {
        let (level, entity) = self.entity(id);
        level.to_grid(entity.node)
    }

    /// The nodes of the grid at any of which an entity has been reached.
    ///
    /// That is its own node or, under gravity, any that it overlaps. One that hangs on a wall is
    /// reached from a straight neighbour, unless it is a player or a goal.
    pub fn approaches(&self, level: &Placed, entity: &PlacedEntity) -> Vec<Coord> {
        let hangs = !matches!(entity.part, Part::Player(_) | Part::Goal(_));
        approaches(&self.board, level, entity.rect, entity.node, hangs)
    }

    /// Where a route starts and may end if nobody says: at the player and the goals of the level
    /// with this iid, or else at those of the other levels.
    pub fn default_ends(&self, iid: &str) -> (Option<Coord>, Vec<Coord>) {
        let home = self.find(iid);
        let player = |level: &Placed| Some(level.to_grid(level.player?));
        let goals = |level: &Placed| {
            let inside = level.goal_entities().filter(|goal| level.contains(goal.node));
            Vec::from_iter(inside.flat_map(|goal| self.ends_at(level, goal)))
        };
        let own = home.map(goals).filter(|own| !own.is_empty());
        let goals = own.unwrap_or_else(|| self.levels.iter().flat_map(goals).collect());
        let mut others = self.levels.iter().filter_map(player);
        let leads_there = |&it: &Coord| self.grid().connects_to_any(it, &goals);
        let from =
            home.and_then(player).or_else(|| others.clone().find(leads_there).or(others.next()));
        (from, goals)
    }

    /// An entity's [approaches](Self::approaches) or, with none, its node, so that a search says why.
    pub fn ends_at(&self, level: &Placed, entity: &PlacedEntity) -> Vec<Coord> {
        let ends = Some(self.approaches(level, entity)).filter(|ends| !ends.is_empty());
        ends.unwrap_or_else(|| vec![level.to_grid(entity.node)])
    }
}

pub(super) fn approaches(
    board: &Board,
    level: &Placed,
    rect: PxRect,
    node: Coord,
    hangs: bool,
) -> Vec<Coord> {
    let (grid, has_gravity) = (board.grid(), board.moves().is_some());
    let is_free = |&node: &Coord| {
        let at = level.to_grid(node);
        level.contains(node)
            && if has_gravity { grid.cell(at).is_walkable() } else { grid.is_usable(at) }
    };
    let lattice = level.lattice();
    let mut found = match has_gravity {
        true => Vec::from_iter(lattice.overlapped(rect).filter(is_free)),
        false => Vec::from_iter(Some(node).filter(is_free)),
    };
    if found.is_empty() && hangs {
        let covered = lattice.overlapped(rect).chain([node]);
        found = covered.flat_map(Coord::sides).filter(is_free).collect();
        found.sort_unstable();
        found.dedup();
    }
    // Its own node comes first, for those who want just one.
    found.sort_by_key(|&it| it != node);
    found.into_iter().map(|node| level.to_grid(node)).collect()
}
