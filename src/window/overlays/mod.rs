//! What is drawn over the levels.

mod canvas;
mod colors;
mod findings;
mod labels;
mod names;
mod nodes;
mod route;
mod search;
mod search_figures;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        (labels::plugin, colors::plugin, nodes::plugin, route::plugin),
        (search::plugin, search_figures::plugin, findings::plugin, names::plugin),
    ));
}
