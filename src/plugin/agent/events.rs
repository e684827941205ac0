//! What the plugin tells a game. Each is both a message and an event for observers.

use bevy::prelude::*;

use crate::{
    level::LevelError,
    plugin::map::Spot,
    search::{Status, Why},
};

pub fn plugin(app: &mut App) {
    app.add_message::<Planned>().add_message::<NoRoute>().add_message::<Stepped>();
    app.add_message::<Arrived>().add_message::<PickedUp>();
}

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

/// An agent has come to the end of its route, or to a point of its patrol.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct Arrived {
    /// The agent.
    pub entity: Entity,
    /// Where it now is.
    pub spot: Spot,
    /// `Nearest` if this is only as close as it could get, or as far as it could flee.
    pub status: Status,
}

/// An agent with [`Keys`](super::Keys) has reached one of the level's keys or buttons.
#[derive(Message, EntityEvent, Debug, Clone, PartialEq)]
pub struct PickedUp {
    /// The agent.
    pub entity: Entity,
    /// The name of the item or the button.
    pub item: String,
    /// The iid of the level's entity that gave it.
    pub iid: String,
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
#[non_exhaustive]
pub enum NoRouteReason {
    /// The search found none.
    #[error(transparent)]
    Unreachable(#[from] Why),
    /// The agent is in no level.
    #[error("the agent is in no level")]
    OffMap,
    /// There is a map, but none of its levels is in play.
    #[error("no level is in play: select one, or give the NavMap a child with a level's LevelIid")]
    NoLevel,
    /// Every target is gone or in no level, or the list of them is empty.
    #[error("there is no target")]
    NoTarget,
    /// No way was found for it and the others that keep apart to get past each other.
    #[error("other agents leave no way through")]
    Crowded,
    /// The level could not be read with this agent's settings, or the destination names a level or
    /// a node that does not exist.
    #[error(transparent)]
    Level(#[from] LevelError),
}

/// Sends `event` to message readers and to observers.
pub fn tell<E>(commands: &mut Commands, event: E)
where
    E: Message + Clone + for<'a> Event<Trigger<'a>: Default>,
{
    commands.queue(move |world: &mut World| {
        world.write_message(event.clone());
        world.trigger(event);
    });
}
