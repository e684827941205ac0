//! Changes to single nodes that last, kept by level so that they outlast the grid.

use std::{collections::BTreeMap, fmt, str::FromStr, sync::Arc};

use bevy::{platform::collections::HashMap, prelude::*};
use serde::{Deserialize, Serialize};

use super::{frames::Frames, spot::Spot};
use crate::{
    grid::{Coord, Cost},
    level::{LevelError, Terrain},
};

/// What an [`Edit`] makes of a node, for every agent.
#[derive(Reflect, Debug, Clone, Copy, PartialEq)]
pub enum Ground {
    /// A wall.
    Wall,
    /// Plain floor, where the level has none.
    Clear,
    /// Floor of this cost.
    Cost(Cost),
}

/// A change to one node. As text, and with serde, it is like `Cellar:3,4=wall`, `=clear` or `=2.5`.
#[derive(Reflect, Serialize, Deserialize, Debug, Clone, PartialEq)]
#[serde(into = "String", try_from = "String")]
pub struct Edit {
    /// The level's name.
    pub level: String,
    /// The node, from the level's top-left corner.
    pub node: Coord,
    /// What it becomes.
    pub ground: Ground,
}

/// Why an edit was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EditError {
    /// A plain node was given, while there are several levels that it could be in.
    #[error("{0} could be in any of several levels; give a Spot, or (\"Level\", node)")]
    WhichLevel(Coord),
    /// Text that should be an edit is not.
    #[error("`{0}` is not an edit: write LEVEL:X,Y= and then wall, clear or a cost")]
    Text(String),
    /// There is no such level or node.
    #[error(transparent)]
    Level(#[from] LevelError),
}

impl Edit {
    /// Makes `spot` that kind of ground.
    pub fn new(spot: &Spot, ground: Ground) -> Self {
        Self { level: spot.level.to_string(), node: spot.node, ground }
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}=", self.level, self.node)?;
        match self.ground {
            Ground::Wall => f.write_str("wall"),
            Ground::Clear => f.write_str("clear"),
            Ground::Cost(cost) => write!(f, "{cost}"),
        }
    }
}

impl FromStr for Edit {
    type Err = EditError;

    fn from_str(text: &str) -> Result<Self, EditError> {
        let parse = || {
            let (place, ground) = text.rsplit_once('=')?;
            let (level, node) = place.rsplit_once(':')?;
            let ground = match ground.parse() {
                Ok(Terrain::Wall) => Ground::Wall,
                Ok(Terrain::Cost(cost)) => Ground::Cost(cost),
                Err(_) => (ground == "clear").then_some(Ground::Clear)?,
            };
            Some(Self { level: level.to_owned(), node: node.parse().ok()?, ground })
        };
        parse().ok_or_else(|| EditError::Text(text.to_owned()))
    }
}

impl From<Edit> for String {
    fn from(edit: Edit) -> Self {
        edit.to_string()
    }
}

impl TryFrom<String> for Edit {
    type Error = EditError;

    fn try_from(text: String) -> Result<Self, EditError> {
        text.parse()
    }
}

#[derive(Debug, Clone, Default)]
pub struct Edits {
    /// By the level's iid and its own node.
    pub by_level: BTreeMap<(Arc<str>, Coord), Ground>,
    /// Those that are in the grid, by its nodes.
    pub in_grid: HashMap<Coord, Ground>,
}

impl Edits {
    /// Returns the nodes of the grid that it concerns.
    pub fn set(
        &mut self,
        frames: &Frames,
        key: (Arc<str>, Coord),
        ground: Option<Ground>,
    ) -> Vec<Coord> {
        let nodes = Vec::from_iter(nodes_of(frames, &key));
        match ground {
            Some(ground) => {
                self.in_grid.extend(nodes.iter().map(|&node| (node, ground)));
                self.by_level.insert(key, ground);
            }
            None => {
                nodes.iter().for_each(|node| _ = self.in_grid.remove(node));
                self.by_level.remove(&key);
            }
        }
        nodes
    }

    /// Follows the grid to a new layout. With another node size, each edit takes all that it overlaps.
    pub fn relay(&mut self, old: &Frames, new: &Frames) {
        let size = |frames: &Frames| frames.iter().next().map(|frame| i64::from(frame.node_size));
        if let Some((old, new)) = size(old).zip(size(new)).filter(|(old, new)| old != new) {
            let span = move |at: i32| {
                (i64::from(at) * old / new..=((i64::from(at) + 1) * old - 1) / new)
                    .map(|it| it as i32)
            };
            let resized =
                std::mem::take(&mut self.by_level).into_iter().flat_map(|((iid, node), ground)| {
                    let nodes =
                        span(node.y).flat_map(move |y| span(node.x).map(move |x| Coord::new(x, y)));
                    nodes.map(move |node| ((iid.clone(), node), ground))
                });
            self.by_level = resized.collect();
        }
        let edits = self.by_level.iter();
        self.in_grid = edits
            .flat_map(|(key, &ground)| nodes_of(new, key).map(move |node| (node, ground)))
            .collect();
    }
}

fn nodes_of(frames: &Frames, (iid, node): &(Arc<str>, Coord)) -> impl Iterator<Item = Coord> {
    let holding = frames.iter().filter(move |frame| frame.iid == *iid);
    holding
        .filter(|frame| node.clamp_to(Coord::default(), frame.last - frame.origin) == *node)
        .map(|frame| frame.origin + *node)
}
