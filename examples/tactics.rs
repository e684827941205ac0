//! Units take turns, block each other, and walk exactly the route that was shown.

mod board;
mod pointer;

use bevy::{color::palettes::css, prelude::*};
use pointer::Mouse;
use tilepath::{
    grid::{Cell, Grid},
    prelude::*,
};

const FIELD: &str = "
    ................
    .....#....##....
    .....#..........
    ................
    ..##......#.....
    ..........#.....
    ......#...#.....
    ................";
const MOVEMENT_POINTS: f64 = 5.0;

#[derive(Component, Clone, Copy, PartialEq, Debug)]
enum Side {
    Blue,
    Red,
}

/// The units in the order of their turns.
#[derive(Resource, Default, Deref, DerefMut)]
struct Queue(Vec<Entity>);

fn main() -> Result {
    let mut grid: Grid = FIELD.parse()?;
    let forest = Cell::Floor(Cost::new(2.5)?);
    grid.set_many((0..12).map(|it| (Coord::new(6 + it % 3, 2 + it / 3), forest)));
    let settings = Settings { diagonal: false, ..default() };
    board::app(&grid, settings, "Click to move. End a move beside a red unit to defeat it.")
        .init_resource::<Queue>()
        .add_systems(
            Update,
            (deploy.run_if(board::on_ready), play_blue, play_red)
                .chain()
                .before(TilepathSystems::Map),
        )
        .add_observer(end_turn)
        .run();
    Ok(())
}

fn deploy(mut commands: Commands, nav: Nav, mut queue: ResMut<Queue>) {
    for y in [2, 3, 5] {
        for (side, x, color) in [(Side::Blue, 1, css::DODGER_BLUE), (Side::Red, 14, css::CRIMSON)] {
            let piece = nav.spot(Coord::new(x, y)).map(|spot| board::piece(&spot, color, 0.7));
            let unit = (side, Agent::with_speed(8.0), Obstacle::default(), SlowedByTerrain);
            queue.extend(piece.map(|piece| commands.spawn((unit, piece)).id()));
        }
    }
    info!("deployed");
}

/// A unit has no destination between its moves.
type Idle<'w, 's> = Query<'w, 's, (Entity, &'static Side), Without<Destination>>;

fn play_blue(
    mut commands: Commands,
    mut nav: Nav,
    queue: Res<Queue>,
    idle: Idle,
    mouse: Mouse,
    mut gizmos: Gizmos,
) {
    let Some(Ok((unit, Side::Blue))) = queue.first().map(|&unit| idle.get(unit)) else {
        return;
    };
    let pointed_at = mouse.position().and_then(|position| nav.spot(position));
    for (spot, _cost) in nav.range(unit, MOVEMENT_POINTS) {
        let is_seen =
            idle.iter().any(|(foe, &side)| side == Side::Red && nav.line_of_sight(foe, &spot));
        gizmos.rect_2d(
            spot.position,
            Vec2::splat(32.0),
            if is_seen { css::WHITE } else { css::LIME },
        );
        if pointed_at.as_ref() == Some(&spot)
            && let Ok(route) = nav.route(unit, &spot)
        {
            gizmos.linestrip_2d(route.path.iter().map(|spot| spot.position), css::YELLOW);
            if mouse.click(MouseButton::Left).is_some() {
                commands.entity(unit).insert(Destination::new(&spot));
            }
        }
    }
}

/// A red unit goes as far towards the nearest blue one as its points allow.
fn play_red(mut commands: Commands, mut nav: Nav, queue: Res<Queue>, idle: Idle) {
    let Some(Ok((unit, Side::Red))) = queue.first().map(|&unit| idle.get(unit)) else {
        return;
    };
    let foes = idle.iter().filter(|(_, side)| **side == Side::Blue).map(|(foe, _)| foe);
    let range = nav.range(unit, MOVEMENT_POINTS);
    let path = nav.route(unit, Destination::nearest(foes).within(1.0)).map(|route| route.path);
    let affordable = path.into_iter().flatten().rfind(|spot| range.iter().any(|it| it.0 == *spot));
    if let Some(spot) = affordable.or(nav.spot(unit)) {
        commands.entity(unit).insert(Destination::new(&spot));
    }
}

fn end_turn(
    arrived: On<Arrived>,
    mut commands: Commands,
    units: Query<(Entity, &Side, &Journey)>,
    mut queue: ResMut<Queue>,
) -> Result {
    let (_, &side, _) = units.get(arrived.entity)?;
    info!("{side:?} moved to {}", arrived.spot.node);
    let is_beside =
        |journey: &Journey| journey.node().is_some_and(|it| it.distance(arrived.spot.node) <= 1.0);
    queue.rotate_left(1);
    if let Some((foe, ..)) = units.iter().find(|it| *it.1 != side && is_beside(it.2)) {
        commands.entity(foe).despawn();
        queue.retain(|&unit| unit != foe);
        if units.iter().all(|it| it.0 == foe || *it.1 == side) {
            commands.spawn((
                Text2d::new(format!("{side:?} wins")),
                Transform::from_xyz(320.0, 350.0, 5.0),
            ));
            queue.clear();
        }
    }
    Ok(())
}
