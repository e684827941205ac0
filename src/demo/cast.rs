//! The player and the goal: where they start, and what they do when the level or the rules change.

use bevy::prelude::*;

use super::{
    Phase,
    actions::{Act, Action},
    picks,
    session::Session,
    sprites::{Figure, Sheet},
    stage::{Stage, depth},
    watch::Watch,
};
use crate::{
    grid::Coord,
    level::{self, Area, Place, Placed, PlacedEntity},
    plugin::{Agent, Destination, Gait, Journey, NavMap, NavSettings},
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Ends>()
        .add_systems(Startup, spawn)
        .add_systems(
            Update,
            (follow_stage.run_if(resource_changed::<Stage>), direct)
                .chain()
                .in_set(Phase::Cast),
        );
}

#[derive(Component)]
pub struct Player;

#[derive(Component)]
struct Goal;

/// The ends of the walk, as world positions, so that they outlast a change of node size.
#[derive(Resource, Default)]
pub struct Ends {
    /// Where a restart puts the player.
    start: Vec2,
    pub goal: Vec2,
    /// The start and the goal that the file had when it was last read.
    authored: [Option<Vec2>; 2],
    restart: bool,
    retarget: bool,
}

impl Ends {
    pub fn move_player(&mut self, position: Vec2) {
        (self.start, self.restart) = (position, true);
    }

    pub fn move_goal(&mut self, position: Vec2) {
        (self.goal, self.retarget) = (position, true);
    }
}

fn spawn(mut commands: Commands, sheet: Res<Sheet>) {
    let at_depth = |z| Transform::from_xyz(0.0, 0.0, z);
    commands.spawn((
        Player,
        Agent::default(),
        sheet.sprite(Figure::Hero, Color::WHITE),
        at_depth(depth::CAST + 1.0),
    ));
    commands.spawn((
        Goal,
        sheet.sprite(Figure::Flag, Color::WHITE),
        at_depth(depth::CAST),
    ));
}

/// Where the file has the player and the goal. In a world, a goal in another level is more to see.
fn authored(session: &Session, stage: &Stage, area: &Area, home: &Placed) -> [Option<Vec2>; 2] {
    // The middle of the pixel that holds the centre, which is on no node's edge.
    let centre = |level: &Placed, entity: &PlacedEntity| {
        let pixel = (entity.top_left + entity.size / 2).as_vec2() + 0.5;
        stage
            .position(&level.iid, pixel)
            .filter(|_| level.contains(entity.node))
    };
    let goal_of = |level: &Placed| level.goal_entities().find_map(|goal| centre(level, goal));
    let leads_to = |level: &&Placed| {
        let ends = home.player.zip(level.goals.first());
        ends.is_some_and(|(from, &to)| area.grid.connects(home.to_grid(from), level.to_grid(to)))
    };
    let elsewhere = area
        .levels
        .iter()
        .filter(|level| level.iid != session.home)
        .find(leads_to);
    [
        home.player_entity().and_then(|player| centre(home, player)),
        goal_of(elsewhere.unwrap_or(home)),
    ]
}

