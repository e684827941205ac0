//! Which key does what.

use bevy::{
    input::keyboard::{Key, KeyboardInput},
    prelude::{KeyCode::*, *},
};

use crate::window::{
    phase::FramePhase,
    state::action::{Act, Action},
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.in_set(FramePhase::Input));
}

pub const SHIFT: [KeyCode; 2] = [ShiftLeft, ShiftRight];
/// With one of these, a key belongs to the desktop. The right Alt types brackets on many layouts.
const SHORTCUT: [KeyCode; 5] = [ControlLeft, ControlRight, AltLeft, SuperLeft, SuperRight];

/// What is printed on a key, where it lies on a US keyboard, and what it does.
type Binding = (&'static str, KeyCode, Action);

const KEYS: &[Binding] = &[
    ("D", KeyD, Action::Diagonals),
    ("C", KeyC, Action::Corners),
    ("Q", KeyQ, Action::View),
    ("↑", ArrowUp, Action::JumpHeight),
    ("]", BracketRight, Action::JumpLength),
    ("R", KeyR, Action::Radius),
    ("N", KeyN, Action::NodeSize),
    ("T", KeyT, Action::Costs),
    ("U", KeyU, Action::Policy),
    ("O", KeyO, Action::Doors),
    ("A", KeyA, Action::Algorithm),
    ("H", KeyH, Action::Heuristic),
    ("W", KeyW, Action::Weight),
    ("S", KeyS, Action::Smooth),
    ("P", KeyP, Action::Watch),
    ("X", KeyX, Action::Split),
    ("Y", KeyY, Action::Rival),
    ("Tab", Tab, Action::Compare),
    ("←", ArrowLeft, Action::StepBack),
    ("→", ArrowRight, Action::StepForward),
    ("End", End, Action::ToEnd),
    ("G", KeyG, Action::Nodes),
    ("F", KeyF, Action::Flood),
    ("V", KeyV, Action::Flow),
    ("M", KeyM, Action::Range),
    ("K", KeyK, Action::Findings),
    ("Space", Space, Action::Pause),
    ("Bksp", Backspace, Action::Restart),
    ("Home", Home, Action::Restart),
    ("+", NumpadAdd, Action::Speed),
    ("=", Equal, Action::Speed),
    ("J", KeyJ, Action::Gait),
    ("L", KeyL, Action::Level),
    ("Z", KeyZ, Action::World),
    ("B", KeyB, Action::Crowd),
    ("Del", Delete, Action::ClearWalls),
    ("0", Digit0, Action::Fit),
    ("Enter", Enter, Action::SaveWalls),
    ("Enter", NumpadEnter, Action::SaveWalls),
    ("1", Digit1, Action::Wall(0)),
    ("2", Digit2, Action::Wall(1)),
    ("3", Digit3, Action::Wall(2)),
    ("4", Digit4, Action::Wall(3)),
    ("5", Digit5, Action::Wall(4)),
    ("6", Digit6, Action::Wall(5)),
    ("7", Digit7, Action::Wall(6)),
    ("8", Digit8, Action::Wall(7)),
    ("9", Digit9, Action::Wall(8)),
];

/// These go backwards, so Shift does not turn their actions round.
const BACKWARD_KEYS: &[Binding] = &[
    ("↓", ArrowDown, Action::JumpHeight),
    ("[", BracketLeft, Action::JumpLength),
    ("-", Minus, Action::Speed),
];

fn name_in(bindings: &[Binding], action: Action) -> Option<&'static str> {
    let bound = bindings.iter().find(|binding| binding.2 == action);
    bound.map(|binding| binding.0)
}

/// The keys of an action, as the panel shows them.
pub fn names(action: Action) -> String {
    let names = [BACKWARD_KEYS, KEYS].map(|bindings| name_in(bindings, action));
    Vec::from_iter(names.into_iter().flatten()).join(" ")
}

fn act_of(input: &KeyboardInput, shift: bool) -> Option<Act> {
    let is_pressed = |&&(name, code, _): &&Binding| match &input.logical_key {
        Key::Character(text) if text.is_ascii() => text.eq_ignore_ascii_case(name),
        // On a layout with other letters, a key stands for the Latin one in its place.
        _ => input.key_code == code,
    };
    let act = |action, backwards| Act { action, backwards };
    let forwards = KEYS
        .iter()
        .find(is_pressed)
        .map(|&(.., action)| act(action, shift && name_in(BACKWARD_KEYS, action).is_none()));
    forwards.or(BACKWARD_KEYS.iter().find(is_pressed).map(|it| act(it.2, true)))
}

fn read_keys(
    mut inputs: MessageReader<KeyboardInput>,
    mut acts: MessageWriter<Act>,
    mut held: Local<Vec<KeyCode>>,
) {
    for input in inputs.read() {
        // Followed here, event by event, as a modifier can go down and up within one frame.
        if SHIFT.contains(&input.key_code) || SHORTCUT.contains(&input.key_code) {
            held.retain(|&key| key != input.key_code);
            held.extend(input.state.is_pressed().then_some(input.key_code));
        } else if input.state.is_pressed()
            && held.iter().all(|key| SHIFT.contains(key))
            && let Some(act) = act_of(input, !held.is_empty())
            && (!input.repeat || matches!(act.action, Action::StepBack | Action::StepForward))
        {
            acts.write(act);
        }
    }
}
