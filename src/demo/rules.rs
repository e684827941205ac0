//! The actions that change how routes are found.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action, cycle},
    document::Document,
};
use crate::{
    grid::Corners,
    search::{Algorithm, Heuristic, Unreachable},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, change_rules.in_set(Phase::Act));
}

pub fn change_rules(
    mut acts: MessageReader<Act>,
    mut document: ResMut<Document>,
    mut usual_size: Local<i32>,
) {
    for &Act { action, backwards } in acts.read() {
        let Document {
            settings,
            given,
            levels,
            costs_off,
            ..
        } = &mut *document;
        match action {
            Action::Diagonals => settings.diagonal ^= true,
            Action::Corners => settings.corners = cycle(Corners::ALL, &settings.corners, backwards),
            Action::Radius => {
                settings.radius = cycle(&[0.0, 1.0, 1.5, 2.0, 3.0], &settings.radius, backwards)
            }
            Action::NodeSize => {
                if settings.node_size == given.node_size {
                    *usual_size = levels.first().map_or(1, |level| level.node_size);
                }
                let sizes = [
                    given.node_size,
                    Some((*usual_size / 2).max(1)),
                    Some(usual_size.saturating_mul(2)),
                ];
                settings.node_size = cycle(&sizes, &settings.node_size, backwards);
            }
            Action::Costs => *costs_off ^= true,
            Action::Policy => {
                settings.unreachable = cycle(Unreachable::ALL, &settings.unreachable, backwards)
            }
            Action::Algorithm => {
                let current = settings.algorithm.unwrap_or(Algorithm::AStar);
                settings.algorithm = Some(cycle(Algorithm::ALL, &current, backwards));
            }
            Action::UseAlgorithm(algorithm) => settings.algorithm = Some(algorithm),
            Action::Heuristic => {
                settings.heuristic = cycle(Heuristic::ALL, &settings.heuristic, backwards)
            }
            Action::Weight => {
                settings.weight = cycle(&[1.0, 1.2, 1.5, 2.0, 5.0], &settings.weight, backwards)
            }
            Action::Smooth => settings.smooth ^= true,
            _ => {}
        }
    }
}
