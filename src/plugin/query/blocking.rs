//! Questions about what stands between two places.

use bevy::prelude::*;

use super::nav::Nav;
use crate::{
    grid::{Cell, Grid},
    plugin::{
        agent::Target,
        map::{Cover, Effect},
    },
};

impl Nav<'_, '_> {
    /// Whether `to` can be seen from `from`: no wall, shut door or obstacle lies between them.
    ///
    /// It is the same for all agents. A wall or an obstacle can itself be seen. Hazards, holes and
    /// other agents hide nothing.
    pub fn line_of_sight(&self, from: impl Into<Target>, to: impl Into<Target>) -> bool {
        let (from, to) = (from.into(), to.into());
        let hides = |entity, cover: &Cover| {
            cover.effect == Effect::Blocks && ![&from, &to].contains(&&Target::Entity(entity))
        };
        let sees = self.places.ask(&from, |start, seeker| {
            let (map, goal) = (start.map, seeker.node(&to, &self.places.hierarchy)?);
            let ground = map.shared().unwrap_or(start.ground);
            let is_open = |node| {
                map.frames.holding(node).is_some()
                    && ground.cell(&map.overlay, node, hides) != Cell::Wall
            };
            Ok(ground.grid().can_see_through(start.node, goal, is_open))
        });
        sees.unwrap_or(false)
    }

    /// Whether `from` could walk to `to` in a straight line, with its own walls, radius and body.
    pub fn can_walk_straight(&self, from: impl Into<Target>, to: impl Into<Target>) -> bool {
        let to = to.into();
        let can = self.places.ask(&from.into(), |start, seeker| {
            let (board, goal) = (start.board(), seeker.node(&to, &self.places.hierarchy)?);
            let is_ground = |node| board.moves().is_none_or(|moves| moves.rests_at(node));
            Ok(board.grid().can_walk_straight(start.node, goal)
                && Grid::line(start.node, goal).all(is_ground))
        });
        can.unwrap_or(false)
    }

    /// Whether there would be no way from `from` to `to` with walls on all of `nodes`.
    ///
    /// It counts obstacles that the map has not caught up with, and what has been [reserved](Self::reserve).
    /// It does not count agents, which move on.
    pub fn would_seal(
        &self,
        nodes: impl IntoIterator<Item = impl Into<Target>>,
        from: impl Into<Target>,
        to: impl Into<Target>,
    ) -> bool {
        let (nodes, to) = (Vec::from_iter(nodes.into_iter().map(Into::into)), [to.into()]);
        let (run, reserved) = &*self.reserved;
        let seals = self.places.ask(&from.into(), |start, seeker| {
            let (map, ground, hierarchy) = (start.map, start.ground, &self.places.hierarchy);
            let mut walls =
                nodes.iter().map(|it| seeker.node(it, hierarchy)).collect::<Result<Vec<_>, _>>()?;
            walls.extend(
                reserved
                    .iter()
                    .filter(|it| it.0 == start.map_entity && *run == self.tick.this_run())
                    .map(|it| it.1),
            );
            let pending = self
                .laid
                .get(start.map_entity)
                .map(|laid| self.obstacles.pending(start.map_entity, &map.frames, laid));
            let blocks = |cover: &Cover| cover.effect == Effect::Blocks && ground.heeds(cover);
            walls
                .extend(pending.into_iter().flatten().filter(blocks).flat_map(|cover| cover.nodes));

            let is_thing = |_, cover: &Cover| !matches!(cover.effect, Effect::Unit(_));
            let under_units = map
                .overlay
                .covers
                .unit_nodes()
                .map(|node| (node, ground.cell(&map.overlay, node, is_thing)));
            let mut board = ground.board().clone();
            board.set_many(under_units.chain(walls.into_iter().map(|node| (node, Cell::Wall))));
            let (flood, goals) = (board.flood(start.node), seeker.goals(&to, hierarchy)?);
            Ok(!goals.into_iter().any(|goal| flood.contains(goal)))
        });
        seals.unwrap_or(true)
    }

    /// Makes [`would_seal`](Self::would_seal) take a node for a wall until this system ends. It is for
    /// an obstacle that is still in the system's own `Commands`.
    pub fn reserve(&mut self, node: impl Into<Target>) {
        let (run, reserved) = &mut *self.reserved;
        if std::mem::replace(run, self.tick.this_run()) != *run {
            reserved.clear();
        }
        reserved
            .extend(self.places.start(&node.into()).map(|start| (start.map_entity, start.node)));
    }
}
