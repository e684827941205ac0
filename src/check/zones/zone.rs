use std::collections::HashMap;

use crate::grid::Coord;

/// The way from a zone to another, or to a thing.
#[derive(Debug, Clone)]
pub struct Way {
    pub to: usize,
    /// The doors that must be open.
    pub doors: Vec<usize>,
    /// The nodes where it starts and ends.
    pub via: (Coord, Coord),
    /// Whether a player who has taken it is sure to get back.
    pub is_safe: bool,
}

#[derive(Debug, Default)]
pub struct Zone {
    pub nodes: Vec<Coord>,
    pub exits: Vec<Way>,
    pub things: Vec<Way>,
    /// The things whose keys one cannot be here without.
    pub underfoot: Vec<usize>,
}

pub struct Zones {
    pub all: Vec<Zone>,
    /// For each level that has a player, the zone where it starts, if it can.
    pub starts: HashMap<usize, usize>,
}

/// The things that are reached at each node.
pub type ThingsAt = HashMap<Coord, Vec<usize>>;

impl Way {
    pub fn new(to: usize, doors: Vec<usize>, via: (Coord, Coord)) -> Self {
        Self { to, doors, via, is_safe: false }
    }
}
