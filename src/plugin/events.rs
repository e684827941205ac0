//! What the plugin tells a game. Each is both a message and an event for observers.

use bevy::prelude::*;

use super::Spot;
use crate::{
    level::LevelError,
    search::{Status, Why},
};

/// A search for this agent has ended, and [`Journey::route`](super::Journey::route) holds the result.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct Planned {
    /// The agent.
    pub entity: Entity,
}

/// An agent has come to another node.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct Stepped {
    /// The agent.
    pub entity: Entity,
    /// Where it now is.
    pub spot: Spot,
    /// Whether a teleporter took it there.
    pub teleported: bool,
}

/// An agent has come to the end of its route.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
    /// Where it now is.
    pub spot: Spot,
    /// `Nearest` if this is only as close as it could get.
    pub status: Status,
}

/// An agent cannot get to its destination. It keeps it, and sets off if a way opens.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct NoRoute {
    /// The agent.
    pub entity: Entity,
    /// Why not.
    pub reason: NoRouteReason,
}

/// Why an agent has no route.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum NoRouteReason {
    /// The search found none.
    #[error(transparent)]
    Unreachable(#[from] Why),
    /// The agent is in no level.
    #[error("the agent is in no level")]
    OffMap,
    /// Every target is gone or in no level, or the list of them is empty.
    #[error("there is no target")]
    NoTarget,
    /// The level could not be read with this agent's settings, or the destination names a level or
    /// a node that does not exist.
    #[error(transparent)]
    Level(#[from] LevelError),
}

/// Sends `event` to message readers and to observers.
pub(super) fn tell<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.queue(move |world: &mut World| {
        world.write_message(event.clone());
        world.trigger(event);
    });
}
