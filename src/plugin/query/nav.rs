//! The system parameter.

use bevy::{
    ecs::{
        change_detection::Tick,
        system::{SystemChangeTick, SystemParam},
    },
    prelude::*,
};

use super::places::Places;
use crate::{
    grid::Coord,
    level::Planner,
    plugin::{
        agent::{Destination, Missing, NoRouteReason, Order, Target},
        map::Spot,
        plan::{Search, stopping_distance},
        sources::{Laid, Obstacles},
    },
    search::Status,
};

/// A route from [`Nav::route`].
#[derive(Debug, Clone, PartialEq)]
pub struct NavRoute {
    /// `Reached`, or what the no-route policy made of it.
    pub status: Status,
    /// The total cost.
    pub cost: f64,
    /// Every node from start to end; in an any-angle route, the turning points.
    pub path: Vec<Spot>,
}

/// Routes, movement ranges and lines of sight, at once and outside the planning budget.
///
/// Each starts from a [`Target`]. If that is an agent, its own rules, costs and keys apply; otherwise
/// the shared ones do.
///
/// It reads `Transform`, `NavMap`, `Journey`, `Obstacle`, `CostZone` and `OpenTo`, so a system that
/// also writes one of those needs a `ParamSet`, or does so through `Commands`.
#[derive(SystemParam)]
pub struct Nav<'w, 's> {
    pub(super) places: Places<'w, 's>,
    pub(super) obstacles: Obstacles<'w, 's>,
    pub(super) laid: Query<'w, 's, &'static Laid>,
    pub(super) tick: SystemChangeTick,
    planner: Local<'s, Planner>,
    /// The run in which these nodes of these maps were reserved.
    pub(super) reserved: Local<'s, (Tick, Vec<(Entity, Coord)>)>,
}

impl Nav<'_, '_> {
    /// Whether a level has been read, so that there is something to ask about.
    pub fn is_ready(&self) -> bool {
        self.places.maps.iter().any(|(_, map, _)| map.area().is_some())
    }

    /// The node that a target is on.
    pub fn spot(&self, target: impl Into<Target>) -> Option<Spot> {
        let start = self.places.start(&target.into()).ok()?;
        start.spot(&start.board(), start.node)
    }

    /// The names of the IntGrid values on a target's node, such as `Mud`, from the top layer down.
    pub fn terrain_names(&self, target: impl Into<Target>) -> Vec<&str> {
        let names = self.places.start(&target.into()).ok().and_then(|start| {
            let (project, frame) =
                (&start.map.grids.as_ref()?.data, start.map.frames.holding(start.node)?);
            let layers = project.levels[start.ground.area.find(&frame.iid)?.number].layers.iter();
            let pixel = frame.pixel(start.node).as_i64vec2();
            let values = layers.filter_map(|layer| {
                let number = layer.value_at(pixel)?;
                project.layers[layer.def].values.iter().find(|value| value.number == number)
            });
            Some(values.map(|value| value.name.as_str()).filter(|name| !name.is_empty()).collect())
        });
        names.unwrap_or_default()
    }

    /// Whether a target's node can be stood on.
    pub fn is_usable(&self, target: impl Into<Target>) -> bool {
        self.places
            .start(&target.into())
            .is_ok_and(|start| start.board().grid().is_usable(start.node))
    }

    /// The nodes that an agent has yet to come to.
    pub fn remaining(&self, agent: Entity) -> Vec<Spot> {
        let start = self.places.start(&agent.into()).ok();
        let nodes = start
            .and_then(|it| it.agent)
            .into_iter()
            .flat_map(|(_, journey)| journey.grid_remaining());
        nodes.filter_map(|node| start?.spot(start?.ground.board(), node)).collect()
    }

    /// Finds the route that an agent at `from` would walk to a target, or for a whole [`Destination`].
    pub fn route(
        &mut self,
        from: impl Into<Target>,
        to: impl Into<Destination>,
    ) -> Result<NavRoute, NoRouteReason> {
        let (places, to) = (&self.places, to.into());
        places.ask(&from.into(), |start, seeker| {
            let profile = start.agent.and_then(|it| it.1.location.as_ref()).map(|it| &it.profile);
            let is_solid = |it| {
                start.map.overlay.covers.is_unit(it)
                    || profile.is_some_and(|it| it.in_crowd) && places.keep_apart.contains(it)
            };
            let goals = seeker.goals(to.current(0), &places.hierarchy)?;
            let order = &Order {
                goals,
                within: stopping_distance(&to, 0, is_solid),
                aim: to.aim,
                ..default()
            };
            let (board, fetches_keys) =
                (&*start.board(), profile.is_some_and(|it| it.basis.has_keys));
            let search = Search {
                map: start.map,
                ground: start.ground,
                board,
                order,
                options: start.options,
                fetches_keys,
            };
            let (trip, _) = search.run(&mut self.planner, start.node);
            let (status, mut cost, mut path) =
                (trip.route.status, trip.route.cost, trip.route.path());
            if let Status::Unreachable(why) = status {
                return Err(Missing::Failure(why.into()));
            }
            let stop = search.waypoints(&trip).back().map_or(start.node, |last| last.node);
            if order.within > 0.0
                && let Some(steps) =
                    path.iter().position(|&node| node == stop).filter(|it| it + 1 < path.len())
            {
                cost -= self
                    .planner
                    .route(board, stop, &path[path.len() - 1..], &start.options)
                    .route
                    .cost;
                path.truncate(steps + 1);
            }
            Ok(NavRoute {
                status,
                cost,
                path: path.into_iter().filter_map(|node| start.spot(board, node)).collect(),
            })
        })
    }

    /// Every node that can be reached for at most `budget`, with its cost, cheapest first.
    pub fn range(&self, from: impl Into<Target>, budget: f64) -> Vec<(Spot, f64)> {
        let Ok(start) = self.places.start(&from.into()) else {
            return Vec::new();
        };
        let board = start.board();
        let range = board.range(start.node, budget).into_iter();
        range.filter_map(|(node, cost)| Some((start.spot(&board, node)?, cost))).collect()
    }
}
