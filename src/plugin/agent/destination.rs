//! Where an agent is to go.

use bevy::prelude::*;

use super::target::Target;

/// What a [`Destination`] asks of an agent.
#[derive(Reflect, Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// To go to whichever target is cheapest to reach.
    #[default]
    Reach,
    /// To go to each in turn, round and round.
    Patrol,
    /// To get the stopping distance away from all of them.
    Flee,
}

/// Where an [`Agent`](super::Agent) is to go. Remove it to stop the agent.
///
/// The plugin removes it on arrival, unless the agent patrols, heeds an entity, or got only as near
/// as it could.
#[derive(Component, Reflect, Debug, Clone, PartialEq)]
#[reflect(Component)]
pub struct Destination {
    /// The places.
    pub targets: Vec<Target>,
    /// It stops once the target is in sight within this many nodes. A target that cannot be walked
    /// to, such as a chest, only has to be that close.
    pub stopping_distance: f32,
    /// What to do about them.
    pub aim: Aim,
}

impl Destination {
    /// A node, a world position or an entity to chase.
    pub fn new(target: impl Into<Target>) -> Self {
        Self::nearest([target])
    }

    /// Whichever of `targets` is cheapest to reach.
    pub fn nearest(targets: impl IntoIterator<Item = impl Into<Target>>) -> Self {
        let targets = targets.into_iter().map(Into::into).collect();
        Self { targets, stopping_distance: 0.0, aim: Aim::Reach }
    }

    /// Each of `points` in turn, for ever, with no pause at any.
    pub fn patrol(points: impl IntoIterator<Item = impl Into<Target>>) -> Self {
        Self { aim: Aim::Patrol, ..Self::nearest(points) }
    }

    /// The nearest place that is this many nodes from `threat`, and that the agent can get to first.
    pub fn away_from(threat: impl Into<Target>, nodes: f32) -> Self {
        Self { aim: Aim::Flee, ..Self::new(threat).within(nodes) }
    }

    /// Sets the [`stopping_distance`](Self::stopping_distance).
    pub fn within(self, nodes: f32) -> Self {
        Self { stopping_distance: nodes, ..self }
    }

    /// The targets that count now, after `legs` legs of a patrol.
    pub(crate) fn current(&self, legs: usize) -> &[Target] {
        match self.targets.len() {
            count @ 1.. if self.aim == Aim::Patrol => &self.targets[legs % count..][..1],
            _ => &self.targets,
        }
    }

    pub(crate) fn entities(&self, legs: usize) -> impl Iterator<Item = Entity> {
        self.current(legs).iter().filter_map(|target| match *target {
            Target::Entity(entity) => Some(entity),
            _ => None,
        })
    }
}

impl<T: Into<Target>> From<T> for Destination {
    fn from(target: T) -> Self {
        Self::new(target)
    }
}
