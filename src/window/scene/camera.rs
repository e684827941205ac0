//! The cameras on the level: fitting, panning and zooming, in one pane or two.

use bevy::{
    camera::{Viewport, visibility::RenderLayers},
    prelude::*,
};

use crate::window::{
    phase::FramePhase,
    redraw::Redraw,
    state::{
        action::{Act, Action, was_asked},
        document::{Document, Loaded},
    },
};

pub fn plugin(app: &mut App) {
    app.insert_resource(Framing {
        centre: Vec2::ZERO,
        zoom: 1.0,
        subject: Rect::default(),
        is_fitted: true,
        panes: Vec::new(),
    })
    .add_systems(Startup, spawn)
    .add_systems(Update, (frame, aim).chain().in_set(FramePhase::Aim));
}

const MOST_ZOOM: f32 = 128.0;
/// What the panel's camera draws besides the panel.
pub const LABEL_LAYER: RenderLayers = RenderLayers::layer(3);

/// Screen lengths here are in physical pixels, so that a whole zoom is crisp on any display.
#[derive(Resource)]
pub struct Framing {
    centre: Vec2,
    /// Screen pixels to a pixel of the level.
    pub zoom: f32,
    /// What a fitted camera shows.
    pub subject: Rect,
    /// Whether it follows the level and the window, as it does until the user moves it.
    pub is_fitted: bool,
    /// The part of the window that each camera draws.
    panes: Vec<Rect>,
}

/// One of the two views of the level: on its camera, and on the node that keeps its room.
#[derive(Component, Clone, Copy)]
pub struct Pane(pub usize);

impl Pane {
    /// What only this pane shows. Layer 0 has what both do.
    pub fn layer(self) -> RenderLayers {
        RenderLayers::layer(self.0 + 1)
    }
}

impl Framing {
    /// Which pane a point of the window is in, if any.
    pub fn pane_at(&self, screen: Vec2) -> Option<usize> {
        self.panes.iter().position(|pane| pane.contains(screen))
    }

    pub fn world_position(&self, screen: Vec2, pane: usize) -> Vec2 {
        let middle = self.panes.get(pane).map_or(screen, Rect::center);
        self.centre + (screen - middle) * Vec2::new(1.0, -1.0) / self.zoom
    }

    /// Where a pane shows a point of the world, if it does.
    pub fn screen_position(&self, world: Vec2, pane: usize) -> Option<Vec2> {
        let pane = self.panes.get(pane)?;
        let screen = pane.center() + (world - self.centre) * Vec2::new(1.0, -1.0) * self.zoom;
        pane.inflate(1.0).contains(screen).then_some(screen)
    }

    pub fn visible(&self) -> Rect {
        let size = self.panes.first().map_or(Vec2::ZERO, Rect::size);
        Rect::from_center_size(self.centre, size / self.zoom)
    }

    pub fn pan(&mut self, screen: Vec2) {
        self.centre -= screen * Vec2::new(1.0, -1.0) / self.zoom;
        self.is_fitted = false;
    }

    /// Zooms one notch in or out, and keeps `anchor` where it is on the screen.
    pub fn zoom_about(&mut self, anchor: Vec2, inwards: bool) {
        let zoom = (self.zoom * if inwards { 1.25 } else { 0.8 }).clamp(0.001, MOST_ZOOM);
        self.centre = anchor + (self.centre - anchor) * self.zoom / zoom;
        (self.zoom, self.is_fitted) = (zoom, false);
    }

    /// Shows `rect` as large as it fits.
    pub fn show(&mut self, rect: Rect) {
        let Some(pane) = self.panes.first() else {
            return;
        };
        let fit = (pane.size() / rect.size().max(Vec2::ONE)).min_element();
        // A whole zoom is the crispest, where it costs little room.
        let zoom = if fit.floor() > fit * 0.96 { fit.floor() } else { fit };
        (self.zoom, self.centre) = (zoom.min(MOST_ZOOM), rect.center());
    }
}

fn spawn(mut commands: Commands) {
    let camera = |order| {
        let clear_color = match order {
            0 => ClearColorConfig::Default,
            _ => ClearColorConfig::None,
        };
        let camera = Camera { order, clear_color, ..default() };
        (Camera2d, camera, Msaa::Off)
    };
    for pane in [Pane(0), Pane(1)] {
        commands.spawn((camera(pane.0 as isize), pane, pane.layer().with(0)));
    }
    commands.spawn((camera(2), IsDefaultUiCamera, LABEL_LAYER));
}

fn frame(
    mut framing: ResMut<Framing>,
    rooms: Query<(&Pane, &ComputedNode, &UiGlobalTransform)>,
    window: Single<&Window>,
    document: Res<Document>,
    (mut acts, mut loads): (MessageReader<Act>, MessageReader<Loaded>),
    mut redraw: ResMut<Redraw>,
) {
    // A save leaves the camera where it is, even if the level has grown.
    let is_new = loads.read().any(|&loaded| loaded >= Loaded::Extent);
    if was_asked(&mut acts, Action::Fit) || is_new {
        (framing.is_fitted, framing.subject) = (true, document.layout.bounds());
    }
    let whole = Rect::from_corners(Vec2::ZERO, window.physical_size().as_vec2());
    let rooms = rooms.iter().sort_by_key::<&Pane, _>(|pane| pane.0);
    let panes = rooms.map(|(_, node, place)| {
        let room = Rect::from_center_size(place.translation, node.size()).intersect(whole);
        // An even size puts the middle between two pixels.
        let (corner, size) = (room.min.floor(), (room.size() / 2.0).floor() * 2.0);
        Rect::from_corners(corner, corner + size)
    });
    let panes = Vec::from_iter(panes.filter(|pane| !pane.is_empty()));
    if framing.panes != panes {
        framing.panes = panes;
        redraw.stay_awake();
    }
    if framing.is_fitted {
        let subject = framing.subject;
        framing.show(subject);
    }
}

fn aim(
    framing: Res<Framing>,
    mut cameras: Query<(&Pane, &mut Camera, &mut Transform, &mut Projection)>,
    window: Single<&Window>,
) {
    let Framing { centre, zoom, .. } = *framing;
    for (pane, mut camera, mut transform, mut projection) in &mut cameras {
        let rect = framing.panes.get(pane.0);
        camera.is_active = rect.is_some();
        camera.viewport = rect.map(|rect| Viewport {
            physical_position: rect.min.as_uvec2(),
            physical_size: rect.size().as_uvec2(),
            ..default()
        });
        transform.translation = ((centre * zoom).round() / zoom).extend(0.0);
        if let Projection::Orthographic(projection) = &mut *projection {
            projection.scale = window.scale_factor() / zoom;
        }
    }
}
