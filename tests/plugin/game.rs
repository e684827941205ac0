//! A game with no renderer, whose frames all take the same time.

use std::time::Duration;

use bevy::{ecs::system::RunSystemOnce, prelude::*, time::TimeUpdateStrategy};
use bevy_ecs_ldtk::LevelIid;
use tilepath::{formats, grid::Grid, level::Project, prelude::*};

use crate::builder::{Level, PX, project};

pub const FRAME: f64 = 0.05;

pub struct Game {
    pub app: App,
    pub map: Entity,
    pub level: Entity,
    rows: i32,
}

/// Every event of one kind so far.
#[derive(Resource, Deref)]
pub struct Log<E: Event>(Vec<E>);

pub fn data(levels: impl IntoIterator<Item = Level>) -> Project {
    formats::ldtk::parse(&project(levels).to_string()).unwrap()
}

pub fn at(x: i32, y: i32) -> Coord {
    Coord::new(x, y)
}

pub fn keep_log<E: Event + Clone>(app: &mut App) {
    app.insert_resource(Log::<E>(Vec::new()))
        .add_observer(|event: On<E>, mut log: ResMut<Log<E>>| log.0.push(event.event().clone()));
}

fn headless(plugin: TilepathPlugin) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, plugin));
    keep_log::<Planned>(&mut app);
    keep_log::<Stepped>(&mut app);
    keep_log::<Arrived>(&mut app);
    keep_log::<PickedUp>(&mut app);
    keep_log::<NoRoute>(&mut app);
    app
}

pub fn four_way() -> TilepathPlugin {
    TilepathPlugin::default().with_settings(Settings { diagonal: false, ..default() })
}

pub fn open_ground(side: usize) -> String {
    vec![".".repeat(side); side].join("/")
}

impl Game {
    /// A map that is its own level, and has this many rows.
    pub fn of(plugin: TilepathPlugin, rows: i32, map: impl Bundle) -> Self {
        let mut app = headless(plugin);
        let map = app.world_mut().spawn(map).id();
        let mut game = Self { app, map, level: map, rows };
        game.set_frame(FRAME);
        game.run(1);
        game
    }

    /// A grid in the symbols of `tilepath grid`.
    pub fn on_grid(plugin: TilepathPlugin, rows: &str) -> Self {
        let grid: Grid = rows.parse().unwrap();
        Self::of(plugin, grid.height(), NavMap::from_grid(&grid, PX as f32))
    }

    pub fn ask<T: 'static>(
        &mut self,
        question: impl Fn(&mut Nav) -> T + Send + Sync + 'static,
    ) -> T {
        self.app.world_mut().run_system_once(move |mut nav: Nav| question(&mut nav)).unwrap()
    }

    pub fn map(&mut self) -> Mut<'_, NavMap> {
        self.app.world_mut().get_mut(self.map).unwrap()
    }

    pub fn rows(&self) -> String {
        self.get::<NavMap>(self.map).grid().unwrap().to_string().trim().replace('\n', "/")
    }

    pub fn send(&mut self, agent: Entity, to: impl Into<Destination>) {
        self.entity(agent).insert(to.into());
    }

    pub fn set_speed(&mut self, agent: Entity, speed: f32) {
        self.entity(agent).get_mut::<Agent>().unwrap().speed = speed;
    }

    pub fn failures(&self, agent: Entity) -> Vec<NoRouteReason> {
        self.events::<NoRoute>(agent).into_iter().map(|it| it.reason).collect()
    }

    pub fn plans(&self, agent: Entity) -> usize {
        self.events::<Planned>(agent).len()
    }

    /// One level, named `A`. See [`Level::new`].
    pub fn new(rows: &str) -> Self {
        Self::with(TilepathPlugin::default(), [Level::new("A", rows)])
    }

    /// Only the first level is spawned.
    pub fn with(plugin: TilepathPlugin, levels: impl IntoIterator<Item = Level>) -> Self {
        let (data, mut app) = (data(levels), headless(plugin));
        let (iid, rows) = (LevelIid::new(&data.levels[0].iid), data.levels[0].size.y / PX as i32);
        let map = app.world_mut().spawn(NavMap::new(data)).id();
        let level = app.world_mut().spawn((iid, Transform::default(), ChildOf(map))).id();
        let mut game = Self { app, map, level, rows };
        game.set_frame(FRAME);
        // The first frame takes no time.
        game.run(1);
        game
    }

    pub fn set_frame(&mut self, seconds: f64) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(seconds)));
    }

    /// The centre of a node of the first level, within that level.
    pub fn centre(&self, node: Coord) -> Vec2 {
        Vec2::new(node.x as f32 + 0.5, (self.rows - node.y) as f32 - 0.5) * PX as f32
    }

    pub fn spawn(&mut self, node: Coord, bundle: impl Bundle) -> Entity {
        let place =
            (Transform::from_translation(self.centre(node).extend(7.0)), ChildOf(self.level));
        self.app.world_mut().spawn((place, bundle)).id()
    }

    pub fn walker(&mut self, from: Coord, to: Coord, extra: impl Bundle) -> Entity {
        self.spawn(from, (Agent::default(), Destination::new(to), extra))
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.app.world().get(entity).unwrap()
    }

    pub fn put(&mut self, entity: Entity, node: Coord) {
        let centre = self.centre(node);
        self.entity(entity).insert(Transform::from_translation(centre.extend(7.0)));
    }

    pub fn position(&self, entity: Entity) -> Vec2 {
        self.get::<Transform>(entity).translation.xy()
    }

    /// The node that the entity's `Transform` is on.
    pub fn node(&self, entity: Entity) -> Coord {
        let cell = (self.position(entity) / PX as f32).floor().as_ivec2();
        at(cell.x, self.rows - 1 - cell.y)
    }

    pub fn cost(&self, agent: Entity) -> f64 {
        self.get::<Journey>(agent).route().unwrap().cost
    }

    pub fn settings(&mut self) -> Mut<'_, NavSettings> {
        self.app.world_mut().resource_mut()
    }

    pub fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.app.update());
    }

    /// Runs until no agent has anything left to do.
    #[track_caller]
    pub fn settle(&mut self) {
        self.run(2);
        for _ in 0..5000 {
            let world = self.app.world_mut();
            if !world.query::<&Journey>().iter(world).any(|it| it.is_walking() || it.is_planning())
            {
                return;
            }
            self.run(1);
        }
        panic!("the agents never came to rest");
    }

    pub fn events<E: EntityEvent + Clone>(&self, entity: Entity) -> Vec<E> {
        let log = self.app.world().resource::<Log<E>>();
        log.iter().filter(|event| event.event_target() == entity).cloned().collect()
    }

    pub fn steps(&self, agent: Entity) -> Vec<Coord> {
        self.events::<Stepped>(agent).iter().map(|step| step.spot.node).collect()
    }

    pub fn arrivals(&self, agent: Entity) -> Vec<Coord> {
        self.events::<Arrived>(agent).iter().map(|arrival| arrival.spot.node).collect()
    }
}
