//! A generated map, towers that may not seal it, flyers that pass over them, and tar that dries up.

mod board;
mod pointer;

use std::time::Duration;

use bevy::{color::palettes::css, prelude::*, time::common_conditions::on_timer};
use board::TILE;
use pointer::Mouse;
use tilepath::{
    grid::{Cell, Grid, Rules},
    prelude::*,
};

const GATE: Coord = Coord::new(0, 7);
const BASE: Coord = Coord::new(25, 7);
const TOWER_RANGE: f32 = 2.5 * TILE;

#[derive(Component)]
struct Tower;

#[derive(Component)]
struct Creep {
    health: f32,
}

fn main() -> Result {
    let help = "Left click builds a tower. Right click pours tar for three seconds.";
    board::app(&generate()?, default(), help)
        .add_systems(
            Update,
            (build, pour_tar, shoot, send_creep.run_if(on_timer(Duration::from_millis(700)))),
        )
        .add_observer(breach)
        .run();
    Ok(())
}

/// Rocks fall at random, but for the middle rows, which leave the gate a way to the base.
fn generate() -> Result<Grid> {
    let cell = |index: i32| match (index / 26).abs_diff(GATE.y) > 1 && fastrand::u8(..100) < 18 {
        true => Cell::Wall,
        false => Cell::FLOOR,
    };
    Ok(Grid::new(26, 15, (0..26 * 15).map(cell).collect(), Rules::default())?)
}

fn send_creep(mut commands: Commands, nav: Nav, mut sent: Local<u32>) {
    let Some(gate) = nav.spot(GATE) else { return };
    *sent += 1;
    let health = 2.0 + *sent as f32 / 10.0;
    let mut creep =
        commands.spawn((Creep { health }, Agent::with_speed(3.0), Destination::new(BASE)));
    match sent.is_multiple_of(5) {
        true => creep.insert((Keys::new(["Wings"]), board::piece(&gate, css::VIOLET, 0.4))),
        false => creep.insert((SlowedByTerrain, board::piece(&gate, css::YELLOW_GREEN, 0.5))),
    };
    if *sent == 1 {
        info!("the first creep is out");
    }
}

fn build(mut commands: Commands, nav: Nav, mouse: Mouse, mut gizmos: Gizmos) {
    let Some(spot) = mouse.position().and_then(|position| nav.spot(position)) else {
        return;
    };
    let is_allowed = nav.is_usable(&spot) && !nav.would_seal([&spot], GATE, BASE);
    gizmos.rect_2d(spot.position, Vec2::splat(TILE), if is_allowed { css::LIME } else { css::RED });
    match (mouse.click(MouseButton::Left), is_allowed) {
        (Some(_), true) => {
            let blocks = (Obstacle::default(), OpenTo::new("Wings"));
            commands.spawn((Tower, blocks, board::piece(&spot, css::DODGER_BLUE, 0.85)));
            info!("built at {}", spot.node);
        }
        (Some(_), false) => info!("cannot build at {}", spot.node),
        (None, _) => {}
    }
}

fn pour_tar(mut commands: Commands, nav: Nav, mouse: Mouse) -> Result {
    if let Some(spot) = mouse.click(MouseButton::Right).and_then(|position| nav.spot(position)) {
        let zone = CostZone { factor: Cost::new(4.0)?, size: Some(Vec2::splat(3.0 * TILE)) };
        let tar = commands
            .spawn((
                zone,
                OpenTo::new("Wings"),
                board::piece(&spot, css::SADDLE_BROWN.with_alpha(0.5), 3.0),
            ))
            .id();
        commands.delayed().secs(3.0).entity(tar).despawn();
    }
    Ok(())
}

fn shoot(
    mut commands: Commands,
    towers: Query<(Entity, &Transform), With<Tower>>,
    mut creeps: Query<(Entity, &Transform, &mut Creep)>,
    (nav, time): (Nav, Res<Time>),
    mut gizmos: Gizmos,
) {
    for (tower, at) in &towers {
        let is_in_range =
            |other: &Transform| other.translation.distance(at.translation) < TOWER_RANGE;
        let target =
            creeps.iter_mut().find(|it| is_in_range(it.1) && nav.line_of_sight(tower, it.0));
        if let Some((entity, transform, mut creep)) = target {
            gizmos.line_2d(at.translation.xy(), transform.translation.xy(), css::AQUA);
            creep.health -= time.delta_secs();
            if creep.health <= 0.0 {
                commands.entity(entity).try_despawn();
            }
        }
    }
}

fn breach(
    arrived: On<Arrived>,
    mut commands: Commands,
    mut text: Single<&mut Text>,
    mut count: Local<u32>,
) {
    commands.entity(arrived.entity).try_despawn();
    *count += 1;
    text.0 = format!("{} got through", *count);
    info!("{}", text.0);
}
