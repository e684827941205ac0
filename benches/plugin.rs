//! What each of the plugin's features costs a frame, with 1,000 agents on 512×512 nodes.
//!
//! `cargo bench --bench plugin -- [NAME]`. Times are the processor time of the thread that runs the
//! app, which does all the work but the building of the index.

use std::time::Duration;

use bevy::{
    app::TaskPoolThreadAssignmentPolicy, ecs::schedule::SingleThreadedExecutor, prelude::*,
    time::TimeUpdateStrategy,
};
use bevy_ecs_tilemap::prelude::*;
use cpu_time::ThreadTime;
use tilepath::{
    grid::{Cell, Grid, Rules},
    level::View,
    prelude::*,
};

const SIDE: i32 = 512;
const FRAMES: usize = 600;

/// Rooms of 32×32 with a door in each wall.
fn rooms() -> Grid {
    let is_wall =
        |x: i32, y: i32| (x % 32 == 0 || y % 32 == 0) && !(14..18).contains(&((x + y) % 32));
    grid(|x, y| if is_wall(x, y) { Cell::Wall } else { Cell::FLOOR })
}

/// Ledges with gaps, every third row.
fn ledges() -> Grid {
    grid(
        |x, y| {
            if y == SIDE - 1 || y % 3 == 1 && (x + y * 5) % 16 > 2 {
                Cell::Wall
            } else {
                Cell::FLOOR
            }
        },
    )
}

fn grid(cell: impl Fn(i32, i32) -> Cell) -> Grid {
    let cells = (0..SIDE * SIDE).map(|index| cell(index % SIDE, index / SIDE));
    Grid::new(SIDE, SIDE, cells.collect(), Rules::default()).expect("that size is allowed")
}

fn on(node: Coord) -> Transform {
    Transform::from_xyz(node.x as f32 + 0.5, (SIDE - node.y) as f32 - 0.5, 0.0)
}

struct Scene {
    app: App,
    /// Distinct places with room for a 2×2 body.
    places: Vec<Coord>,
    frame: usize,
}

impl Scene {
    fn new(grid: &Grid, settings: Settings, map: impl Bundle) -> Self {
        let mut app = App::new();
        let mut pools = TaskPoolPlugin::default();
        pools.task_pool_options.compute =
            TaskPoolThreadAssignmentPolicy { max_threads: 1, ..pools.task_pool_options.compute };
        app.add_plugins((
            MinimalPlugins.set(pools),
            TilepathPlugin::default().with_settings(settings),
        ))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60))
        .edit_schedule(Update, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        app.world_mut().spawn(map);
        (0..2).for_each(|_| app.update());
        let has_room = |at: &Coord| {
            [(0, 0), (1, 0), (0, -1), (1, -1)]
                .iter()
                .all(|&(x, y)| grid.is_usable(*at + Coord::new(x, y)))
        };
        let mut places = Vec::from_iter(
            grid.coords().filter(|at| at.x % 2 == 1 && at.y % 3 == 0).filter(has_room),
        );
        fastrand::Rng::with_seed(1).shuffle(&mut places);
        Self { app, places, frame: 0 }
    }

    fn top_down() -> Self {
        Self::new(&rooms(), default(), NavMap::from_grid(&rooms(), 1.0))
    }

    fn spawn(&mut self, place: usize, bundle: impl Bundle) -> Entity {
        self.app.world_mut().spawn((on(self.places[place]), bundle)).id()
    }

    /// Agents that cross the map, each to a goal of its own.
    fn walkers(mut self, count: usize, extra: impl Bundle + Clone) -> Self {
        for place in 0..count {
            self.spawn(
                place,
                (Agent::default(), Destination::new(self.places[count + place]), extra.clone()),
            );
        }
        self
    }

    /// Waits until all have routes, and then times frames with `game` run before each.
    fn time(mut self, name: &str, mut game: impl FnMut(&mut Self)) {
        let mut journeys = self.app.world_mut().query::<&Journey>();
        self.app.update();
        while journeys.iter(self.app.world()).any(|it| it.is_planning() && it.route().is_none()) {
            self.app.update();
        }
        let mut times = Vec::from_iter((0..FRAMES).map(|frame| {
            self.frame = frame;
            let began = ThreadTime::now();
            game(&mut self);
            self.app.update();
            began.elapsed().as_secs_f64() * 1e3
        }));
        times.sort_by(f64::total_cmp);
        let walking = journeys.iter(self.app.world()).filter(|it| it.is_walking()).count();
        let [median, high, worst] = [FRAMES / 2, FRAMES * 99 / 100, FRAMES - 1].map(|at| times[at]);
        println!("{name:<34}{median:>8.2}{high:>8.2}{worst:>8.2}{walking:>9}");
    }
}

