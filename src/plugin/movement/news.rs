//! What happens as an agent comes to a node: the events, the keys there, and its arrival.

use bevy::prelude::*;

use crate::{
    grid::Coord,
    level::{Placed, PlacedEntity},
    plugin::{
        agent::{
            Aim, Arrival, Arrived, Destination, Journey, JourneyState, Keys, Passage, PickedUp,
            Step, Stepped, tell,
        },
        map::{NavGrid, Overlay},
    },
    search::Status,
};

pub struct News<'a, 'w, 's> {
    pub commands: &'a mut Commands<'w, 's>,
    pub entity: Entity,
    pub ground: &'a NavGrid,
    pub overlay: &'a Overlay,
    pub keys: Option<Mut<'a, Keys>>,
}

impl News<'_, '_, '_> {
    pub fn come_to(&mut self, journey: &mut Journey, node: Coord, passage: Passage) {
        let is_new = std::mem::replace(&mut journey.way.node, node) != node;
        let Some(location) = journey.location.as_mut().filter(|_| is_new) else {
            return;
        };
        if !location.frame().contains(node) {
            location.level = location.frames.index_of(node).unwrap_or(location.level);
        }
        let (entity, spot) = (self.entity, location.frame().spot(self.ground.grid(), node));
        // A level can stand twice in the grid of a very large world.
        if std::mem::replace(&mut location.spot, spot.clone()) != spot {
            tell(self.commands, Stepped { entity, spot, teleported: passage == Passage::Teleport });
        }
        self.pick_up(node);
    }

    pub fn end_step(&mut self, journey: &mut Journey, step: &Step) {
        self.come_to(journey, step.to.node, step.to.passage);
        if let Some((status, spot)) = step.arrival.zip(journey.spot().cloned()) {
            tell(self.commands, Arrived { entity: self.entity, spot, status });
        }
    }

    /// Takes the keys and presses the buttons that are reached from `node`.
    pub fn pick_up(&mut self, node: Coord) {
        let (Some(keys), area) = (&mut self.keys, &self.ground.area) else {
            return;
        };
        let body = area.board.moves().map_or_else(default, |_| area.grid().body());
        for key in &area.locks.keys {
            let is_reached = |&(level, entity): &(&Placed, &PlacedEntity)| {
                let span = entity.rect.size().max_element() as f64 / f64::from(level.node_size);
                node.distance(level.to_grid(entity.node))
                    <= 2.0 * span + f64::from(body.width + body.height)
                    && !self.overlay.is_despawned(&entity.iid)
                    && area
                        .approaches(level, entity)
                        .iter()
                        .any(|&it| body.nodes(node).any(|part| part == it))
            };
            let mut holders = key.holders.iter().map(|&id| area.entity(id));
            if let Some((_, holder)) = holders.find(is_reached).filter(|_| !keys.holds(area, key)) {
                // Buttons share their name, so each is known by its iid.
                keys.insert(if key.name == holder.name { &holder.iid } else { &key.name }.clone());
                tell(
                    self.commands,
                    PickedUp {
                        entity: self.entity,
                        item: key.name.clone(),
                        iid: holder.iid.clone(),
                    },
                );
            }
        }
    }

    pub fn arrive(&mut self, journey: &mut Journey, destination: Option<&Destination>) {
        let (Some(status), Some(spot)) =
            (journey.route().map(|it| it.status), journey.spot().cloned())
        else {
            return;
        };
        let goes_on = journey.order.aim == Aim::Patrol
            || destination.is_some_and(|it| it.entities(0).next().is_some());
        let is_outdated = goes_on && journey.is_planning();
        journey.state =
            JourneyState::Arrived(Arrival { status, node: journey.way.node, is_outdated });
        if status != Status::Nearest && !goes_on {
            journey.keep_post();
            let given = journey.order.given;
            self.commands.entity(self.entity).queue_silenced(move |mut agent: EntityWorldMut| {
                // The game may have given it a new one since the route was planned.
                if agent.get_change_ticks::<Destination>().map(|ticks| ticks.changed) == given {
                    agent.remove::<Destination>();
                }
            });
        }
        tell(self.commands, Arrived { entity: self.entity, spot, status });
    }
}
