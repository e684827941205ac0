//! Which map and grid an agent is on, and how its points turn into world positions.

use bevy::prelude::*;

use crate::{
    grid::{Body, Coord},
    level::LevelError,
    plugin::map::{Frame, Frames, GridId, Spot, body_centre, node_under},
    search::Options,
};

#[derive(Debug, Clone)]
pub struct Location {
    pub map: Entity,
    /// The map's, as of the agent's last look.
    pub frames: Frames,
    /// Which of those holds the agent.
    pub level: usize,
    pub spot: Spot,
    pub profile: Profile,
    pub footing: Footing,
}

/// How the agent's node has been lately.
#[derive(Debug, Clone, Copy, Default)]
pub struct Footing {
    /// Whether it has ever been usable since the game put the agent somewhere.
    pub has_stood_clear: bool,
    /// Whether it is not, and there was no way out when the ground last changed.
    pub is_trapped: bool,
}

/// What the agent's components come to on its map.
#[derive(Debug, Clone)]
pub struct Profile {
    /// What it was worked out from.
    pub basis: Basis,
    /// With no grid the agent stands still, until its settings or the level change.
    pub grid: Result<GridId, Box<LevelError>>,
    pub options: Options,
    pub body: Body,
    /// Whether it takes its steps in turn with the others that keep apart.
    pub in_crowd: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Basis {
    pub shared_grid: GridId,
    pub has_settings: bool,
    pub has_keys: bool,
    pub keeps_apart: bool,
}

impl Location {
    pub fn frame(&self) -> &Frame {
        self.frames.get(self.level)
    }

    /// The level that holds `node`, or else the agent's own.
    pub fn frame_at(&self, node: Coord) -> &Frame {
        let own = self.frame();
        if own.contains(node) { own } else { self.frames.holding(node).unwrap_or(own) }
    }

    /// Where the middle of the agent's body is in the world, when it is at a point of the grid.
    pub fn position(&self, point: Vec2) -> Vec2 {
        self.frame_at(node_under(point)).position(point + body_centre(self.profile.body))
    }
}
