//! Finds the map, the grid and the nodes that a question is about.

use std::borrow::Cow;

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    grid::Coord,
    level::Board,
    plugin::{
        agent::{Journey, KeepApart, Missing, NoRouteReason, Seeker, Target},
        hierarchy::Hierarchy,
        map::{InPlay, NavGrid, NavMap, Spot},
    },
    search::Options,
};

#[derive(SystemParam)]
pub struct Places<'w, 's> {
    pub maps: Query<'w, 's, (Entity, &'static NavMap, &'static InPlay)>,
    pub journeys: Query<'w, 's, &'static Journey>,
    pub keep_apart: Query<'w, 's, (), With<KeepApart>>,
    pub hierarchy: Hierarchy<'w, 's>,
}

/// Where a question starts, and under whose rules.
#[derive(Clone, Copy)]
pub struct Start<'a> {
    pub map_entity: Entity,
    pub map: &'a NavMap,
    pub ground: &'a NavGrid,
    pub node: Coord,
    pub options: Options,
    pub agent: Option<(Entity, &'a Journey)>,
}

impl<'a> Start<'a> {
    /// The ground's board, less the agent's own obstacles.
    pub fn board(&self) -> Cow<'a, Board> {
        let mut board = Cow::Borrowed(self.ground.board());
        let own = self.agent.map(|(agent, _)| self.ground.cells_under(&self.map.overlay, agent));
        if let Some(own) = own.filter(|own| !own.is_empty()) {
            board.to_mut().set_many(own);
        }
        board
    }

    pub fn spot(&self, board: &Board, node: Coord) -> Option<Spot> {
        Some(self.map.frames.holding(node)?.spot(board.grid(), node))
    }
}

impl Places<'_, '_> {
    pub fn start(&self, from: &Target) -> Result<Start<'_>, NoRouteReason> {
        if let Target::Entity(entity) = *from
            && let Ok(journey) = self.journeys.get(entity)
            && let Some(location) = &journey.location
            && let Ok((map_entity, map, _)) = self.maps.get(location.map)
            && let Some(ground) = journey.nav_grid(map)
        {
            let (node, options) = (journey.way.node, location.profile.options);
            return Ok(Start {
                map_entity,
                map,
                ground,
                node,
                options,
                agent: Some((entity, journey)),
            });
        }
        let position = match *from {
            Target::Position(position) => Some(position),
            Target::Entity(entity) => self.hierarchy.position(entity),
            _ => None,
        };
        let maps = self
            .maps
            .iter()
            .filter(|(_, map, _)| position.is_none_or(|at| map.frames.node_at(at).is_some()));
        let starts = maps.filter_map(|(map_entity, map, _)| {
            // A plain node is in the first level that is spawned.
            let (ground, home) = (map.shared()?, map.frames.iter().find(|frame| frame.is_spawned)?);
            let (node, options) = (
                Seeker { map, grid: ground, home, cell_size: None }.node(from, &self.hierarchy),
                map.settings()?.options(),
            );
            Some(node.map_err(Missing::reason).map(|node| Start {
                map_entity,
                map,
                ground,
                node,
                options,
                agent: None,
            }))
        });
        starts.reduce(Result::or).unwrap_or(Err(NoRouteReason::OffMap))
    }

    /// Looks targets up for one who is at `start`.
    pub fn seeker<'a>(&self, start: &Start<'a>) -> Result<Seeker<'a>, Missing> {
        let home =
            start.map.frames.holding(start.node).ok_or(Missing::Failure(NoRouteReason::OffMap))?;
        let cell_size = start.agent.and_then(|(agent, _)| self.hierarchy.cell_size(agent));
        Ok(Seeker { map: start.map, grid: start.ground, home, cell_size })
    }

    /// Calls `ask` with a start and a way to look up targets. If one of those is in a level that the
    /// map does not hold, a wider grid is read on the spot.
    pub fn ask<T>(
        &self,
        from: &Target,
        mut ask: impl FnMut(&Start, &Seeker) -> Result<T, Missing>,
    ) -> Result<T, NoRouteReason> {
        let start = self.start(from)?;
        let iid = match self.seeker(&start).and_then(|seeker| ask(&start, &seeker)) {
            Err(Missing::Level(iid)) => iid,
            answer => return answer.map_err(Missing::reason),
        };
        let (_, map, in_play) =
            self.maps.get(start.map_entity).map_err(|_| NoRouteReason::OffMap)?;
        let mut wide = map.widened(&iid, &in_play.spawned, in_play.stands)?;
        let id = wide.grid_for(&start.ground.settings, &start.ground.items)?;
        let (ground, node) = wide
            .nav_grid(id)
            .zip(wide.frames.same_node(&map.frames, start.node))
            .ok_or(NoRouteReason::OffMap)?;
        let start = Start { map: &wide, ground, node, ..start };
        self.seeker(&start).and_then(|seeker| ask(&start, &seeker)).map_err(Missing::reason)
    }
}
