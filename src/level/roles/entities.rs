//! What an entity's name makes it.

use std::fmt;

use super::{
    catalog::Item,
    words::Word::{self, *},
};
use crate::level::{Role, names};

/// The names of the two entities that bound a level.
pub const MARKERS: [&str; 2] = ["BottomLeft", "TopRight"];

/// What an entity is to a route.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Part {
    /// A start. Within a level, the lowest rank is the player.
    Player(u8),
    /// An end. Within a level, those of the lowest rank are the goals.
    Goal(u8),
    /// `BottomLeft` (0) or `TopRight` (1).
    Marker(u8),
    /// It leads to its destination, if it has one. Stairs are one too.
    Teleporter,
    /// It may be locked, and may lead somewhere.
    Door,
    /// It opens doors.
    Key,
    /// A button, a lever or a trigger.
    Button,
    /// Something to collect, or a checkpoint.
    Pickup,
    /// It is no place to be sent to.
    Enemy,
    /// It blocks.
    Wall,
    /// It is never entered.
    Hazard,
    /// It holds a body.
    Ladder,
    /// It is stood on.
    Platform,
    /// Nothing.
    #[default]
    Other,
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Player(_) => "player",
            Self::Goal(_) => "goal",
            Self::Marker(_) => "marker",
            Self::Teleporter => "teleporter",
            Self::Door => "door",
            Self::Key => "key",
            Self::Button => "button",
            Self::Pickup => "pickup",
            Self::Enemy => "enemy",
            Self::Wall => "wall",
            Self::Hazard => "hazard",
            Self::Ladder => "ladder",
            Self::Platform => "platform",
            Self::Other => "nothing",
        })
    }
}

impl From<Role> for Part {
    fn from(role: Role) -> Self {
        match role {
            Role::Nothing => Self::Other,
            Role::Wall => Self::Wall,
            Role::Player => Self::Player(0),
            Role::Goal => Self::Goal(0),
            Role::Teleporter => Self::Teleporter,
            Role::Door => Self::Door,
            Role::Key => Self::Key,
            Role::Ladder => Self::Ladder,
            Role::Platform => Self::Platform,
            Role::Hazard => Self::Hazard,
        }
    }
}

impl Part {
    /// Whether it marks a place, rather than shaping the ground.
    pub(crate) fn is_placed(self) -> bool {
        self < Self::Wall
    }

    /// The part that a name suggests, other than shaping the ground.
    pub(super) fn named(item: &Item) -> Self {
        let words = &item.words;
        // Rank 0 is for what the settings name.
        let rank =
            |kinds: &[Word]| words.rank(kinds).filter(|&rank| rank < 3).map(|it| it as u8 + 1);
        let marker = MARKERS.iter().position(|it| names::key(it) == names::key(&item.name));
        let ranked = (rank(&[Player, Start, Spawn]).map(Self::Player))
            .or_else(|| rank(&[Goal, Target, Exit, Player, Door]).map(Self::Goal))
            .or(marker.map(|which| Self::Marker(which as u8)));
        ranked.unwrap_or(match words.noun() {
            Key => Self::Key,
            Button => Self::Button,
            _ if words.has(&[Door]) => Self::Door,
            _ if words.has(&[Teleporter, Stairs]) => Self::Teleporter,
            _ if words.has(&[Key]) && words.meaning() == Way && !words.has(&[Enemy]) => Self::Key,
            _ if words.has(&[Enemy]) || item.group.has(&[Enemy]) => Self::Enemy,
            _ if words.has(&[Pickup]) || item.group.has(&[Pickup]) => Self::Pickup,
            _ if words.has(&[Button]) => Self::Button,
            _ => Self::Other,
        })
    }
}
