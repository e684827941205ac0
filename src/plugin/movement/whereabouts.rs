//! Keeps each agent's level and `GridCoords` in step with its node.

use bevy::prelude::*;
use bevy_ecs_ldtk::{GridCoords, LayerMetadata};

use crate::{
    grid::Coord,
    plugin::{agent::Journey, hierarchy::CurrentLevel, schedule::Phase},
};

pub fn plugin(app: &mut App) {
    app.register_required_components::<Journey, Noted>();
    Phase::Whereabouts.add(app, note_whereabouts);
}

/// The layout and the node of the grid that were last noted.
#[derive(Component, Default)]
struct Noted(Option<(u64, Coord)>);

fn note_whereabouts(
    mut agents: Query<(
        &Journey,
        &mut Noted,
        &mut CurrentLevel,
        Option<&mut GridCoords>,
        Option<&ChildOf>,
    )>,
    layers: Query<&LayerMetadata>,
) {
    for (journey, mut noted, mut level, coords, child_of) in &mut agents {
        let Some(location) = &journey.location else {
            continue;
        };
        let now = (location.frames.layout, journey.way.node);
        if noted.0 == Some(now) {
            continue;
        }
        level.0 = Some(location.frame().iid.clone());
        // Until it first moves, an agent keeps the cell that LDtk gave it.
        if let (Some(_), Some(mut coords)) = (noted.0.replace(now), coords) {
            let layer = child_of.and_then(|it| layers.get(it.parent()).ok());
            coords.set_if_neq(
                location.frame().grid_coords(now.1, layer.map(|it| it.grid_size.max(1))),
            );
        }
    }
}
