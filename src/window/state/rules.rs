//! The actions that change the selection.

use bevy::prelude::*;

use super::{
    action::{Act, Action},
    document::Document,
    selection::{NO_WALLS, Selection, Trouble},
};
use crate::{
    grid::Corners,
    level::View,
    platform::Jump,
    search::{Algorithm, Heuristic, Unreachable},
    window::phase::FramePhase,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, change_selection.in_set(FramePhase::Act));
}

fn change_selection(
    mut acts: MessageReader<Act>,
    mut selection: ResMut<Selection>,
    document: Res<Document>,
    mut trouble: ResMut<Trouble>,
    mut usual_size: Local<i32>,
) {
    for &act in acts.read() {
        trouble.action = None;
        let jump = selection.in_force().jump.unwrap_or_default();
        let Selection { settings, given, .. } = &mut *selection;
        match act.action {
            Action::Diagonals => settings.diagonal ^= true,
            Action::Corners => settings.corners = act.cycle(Corners::ALL, &settings.corners),
            Action::View => {
                let other = act.cycle(View::ALL, &document.area.roles.view);
                settings.view = if settings.view == given.view { Some(other) } else { given.view };
            }
            Action::JumpHeight | Action::JumpLength => {
                let mut size = [jump.height, jump.length];
                let part = &mut size[usize::from(act.action == Action::JumpLength)];
                *part = (*part + act.sign()).max(0.0);
                settings.jump = Jump::new(size[0], size[1]).ok().or(settings.jump);
            }
            Action::Radius => {
                settings.radius = act.cycle(&[0.0, 1.0, 1.5, 2.0, 3.0], &settings.radius)
            }
            Action::NodeSize => {
                if document.settings.node_size == given.node_size {
                    *usual_size = document.area.roles.node_size;
                }
                let (half, double) = ((*usual_size / 2).max(1), usual_size.saturating_mul(2));
                let sizes = [given.node_size, Some(half), Some(double)];
                settings.node_size = act.cycle(&sizes, &settings.node_size);
            }
            Action::Policy => {
                let mut policies = Unreachable::ALL.to_vec();
                policies.retain(|&it| it != Unreachable::Dig || !document.has_gravity());
                settings.unreachable = act.cycle(&policies, &settings.unreachable);
            }
            Action::Algorithm => {
                let current = settings.algorithm.unwrap_or(Algorithm::AStar);
                settings.algorithm = Some(act.cycle(&document.algorithms(), &current));
            }
            Action::UseAlgorithm(algorithm) => settings.algorithm = Some(algorithm),
            Action::Heuristic => {
                settings.heuristic = act.cycle(Heuristic::ALL, &settings.heuristic)
            }
            Action::Weight => {
                settings.weight = act.cycle(&[1.0, 1.2, 1.5, 2.0, 5.0], &settings.weight)
            }
            Action::Smooth => settings.smooth ^= true,
            Action::Costs => selection.costs_off ^= true,
            Action::Level => selection.turn_level(act),
            Action::World => selection.whole_world ^= true,
            Action::Wall(number) => {
                if let Some(name) = document.candidates.get(number) {
                    toggle_wall(&mut settings.walls, name);
                }
            }
            Action::SaveWalls if !document.candidates.is_empty() && !settings.walls.is_empty() => {
                let saved = selection.file.save_walls(&selection.settings.walls);
                trouble.action = saved.err().map(|error| error.to_string());
            }
            _ => {}
        }
    }
}

fn toggle_wall(walls: &mut Vec<String>, name: &str) {
    match walls.iter().position(|wall| wall == name) {
        Some(place) => _ = walls.remove(place),
        None => {
            walls.retain(|wall| wall != NO_WALLS && name != NO_WALLS);
            walls.push(name.to_owned());
        }
    }
}
