//! Times the plugin in a headless app: a thousand requests beside `bevy_northstar`, and walking crowds.

#[path = "crates/northstar_grid.rs"]
mod northstar_grid;

use std::{
    error::Error,
    path::PathBuf,
    time::{Duration, Instant},
};

use bevy::{prelude::*, time::TimeUpdateStrategy};
use bevy_ecs_ldtk::LevelIid;
use bevy_northstar::prelude as northstar;
use clap::Parser;
use tilepath::{
    grid::{Grid, movingai},
    prelude::*,
};

const REQUESTS: usize = 1000;
const PASSES: usize = 3;
const WALKING_FRAMES: usize = 600;

#[derive(Parser)]
struct Args {
    /// MovingAI maps.
    #[arg(required = true)]
    maps: Vec<PathBuf>,
}

/// Starts that all differ and goals that all differ, on the largest stretch of ground.
fn trips(grid: &Grid, count: usize) -> Vec<(Coord, Coord)> {
    let mut nodes = Vec::from_iter(grid.coords().filter(|&at| grid.is_usable(at)));
    nodes.sort_by_key(|&at| grid.region(at));
    let regions = nodes.chunk_by(|&a, &b| grid.region(a) == grid.region(b));
    let mut ground = regions.max_by_key(|region| region.len()).unwrap_or_default().to_vec();
    fastrand::Rng::with_seed(1).shuffle(&mut ground);
    ground.iter().copied().zip(ground.iter().copied().rev()).take(count).collect()
}

fn headless() -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app
}

fn timed(work: impl FnOnce()) -> f64 {
    let began = Instant::now();
    work();
    began.elapsed().as_secs_f64() * 1e3
}

/// The milliseconds of each frame until no agent is waiting.
fn frames_until_routed(app: &mut App, mut is_waiting: impl FnMut(&mut World) -> bool) -> Vec<f64> {
    let mut frames = vec![timed(|| app.update())];
    while is_waiting(app.world_mut()) {
        frames.push(timed(|| app.update()));
    }
    frames
}

/// The app, the time that it took to read the level, and the frames that it took to route everyone.
fn ours(
    grid: &Grid,
    trips: &[(Coord, Coord)],
    prepare: bool,
    extra: impl Bundle + Copy,
) -> (App, f64, Vec<f64>) {
    let mut app = headless();
    app.add_plugins(TilepathPlugin::default());
    let project = tilepath::level::from_grid(grid);
    let level = (LevelIid::new(&project.levels[0].iid), Transform::default());
    let map = app.world_mut().spawn((NavMap::new(project), children![level])).id();
    let loading = timed(|| {
        app.update();
        let grid = app.world().get::<NavMap>(map).and_then(NavMap::grid);
        grid.filter(|_| prepare).map(Grid::prepare);
    });
    let frames = app.world().get::<NavMap>(map).expect("it was spawned").frames().clone();
    for &(from, to) in trips {
        let start =
            Transform::from_translation(frames.position(from).unwrap_or_default().extend(0.0));
        app.world_mut().spawn((Agent::default(), start, Destination::new(to), extra));
    }
    let frames = frames_until_routed(&mut app, |world| {
        world.query::<&Journey>().iter(world).any(|journey| journey.route().is_none())
    });
    (app, loading, frames)
}

fn theirs(grid: &Grid, trips: &[(Coord, Coord)]) -> (f64, Vec<f64>) {
    use northstar::{AgentPos, OrdinalNeighborhood, Path, Pathfind, PathfindingFailed};
    use northstar_grid::place;
    let mut app = headless();
    app.add_plugins(northstar::NorthstarPlugin::<OrdinalNeighborhood>::default());
    let loading = timed(|| {
        app.world_mut().spawn(northstar_grid::build(grid));
        app.update();
    });
    for &(from, to) in trips {
        app.world_mut().spawn((AgentPos(place(from)), Pathfind::new(place(to))));
    }
    let frames = frames_until_routed(&mut app, |world| {
        let mut waiting = world
            .query_filtered::<(), (With<Pathfind>, Without<Path>, Without<PathfindingFailed>)>();
        waiting.iter(world).next().is_some()
    });
    (loading, frames)
}

fn total(frames: &[f64]) -> f64 {
    frames.iter().sum()
}

/// The median and the worst.
fn spread(mut frames: Vec<f64>) -> (f64, f64) {
    frames.sort_by(f64::total_cmp);
    (frames[frames.len() / 2], frames[frames.len() - 1])
}

fn requests(grid: &Grid) {
    let trips = trips(grid, REQUESTS);
    let best = |run: &dyn Fn() -> (f64, Vec<f64>)| {
        let passes = (0..PASSES).map(|_| run());
        passes.min_by(|a, b| total(&a.1).total_cmp(&total(&b.1))).expect("there are passes")
    };
    let tilepath = |prepare| {
        best(&|| {
            let (_, loading, frames) = ours(grid, &trips, prepare, ());
            (loading, frames)
        })
    };
    let results = [
        ("bevy_northstar", best(&|| theirs(grid, &trips))),
        ("tilepath", tilepath(false)),
        ("tilepath, prepared", tilepath(true)),
    ];
    let peer = total(&results[0].1.1);
    println!("  {REQUESTS} requests        load ms  routes ms  sooner  frames  worst ms");
    for (name, (loading, frames)) in results {
        let (sum, count, (_, worst)) = (total(&frames), frames.len(), spread(frames));
        println!(
            "  {name:<20}{loading:>9.1}{sum:>11.1}{:>7.1}x{count:>8}{worst:>10.2}",
            peer / sum
        );
    }
}

fn walking(grid: &Grid, name: &str, extra: impl Bundle + Copy) {
    for count in [1000, 10_000] {
        let (mut app, ..) = ours(grid, &trips(grid, count), false, extra);
        let (median, worst) = spread((0..WALKING_FRAMES).map(|_| timed(|| app.update())).collect());
        let world = app.world_mut();
        let still =
            world.query::<&Journey>().iter(world).filter(|journey| journey.is_walking()).count();
        println!(
            "  {count:>5} {name:<14} median {median:.3} ms, worst {worst:.3} ms, {still} still walking"
        );
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    for path in Args::parse().maps {
        let grid = movingai::parse_map(&std::fs::read_to_string(&path)?)?;
        println!("{}", path.file_name().unwrap_or_default().display());
        requests(&grid);
        walking(&grid, "walking", ());
        walking(&grid, "keeping apart", KeepApart);
    }
    Ok(())
}
