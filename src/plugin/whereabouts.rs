//! Which level each agent is in, and its `GridCoords`.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_ecs_ldtk::{GridCoords, LayerMetadata};

use super::{Journey, NavMap, frame::Frames};
use crate::grid::Coord;

/// An agent's place in terms that outlast its grid. It is apart from the [`Journey`], so that a
/// chaser can read its quarry's while it writes its own.
#[derive(Component, Debug, Clone, Default)]
pub(super) struct Whereabouts(Option<Fix>);

#[derive(Debug, Clone)]
struct Fix {
    layout: u64,
    node: Coord,
    level: Arc<str>,
    /// The level's first and last node in the grid, and their size.
    extent: (Coord, Coord, i32),
}

impl Whereabouts {
    /// The iid of the agent's level.
    pub fn level(&self) -> Option<&str> {
        self.0.as_ref().map(|fix| &*fix.level)
    }

    /// Turns nodes of the agent's level into those of a new layout, if that has them at the same size.
    pub fn translation(&self, frames: &Frames) -> Option<impl Fn(Coord) -> Option<Coord>> {
        let Fix {
            level,
            extent: (first, last, node_size),
            ..
        } = self.0.as_ref()?;
        let frame = frames
            .by_iid(level)
            .filter(|frame| frame.node_size == *node_size)?;
        Some(move |node: Coord| {
            let moved = node - *first + frame.origin;
            (node.clamp_to(*first, *last) == node && frame.contains(moved)).then_some(moved)
        })
    }
}

pub(super) fn note_whereabouts(
    mut agents: Query<(
        &Journey,
        &mut Whereabouts,
        Option<&mut GridCoords>,
        Option<&ChildOf>,
    )>,
    layers: Query<&LayerMetadata>,
    maps: Query<&NavMap>,
) {
    for (journey, mut whereabouts, coords, child_of) in &mut agents {
        let Some(footing) = journey.footing else {
            continue;
        };
        let (layout, node) = (footing.layout, journey.node);
        if whereabouts
            .0
            .as_ref()
            .is_some_and(|fix| (fix.layout, fix.node) == (layout, node))
        {
            continue;
        }
        let Some(frame) = maps
            .get(footing.map)
            .ok()
            .and_then(|map| map.frames.holding(node))
        else {
            continue;
        };
        let extent = (frame.origin, frame.last, frame.node_size);
        let before = whereabouts.0.replace(Fix {
            layout,
            node,
            level: frame.iid.clone(),
            extent,
        });
        // Until it first moves, an agent keeps the cell that LDtk gave it.
        if let Some(mut coords) = coords.filter(|_| before.is_some()) {
            let layer = child_of.and_then(|it| layers.get(it.parent()).ok());
            let size = layer.map_or(frame.node_size, |layer| layer.grid_size.max(1));
            coords.set_if_neq(frame.grid_coords(node - frame.origin, size));
        }
    }
}
