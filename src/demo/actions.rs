//! Everything that a key or a button can do, and which key does it.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::*,
};

use super::Phase;
use crate::search::Algorithm;

pub fn plugin(app: &mut App) {
    app.add_message::<Act>()
        .add_systems(Update, (read_keys, read_buttons).in_set(Phase::Input));
}

/// On a button, it is what a click does.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Button)]
pub enum Action {
    Diagonals,
    Corners,
    Radius,
    NodeSize,
    Costs,
    Policy,
    Algorithm,
    UseAlgorithm(Algorithm),
    Heuristic,
    Weight,
    Smooth,
    Watch,
    Split,
    Rival,
    Table,
    StepBack,
    StepForward,
    ToEnd,
    Nodes,
    Flood,
    Flow,
    Range,
    Findings,
    Pause,
    Restart,
    Faster,
    Slower,
    Gait,
    Level,
    World,
    Doors,
    Crowd,
    Fit,
    Wall(usize),
    SaveWalls,
}

#[derive(Message, Debug, Clone, Copy)]
pub struct Act {
    pub action: Action,
    /// Shift or the right button goes through the choices backwards.
    pub backwards: bool,
}

pub const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
const MODIFIERS: [KeyCode; 7] = {
    use KeyCode::*;
    [
        ShiftLeft,
        ShiftRight,
        ControlLeft,
        ControlRight,
        AltLeft,
        SuperLeft,
        SuperRight,
    ]
};

const KEYS: &[(&str, Action)] = &[
    ("D", Action::Diagonals),
    ("C", Action::Corners),
    ("R", Action::Radius),
    ("N", Action::NodeSize),
    ("T", Action::Costs),
    ("U", Action::Policy),
    ("A", Action::Algorithm),
    ("H", Action::Heuristic),
    ("W", Action::Weight),
    ("S", Action::Smooth),
    ("P", Action::Watch),
    ("X", Action::Split),
    ("Y", Action::Rival),
    ("Tab", Action::Table),
    ("Left", Action::StepBack),
    ("Right", Action::StepForward),
    ("End", Action::ToEnd),
    ("G", Action::Nodes),
    ("F", Action::Flood),
    ("V", Action::Flow),
    ("M", Action::Range),
    ("K", Action::Findings),
    ("Space", Action::Pause),
    ("Bksp", Action::Restart),
    ("Home", Action::Restart),
    ("+", Action::Faster),
    ("=", Action::Faster),
    ("-", Action::Slower),
    ("J", Action::Gait),
    ("L", Action::Level),
    ("Z", Action::World),
    ("O", Action::Doors),
    ("B", Action::Crowd),
    ("0", Action::Fit),
    ("Enter", Action::SaveWalls),
];

impl Action {
    /// The key as the panel shows it.
    pub fn key(self) -> &'static str {
        match self {
            Self::Faster => "+ -",
            _ => KEYS
                .iter()
                .find(|(_, action)| *action == self)
                .map_or("", |(key, _)| key),
        }
    }

    fn of_key(input: &KeyboardInput) -> Option<Self> {
        let name = match &input.logical_key {
            Key::Character(text) if text.is_ascii() => text.to_uppercase(),
            // On a layout with other letters, a key stands for the Latin one in its place.
            Key::Character(_) => format!("{:?}", input.key_code)
                .replace("Key", "")
                .replace("Digit", ""),
            Key::Backspace => "Bksp".to_owned(),
            named => format!("{named:?}").replace("Arrow", ""),
        };
        let numbered = || name.parse::<usize>().ok()?.checked_sub(1).map(Self::Wall);
        KEYS.iter()
            .find(|(key, _)| *key == name)
            .map(|&(_, action)| action)
            .or_else(numbered)
    }
}

/// The choice after `current`, or before it. From one that is not listed, it is the first.
pub fn cycle<T: PartialEq + Clone>(choices: &[T], current: &T, backwards: bool) -> T {
    let step = if backwards { choices.len() - 1 } else { 1 };
    let place = choices.iter().position(|choice| choice == current);
    choices[place.map_or(0, |place| (place + step) % choices.len())].clone()
}

fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut acts: MessageWriter<Act>,
    mut held: Local<Vec<KeyCode>>,
) {
    for input in inputs.read() {
        // Followed here, event by event, as a modifier can go down and up within one frame.
        if MODIFIERS.contains(&input.key_code) {
            held.retain(|&key| key != input.key_code);
            held.extend(input.state.is_pressed().then_some(input.key_code));
        } else if input.state.is_pressed()
            && held.iter().all(|key| SHIFT.contains(key))
            && let Some(action) = Action::of_key(input)
            && (!input.repeat || matches!(action, Action::StepBack | Action::StepForward))
        {
            let backwards = !held.is_empty() && !matches!(action, Action::Faster | Action::Slower);
            acts.write(Act { action, backwards });
        }
    }
}

fn read_buttons(
    buttons: Query<(&Action, &Interaction)>,
    mouse: Res<ButtonInput<MouseButton>>,
    keys: Res<ButtonInput<KeyCode>>,
    mut acts: MessageWriter<Act>,
) {
    let right = mouse.just_pressed(MouseButton::Right);
    if right || mouse.just_pressed(MouseButton::Left) {
        let backwards = right || keys.any_pressed(SHIFT);
        let under = buttons
            .iter()
            .filter(|(_, interaction)| **interaction != Interaction::None);
        acts.write_batch(under.map(|(&action, _)| Act { action, backwards }));
    }
}
