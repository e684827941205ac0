//! The player, the goal, and the ghost that keeps the route on show once the player has arrived.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Phase,
    actions::{Act, Action},
    document::Document,
    ends::{self, Ends, News},
    props::shown_if,
    sprites::{Figure, Sheet},
    stage::depth,
    watch::Watch,
};
use crate::{
    grid::Coord,
    plugin::{Agent, Arrived, Destination, Gait, Journey, NavMap, NavSettings},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn).add_systems(
        Update,
        (direct, haunt)
            .chain()
            .in_set(Phase::Cast)
            .after(ends::follow_stage),
    );
}

#[derive(Component)]
pub struct Player;

/// It stands at the start and never walks, so edits to the level still have a route to change.
#[derive(Component)]
pub struct Ghost;

#[derive(Component)]
struct Goal;

/// The route on show: the player's, or after arrival the ghost's.
#[derive(SystemParam)]
pub struct Subject<'w, 's> {
    pub player: Single<'w, 's, (Entity, &'static Journey), With<Player>>,
    pub ghost: Single<'w, 's, (Entity, &'static Journey), With<Ghost>>,
    pub map: Single<'w, 's, &'static NavMap>,
    ends: Res<'w, Ends>,
}

impl Subject<'_, '_> {
    pub fn agent(&self) -> (Entity, &Journey) {
        if self.ghost.1.route().is_some() {
            *self.ghost
        } else {
            *self.player
        }
    }

    pub fn journey(&self) -> &Journey {
        self.agent().1
    }

    /// The start of the route, and the goal. `None` while there is no search to speak of.
    pub fn request(&self) -> Option<(Coord, Coord)> {
        let start = self.journey().route()?.corners().first().copied();
        start
            .or(self.journey().node())
            .zip(self.map.frames().nearest_node(self.ends.goal))
    }
}

fn spawn(mut commands: Commands, sheet: Res<Sheet>) {
    let figure = |figure, alpha, z| {
        (
            sheet.sprite(figure, Color::WHITE.with_alpha(alpha)),
            Transform::from_xyz(0.0, 0.0, depth::CAST + z),
        )
    };
    commands
        .spawn((Player, Agent::default(), figure(Figure::Hero, 1.0, 2.0)))
        .observe(|arrived: On<Arrived>| debug!("arrived at {}", arrived.spot.node));
    commands.spawn((
        Ghost,
        Agent::with_speed(0.0),
        figure(Figure::Hero, 0.35, 1.0),
    ));
    commands.spawn((Goal, figure(Figure::Flag, 1.0, 0.0)));
}

fn centre(map: &NavMap, position: Vec2) -> Option<Vec2> {
    map.frames().position(map.frames().nearest_node(position)?)
}

fn has_arrived(journey: &Journey) -> bool {
    journey.route().is_some_and(|route| route.is_found())
        && !journey.is_walking()
        && !journey.is_planning()
}

fn direct(
    mut commands: Commands,
    mut acts: MessageReader<Act>,
    mut ends: ResMut<Ends>,
    player: Single<(Entity, &mut Agent, &mut Transform, &Journey), With<Player>>,
    mut flag: Single<&mut Transform, (With<Goal>, Without<Player>)>,
    map: Single<&NavMap>,
    (document, settings, watch): (Res<Document>, Res<NavSettings>, Res<Watch>),
    mut last_start: Local<Option<Vec2>>,
) {
    let (entity, mut agent, mut transform, journey) = player.into_inner();
    let (Some(start), Some(goal)) = (centre(&map, ends.start), centre(&map, ends.goal)) else {
        return;
    };
    let at_start = last_start.replace(start) == Some(transform.translation.xy());
    let News {
        mut restart,
        new_goal,
        new_reading,
    } = std::mem::take(&mut ends.news);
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
    if new_goal && !restart && has_arrived(journey) {
        ends.start = transform.translation.xy();
    }
    // New rules have the walk shown again, and a new node size moves the start's centre.
    let new_rules = settings.is_changed() && !new_reading && !new_goal;
    restart |= new_rules && (has_arrived(journey) || at_start);
    if restart {
        transform.translation = start.extend(transform.translation.z);
    }
    flag.translation = goal.extend(flag.translation.z);
    if document.is_asking() {
        commands.entity(entity).remove::<Destination>();
    } else if restart || new_goal || new_reading {
        commands.entity(entity).insert(Destination::new(ends.goal));
    }
}

fn haunt(
    mut commands: Commands,
    ghost: Single<
        (
            Entity,
            &mut Transform,
            &mut Visibility,
            Option<&Destination>,
        ),
        With<Ghost>,
    >,
    player: Single<(&Transform, &Journey), (With<Player>, Without<Ghost>)>,
    map: Single<&NavMap>,
    ends: Res<Ends>,
) {
    let (entity, mut transform, mut visibility, destination) = ghost.into_inner();
    let is_away = |start: &Vec2| centre(&map, player.0.translation.xy()) != Some(*start);
    let start = centre(&map, ends.start).filter(|start| has_arrived(player.1) && is_away(start));
    visibility.set_if_neq(shown_if(start.is_some()));
    match start {
        Some(start) => {
            transform.translation = start.extend(transform.translation.z);
            if destination != Some(&Destination::new(ends.goal)) {
                commands.entity(entity).insert(Destination::new(ends.goal));
            }
        }
        None => _ = commands.entity(entity).remove::<Destination>(),
    }
}
