//! The player, which is an agent of the plugin, and the marks on the ends of its route.

use bevy::prelude::*;

use super::sprites::{Figure, Sheet};
use crate::{
    grid::Coord,
    plugin::{
        Agent, Arrived, Destination, Gait, HideRoute, Journey, Keys, NavMap, SlowedByTerrain,
    },
    window::{
        phase::FramePhase,
        state::{
            action::{Act, Action},
            document::{Document, Loaded, newest},
            ends::{EndMoved, Ends, is_ground},
            playback::Playback,
        },
        theme::depth,
    },
};

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn)
        .add_systems(Update, (send, hide_route).in_set(FramePhase::Send))
        .add_systems(
            Update,
            mark_ends
                .run_if(resource_changed::<Ends>.or_else(on_message::<Loaded>))
                .in_set(FramePhase::Draw),
        );
}

#[derive(Component)]
pub struct Player;

#[derive(Component)]
struct EndMark;

fn spawn(mut commands: Commands, sheet: Res<Sheet>) {
    let figure = sheet.figure(Figure::Hero, Color::WHITE, Vec3::Z * depth::PLAYER);
    commands
        .spawn((Player, Agent::default(), SlowedByTerrain, Keys::default(), figure))
        .observe(|arrived: On<Arrived>| debug!("arrived at {}", arrived.spot.node));
}

/// The middle of a body that stands on the node at `position`.
pub fn stand_on(position: Vec2, map: &NavMap, document: &Document) -> Option<Vec2> {
    let body = IVec2::new(document.settings.body.width, document.settings.body.height);
    let centre = map.frames().position(map.frames().nearest_node(position)?)?;
    Some(centre + (body - 1).as_vec2() * document.node_size() / 2.0)
}

fn send(
    mut commands: Commands,
    (mut acts, mut moves, mut loads): (
        MessageReader<Act>,
        MessageReader<EndMoved>,
        MessageReader<Loaded>,
    ),
    player: Single<(Entity, &mut Agent, &mut Transform, &Journey), With<Player>>,
    map: Single<&NavMap>,
    (document, playback, mut ends): (Res<Document>, Res<Playback>, ResMut<Ends>),
    mut last_start: Local<Option<Vec2>>,
) {
    let (entity, mut agent, mut transform, journey) = player.into_inner();
    let (here, loaded) = (transform.translation.xy(), newest(&mut loads));
    let (mut restart, mut is_new_goal) = (false, false);
    for moved in moves.read() {
        restart |= matches!(moved, EndMoved::Start(_));
        is_new_goal |= matches!(moved, EndMoved::Goals(_));
    }
    for act in acts.read() {
        restart |= act.action == Action::Restart && !playback.is_on();
        if act.action == Action::Gait {
            agent.gait = act.cycle(&[Gait::Glide, Gait::Snap], &agent.gait);
        }
    }
    let is_at_rest = !journey.is_walking() && !journey.is_planning();
    restart |= match loaded {
        None => false,
        // New rules have the walk shown again, and a new node size moves the start's centre.
        Some(Loaded::Rules) => is_at_rest || *last_start == Some(here),
        Some(Loaded::Roles) => true,
        Some(_) => !is_ground(&map, here),
    };
    // A walk to a new goal starts where the player is, unless it may have fetched keys on its way.
    if is_new_goal && !restart && loaded.is_none() && document.area.locks.doors.is_empty() {
        let is_on_node = |node: &Coord| {
            map.frames().position(*node).and_then(|it| stand_on(it, &map, &document)) == Some(here)
        };
        let node = journey.grid_node().filter(is_on_node).or(journey.grid_remaining().next());
        ends.start = (node.or(journey.grid_node()).and_then(|it| map.frames().position(it)))
            .unwrap_or(ends.start);
    }
    let mut player = commands.entity(entity);
    if restart && let Some(start) = stand_on(ends.start, &map, &document) {
        (transform.translation, *last_start) = (start.extend(depth::PLAYER), Some(start));
        player.insert(Keys::default());
    }
    if document.is_asking() || document.is_large() && (restart || is_new_goal || loaded.is_some()) {
        player.remove::<Destination>();
    } else if restart || is_new_goal || loaded >= Some(Loaded::Save) {
        player.insert(Destination::nearest(ends.goals.clone()));
    }
}

fn hide_route(
    mut commands: Commands,
    player: Single<(Entity, Has<HideRoute>), With<Player>>,
    (playback, document): (Res<Playback>, Res<Document>),
) {
    match (playback.is_on() || document.is_large(), *player) {
        (true, (player, false)) => _ = commands.entity(player).insert(HideRoute),
        (false, (player, true)) => _ = commands.entity(player).remove::<HideRoute>(),
        _ => {}
    }
}

/// A faint player stays at the start, and each goal has a flag.
fn mark_ends(
    mut commands: Commands,
    old: Query<Entity, With<EndMark>>,
    map: Single<&NavMap>,
    (ends, document, sheet): (Res<Ends>, Res<Document>, Res<Sheet>),
) {
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut mark = |figure, alpha, place: Vec2| {
        commands.spawn((
            EndMark,
            sheet.figure(figure, Color::WHITE.with_alpha(alpha), place.extend(depth::ENDS)),
        ));
    };
    if let Some(start) = stand_on(ends.start, &map, &document) {
        mark(Figure::Hero, 0.4, start);
    }
    // A large goal covers many nodes, and the first is its own.
    let (frames, size) = (map.frames(), document.node_size());
    let mut last = Vec2::INFINITY;
    for goal in ends.goals.iter().filter_map(|&goal| frames.position(frames.nearest_node(goal)?)) {
        if std::mem::replace(&mut last, goal).distance(goal) > size * 3.0 {
            mark(Figure::Flag, 1.0, goal);
        }
    }
}
