//! Starts Bevy, and opens a window that fits the screen.

use std::panic::{self, AssertUnwindSafe};

use bevy::{
    log::{Level, LogPlugin},
    prelude::*,
    render::RenderPlugin,
    window::Monitor,
    winit::EventLoopProxyWrapper,
};

use super::launch::WindowError;

const SIZE: Vec2 = Vec2::new(1280.0, 800.0);
/// What a desktop may keep for its own bars.
const BARS: Vec2 = Vec2::new(0.0, 80.0);
/// A long job then holds up no other, however few the cores.
const JOB_THREADS: usize = 4;

/// Bevy reports a missing display or adapter only by panicking, so that is caught here, quietly.
pub fn add(app: &mut App) -> Result<(), WindowError> {
    let window = Window {
        title: "tilepath".into(),
        resolution: SIZE.as_uvec2().into(),
        canvas: Some("#tilepath".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let mut pools = TaskPoolPlugin::default();
    pools.task_pool_options.async_compute.min_threads = JOB_THREADS;
    let plugins = DefaultPlugins
        .set(pools)
        .set(WindowPlugin { primary_window: Some(window), ..default() })
        .set(ImagePlugin::default_nearest())
        .set(LogPlugin {
            level: Level::WARN,
            filter: "wgpu=error,winit=error,bevy_render=error".into(),
            ..default()
        })
        // An idle window draws no more frames, so none may be drawn with a pipeline missing.
        .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });

    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| ()));
    let added = panic::catch_unwind(AssertUnwindSafe(|| _ = app.add_plugins(plugins)));
    panic::set_hook(hook);
    app.add_systems(Update, fit_screen.run_if(any_with_component::<Monitor>.and_then(run_once)));
    added.map_err(|_| {
        WindowError::Platform(match app.world().contains_resource::<EventLoopProxyWrapper>() {
            true => "no graphics adapter was found",
            false => "no display was found",
        })
    })
}

fn fit_screen(monitors: Query<&Monitor>, mut window: Single<&mut Window>) {
    let sizes = monitors.iter().map(|it| it.physical_size().as_vec2() / it.scale_factor as f32);
    let screen = sizes.fold(Vec2::ZERO, Vec2::max);
    if screen.min_element() > 0.0 && screen.cmplt(SIZE + BARS).any() {
        let size = screen.min(SIZE);
        window.resolution.set(size.x, size.y);
        window.set_maximized(true);
    }
}
