//! Answers at once, from any system.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Journey, NavMap, NavSettings, NoRouteReason, Spot, Target, destination::Missing,
    frame::Hierarchy, layer::Layer,
};
use crate::{
    grid::Coord,
    search::{Field, Options, Searcher, Status},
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
/// Each starts from a [`Target`]. If that is an agent, its own rules and costs apply; otherwise the
/// shared ones do. It reads `Transform`, so a system that also moves things needs a `ParamSet`.
#[derive(SystemParam)]
pub struct Nav<'w, 's> {
    places: Places<'w, 's>,
    searcher: Local<'s, Searcher>,
}

#[derive(SystemParam)]
struct Places<'w, 's> {
    maps: Query<'w, 's, &'static NavMap>,
    journeys: Query<'w, 's, &'static Journey>,
    hierarchy: Hierarchy<'w, 's>,
    settings: Res<'w, NavSettings>,
}

struct Start<'a> {
    map: &'a NavMap,
    layer: &'a Layer,
    node: Coord,
    options: Options,
}

impl Places<'_, '_> {
    fn start(&self, from: &Target) -> Result<Start<'_>, NoRouteReason> {
        let position = match *from {
            Target::Position(position) => Some(position),
            Target::Entity(entity) => self.hierarchy.position(entity),
            _ => None,
        };
        if let Target::Entity(entity) = *from
            && let Ok(journey) = self.journeys.get(entity)
            && let Some(map) = journey.map().and_then(|map| self.maps.get(map).ok())
            && let Some(layer) = journey.layer(map)
        {
            return Ok(Start {
                map,
                layer,
                node: journey.node,
                options: journey.options,
            });
        }
        let maps = self
            .maps
            .iter()
            .filter_map(|map| Some((map, map.layers.get(&0)?)));
        let starts = maps
            .filter(|(map, _)| position.is_none_or(|at| map.frames.node_at(at).is_some()))
            .map(|(map, layer)| {
                let node = self.node(map, None, from).map_err(Missing::reason)?;
                Ok(Start {
                    map,
                    layer,
                    node,
                    options: self.settings.options(),
                })
            });
        starts
            .reduce(Result::or)
            .unwrap_or(Err(NoRouteReason::OffMap))
    }

    /// A plain node is in the level that holds `beside`, or else in the first that is spawned.
    fn node(&self, map: &NavMap, beside: Option<Coord>, target: &Target) -> Result<Coord, Missing> {
        let home = beside.and_then(|node| map.frames.holding(node));
        let home = home.or(map.frames.0.iter().find(|frame| frame.spawned));
        target.node(
            map,
            home.ok_or(Missing::Failure(NoRouteReason::OffMap))?,
            &self.hierarchy,
        )
    }

    /// Calls `ask` with both ends on one grid. For a goal in a level that the map does not hold,
    /// that grid is read on the spot.
    fn between<T>(
        &self,
        from: &Target,
        to: &Target,
        ask: impl FnOnce(Start, Coord) -> T,
    ) -> Result<T, NoRouteReason> {
        let start = self.start(from)?;
        match self.node(start.map, Some(start.node), to) {
            Ok(goal) => Ok(ask(start, goal)),
            Err(Missing::Failure(reason)) => Err(reason),
            Err(Missing::Level(iid)) => {
                let map = &start.map.widened(iid, start.layer)?;
                let (layer, node) = map
                    .layers
                    .get(&0)
                    .zip(map.same_node(start.map, start.node))
                    .ok_or(NoRouteReason::OffMap)?;
                let goal = self.node(map, Some(node), to).map_err(Missing::reason)?;
                Ok(ask(
                    Start {
                        map,
                        layer,
                        node,
                        options: start.options,
                    },
                    goal,
                ))
            }
        }
    }
}

impl Nav<'_, '_> {
    /// Whether a level has been read, so that there is something to ask about.
    pub fn is_ready(&self) -> bool {
        self.places.maps.iter().any(|map| map.area().is_some())
    }

    /// The node that a target is on.
    pub fn spot(&self, target: impl Into<Target>) -> Option<Spot> {
        let start = self.places.start(&target.into()).ok()?;
        start.map.frames.spot(start.node)
    }

    /// Whether a target's node can be stood on.
    pub fn is_usable(&self, target: impl Into<Target>) -> bool {
        self.places
            .start(&target.into())
            .is_ok_and(|start| start.layer.grid().is_usable(start.node))
    }

    /// Finds a route.
    pub fn route(
        &mut self,
        from: impl Into<Target>,
        to: impl Into<Target>,
    ) -> Result<NavRoute, NoRouteReason> {
        self.places
            .between(&from.into(), &to.into(), |start, goal| {
                let route =
                    self.searcher
                        .route(start.layer.grid(), start.node, goal, &start.options);
                if let Status::Unreachable(why) = route.status {
                    return Err(why.into());
                }
                let path = route
                    .path()
                    .into_iter()
                    .filter_map(|node| start.map.frames.spot(node))
                    .collect();
                Ok(NavRoute {
                    status: route.status,
                    cost: route.cost,
                    path,
                })
            })?
    }

    /// Every node that can be reached for at most `budget`, with its cost, cheapest first.
    pub fn range(&self, from: impl Into<Target>, budget: f64) -> Vec<(Spot, f64)> {
        let Ok(start) = self.places.start(&from.into()) else {
            return Vec::new();
        };
        let field = Field::from_start(start.layer.grid(), start.node, budget);
        field
            .nodes()
            .filter_map(|node| start.map.frames.spot(node).zip(field.cost(node)))
            .collect()
    }

    /// Whether `from` could walk to `to` in a straight line.
    pub fn line_of_sight(&self, from: impl Into<Target>, to: impl Into<Target>) -> bool {
        let sees = |start: Start, goal| start.layer.grid().line_of_sight(start.node, goal);
        self.places
            .between(&from.into(), &to.into(), sees)
            .unwrap_or(false)
    }
}
