//! The mouse over the level: the goal, the player, painted walls, panning and zooming.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
    window::WindowEvent,
};

use super::keys::SHIFT;
use crate::{
    grid::{Coord, Grid},
    plugin::NavMap,
    window::{
        phase::FramePhase,
        scene::{camera::Framing, edits::WallStroke, player::Player},
        state::{clock::Clock, ends::EndMoved},
    },
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Hover>()
        .add_systems(Update, (drag, zoom).chain().in_set(FramePhase::Input))
        .add_systems(Update, hover.in_set(FramePhase::Pose));
}

const PAN_KEYS: [KeyCode; 4] = {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight};
    [ControlLeft, ControlRight, AltLeft, AltRight]
};

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Goal,
    Player,
    /// Builds walls, or clears them.
    Paint(bool),
    Pan,
}

#[derive(Default)]
struct Drag {
    /// The tool in use, and the pane that it began in.
    tool: Option<(Tool, usize)>,
    node: Option<Coord>,
    screen: Vec2,
    keys: Vec<KeyCode>,
}

/// What the pointer is over, if it is over a level.
#[derive(Resource, Default)]
pub struct Hover(pub Option<Pointed>);

#[derive(Clone, Copy)]
pub struct Pointed {
    pub node: Coord,
    pub position: Vec2,
    pub pane: usize,
}

/// It takes events one by one, so that a quick click or stroke is whole at any frame rate.
fn drag(
    mut events: MessageReader<WindowEvent>,
    (window, map): (Single<&Window>, Single<&NavMap>),
    player: Single<&Transform, With<Player>>,
    (mut drag, mut framing, mut clock): (Local<Drag>, ResMut<Framing>, ResMut<Clock>),
    (mut moves, mut strokes): (MessageWriter<EndMoved>, MessageWriter<WallStroke>),
) {
    let frames = map.frames();
    for event in events.read() {
        let before = drag.screen;
        match event {
            WindowEvent::CursorMoved(moved) => drag.screen = moved.position * window.scale_factor(),
            WindowEvent::KeyboardFocusLost(_) => drag.keys.clear(),
            WindowEvent::KeyboardInput(input) => {
                drag.keys.retain(|&key| key != input.key_code);
                (drag.keys).extend(input.state.is_pressed().then_some(input.key_code));
            }
            WindowEvent::MouseButtonInput(input) => {
                let holds = |keys: &[KeyCode]| drag.keys.iter().any(|key| keys.contains(key));
                let tool_in = |pane| {
                    let under = frames.node_at(framing.world_position(drag.screen, pane));
                    let on_player =
                        under.is_some() && under == frames.node_at(player.translation.xy());
                    let tool = match input.button {
                        MouseButton::Left if holds(&PAN_KEYS) => Tool::Pan,
                        MouseButton::Left if on_player || holds(&SHIFT) => Tool::Player,
                        MouseButton::Left => Tool::Goal,
                        MouseButton::Right => Tool::Paint(map.grid()?.cell(under?).is_walkable()),
                        _ => Tool::Pan,
                    };
                    Some((tool, pane))
                };
                let pane = framing.pane_at(drag.screen).filter(|_| input.state.is_pressed());
                (drag.tool, drag.node) = (pane.and_then(tool_in), None);
            }
            _ => {}
        }
        let Some((tool, pane)) = drag.tool else {
            continue;
        };
        let Some(node) = frames.nearest_node(framing.world_position(drag.screen, pane)) else {
            continue;
        };
        let last = drag.node.replace(node);
        match (tool, frames.position(node)) {
            (Tool::Pan, _) => framing.pan(drag.screen - before),
            _ if last == Some(node) => {}
            (Tool::Goal, Some(position)) => _ = moves.write(EndMoved::Goals(vec![position])),
            (Tool::Player, Some(position)) => _ = moves.write(EndMoved::Start(position)),
            (Tool::Paint(wall), _) => {
                let stroke = Grid::line(last.unwrap_or(node), node);
                strokes.write_batch(stroke.map(|node| WallStroke { node, wall }));
            }
            _ => {}
        }
    }
    clock.is_held = matches!(drag.tool, Some((Tool::Goal | Tool::Player, _)));
}

fn hover(
    window: Single<&Window>,
    map: Single<&NavMap>,
    framing: Res<Framing>,
    mut hover: ResMut<Hover>,
) {
    hover.0 = window.physical_cursor_position().and_then(|screen| {
        let pane = framing.pane_at(screen)?;
        let position = framing.world_position(screen, pane);
        let node = map.frames().node_at(position)?;
        Some(Pointed { node, position, pane })
    });
}

fn zoom(
    scroll: Res<AccumulatedMouseScroll>,
    window: Single<&Window>,
    mut framing: ResMut<Framing>,
    mut notches: Local<f32>,
) {
    const PIXELS_A_NOTCH: f32 = 50.0;
    let screen = window.physical_cursor_position();
    let Some((screen, pane)) = screen.zip(screen.and_then(|it| framing.pane_at(it))) else {
        return;
    };
    *notches += match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / PIXELS_A_NOTCH,
    };
    while notches.abs() >= 1.0 {
        let anchor = framing.world_position(screen, pane);
        framing.zoom_about(anchor, *notches > 0.0);
        *notches -= notches.signum();
    }
}
