//! Doors, crates, units, fires and whatever else blocks nodes or makes them dear for a while.

use bevy::{ecs::system::SystemParam, math::Affine2, platform::collections::HashMap, prelude::*};
use bevy_ecs_ldtk::EntityInstance;

use super::shapes::covered_nodes;
use crate::{
    grid::Cost,
    plugin::{
        agent::Journey,
        hierarchy::Hierarchy,
        map::{Cover, CoverId, Effect, Frames, NavMap, changing},
        schedule::Phase,
    },
};

/// Blocks the nodes that a rectangle round the entity overlaps.
///
/// It may move, turn, open or be despawned. Only agents whose routes that can affect plan again.
///
/// On an [`Agent`](crate::plugin::Agent) or on a child of one, it never blocks that agent. At rest
/// the agent is then a wall to all others, and while it walks it keeps apart.
#[derive(Component, Reflect, Debug, Clone, Copy, Default, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform)]
pub struct Obstacle {
    /// The rectangle's size, before the entity's `Transform`. `None` is an agent's body, else the
    /// size that the entity has in LDtk if it has an `EntityInstance`, else just the node under it.
    pub size: Option<Vec2>,
    /// An open obstacle blocks nothing.
    pub open: bool,
}

impl Obstacle {
    /// A closed obstacle of this size.
    pub fn sized(size: Vec2) -> Self {
        Self { size: Some(size), open: false }
    }
}

/// Multiplies the cost of the nodes that a rectangle round the entity overlaps.
#[derive(Component, Reflect, Debug, Clone, Copy, PartialEq)]
#[reflect(Component)]
#[require(Transform)]
pub struct CostZone {
    /// What the costs are multiplied by. It may be less than 1.
    pub factor: Cost,
    /// As for an [`Obstacle`].
    pub size: Option<Vec2>,
}

/// The entity's [`Obstacle`], [`CostZone`] or `NavTile` is nothing to an agent whose
/// [`Keys`](crate::plugin::Keys) hold any of these.
#[derive(Component, Reflect, Debug, Clone, Default, PartialEq)]
#[reflect(Component, Default)]
pub struct OpenTo(pub Vec<String>);

impl OpenTo {
    /// Open to those that hold `item`.
    pub fn new(item: impl Into<String>) -> Self {
        Self(vec![item.into()])
    }

    pub(super) fn items(open_to: Option<&Self>) -> Vec<String> {
        open_to.map(|it| it.0.clone()).unwrap_or_default()
    }
}

pub fn plugin(app: &mut App) {
    app.register_type::<Obstacle>().register_type::<CostZone>().register_type::<OpenTo>();
    app.register_required_components::<NavMap, Laid>();
    Phase::Obstacles.add(app, lay_covers);
}

/// All that a cover is worked out from.
#[derive(Clone, PartialEq)]
struct Shape {
    effect: Effect,
    /// Takes the unit square round the origin into the world. A unit that is walking has none.
    rectangle: Option<Affine2>,
    open_to: Vec<String>,
}

/// The shapes whose covers a map has, and where its levels were then.
#[derive(Component, Default)]
pub struct Laid {
    shapes: HashMap<CoverId, Shape>,
    frames: Frames,
}

/// The obstacles and cost zones as they are at this moment.
#[derive(SystemParam)]
pub struct Obstacles<'w, 's> {
    all: Query<
        'w,
        's,
        (
            Entity,
            AnyOf<(&'static Obstacle, &'static CostZone)>,
            &'static Transform,
            Option<&'static EntityInstance>,
            Option<&'static OpenTo>,
        ),
    >,
    agents: Query<'w, 's, &'static Journey>,
    maps: Query<'w, 's, (), With<NavMap>>,
    hierarchy: Hierarchy<'w, 's>,
}

