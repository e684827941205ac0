//! A walker, a jumper and a bat chase the player, each in its own way.

mod board;

use bevy::{color::palettes::css, prelude::*};
use board::TILE;
use tilepath::{grid::Cell, level::View, prelude::*};

const LEVEL: &str = "
    ............................
    ............................
    ............................
    .....................####H##
    ...........====..........H..
    .........................H..
    .....###.........###.....H..
    .........................H..
    ..........====...........H..
    ###......................H..
    ###.............##.......H..
    ###...====......##.......H..
    ###.............##.......H..
    ############################";
const RUN: f32 = 7.0 * TILE;
const JUMP: f32 = 17.0 * TILE;
const GRAVITY: f32 = 42.0 * TILE;

/// It has its own simple physics, and is no agent.
#[derive(Component, Default)]
struct Player {
    rise: f32,
}

fn main() -> Result {
    let settings =
        Settings { view: Some(View::Side), unreachable: Unreachable::Nearest, ..default() };
    board::app(&LEVEL.parse()?, settings, "Arrows run and climb. Space jumps.")
        .add_systems(Update, (populate.run_if(board::on_ready), run).before(TilepathSystems::Map))
        .add_observer(catch)
        .run();
    Ok(())
}

fn populate(mut commands: Commands, nav: Nav) -> Result {
    let spot = |x, y| nav.spot(Coord::new(x, y)).ok_or("that is outside the level");
    let player =
        commands.spawn((Player::default(), board::piece(&spot(1, 8)?, css::WHITE, 0.9))).id();
    let enemies = [
        (
            "walker",
            css::ORANGE,
            3.0,
            spot(22, 2)?,
            Settings { jump: Some("0,0".parse()?), ..default() },
        ),
        (
            "jumper",
            css::LIME,
            4.0,
            spot(23, 12)?,
            Settings { jump: Some("3,4".parse()?), ..default() },
        ),
        ("bat", css::VIOLET, 1.5, spot(27, 0)?, Settings { fly: true, ..default() }),
    ];
    for (name, color, speed, spot, settings) in enemies {
        let chaser = (Agent::with_speed(speed), AgentSettings(settings), Destination::new(player));
        commands.spawn((Name::new(name), chaser, board::piece(&spot, color, 0.9)));
    }
    info!("the chase is on");
    Ok(())
}

fn run(
    player: Single<(&mut Player, &mut Transform)>,
    map: Single<&NavMap>,
    keys: Res<ButtonInput<KeyCode>>,
    time: Res<Time>,
) {
    let ((mut player, mut transform), Some(grid)) = (player.into_inner(), map.grid()) else {
        return;
    };
    let cell = |at| map.frames().node_at(at).map_or(Cell::Wall, |node| grid.cell(node));
    let corners = |at: Vec2| {
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)]
            .map(|it| at + Vec2::from(it) * 0.45 * TILE)
    };
    let fits = |at| corners(at).iter().all(|&corner| cell(corner) != Cell::Wall);
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let (mut at, seconds) = (transform.translation.xy(), time.delta_secs().min(0.03));

    let ahead = at + Vec2::X * axis(KeyCode::ArrowLeft, KeyCode::ArrowRight) * RUN * seconds;
    at = if fits(ahead) { ahead } else { at };
    let climb = axis(KeyCode::ArrowDown, KeyCode::ArrowUp);
    let is_on_ladder = matches!(cell(at - Vec2::Y * 0.45 * TILE), Cell::Ladder(_));
    player.rise = if is_on_ladder { climb * RUN } else { player.rise - GRAVITY * seconds };
    let next = at + Vec2::Y * player.rise * seconds;
    let is_platform =
        |at| corners(at)[..2].iter().any(|&foot| matches!(cell(foot), Cell::Platform(_)));
    let lands = player.rise < 0.0 && climb >= 0.0 && is_platform(next) && !is_platform(at);
    if fits(next) && !lands {
        at = next;
    } else {
        player.rise = if player.rise < 0.0 && keys.pressed(KeyCode::Space) { JUMP } else { 0.0 };
    }
    transform.translation = at.extend(2.0);
}

fn catch(arrived: On<Arrived>, names: Query<&Name>, mut text: Single<&mut Text>) -> Result {
    if arrived.status == Status::Reached {
        text.0 = format!("Caught by the {} at {}", names.get(arrived.entity)?, arrived.spot.node);
        info!("{}", text.0);
    }
    Ok(())
}
