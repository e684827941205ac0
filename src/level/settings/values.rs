//! The values that only settings have.

use std::{fmt, str::FromStr};

use crate::{
    choice::choice,
    grid::{Coord, Cost},
    level::error::LevelError,
};

choice! {
    /// Where a level is seen from.
    View {
        /// From above: there is no gravity.
        Top = "top",
        /// From the side: agents run, jump, fall and climb.
        Side = "side",
    }
}

choice! {
    /// What a layer, a value, a tile or an entity is to a route.
    Role {
        /// It makes no difference.
        Nothing = "nothing",
        /// It blocks.
        Wall = "wall",
        /// Routes start here.
        Player = "player",
        /// Routes end here.
        Goal = "goal",
        /// It leads to the place that its destination field refers to.
        Teleporter = "teleporter",
        /// It blocks while it is locked.
        Door = "door",
        /// It opens doors.
        Key = "key",
        /// In a side view, it holds a body, which moves any way in it.
        Ladder = "ladder",
        /// In a side view, it is stood on and jumped up through. From the top, it bridges hazards.
        Platform = "platform",
        /// It is never entered, unless it has a cost.
        Hazard = "hazard",
    }
}

choice! {
    /// Whether locks count.
    Doors {
        /// A locked door needs its key or its button.
        Locked = "locked",
        /// Every door is open.
        Open = "open",
    }
}

choice! {
    /// What kind of thing `check` found. The names are stable.
    Code {
        /// Something cannot be reached.
        Unreachable = "unreachable",
        /// Something lies behind a door that cannot be opened.
        Locked = "locked",
        /// A player or a goal is where nothing can stand.
        Misplaced = "misplaced",
        /// A place can be entered, and the game then not finished.
        Trap = "trap",
        /// A door is locked, but the project has no key for it.
        Keyless = "keyless",
        /// Floor is sealed off from the player.
        Sealed = "sealed",
        /// A level has a goal and no player.
        Skipped = "skipped",
        /// The markers are swapped, or one is alone.
        Markers = "markers",
        /// An agent can squeeze between two walls.
        Squeeze = "squeeze",
        /// Two levels touch, but their nodes do not line up.
        Seam = "seam",
    }
}

/// The findings of `check` to keep quiet about: those that match all that is given here.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Accept {
    /// The kind of finding.
    pub code: Code,
    /// The name or the iid of its level.
    pub level: Option<String>,
    /// The name or the iid of its entity.
    pub entity: Option<String>,
    /// Its node.
    pub node: Option<Coord>,
}

/// What a kind of ground means to an agent. It parses from a number or `wall`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Terrain {
    /// Entering it costs this much for each node of length.
    Cost(Cost),
    /// It cannot be entered.
    Wall,
}

impl FromStr for Terrain {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Self, LevelError> {
        let text = text.trim();
        if text.eq_ignore_ascii_case("wall") {
            return Ok(Self::Wall);
        }
        let cost = text.parse().ok().and_then(|number| Cost::new(number).ok());
        cost.map(Self::Cost).ok_or_else(|| LevelError::BadSetting {
            name: "a cost",
            expected: "\"wall\" or a number from 0.0001 to 10000".to_owned(),
            value: format!("\"{text}\""),
        })
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cost(cost) => cost.fmt(f),
            Self::Wall => f.write_str("wall"),
        }
    }
}
