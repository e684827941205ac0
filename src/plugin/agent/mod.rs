//! Agents, their orders, and where each has got to.

mod components;
mod destination;
mod events;
mod journey;
mod locate;
mod location;
mod moves;
mod target;
mod traits;
mod way;

use bevy::prelude::*;
pub use components::{Agent, AgentSettings, Gait, KeepApart, Keys, SlowedByTerrain};
pub use destination::{Aim, Destination};
pub use events::{Arrived, NoRoute, NoRouteReason, PickedUp, Planned, Stepped, tell};
pub use journey::{Arrival, Journey, JourneyState, Order, Plan, Urgency};
pub use location::Footing;
pub use moves::NavMove;
pub use target::{Missing, Seeker, Target};
#[cfg(feature = "gizmos")]
pub use way::feet_to_point;
pub use way::{Passage, Step, Way, Waypoint};

pub fn plugin(app: &mut App) {
    app.register_type::<Journey>().register_type::<Destination>();
    app.add_plugins((components::plugin, events::plugin, locate::plugin));
}
