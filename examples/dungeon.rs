//! The level's own keys and doors, a guard that patrols and gives chase, and a rat that flees.

mod pointer;
mod scene;

use bevy::{color::palettes::css, prelude::*};
use bevy_ecs_ldtk::prelude::*;
use pointer::Mouse;
use tilepath::prelude::*;

const ROUND: [Coord; 3] = [Coord::new(12, 10), Coord::new(19, 10), Coord::new(15, 18)];
const SIGHT: f32 = 4.0 * 16.0;

#[derive(Component)]
struct Hero;

#[derive(Component, Default)]
struct Guard {
    is_chasing: bool,
}

fn main() {
    scene::app("Keys")
        .add_plugins((TilepathPlugin::default(), TilepathGizmosPlugin))
        .add_systems(Update, (populate, send_hero, watch, open_doors))
        .add_observer(take_key)
        .add_observer(arrive)
        .run();
}

fn square(color: Srgba, size: f32) -> Sprite {
    Sprite::from_color(color, Vec2::splat(size))
}

fn populate(
    mut commands: Commands,
    new: Query<(Entity, &Name), (With<EntityIid>, Without<Sprite>)>,
    nav: Nav,
) -> Result {
    for (entity, name) in new.iter().filter(|_| nav.is_ready()) {
        commands.entity(entity).insert(match name.as_str() {
            "Player" => square(css::WHITE, 11.0),
            "Key" | "Button" => square(css::GOLD, 8.0),
            "LockedDoor" | "Gate" => square(css::SIENNA, 16.0),
            "Goal" => square(css::LIME, 12.0),
            _ => square(Srgba::NONE, 0.0),
        });
        if name.as_str() == "Player" {
            // With `Keys` it fetches whatever its route needs. The others stay behind locked doors.
            commands.entity(entity).insert((Hero, Agent::with_speed(9.0), Keys::default()));
            let on = |node| {
                nav.spot(node)
                    .map(|it| Transform::from_translation(it.position.extend(20.0)))
                    .ok_or("no such node")
            };
            let guard = (Guard::default(), Agent::with_speed(2.5), Destination::patrol(ROUND));
            commands.spawn((guard, on(ROUND[2])?, square(css::CRIMSON, 12.0), HideRoute));
            let rat = (Agent::with_speed(6.0), Destination::away_from(entity, 4.0));
            commands.spawn((rat, on(Coord::new(4, 11))?, square(css::GRAY, 6.0), HideRoute));
            commands.spawn(Text::new("Click where to go. Reach the green goal."));
            info!("the hero is ready");
        }
    }
    Ok(())
}

fn send_hero(mut commands: Commands, hero: Single<Entity, With<Hero>>, mouse: Mouse) {
    if let Some(position) = mouse.click(MouseButton::Left) {
        commands.entity(*hero).insert(Destination::new(position));
    }
}

fn watch(
    mut commands: Commands,
    hero: Single<Entity, With<Hero>>,
    mut guards: Query<(Entity, &mut Guard)>,
    nav: Nav,
) {
    for (entity, mut guard) in &mut guards {
        let is_near = nav
            .spot(entity)
            .zip(nav.spot(*hero))
            .is_some_and(|(a, b)| a.position.distance(b.position) < SIGHT);
        let sees = is_near && nav.line_of_sight(entity, *hero);
        if std::mem::replace(&mut guard.is_chasing, sees) != sees {
            let order =
                if sees { Destination::new(*hero).within(1.0) } else { Destination::patrol(ROUND) };
            commands.entity(entity).insert(order);
        }
    }
}

fn take_key(picked: On<PickedUp>, mut commands: Commands, things: Query<(Entity, &EntityIid)>) {
    info!("picked up {}", picked.item);
    for (entity, _) in things.iter().filter(|(_, iid)| iid.as_str() == picked.iid) {
        commands.entity(entity).despawn();
    }
}

/// A door that is despawned is open to everyone.
fn open_doors(
    mut commands: Commands,
    keys: Single<&Keys, Changed<Keys>>,
    map: Single<&NavMap>,
    things: Query<(Entity, &EntityIid)>,
) {
    let Some(area) = map.area() else { return };
    for lock in area.locks.doors.iter().filter(|lock| keys.opens(area, lock)) {
        let (_, door) = area.entity(lock.entity);
        for (entity, _) in things.iter().filter(|(_, iid)| iid.as_str() == door.iid) {
            commands.entity(entity).despawn();
        }
    }
}

fn arrive(
    arrived: On<Arrived>,
    hero: Single<Entity, With<Hero>>,
    guards: Query<&Guard>,
    map: Single<&NavMap>,
    mut text: Single<&mut Text>,
) {
    let is_at_goal =
        map.area().is_some_and(|area| area.levels[0].goals.contains(&arrived.spot.node));
    if arrived.entity == *hero && is_at_goal {
        text.0 = "You have escaped.".into();
        info!("{}", text.0);
    } else if guards.get(arrived.entity).is_ok_and(|guard| guard.is_chasing) {
        text.0 = "The guard has caught you. Run!".into();
    }
}
