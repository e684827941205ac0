//! Everything that a key or a button can do.

use bevy::prelude::*;

use crate::search::Algorithm;

pub fn plugin(app: &mut App) {
    app.add_message::<Act>();
}

/// On a button, it is what a click does.
#[derive(Component, Debug, Clone, Copy, PartialEq)]
#[require(Button)]
pub enum Action {
    Diagonals,
    Corners,
    View,
    JumpHeight,
    JumpLength,
    Radius,
    NodeSize,
    Costs,
    Policy,
    Doors,
    Algorithm,
    UseAlgorithm(Algorithm),
    Heuristic,
    Weight,
    Smooth,
    Watch,
    Split,
    Rival,
    Compare,
    StepBack,
    StepForward,
    ToEnd,
    Nodes,
    Flood,
    Flow,
    Range,
    Findings,
    /// Goes to the finding in this row of the list.
    Finding(usize),
    MoreFindings,
    Pause,
    Restart,
    Speed,
    Gait,
    Level,
    World,
    Crowd,
    ClearWalls,
    Fit,
    /// Opens or closes the part of the panel with this number.
    Fold(usize),
    /// Takes the candidate with this number for a wall, or no longer.
    Wall(usize),
    SaveWalls,
}

/// On a button, makes its action go backwards.
#[derive(Component)]
pub struct Backwards;

#[derive(Message, Debug, Clone, Copy)]
pub struct Act {
    pub action: Action,
    /// Shift or the right button goes through the choices backwards.
    pub backwards: bool,
}

impl Act {
    /// The choice after `current`, or before it. From one that is not listed, it is the first.
    pub fn cycle<T: PartialEq + Clone>(self, choices: &[T], current: &T) -> T {
        let step = if self.backwards { choices.len() - 1 } else { 1 };
        let place = choices.iter().position(|choice| choice == current);
        choices[place.map_or(0, |place| (place + step) % choices.len())].clone()
    }

    /// 1, or -1 if it goes backwards.
    pub fn sign(self) -> f64 {
        if self.backwards { -1.0 } else { 1.0 }
    }

    /// `speed` doubled or halved.
    pub fn change_speed(self, speed: f64) -> f64 {
        (speed * self.sign().exp2()).clamp(1.0 / 16.0, 64.0)
    }
}

/// Whether `action` is among the new messages.
pub fn was_asked(acts: &mut MessageReader<Act>, action: Action) -> bool {
    acts.read().filter(|act| act.action == action).count() > 0
}
