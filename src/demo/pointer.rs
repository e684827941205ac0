//! The mouse over the level: the goal, the player, painted walls, panning and zooming.

use bevy::{
    input::mouse::{AccumulatedMouseScroll, MouseScrollUnit},
    prelude::*,
    window::WindowEvent,
};

use super::{Phase, actions::SHIFT, camera::View, cast::Player, ends::Ends};
use crate::{
    grid::{Coord, Grid},
    plugin::NavMap,
};

pub fn plugin(app: &mut App) {
    app.init_resource::<Drag>()
        .init_resource::<Hover>()
        .add_systems(Update, (drag, hover, zoom).chain().in_set(Phase::Input));
}

#[derive(Clone, Copy, PartialEq)]
enum Tool {
    Goal,
    Player,
    /// Builds walls, or clears them.
    Paint(bool),
    Pan,
}

#[derive(Resource, Default)]
pub struct Drag {
    /// The tool in use, and the side of the view that it began on.
    tool: Option<(Tool, usize)>,
    node: Option<Coord>,
    screen: Vec2,
    modifiers: Vec<KeyCode>,
}

impl Drag {
    /// While an end is dragged, the route follows the pointer and the player waits.
    pub fn holds_player(&self) -> bool {
        matches!(self.tool, Some((Tool::Goal | Tool::Player, _)))
    }

    fn holds(&self, keys: &[KeyCode]) -> bool {
        self.modifiers.iter().any(|key| keys.contains(key))
    }
}

/// The node under the pointer, and the side of the view that it is on.
#[derive(Resource, Default)]
pub struct Hover(pub Option<(Coord, usize)>);

/// It takes events one by one, so that a quick click or stroke is whole at any frame rate.
fn drag(
    mut events: MessageReader<WindowEvent>,
    window: Single<&Window>,
    mut map: Single<&mut NavMap>,
    player: Single<&Transform, With<Player>>,
    (mut drag, mut view, mut ends): (ResMut<Drag>, ResMut<View>, ResMut<Ends>),
) {
    use KeyCode::{AltLeft, AltRight, ControlLeft, ControlRight};
    for event in events.read() {
        let before = drag.screen;
        match event {
            WindowEvent::CursorMoved(moved) => drag.screen = moved.position * window.scale_factor(),
            WindowEvent::KeyboardFocusLost(_) => drag.modifiers.clear(),
            WindowEvent::KeyboardInput(input) => {
                drag.modifiers.retain(|&key| key != input.key_code);
                drag.modifiers
                    .extend(input.state.is_pressed().then_some(input.key_code));
            }
            WindowEvent::MouseButtonInput(input) => {
                let side = view
                    .side_at(drag.screen)
                    .filter(|_| input.state.is_pressed());
                drag.node = None;
                drag.tool = side.and_then(|side| {
                    let under = map.frames().node_at(view.world_position(drag.screen, side));
                    let on_player =
                        under.is_some() && under == map.frames().node_at(player.translation.xy());
                    let tool = match input.button {
                        MouseButton::Left
                            if drag.holds(&[ControlLeft, ControlRight, AltLeft, AltRight]) =>
                        {
                            Tool::Pan
                        }
                        MouseButton::Left if on_player || drag.holds(&SHIFT) => Tool::Player,
                        MouseButton::Left => Tool::Goal,
                        MouseButton::Right => Tool::Paint(map.grid()?.cell(under?).is_walkable()),
                        _ => Tool::Pan,
                    };
                    Some((tool, side))
                });
            }
            _ => {}
        }
        let Some((tool, side)) = drag.tool else {
            continue;
        };
        let Some(node) = map
            .frames()
            .nearest_node(view.world_position(drag.screen, side))
        else {
            continue;
        };
        let last = drag.node.replace(node);
        match (tool, map.frames().position(node)) {
            (Tool::Pan, _) => view.pan(drag.screen - before),
            _ if last == Some(node) => {}
            (Tool::Goal, Some(position)) => ends.move_goal(position),
            (Tool::Player, Some(position)) => ends.move_player(position),
            (Tool::Paint(wall), _) => {
                Grid::line(last.unwrap_or(node), node).for_each(|node| map.set_wall(node, wall))
            }
            _ => {}
        }
    }
}

fn hover(window: Single<&Window>, map: Single<&NavMap>, view: Res<View>, mut hover: ResMut<Hover>) {
    hover.0 = window.physical_cursor_position().and_then(|screen| {
        let side = view.side_at(screen)?;
        Some((
            map.frames().node_at(view.world_position(screen, side))?,
            side,
        ))
    });
}

fn zoom(
    scroll: Res<AccumulatedMouseScroll>,
    drag: Res<Drag>,
    mut view: ResMut<View>,
    mut notches: Local<f32>,
) {
    let Some(side) = view.side_at(drag.screen) else {
        return;
    };
    *notches += scroll.delta.y
        / if scroll.unit == MouseScrollUnit::Line {
            1.0
        } else {
            50.0
        };
    while notches.abs() >= 1.0 {
        let anchor = view.world_position(drag.screen, side);
        view.zoom_about(anchor, *notches > 0.0);
        *notches -= notches.signum();
    }
}
