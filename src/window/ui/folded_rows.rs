//! The rows of the panel that fold away.

use super::{
    readout::title,
    rows::{PanelRow, either, on_off, only_if, row},
};
use crate::{
    level::Doors,
    plugin::Gait,
    window::state::{action::Action, findings::Marked, toggles::has_doors},
};

pub const RULES: &[PanelRow] = &[
    row(
        Action::View,
        "view",
        "From the top there is no gravity. From the side the player runs, jumps and climbs.",
        |now| Some(now.document.area.roles.view.to_string()),
    ),
    row(Action::Radius, "radius", "How far the player must keep from walls, in nodes.", |now| {
        only_if(now.steps(), now.settings().radius)
    }),
    row(
        Action::NodeSize,
        "node size",
        "Smaller nodes follow the walls more closely, and take longer to search.",
        |now| Some(format!("{} px", now.document.node_size())),
    ),
    row(
        Action::Costs,
        "terrain costs",
        "Whether some ground costs more or less to cross than plain floor.",
        |now| on_off(!now.selection.costs_off).filter(|_| !now.selection.settings.cost.is_empty()),
    ),
    row(
        Action::Policy,
        "if there is no route",
        "Fail, go as near as it gets, or dig through the fewest walls.",
        |now| Some(now.settings().unreachable.to_string()),
    ),
    row(
        Action::Doors,
        "doors",
        "Doors may need their keys, all stand open, or all be shut for good.",
        |now| {
            let has_locks =
                now.settings().doors == Doors::Locked && !now.document.area.locks.doors.is_empty();
            let usual = if has_locks { "locked" } else { "open" };
            either(now.toggles.doors_shut, "shut", usual).filter(|_| has_doors(&now.document))
        },
    ),
];

pub const SEARCH: &[PanelRow] = &[
    row(
        Action::Algorithm,
        "algorithm",
        "Each takes nodes off its open list in another order.",
        |now| Some(title(now.settings().options().algorithm).to_owned()),
    ),
    row(
        Action::Heuristic,
        "heuristic",
        "How h, the cost that remains, is guessed. Too high a guess can miss the shortest route.",
        |now| only_if(now.steps() && now.algorithm().takes_heuristic(), now.settings().heuristic),
    ),
    row(
        Action::Weight,
        "weight",
        "Multiplies h. The search is quicker, and its route may be that much longer.",
        |now| only_if(now.algorithm().takes_weight(), now.settings().weight),
    ),
    row(Action::Smooth, "smooth", "Pulls the route straight wherever the way is clear.", |now| {
        on_off(now.settings().smooth).filter(|_| now.steps())
    }),
    row(
        Action::Split,
        "side by side",
        "Races two algorithms. A changes the first, and Y the second.",
        |now| on_off(now.playback.panes == 2),
    ),
    row(
        Action::Compare,
        "compare all",
        "A table of every algorithm on this search. Click a line to use it.",
        |now| on_off(now.comparison.is_shown),
    ),
];

pub const SHOW: &[PanelRow] = &[
    row(
        Action::Nodes,
        "node array",
        "The grid that is searched: walkable white, blocked red, too narrow orange.",
        |now| on_off(now.toggles.nodes),
    ),
    row(Action::Flood, "flood fill", "Every node that can be reached from the start.", |now| {
        on_off(now.toggles.flood).filter(|_| now.steps())
    }),
    row(
        Action::Flow,
        "flow field",
        "The way to the goal from every node at once, as a crowd needs it.",
        |now| on_off(now.toggles.flow).filter(|_| now.steps()),
    ),
    row(
        Action::Range,
        "movement range",
        "Where the player can get to for this cost, as in a tactics game.",
        |now| either(now.toggles.range > 0, &now.toggles.range.to_string(), "off"),
    ),
    row(
        Action::World,
        "whole world",
        "Shows every level, and lets routes cross from one to the next.",
        |now| on_off(now.selection.whole_world).filter(|_| now.selection.reader().levels.len() > 1),
    ),
    row(Action::Fit, "fit the camera", "Shows the whole level again.", |now| {
        either(now.framing.is_fitted, "", "moved")
    }),
];

pub const PLAY: &[PanelRow] = &[
    row(Action::Pause, "pause", "Stops the walk, or the search that is being watched.", |now| {
        on_off(if now.playback.is_on() { !now.playback.playing } else { now.clock.paused })
    }),
    row(Action::Restart, "restart", "Puts the player back at the start.", |_| Some(String::new())),
    row(
        Action::Speed,
        "speed",
        "At ×1, a straight step on plain floor takes 0.3 seconds.",
        |now| {
            Some(format!(
                "×{}",
                if now.playback.is_on() { now.playback.speed } else { now.clock.speed }
            ))
        },
    ),
    row(Action::Gait, "steps", "The player glides along, or snaps from node to node.", |now| {
        either(now.player.gait == Gait::Glide, "glide", "snap")
    }),
    row(Action::Crowd, "crowd", "Releases a crowd that makes for the goal, or clears it.", |now| {
        either(now.critters.is_empty(), "off", &now.critters.count().to_string())
    }),
];

pub const CHECK: &[PanelRow] = &[row(
    Action::Findings,
    "mark",
    "What the check finds is marked on the level: a cross is a fault, a triangle a warning.",
    |now| {
        Some(
            match now.findings.marked {
                Marked::All => "all",
                Marked::Faults => "faults",
                Marked::Nothing => "nothing",
            }
            .to_owned(),
        )
    },
)];