const CASES: [(&str, fn(&str)); 16] = [
    ("walking", |name| Scene::top_down().walkers(1000, ()).time(name, |_| ())),
    ("walking, 10,000", |name| Scene::top_down().walkers(10_000, ()).time(name, |_| ())),
    ("keeping apart", |name| Scene::top_down().walkers(1000, KeepApart).time(name, |_| ())),
    ("keeping apart, 10,000", |name| {
        Scene::top_down().walkers(10_000, KeepApart).time(name, |_| ())
    }),
    ("keeping apart, 2×2", |name| {
        let body =
            AgentSettings(Settings { body: "2,2".parse().expect("that is a body"), ..default() });
        Scene::top_down().walkers(1000, (KeepApart, body)).time(name, |_| ());
    }),
    ("slowed by terrain", |name| {
        Scene::top_down().walkers(1000, SlowedByTerrain).time(name, |_| ())
    }),
    ("units, one ordered a frame", |name| {
        let mut scene = Scene::top_down();
        let units = Vec::from_iter(
            (0..1000).map(|place| scene.spawn(place, (Agent::default(), Obstacle::default()))),
        );
        scene.time(name, |scene| {
            let goal = (scene.places[scene.frame] + Coord::new(5, 4))
                .clamp_to(default(), Coord::new(SIDE - 1, SIDE - 1));
            scene.app.world_mut().entity_mut(units[scene.frame]).insert(Destination::new(goal));
        });
    }),
    ("a door for key holders, each second", |name| {
        let mut scene = Scene::top_down().walkers(500, ()).walkers(500, Keys::new(["Key"]));
        let door = scene.app.world_mut().spawn((on(Coord::new(256, 240)), OpenTo::new("Key"))).id();
        scene.time(name, |scene| {
            let obstacle =
                Obstacle { size: Some(Vec2::new(1.0, 5.0)), open: scene.frame / 60 % 2 == 0 };
            scene.app.world_mut().entity_mut(door).insert(obstacle);
        });
    }),
    ("a 9×9 cost zone for three seconds", |name| {
        let mut scene = Scene::top_down().walkers(1000, ());
        let zone = scene.spawn(5000, ());
        scene.time(name, |scene| {
            let mut zone = scene.app.world_mut().entity_mut(zone);
            match scene.frame % 300 {
                0 => {
                    _ = zone.insert(CostZone {
                        factor: Cost::new(5.0).expect("that is a cost"),
                        size: Some(Vec2::splat(9.0)),
                    })
                }
                180 => _ = zone.remove::<CostZone>(),
                _ => {}
            }
        });
    }),
    ("would_seal, each frame", |name| {
        let mut scene = Scene::top_down().walkers(1000, ());
        let ask = scene.app.register_system(|In([at, from, to]): In<[Coord; 3]>, nav: Nav| {
            nav.would_seal([at], from, to)
        });
        scene.time(name, |scene| {
            let places = [scene.places[scene.frame + 2], scene.places[0], scene.places[1]];
            scene.app.world_mut().run_system_with(ask, places).expect("the system is there");
        });
    }),
    ("a tilemap, one tile a frame", |name| {
        let shape = (
            TilemapSize::new(512, 512),
            TilemapGridSize::new(1.0, 1.0),
            TilemapTileSize::new(1.0, 1.0),
        );
        let (grid, tilemap) =
            (rooms(), (NavTilemap, shape, TilemapType::Square, TilemapAnchor::BottomLeft));
        let mut scene = Scene::new(&grid, default(), tilemap);
        let world = scene.app.world_mut();
        let map = world
            .query_filtered::<Entity, With<NavTilemap>>()
            .single(world)
            .expect("it was spawned");
        let wall = move |at: Coord| {
            (NavTile::WALL, TilePos::new(at.x as u32, (SIDE - 1 - at.y) as u32), TilemapId(map))
        };
        world
            .spawn_batch(Vec::from_iter(grid.coords().filter(|&at| !grid.is_usable(at)).map(wall)));
        scene.walkers(1000, ()).time(name, |scene| {
            _ = scene.app.world_mut().spawn(wall(scene.places[2000 + scene.frame]))
        });
    }),
    ("patrols", |name| {
        let mut scene = Scene::top_down();
        for place in 0..1000 {
            let room = |x, y| {
                Coord::new(scene.places[place].x / 32 * 32 + x, scene.places[place].y / 32 * 32 + y)
            };
            scene.spawn(
                place,
                (Agent::default(), Destination::patrol([room(9, 9), room(14, 9), room(12, 15)])),
            );
        }
        scene.time(name, |_| ());
    }),
    ("fleeing from 20 walkers", |name| {
        let mut scene = Scene::top_down().walkers(20, ());
        let world = scene.app.world_mut();
        let threats = Vec::from_iter(world.query_filtered::<Entity, With<Agent>>().iter(world));
        for index in 0..1000 {
            scene.spawn(
                index % 20,
                (Agent::default(), Destination::away_from(threats[index % 20], 6.0)),
            );
        }
        scene.time(name, |_| ());
    }),
    ("turning round, one a frame", |name| {
        let mut scene = Scene::top_down().walkers(1000, KeepApart);
        let world = scene.app.world_mut();
        let agents = Vec::from_iter(world.query_filtered::<Entity, With<Agent>>().iter(world));
        scene.time(name, |scene| {
            _ = scene
                .app
                .world_mut()
                .entity_mut(agents[scene.frame])
                .insert(Destination::new(scene.places[scene.frame]))
        });
    }),
    ("side view", |name| {
        let settings = Settings { view: Some(View::Side), ..default() };
        let mut scene = Scene::new(&ledges(), settings, NavMap::from_grid(&ledges(), 1.0));
        for place in 0..1000 {
            let goal = Coord::new((scene.places[place].x + 60) % SIDE, scene.places[place].y);
            scene.spawn(place, (Agent::default(), Destination::new(goal)));
        }
        scene.time(name, |_| ());
    }),
    ("jams, 25 in each of 40 corridors", |name| {
        let corridors = grid(|x, y| {
            if x < 100 && (y % 6 == 0 || y % 6 == 1 && x % 10 == 5) {
                Cell::FLOOR
            } else {
                Cell::Wall
            }
        });
        let mut scene = Scene::new(&corridors, default(), NavMap::from_grid(&corridors, 1.0));
        for (x, y) in (0..1000).map(|index| (index % 25 * 4, index / 25 * 6)) {
            let trip = (on(Coord::new(x, y)), Destination::new(Coord::new(99 - x, y)));
            scene.app.world_mut().spawn((Agent::with_speed(10.0), KeepApart, trip));
        }
        scene.time(name, |_| ());
    }),
];

fn main() {
    let wanted = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    println!("{:<34}{:>8}{:>8}{:>8}{:>9}", "ms a frame", "median", "99%", "worst", "walking");
    CASES.iter().filter(|(name, _)| name.contains(&wanted)).for_each(|(name, case)| case(name));
}