fn follow_stage(
    mut session: ResMut<Session>,
    stage: Res<Stage>,
    map: Single<&NavMap>,
    player: Single<&Transform, With<Player>>,
    mut ends: ResMut<Ends>,
) {
    let Some((area, home)) = map
        .area()
        .and_then(|area| Some((area, area.find(&session.home)?)))
    else {
        return;
    };
    let frames = map.frames();
    let authored = authored(&session, &stage, area, home);
    let given = std::mem::take(&mut session.bypass_change_detection().ends).map(|place| {
        let Place { level, node } = place?;
        let named =
            level.and_then(|name| area.find(&level::find_level(map.data(), &name).ok()?.iid));
        frames.position(named.unwrap_or(home).to_grid(node))
    });
    if stage.is_new_scene {
        *ends = Ends {
            restart: true,
            ..default()
        };
    }
    let is_ground = |position| {
        frames
            .node_at(position)
            .is_some_and(|node| area.grid.cell(node).is_walkable())
    };
    // A save leaves each end where it is, unless its entity has moved or its place is now a wall.
    let lost = |end: usize, position| {
        stage.is_new_scene || authored[end] != ends.authored[end] || !is_ground(position)
    };
    let (start_lost, goal_lost) = (lost(0, ends.start), lost(1, ends.goal));
    let player_lost = lost(0, player.translation.xy());
    let goal = if goal_lost {
        given[1].or(authored[1])
    } else {
        Some(ends.goal)
    };
    if start_lost {
        let goal = goal.and_then(|goal| frames.node_at(goal));
        let pick = || frames.position(picks::start(area, home, goal).unwrap_or(home.origin));
        ends.start = given[0].or(authored[0]).or_else(pick).unwrap_or_default();
    }
    if goal_lost {
        let pick = || frames.position(picks::furthest(area, home, frames.node_at(ends.start)?)?);
        ends.goal = goal.or_else(pick).unwrap_or(ends.start);
    }
    ends.restart |= player_lost;
    (ends.authored, ends.retarget) = (authored, true);
}

fn direct(
    mut commands: Commands,
    mut acts: MessageReader<Act>,
    mut ends: ResMut<Ends>,
    player: Single<
        (
            Entity,
            &mut Agent,
            &mut Transform,
            &Journey,
            Has<Destination>,
        ),
        With<Player>,
    >,
    mut flag: Single<&mut Transform, (With<Goal>, Without<Player>)>,
    map: Single<&NavMap>,
    (session, settings, watch): (Res<Session>, Res<NavSettings>, Res<Watch>),
    mut last: Local<(u64, Option<Vec2>)>,
) {
    let (entity, mut agent, mut transform, journey, has_destination) = player.into_inner();
    let centre = |position| map.frames().position(map.frames().nearest_node(position)?);
    let (Some(start), Some(goal)) = (centre(ends.start), centre(ends.goal)) else {
        return;
    };
    let (revision, last_start) = std::mem::replace(&mut *last, (map.revision(), Some(start)));
    let at_start = last_start == Some(transform.translation.xy());
    let has_arrived = journey.route().is_some() && !journey.is_walking() && !at_start;

    let (mut restart, retarget) = (
        std::mem::take(&mut ends.restart),
        std::mem::take(&mut ends.retarget),
    );
    for act in acts.read() {
        match act.action {
            Action::Restart if !watch.is_on() => restart = true,
            Action::Gait => {
                agent.gait = if agent.gait == Gait::Glide {
                    Gait::Snap
                } else {
                    Gait::Glide
                }
            }
            _ => {}
        }
    }
    if retarget
        && has_arrived
        && !restart
        && centre(transform.translation.xy()) != Some(goal)
        && !has_destination
    {
        // A new walk begins here.
        ends.start = transform.translation.xy();
    } else if !retarget {
        // At the goal there is no route left for new rules to change, so the walk is shown again.
        let changed = settings.is_changed()
            || !has_destination && (revision != map.revision() || watch.is_on());
        restart |= changed && (has_arrived || at_start && last_start != Some(start));
    }
    if restart {
        transform.translation = start.extend(transform.translation.z);
    }
    flag.translation = goal.extend(flag.translation.z);
    if session.is_asking() {
        commands.entity(entity).remove::<Destination>();
    } else if restart || retarget || settings.is_changed() && !has_destination {
        commands.entity(entity).insert(Destination::new(ends.goal));
    }
}

/// The start of the player's latest route, and the goal.
pub fn request(journey: &Journey, map: &NavMap, ends: &Ends) -> Option<(Coord, Coord)> {
    let start = journey
        .route()
        .and_then(|route| route.corners().first().copied());
    start
        .or(journey.node())
        .zip(map.frames().nearest_node(ends.goal))
}
