//! What a game puts on an entity to make it walk.

use std::collections::BTreeSet;

use bevy::prelude::*;

use super::journey::Journey;
use crate::{
    level::{Area, Key, Lock, Settings},
    plugin::{hierarchy::CurrentLevel, map},
};

pub fn plugin(app: &mut App) {
    app.register_type::<Agent>().register_type::<AgentSettings>().register_type::<KeepApart>();
    app.register_type::<Keys>().register_type::<SlowedByTerrain>();
}

/// An entity that walks to its [`Destination`](super::Destination).
///
/// Its `Transform` is the middle of its body. It starts from there, and keeps its own `z`. Move the
/// `Transform` and it plans again.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Journey, CurrentLevel)]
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
        Self { speed, gait: Gait::Glide }
    }

    pub(crate) fn is_held(&self) -> bool {
        self.speed.is_nan() || self.speed <= 0.0
    }
}

/// How an [`Agent`]'s `Transform` follows its route.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Gait {
    /// Smoothly, and in a side view along each arc.
    #[default]
    Glide,
    /// From node to node, as each step ends.
    Snap,
    /// The game moves it, by [`Journey::next_position`] or [`Journey::current_move`]. The plugin still
    /// keeps the route up to date, tells of steps and arrivals, and makes the jump at a teleporter.
    Manual,
}

/// One agent's own settings, [laid over](Settings::over) the shared ones.
///
/// The node size is always the shared one. Agents with equal settings and keys share a grid.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct AgentSettings(pub Settings);

/// Agents with this never share a node or pass through each other, and make way for one another.
///
/// They step from node to node even under `smooth` or `theta`. It has no effect with [`Gait::Manual`]
/// or under gravity.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct KeepApart;

/// A step takes this agent as much longer as the node that it enters is dearer.
#[derive(Component, Reflect, Debug, Clone, Copy, Default)]
#[reflect(Component, Default)]
pub struct SlowedByTerrain;

/// What an agent holds: items by name, and the buttons that it has pressed by iid.
///
/// They open the level's own locks, and whatever is [`OpenTo`](crate::plugin::OpenTo) them. An agent
/// with this, even if empty, picks up the level's keys, and fetches those that its route needs.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Default)]
pub struct Keys(pub BTreeSet<String>);

impl Keys {
    /// Holds these items.
    pub fn new(items: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self(items.into_iter().map(Into::into).collect())
    }

    /// Whether it has one of the keys in [`Area::locks`].
    pub fn holds(&self, area: &Area, key: &Key) -> bool {
        map::holds(self, area, key)
    }

    /// Whether it has all that one of the doors in [`Area::locks`] needs.
    pub fn opens(&self, area: &Area, lock: &Lock) -> bool {
        map::opens(self, area, lock)
    }
}
