//! From a destination to a route, and back to planning when the ground changes.

mod escape;
mod fields;
mod find;
mod goals;
mod review;
mod routes;
mod search;
mod waypoints;

use bevy::prelude::*;
pub use goals::stopping_distance;
pub use routes::PlanningBudget;
pub use search::Search;

pub fn plugin(app: &mut App) {
    app.add_plugins((goals::plugin, review::plugin, routes::plugin));
}