impl Obstacles<'_, '_> {
    /// Those that concern `map`: its descendants, and those that belong to no map.
    fn shapes(&self, map: Entity) -> impl Iterator<Item = (CoverId, Shape)> {
        let is_ours = move |entity| {
            self.hierarchy
                .lineage(entity)
                .find(|&it| self.maps.contains(it))
                .is_none_or(|it| it == map)
        };
        self.all.iter().filter(move |it| is_ours(it.0)).flat_map(
            move |(entity, (obstacle, zone), transform, instance, open_to)| {
                // bevy_ecs_ldtk scales a resized entity, and its size in LDtk already allows for that.
                let in_ldtk = instance
                    .map(|it| IVec2::new(it.width, it.height).as_vec2() / transform.scale.xy());
                let rectangle = |size: Option<Vec2>| {
                    self.hierarchy.world_transform(entity)
                        * Affine2::from_scale(size.or(in_ldtk).unwrap_or_default())
                };
                let shape = |effect, rectangle| Shape {
                    effect,
                    rectangle,
                    open_to: OpenTo::items(open_to),
                };
                let blocks = obstacle.filter(|it| !it.open).map(|it| {
                    match self
                        .hierarchy
                        .lineage(entity)
                        .find_map(|unit| Some((unit, self.agents.get(unit).ok()?)))
                    {
                        Some((unit, journey)) if journey.is_walking() => {
                            shape(Effect::Unit(unit), None)
                        }
                        Some((unit, journey)) if unit == entity && it.size.is_none() => shape(
                            Effect::Unit(unit),
                            journey.body_rectangle().or(Some(rectangle(None))),
                        ),
                        Some((unit, _)) => shape(Effect::Unit(unit), Some(rectangle(it.size))),
                        None => shape(Effect::Blocks, Some(rectangle(it.size))),
                    }
                });
                let slows =
                    zone.map(|it| shape(Effect::Multiplies(it.factor), Some(rectangle(it.size))));
                [(true, blocks), (false, slows)]
                    .into_iter()
                    .filter_map(move |(blocks, shape)| Some(((entity, blocks), shape?)))
            },
        )
    }

    fn cover(&self, frames: &Frames, (entity, _): CoverId, shape: &Shape) -> Cover {
        let nodes =
            shape.rectangle.map(|it| covered_nodes(frames, it, self.hierarchy.level_of(entity)));
        Cover {
            effect: shape.effect,
            nodes: nodes.unwrap_or_default(),
            open_to: shape.open_to.clone(),
        }
    }

    /// The covers that have been placed or moved since `laid` was brought up to date.
    pub fn pending(&self, map: Entity, frames: &Frames, laid: &Laid) -> Vec<Cover> {
        let new = self.shapes(map).filter(|(id, shape)| laid.shapes.get(id) != Some(shape));
        new.map(|(id, shape)| self.cover(frames, id, &shape)).collect()
    }
}

fn lay_covers(mut maps: Query<(Entity, &mut NavMap, &mut Laid)>, obstacles: Obstacles) {
    for (entity, mut map, mut laid) in &mut maps {
        let has_moved = !laid.frames.is(&map.frames);
        let (mut old, mut covers) = (std::mem::take(&mut laid.shapes), Vec::new());
        laid.shapes.reserve(old.len());
        for (id, shape) in obstacles.shapes(entity) {
            // Planning lifts a unit that sets off, and it may be at rest again already.
            if old.remove(&id).as_ref() != Some(&shape)
                || has_moved
                || matches!(shape.effect, Effect::Unit(_)) && shape.rectangle.is_some()
            {
                let cover = Some(obstacles.cover(&map.frames, id, &shape));
                if cover.as_ref() != map.overlay.covers.get(id) {
                    covers.push((id, cover));
                }
            }
            laid.shapes.insert(id, shape);
        }
        covers.extend(old.into_keys().map(|id| (id, None)));
        laid.frames = map.frames.clone();
        changing(&mut map, |map| map.set_covers(covers));
    }
}
