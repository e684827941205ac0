//! What a game puts on an entity to make it walk.

use bevy::prelude::*;

use super::{Journey, whereabouts::Whereabouts};
use crate::level::Settings;

/// An entity that walks to its [`Destination`](super::Destination).
///
/// It starts from wherever its `Transform` puts it, and keeps its own `z`. Move the `Transform`
/// and it plans again from there.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Transform, Journey, Whereabouts)]
pub struct Agent {
    /// Nodes a second, so a diagonal step takes √2 times as long as a straight one. 0 holds it still.
    pub speed: f32,
    /// How its `Transform` follows the route.
    pub gait: Gait,
}

impl Default for Agent {
    /// Glides, at 0.3 seconds a straight step.
    fn default() -> Self {
        Self::with_speed(1.0 / 0.3)
    }
}

impl Agent {
    /// Glides at `speed` nodes a second.
    pub fn with_speed(speed: f32) -> Self {
        Self {
            speed,
            gait: Gait::Glide,
        }
    }
}

/// How an [`Agent`]'s `Transform` follows its route.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Gait {
    /// Smoothly.
    #[default]
    Glide,
    /// From node to node, as each step ends.
    Snap,
    /// The game moves it, towards [`Journey::next_position`]. The plugin still keeps the route up to
    /// date, tells of steps and arrivals, and makes the jump at a teleporter.
    Manual,
}

/// One agent's own rules, in place of the [`NavSettings`](super::NavSettings).
///
/// Its costs are laid over the shared ones. It takes the shared `walls` and `floor` unless it names
/// its own, and always the shared node size. Agents with equal settings share a grid.
#[derive(Component, Debug, Clone, Default, PartialEq, Deref, DerefMut)]
pub struct AgentSettings(pub Settings);

/// Agents with this never share a node or pass through each other, and make way for one another.
///
/// They step from node to node even under `smooth` or `theta`. It has no effect with [`Gait::Manual`].
#[derive(Component, Debug, Clone, Copy, Default)]
pub struct KeepApart;
