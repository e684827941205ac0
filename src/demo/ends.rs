//! Where the walk begins and ends, and what a save does to that.

use bevy::prelude::*;

use super::{Phase, cast::Player, document::Document, picks, stage::Stage};
use crate::{
    level::{self, Area, Place, Placed, PlacedEntity},
    plugin::NavMap,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Ends>().add_systems(
        Update,
        follow_stage
            .run_if(resource_changed::<Stage>)
            .in_set(Phase::Cast),
    );
}

/// Who chose an end.
#[derive(Clone, Copy, Default, PartialEq)]
enum Chooser {
    #[default]
    File,
    Window,
    User,
}

/// The ends of the walk, as world positions, so that they outlast a change of node size.
#[derive(Resource, Default)]
pub struct Ends {
    /// Where a restart puts the player.
    pub start: Vec2,
    pub goal: Vec2,
    /// The start and the goal that the file had when it was last read.
    authored: [Option<Vec2>; 2],
    choosers: [Chooser; 2],
    pub news: News,
}

/// What the player has yet to act on.
#[derive(Default)]
pub struct News {
    pub restart: bool,
    pub new_goal: bool,
    pub new_reading: bool,
}

impl Ends {
    pub fn move_player(&mut self, position: Vec2) {
        (self.start, self.choosers[0], self.news.restart) = (position, Chooser::User, true);
    }

    pub fn move_goal(&mut self, position: Vec2) {
        (self.goal, self.choosers[1], self.news.new_goal) = (position, Chooser::User, true);
    }
}

/// Where the file has the player and the goal. In a world, a route between levels is more to see.
fn authored(stage: &Stage, area: &Area, home: &Placed) -> [Option<Vec2>; 2] {
    // The middle of the pixel that holds the centre, which is on no node's edge.
    let centre = |level: &Placed, entity: &PlacedEntity| {
        let pixel = (entity.top_left + entity.size / 2).as_vec2() + 0.5;
        stage
            .position(&level.iid, pixel)
            .filter(|_| level.contains(entity.node))
    };
    let leads = |from: &Placed, to: &Placed| {
        let ends = from
            .player
            .zip(to.goals.first())
            .filter(|_| from.iid != to.iid);
        ends.is_some_and(|(start, &goal)| area.grid.connects(from.to_grid(start), to.to_grid(goal)))
    };
    let from = area
        .levels
        .iter()
        .find(|level| home.player.is_none() && leads(level, home))
        .unwrap_or(home);
    let to = area
        .levels
        .iter()
        .find(|level| leads(home, level))
        .unwrap_or(home);
    [
        from.player_entity().and_then(|player| centre(from, player)),
        to.goal_entities().find_map(|goal| centre(to, goal)),
    ]
}

pub fn follow_stage(
    mut document: ResMut<Document>,
    stage: Res<Stage>,
    map: Single<&NavMap>,
    player: Single<&Transform, With<Player>>,
    mut ends: ResMut<Ends>,
) {
    let Some((area, home)) = map
        .area()
        .and_then(|area| Some((area, area.find(&document.home)?)))
    else {
        return;
    };
    let frames = map.frames();
    let authored = authored(&stage, area, home);
    let given = std::mem::take(&mut document.bypass_change_detection().ends).map(|place| {
        let Place { level, node } = place?;
        let named =
            level.and_then(|name| area.find(&level::find_level(map.data(), &name).ok()?.iid));
        frames.position(named.unwrap_or(home).to_grid(node))
    });
    let is_ground = |position| {
        frames
            .node_at(position)
            .is_some_and(|node| area.grid.cell(node).is_walkable())
    };
    // A save leaves each end where it is, unless its entity has moved or its place is now a wall.
    let lost = |end: usize, position| {
        let outdated = match ends.choosers[end] {
            Chooser::User if stage.is_new_extent => false,
            Chooser::Window if !document.candidates.is_empty() => true,
            _ => authored[end] != ends.authored[end],
        };
        stage.is_new_scene || outdated || !is_ground(position)
    };
    let (start_lost, goal_lost) = (lost(0, ends.start), lost(1, ends.goal));
    let player_lost = lost(0, player.translation.xy());
    let chooser = |end: usize| match (given[end], authored[end]) {
        (Some(_), _) => Chooser::User,
        (_, Some(_)) => Chooser::File,
        _ => Chooser::Window,
    };
    let goal = if goal_lost {
        given[1].or(authored[1])
    } else {
        Some(ends.goal)
    };
    if start_lost {
        let goal = goal.and_then(|goal| frames.node_at(goal));
        let pick = || frames.position(picks::start(area, home, goal).unwrap_or(home.origin));
        ends.start = given[0].or(authored[0]).or_else(pick).unwrap_or_default();
        ends.choosers[0] = chooser(0);
    }
    if goal_lost {
        let pick = || frames.position(picks::furthest(area, home, frames.node_at(ends.start)?)?);
        ends.goal = goal.or_else(pick).unwrap_or(ends.start);
        ends.choosers[1] = chooser(1);
    }
    ends.news.restart |= player_lost;
    (ends.authored, ends.news.new_reading) = (authored, true);
}
