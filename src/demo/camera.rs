//! The view of the level: fitting, panning and zooming, once or side by side.

use bevy::{
    camera::{Viewport, visibility::RenderLayers},
    prelude::*,
};

use super::{
    Phase,
    actions::{Act, Action},
    pace::Pace,
    stage::Stage,
    ui::{StageArea, theme},
    watch::Watch,
};

pub fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(theme::BACKDROP))
        .insert_resource(View {
            centre: Vec2::ZERO,
            zoom: 1.0,
            fitted: true,
            sides: Vec::new(),
        })
        .add_systems(Startup, spawn)
        .add_systems(Update, aim.in_set(Phase::Draw));
}

/// Screen lengths here are in physical pixels, so that a whole zoom is crisp on any display.
#[derive(Resource)]
pub struct View {
    centre: Vec2,
    /// Screen pixels to a pixel of the level.
    pub zoom: f32,
    /// Whether it follows the level and the window, as it does until the user moves it.
    pub fitted: bool,
    /// The part of the window that each camera draws.
    sides: Vec<Rect>,
}

/// Which half of a side-by-side view an entity belongs to.
#[derive(Component, Clone, Copy)]
pub struct Side(pub usize);

impl Side {
    /// Layer 0 has what both sides show.
    pub fn layer(self) -> usize {
        self.0 + 1
    }
}

/// Whole zooms keep pixel art even. Halves fill the gaps that would waste most of the window.
fn crisp(zoom: f32) -> f32 {
    match zoom {
        ..1.0 => zoom * 0.98,
        ..3.0 => (zoom * 2.0).floor() / 2.0,
        _ => zoom.floor(),
    }
}

impl View {
    /// Which side a point of the window is on, if it is over the level's area.
    pub fn side_at(&self, screen: Vec2) -> Option<usize> {
        self.sides.iter().position(|side| side.contains(screen))
    }

    pub fn world_position(&self, screen: Vec2, side: usize) -> Vec2 {
        let middle = self.sides.get(side).map_or(screen, Rect::center);
        self.centre + (screen - middle) * Vec2::new(1.0, -1.0) / self.zoom
    }

    pub fn visible(&self) -> Rect {
        Rect::from_center_size(
            self.centre,
            self.sides.first().map_or(Vec2::ZERO, Rect::size) / self.zoom,
        )
    }

    pub fn pan(&mut self, screen: Vec2) {
        self.centre -= screen * Vec2::new(1.0, -1.0) / self.zoom;
        self.fitted = false;
    }

    /// Zooms one notch in or out, and keeps `anchor` where it is on the screen.
    pub fn zoom_about(&mut self, anchor: Vec2, inwards: bool) {
        let zoom = match (inwards, self.zoom) {
            (true, ..1.0) => (self.zoom * 1.3).min(1.0),
            (true, _) => crisp(self.zoom * 1.25 + 0.5),
            (false, _) => crisp(self.zoom / 1.2),
        };
        let zoom = zoom.clamp(0.001, 128.0);
        self.centre = anchor + (self.centre - anchor) * self.zoom / zoom;
        (self.zoom, self.fitted) = (zoom, false);
    }
}

fn spawn(mut commands: Commands) {
    for side in [Side(0), Side(1)] {
        let clear_color = if side.0 == 0 {
            ClearColorConfig::Default
        } else {
            ClearColorConfig::None
        };
        let camera = Camera {
            order: side.0 as isize,
            clear_color,
            ..default()
        };
        commands.spawn((
            Camera2d,
            camera,
            Msaa::Off,
            side,
            RenderLayers::from_layers(&[0, side.layer()]),
        ));
    }
    let camera = Camera {
        order: 2,
        clear_color: ClearColorConfig::None,
        ..default()
    };
    commands.spawn((
        Camera2d,
        camera,
        Msaa::Off,
        IsDefaultUiCamera,
        RenderLayers::none(),
    ));
}

pub fn aim(
    mut view: ResMut<View>,
    mut cameras: Query<(&Side, &mut Camera, &mut Transform, &mut Projection)>,
    area: Single<(&ComputedNode, &UiGlobalTransform), With<StageArea>>,
    window: Single<&Window>,
    (stage, watch): (Res<Stage>, Res<Watch>),
    mut acts: MessageReader<Act>,
    mut pace: ResMut<Pace>,
    mut bounds: Local<Rect>,
) {
    let asked = acts.read().filter(|act| act.action == Action::Fit).count() > 0;
    if asked || stage.is_changed() && (stage.is_new_scene || stage.is_new_extent) {
        // A save leaves the camera where it is, even if the level has grown.
        (view.fitted, *bounds) = (true, stage.bounds());
    }
    let whole = Rect::from_corners(Vec2::ZERO, window.physical_size().as_vec2());
    let area = Rect::from_center_size(area.1.translation, area.0.size()).intersect(whole);
    let count = watch.sides.max(1);
    // An even size puts the middle between two pixels.
    let size = (area.size() / Vec2::new(count as f32, 1.0) / 2.0).floor() * 2.0;
    let corners = (0..count).map(|side| area.min.floor() + Vec2::X * size.x * side as f32);
    let sides = Vec::from_iter(
        corners
            .map(|min| Rect::from_corners(min, min + size))
            .filter(|side| !side.is_empty()),
    );
    if view.sides != sides {
        view.sides = sides;
        pace.stay_awake();
    }
    if view.fitted && !view.sides.is_empty() {
        view.zoom = crisp(
            (size / bounds.size().max(Vec2::ONE))
                .min_element()
                .min(128.0),
        );
        view.centre = bounds.center();
    }
    for (side, mut camera, mut transform, mut projection) in &mut cameras {
        let rect = view.sides.get(side.0);
        camera.is_active = rect.is_some();
        camera.viewport = rect.map(|rect| Viewport {
            physical_position: rect.min.as_uvec2(),
            physical_size: rect.size().as_uvec2(),
            ..default()
        });
        // The nudge keeps samples off the edges of tiles, where a neighbour would show through.
        transform.translation =
            (((view.centre * view.zoom).round() + 0.125) / view.zoom).extend(0.0);
        if let Projection::Orthographic(projection) = &mut *projection {
            projection.scale = window.scale_factor() / view.zoom;
        }
    }
}
